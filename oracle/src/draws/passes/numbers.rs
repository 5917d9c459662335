//! Passes that bring numbers nearer to zero, alone or in step.

use super::edit::Edit;
use super::shape::{group_by, roles};
use super::{Step, Trials};
use crate::draws::Draw;

/// Numbers this close to each other may have to stay so.
const NEAR: i128 = 8;
/// The longest period looked for among the numbers that fail.
const LONGEST_STRIDE: i128 = 16;

type Grouping = fn(&[Draw]) -> Vec<Vec<usize>>;

/// Sets runs of like draws to their simplest, all at first: most numbers in a failure don't matter.
pub(super) fn zero_stretches(trials: &mut dyn Trials) -> Step {
    let mut draws = trials.best();
    for role in roles(&draws).iter().rev() {
        let mut width = role.len();
        while width > 1 {
            let left: Vec<usize> = role
                .iter()
                .copied()
                .filter(|&at| draws[at].distance() > 0)
                .collect();
            width = width.min(left.len()).max(1);
            let mut runs = left
                .chunks(width)
                .filter(|run| run.len() > 1)
                .collect::<Vec<_>>();
            loop {
                let zero = |run: &&[usize]| Edit::set(run.iter().map(|&at| (at, 0)));
                let Some(index) = trials.find(&draws, runs.iter().map(zero).enumerate())? else {
                    break;
                };
                if trials.best().len() != draws.len() {
                    return Ok(());
                }
                runs.drain(..=index);
                draws = trials.best();
            }
            width /= 2;
        }
    }
    Ok(())
}

/// Lowers equal numbers together, then close ones, then all with the same bounds: a failure often
/// needs a repeat or a difference, which no single change keeps.
pub(super) fn lower_groups(trials: &mut dyn Trials) -> Step {
    let groupings: [Grouping; 4] = [
        |draws| {
            group_by(draws, |draw| {
                (draw.distance() > 0).then_some((draw.value, draw.bounds()))
            })
        },
        |draws| group_by(draws, |draw| (draw.distance() > 1).then_some(draw.value)),
        clusters,
        |draws| group_by(draws, |draw| (draw.distance() > 0).then_some(draw.bounds())),
    ];
    for grouping in groupings {
        let draws = trials.best();
        for group in grouping(&draws).iter().filter(|group| group.len() > 1) {
            lower(trials, group)?;
            if trials.best().len() != draws.len() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Lowers each number as far as it goes alone.
pub(super) fn lower_each(trials: &mut dyn Trials) -> Step {
    let mut from = 0;
    loop {
        let draws = trials.best();
        let steps = |at| {
            first_steps(&draws, &[at])
                .into_iter()
                .map(move |(on, edit)| ((at, on), edit))
        };
        let Some((at, goes_on)) = trials.find(&draws, (from..draws.len()).flat_map(steps))? else {
            return Ok(());
        };
        if goes_on && trials.best().len() == draws.len() {
            search(trials, &[at], 1)?;
        }
        from = at + 1;
    }
}

/// Lowers each number past gaps, as when only the multiples of 7 or the primes fail.
pub(super) fn lower_in_strides(trials: &mut dyn Trials) -> Step {
    for at in 0.. {
        let draws = trials.best();
        let Some(draw) = draws.get(at) else {
            break;
        };
        let (distance, sign) = (draw.distance(), (draw.value - draw.simplest()).signum());
        let to = |distance: i128| Edit::set([(at, draw.simplest() + sign * distance)]);
        // The last digits or bits may be what matters, or all but one of them.
        let powers = [10, 2]
            .into_iter()
            .flat_map(|base: i128| (1..64).map_while(move |power| base.checked_pow(power)));
        let large =
            powers.filter(|&power| power > LONGEST_STRIDE && power < distance && distance > 1_000);
        let strides = (3..=LONGEST_STRIDE)
            .chain(large)
            .filter(|&stride| stride < distance);
        let jumps = (3..=LONGEST_STRIDE).chain([distance / 10, distance / 2]);
        let jumps = jumps
            .filter(|&jump| jump < distance)
            .map(|jump| (None, to(jump)));
        let edits = jumps.chain(strides.map(|stride| (Some(stride), to(distance - stride))));
        if let Some(stride) = trials.find(&draws, edits)?
            && trials.best().len() == draws.len()
        {
            search(trials, &[at], stride.unwrap_or(1))?;
        }
    }
    Ok(())
}

/// Moves the draws of `group` by one amount, as far as that goes.
fn lower(trials: &mut dyn Trials, group: &[usize]) -> Step {
    let draws = trials.best();
    if trials.find(&draws, first_steps(&draws, group))? == Some(true)
        && trials.best().len() == draws.len()
    {
        search(trials, group, 1)?;
    }
    Ok(())
}

/// The few simplest places for a group, and small steps that show whether a search is worth its
/// tries. Each comes with whether there may be more to gain after it.
fn first_steps(draws: &[Draw], group: &[usize]) -> Vec<(bool, Edit)> {
    let lead = lead(draws, group);
    let (simplest, sign) = (lead.simplest(), (lead.value - lead.simplest()).signum());
    let simple = [0, 1, -1, 2, -2].map(|offset| (false, simplest + offset));
    let steps = [
        simplest + lead.distance(),
        lead.value - sign,
        lead.value - 2 * sign,
    ]
    .map(|value| (true, value));
    let helps = |&(_, value): &(bool, i128)| {
        lead.allows(value) && Draw { value, ..lead }.rank() < lead.rank()
    };
    let places = simple.into_iter().chain(steps).filter(helps);
    places
        .map(|(goes_on, value)| (goes_on, shift(draws, group, value - lead.value)))
        .collect()
}

/// Bisects for the group's lowest place among those a multiple of `stride` away.
fn search(trials: &mut dyn Trials, group: &[usize], stride: i128) -> Step {
    let draws = trials.best();
    let lead = lead(&draws, group);
    let (steps, step) = (
        lead.distance() / stride,
        (lead.simplest() - lead.value).signum() * stride,
    );
    trials.bisect(&draws, steps, |left| {
        shift(&draws, group, (steps - left) * step)
    })?;
    // If every other number fails, half of the guesses misled.
    let draws = trials.best();
    if stride == 1 && group.iter().all(|&at| at < draws.len()) {
        let lead = self::lead(&draws, group);
        let edit = shift(&draws, group, (lead.simplest() - lead.value).signum() * 2);
        if lead.distance() > 2 && trials.any(&draws, [edit])? && trials.best().len() == draws.len()
        {
            return search(trials, group, 2);
        }
    }
    Ok(())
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
