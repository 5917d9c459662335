//! Ways to delete steps from a script. Steps that become illegal are skipped when it runs.

use twincheck_shrink::budget::{Budget, spend};
use twincheck_shrink::cuts;

use super::witness::{Replays, Witness};
use crate::case::{Comparison, Step};
use crate::divergence::Kind;

/// Up to this many steps, every pair is tried; the cost grows with the square.
const SHORT: usize = 24;
/// States that the search for a shorter script may visit.
const STATES_FROM_BEST: u64 = 200_000;

/// The shortest script found that fails on `input` in the same way.
pub(super) fn shortest<I>(
    trials: &Replays<I>,
    input: &I,
    mut best: Witness,
    budget: &mut Budget,
) -> Witness {
    while let Comparison::Script(steps) = &best.comparison {
        let deleted = deletions(steps, steps)
            .take_while(|_| spend(budget))
            .find_map(|steps| trials.witness(input, Comparison::Script(steps), &best));
        let shorter = deleted.or_else(|| {
            // A line of a tree that fails at an undo has one step more than it has moves.
            let undo = usize::from(matches!(best.divergence.kind, Kind::Undo | Kind::Derived));
            let depth = best
                .steps()
                .checked_sub(1 + undo)
                .filter(|_| spend(budget))?;
            trials.shallowest(input, &best, depth, STATES_FROM_BEST)
        });
        match shorter {
            Some(shorter) if shorter.steps() < best.steps() => best = shorter,
            _ => break,
        }
    }
    best
}

/// Strictly shorter lists of `items`, which stand for `steps`. The boldest cuts come first.
pub(super) fn deletions<'a, T: Clone>(
    items: &'a [T],
    steps: &'a [Step],
) -> impl Iterator<Item = Vec<T>> + 'a {
    let without = move |drop: &dyn Fn(usize) -> bool| -> Vec<T> {
        let kept = items.iter().enumerate().filter(|&(index, _)| !drop(index));
        kept.map(|(_, item)| item.clone()).collect()
    };
    let count = steps.len();
    // A move with all up to its undo: most of a random walk is such detours.
    let detours = (0..count).filter_map(move |start| {
        let end = undo_of(steps, start)?;
        Some(without(&|index| (start..=end).contains(&index)))
    });
    let runs = cuts(count).map(move |cut| without(&|index| cut.contains(&index)));
    // Where players alternate, dropping one move makes all later ones illegal.
    let pairs = (1..count).flat_map(move |second| {
        let nearest = if count <= SHORT { 0 } else { second - 1 };
        (nearest..second).map(move |first| without(&|index| index == first || index == second))
    });
    detours.chain(runs).chain(pairs)
}

/// The index of the step that undoes the move at `start`.
fn undo_of(steps: &[Step], start: usize) -> Option<usize> {
    let mut standing: usize = 0;
    for (index, step) in steps.iter().enumerate().skip(start) {
        standing = if *step == Step::Undo {
            standing.checked_sub(1)?
        } else {
            standing + 1
        };
        if standing == 0 {
            return Some(index);
        }
    }
    None
}
