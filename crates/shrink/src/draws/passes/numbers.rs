//! Passes that bring numbers nearer to zero, alone or in step.

use super::edit::Edit;
use super::shape::{group_by, roles};
use super::{Parts, Step, Trials};
use crate::draw::Draw;

/// Numbers this close to each other may have to stay so.
pub(super) const NEAR: i128 = 8;
type Grouping = fn(&[Draw]) -> Vec<Vec<usize>>;

/// Sets runs of like draws to their simplest, all at first: most numbers in a failure don't matter.
pub(super) fn zero_stretches(trials: &mut dyn Trials) -> Step {
    let (draws, mut parts) = (trials.best(), Parts::default());
    for role in roles(&draws).into_iter().rev() {
        if trials.best().len() == draws.len() {
            let part = zero_role(trials, role);
            parts.settle(trials, part)?;
        }
    }
    parts.end()
}

fn zero_role(trials: &mut dyn Trials, mut role: Vec<usize>) -> Step {
    let (mut draws, mut width) = (trials.best(), role.len());
    while width > 0 {
        role.retain(|&at| draws[at].distance() > 0);
        width = width.min(role.len()).max(1);
        let mut runs = role.chunks(width);
        let zero = |run: &[usize]| Edit::set(run.iter().map(|&at| (at, 0)));
        while let Some(index) = trials.find(&draws, runs.clone().map(zero).enumerate())? {
            if trials.best().len() != draws.len() {
                return Ok(());
            }
            runs.nth(index);
            draws = trials.best();
        }
        width /= 2;
    }
    Ok(())
}

/// Lowers equal numbers together, then close ones: a failure often needs a repeat or a small
/// difference, which no single change keeps.
pub(super) fn lower_groups(trials: &mut dyn Trials) -> Step {
    lower(trials, |draws| {
        group_by(draws, |draw| {
            (draw.distance() > 0).then_some((draw.value, draw.bounds()))
        })
    })?;
    lower(trials, |draws| {
        group_by(draws, |draw| (draw.distance() > 1).then_some(draw.value))
    })?;
    lower(trials, clusters)
}

/// Lowers all numbers with the same bounds together, for when only their differences matter.
pub(super) fn lower_alike(trials: &mut dyn Trials) -> Step {
    lower(trials, |draws| {
        group_by(draws, |draw| (draw.distance() > 0).then_some(draw.bounds()))
    })
}

/// Lowers each number as far as it goes alone.
pub(super) fn lower_each(trials: &mut dyn Trials) -> Step {
    lower_singly(trials, first_steps)
}

/// Tries the middle and the top of each range, in case that makes the value smaller: a low draw may
/// add an edge, and the middle may stand for zero.
pub(super) fn raise_each(trials: &mut dyn Trials) -> Step {
    if !trials.has_sizes() {
        return Ok(());
    }
    trials.scan(|draws, at| {
        let Draw {
            value, low, high, ..
        } = draws[at];
        let higher = [low.midpoint(high), high]
            .into_iter()
            .filter(|&higher| higher > value);
        higher.map(|higher| Edit::set([(at, higher)])).collect()
    })
}

pub(super) fn lower_singly(trials: &mut dyn Trials, moves: fn(&Draw) -> Vec<Move>) -> Step {
    let mut left = 0..trials.best().len();
    while let Some([at]) = lower_first(trials, left.map(|at| [at]), moves)? {
        left = at + 1..trials.best().len();
    }
    Ok(())
}

fn lower(trials: &mut dyn Trials, grouping: Grouping) -> Step {
    let draws = trials.best();
    let groups = grouping(&draws);
    let mut groups = groups.iter().filter(|group| group.len() > 1);
    while trials.best().len() == draws.len()
        && let Some(lowered) = lower_first(trials, groups.clone(), first_steps)?
    {
        groups.find(|&group| group == lowered);
    }
    Ok(())
}

/// A value for a group's lead, and the stride to search on with if it fails there.
pub(super) type Move = (i128, Option<i128>);

/// Finds the first group that one of its `moves` improves, and lowers it as far as it goes.
fn lower_first<G: AsRef<[usize]> + Copy>(
    trials: &mut dyn Trials,
    groups: impl Iterator<Item = G>,
    moves: fn(&Draw) -> Vec<Move>,
) -> Step<Option<G>> {
    let best = trials.best();
    let draws = &*best;
    let edits = groups.flat_map(|group| {
        let lead = lead(draws, group.as_ref());
        let helps = move |&(value, _): &Move| {
            lead.allows(value) && Draw { value, ..lead }.rank() < lead.rank()
        };
        let edit = move |(value, stride)| {
            (
                (group, stride),
                shift(draws, group.as_ref(), value - lead.value),
            )
        };
        moves(&lead).into_iter().filter(helps).map(edit)
    });
    let Some((group, stride)) = trials.find(draws, edits)? else {
        return Ok(None);
    };
    let now = trials.best();
    if let Some(stride) = stride.filter(|_| now.len() == draws.len()) {
        let lead = lead(&now, group.as_ref());
        let (steps, step) = (lead.distance() / stride, lead.downwards() * stride);
        trials.bisect(&now, steps, |left| {
            shift(&now, group.as_ref(), (steps - left) * step)
        })?;
    }
    Ok(Some(group))
}

/// The few simplest values, then small steps that show whether a search is worth its tries. A step
/// of two keeps the parity, which often stands for a sign.
fn first_steps(draw: &Draw) -> Vec<Move> {
    let simple = [0, 1, -1, 2, -2].map(|offset| (draw.simplest() + offset, None));
    let mirrored = (draw.simplest() + draw.distance(), Some(1));
    let steps = [1, 2].map(|stride| (draw.value + stride * draw.downwards(), Some(stride)));
    simple.into_iter().chain([mirrored]).chain(steps).collect()
}

/// The draw that has the least way to go.
fn lead(draws: &[Draw], group: &[usize]) -> Draw {
    let members = group.iter().map(|&at| draws[at]);
    members
        .min_by_key(Draw::distance)
        .expect("a group has members")
}

fn shift(draws: &[Draw], group: &[usize], by: i128) -> Edit {
    Edit::set(group.iter().map(|&at| (at, draws[at].value + by)))
}

/// Groups of numbers that are near each other, and not near their simplest.
fn clusters(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut far: Vec<usize> = (0..draws.len())
        .filter(|&at| draws[at].distance() > NEAR)
        .collect();
    far.sort_by_key(|&at| draws[at].value);
    let clusters = far.chunk_by(|&a, &b| draws[b].value - draws[a].value <= NEAR);
    clusters.map(<[usize]>::to_vec).collect()
}
