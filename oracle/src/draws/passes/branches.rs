//! A pass for the draws that choose what is drawn next, such as the tag of an operation.

use super::shape::realign;
use super::{Step, Trials};
use crate::draws::Draw;

/// A draw with no more values than this has all of them tried.
const MOST_BRANCHES: i128 = 12;

/// Gives a draw another value, and adds or drops the draws of its branch so that the later ones
/// keep their meaning. A higher value can be the simpler, if its branch draws less.
pub(super) fn switch_branches(trials: &mut dyn Trials) -> Step {
    for at in 0.. {
        let draws = trials.best();
        let Some(&tag) = draws.get(at) else {
            break;
        };
        let values = if tag.high - tag.low < MOST_BRANCHES {
            (tag.low..=tag.high).collect()
        } else if tag.high - tag.low <= 100 {
            // Perhaps a percentage.
            vec![tag.low, tag.low.midpoint(tag.high), tag.high]
        } else {
            Vec::new()
        };
        for value in values.into_iter().filter(|&value| value != tag.value) {
            let mut plan = draws.to_vec();
            plan[at].value = value;
            if realign(trials, &mut plan, |plan, at, made| {
                mend(plan, at, made, &tag)
            })? && trials.attempt(plan.iter().map(|draw| draw.value).collect())?
            {
                break;
            }
        }
    }
    Ok(())
}

fn mend(plan: &mut Vec<Draw>, at: usize, made: &Draw, tag: &Draw) -> bool {
    let is_tag = |draw: &Draw| draw.kind() == tag.kind();
    let fits = |draw: &Draw| draw.site == made.site && is_tag(draw) == is_tag(made);
    // The branch ends at the next tag, at the latest.
    match plan[at..]
        .iter()
        .position(|draw| fits(draw) || is_tag(draw))
    {
        Some(gap) if gap > 0 && fits(&plan[at + gap]) => drop(plan.drain(at..at + gap)),
        Some(0) if !fits(&plan[at]) => plan.insert(at, Draw { value: 0, ..*made }),
        // In step, or the new branch inherits an argument of the old.
        _ => return false,
    }
    true
}
