//! Ways to delete steps from a script. Steps that become illegal are skipped when it runs.

use crate::case::Step;
use crate::shared::cuts;

/// Up to this many steps, every pair is tried; the cost grows with the square.
const SHORT: usize = 24;

/// Strictly shorter scripts, the boldest cuts first.
pub(crate) fn shorter_scripts(steps: &[Step]) -> impl Iterator<Item = Vec<Step>> + '_ {
    let without = move |drop: &dyn Fn(usize) -> bool| -> Vec<Step> {
        let kept = steps.iter().enumerate().filter(|&(index, _)| !drop(index));
        kept.map(|(_, step)| step.clone()).collect()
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
