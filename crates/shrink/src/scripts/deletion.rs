//! Deletes steps from any script. Steps that become illegal are skipped when it runs.

use std::ops::Range;

use crate::cuts::cuts;

/// Up to this many steps, every pair is tried; the cost grows with the square.
const SHORT: usize = 24;

/// Strictly shorter scripts, the boldest cuts first. `is_undo` is asked about a step's index.
pub fn deletions<T: Clone>(
    steps: &[T],
    is_undo: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Vec<T>> {
    let without = move |drop: &dyn Fn(usize) -> bool| -> Vec<T> {
        let kept = steps.iter().enumerate().filter(|&(index, _)| !drop(index));
        kept.map(|(_, step)| step.clone()).collect()
    };
    let count = steps.len();
    // A detour is a move and all steps up to its undo. Most of a random walk is detours.
    let detours = (0..count).filter_map(move |start| {
        let end = undo_of(start..count, &is_undo)?;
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

/// The index of the step that undoes the first of `steps`.
fn undo_of(steps: Range<usize>, is_undo: impl Fn(usize) -> bool) -> Option<usize> {
    let mut standing: usize = 0;
    for index in steps {
        standing = if is_undo(index) {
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
