//! Passes that bring numbers nearer to zero, alone or in step.

use itertools::Itertools;

use super::access::{DrawDriver, StoppedParts};
use super::edit::DrawEdit;
use super::shape::{alike_groups, group_by};
use crate::draw::Draw;
use crate::schedule::Flow;

/// Numbers this close to each other may have to stay so.
pub(super) const NEAR: i128 = 8;
type Grouping = fn(&[Draw]) -> Vec<Vec<usize>>;

/// Sets runs of like draws to their simplest, all at first: most numbers in a failure don't matter.
pub(super) fn zero_stretches(driver: &mut dyn DrawDriver) -> Flow {
    let (draws, mut parts) = (driver.best(), StoppedParts::default());
    for group in alike_groups(&draws).into_iter().rev() {
        if driver.best().len() == draws.len() {
            let part = zero_group(driver, group);
            parts.count(driver, part)?;
        }
    }
    parts.end()
}

fn zero_group(driver: &mut dyn DrawDriver, mut group: Vec<usize>) -> Flow {
    let (mut draws, mut width) = (driver.best(), group.len());
    while width > 0 {
        group.retain(|&at| draws[at].distance() > 0);
        width = width.min(group.len()).max(1);
        let mut runs = group.chunks(width);
        let zero = |run: &[usize]| DrawEdit::set(run.iter().map(|&at| (at, 0)));
        while let Some(index) = driver.find(&draws, runs.clone().map(zero).enumerate())? {
            if driver.best().len() != draws.len() {
                return Ok(());
            }
            runs.nth(index);
            draws = driver.best();
        }
        width /= 2;
    }
    Ok(())
}

/// Lowers equal numbers together, then close ones: a failure often needs a repeat or a small
/// difference, which no single change keeps.
pub(super) fn lower_groups(driver: &mut dyn DrawDriver) -> Flow {
    lower(driver, |draws| {
        group_by(draws, |draw| {
            (draw.distance() > 0).then_some((draw.value, draw.bounds()))
        })
    })?;
    lower(driver, |draws| {
        group_by(draws, |draw| (draw.distance() > 1).then_some(draw.value))
    })?;
    lower(driver, clusters)
}

/// Lowers all numbers with the same bounds together, for when only their differences matter.
pub(super) fn lower_alike(driver: &mut dyn DrawDriver) -> Flow {
    lower(driver, |draws| {
        group_by(draws, |draw| (draw.distance() > 0).then_some(draw.bounds()))
    })
}

/// Lowers each number as far as it goes alone.
pub(super) fn lower_each(driver: &mut dyn DrawDriver) -> Flow {
    lower_singly(driver, first_steps)
}

/// Tries the middle and the top of each range, in case that makes the value smaller: a low draw may
/// add an edge, and the middle may stand for zero.
pub(super) fn raise_each(driver: &mut dyn DrawDriver) -> Flow {
    if !driver.has_sizes() {
        return Ok(());
    }
    driver.scan(|draws, at| {
        let draw = draws[at];
        let higher = [draw.low.midpoint(draw.high), draw.high].into_iter();
        let higher = higher.filter(|&higher| higher > draw.value);
        higher.map(|higher| DrawEdit::set([(at, higher)])).collect()
    })
}

pub(super) fn lower_singly(driver: &mut dyn DrawDriver, moves: fn(&Draw) -> Vec<Lowering>) -> Flow {
    let mut left = 0..driver.best().len();
    while let Some([at]) = lower_first(driver, left.map(|at| [at]), moves)? {
        left = at + 1..driver.best().len();
    }
    Ok(())
}

fn lower(driver: &mut dyn DrawDriver, grouping: Grouping) -> Flow {
    let draws = driver.best();
    let groups = grouping(&draws);
    let mut groups = groups.iter().filter(|group| group.len() > 1);
    while driver.best().len() == draws.len()
        && let Some(lowered) = lower_first(driver, groups.clone(), first_steps)?
    {
        groups.find(|&group| group == lowered);
    }
    Ok(())
}

/// A new value for the draw of a group that is nearest to its simplest. If the case still fails
/// there and a stride is given, a bisection goes on in steps of that size.
pub(super) type Lowering = (i128, Option<i128>);

/// Finds the first group that one of its `moves` improves, and lowers it as far as it goes.
fn lower_first<G: AsRef<[usize]> + Copy>(
    driver: &mut dyn DrawDriver,
    groups: impl Iterator<Item = G>,
    moves: fn(&Draw) -> Vec<Lowering>,
) -> Flow<Option<G>> {
    let best = driver.best();
    let draws = &*best;
    let edits = groups.flat_map(|group| {
        let lead = lead(draws, group.as_ref());
        let helps = move |&(value, _): &Lowering| {
            lead.allows(value) && Draw { value, ..lead }.rank() < lead.rank()
        };
        let edit = move |(value, stride)| {
            let edit = shift(draws, group.as_ref(), value - lead.value);
            ((group, stride), edit)
        };
        moves(&lead).into_iter().filter(helps).map(edit)
    });
    let Some((group, stride)) = driver.find(draws, edits)? else {
        return Ok(None);
    };
    let now = driver.best();
    if let Some(stride) = stride.filter(|_| now.len() == draws.len()) {
        let lead = lead(&now, group.as_ref());
        let (steps, step) = (lead.distance() / stride, lead.downwards() * stride);
        driver.bisect(&now, steps, |left| {
            shift(&now, group.as_ref(), (steps - left) * step)
        })?;
    }
    Ok(Some(group))
}

/// The few simplest values, then small steps that show whether a search is worth its tries. A step
/// of two keeps the parity, which often stands for a sign.
fn first_steps(draw: &Draw) -> Vec<Lowering> {
    let simple = [0, 1, -1, 2, -2].map(|offset| (draw.simplest() + offset, None));
    let mirrored = (draw.simplest() + draw.distance(), Some(1));
    let steps = [1, 2].map(|stride| (draw.value + stride * draw.downwards(), Some(stride)));
    simple.into_iter().chain([mirrored]).chain(steps).collect()
}

/// The draw of the group that is nearest to its simplest value.
fn lead(draws: &[Draw], group: &[usize]) -> Draw {
    let members = group.iter().map(|&at| draws[at]);
    members
        .min_by_key(Draw::distance)
        .expect("a group has members")
}

fn shift(draws: &[Draw], group: &[usize], by: i128) -> DrawEdit {
    DrawEdit::set(group.iter().map(|&at| (at, draws[at].value + by)))
}

/// Groups of numbers that are near each other, and not near their simplest.
fn clusters(draws: &[Draw]) -> Vec<Vec<usize>> {
    let far = draws.iter().positions(|draw| draw.distance() > NEAR);
    let far = far.sorted_by_key(|&at| draws[at].value).collect_vec();
    let clusters = far.chunk_by(|&a, &b| draws[b].value - draws[a].value <= NEAR);
    clusters.map(<[usize]>::to_vec).collect()
}
