//! The edits that are tried on a list of draws, and their order.
//!
//! A pass sees only draws. It may guess at their meaning, since a wrong guess costs a try and no
//! more: the generator makes every candidate, and the session accepts only a smaller one.

mod branches;
mod deletion;
mod edit;
mod lists;
mod numbers;
mod ordering;
mod pairs;
mod shape;
mod trees;

use std::rc::Rc;

use super::Draw;

/// The pass must end: its patience has run out, or shrinking is over.
pub(super) struct Stop;

pub(super) type Step<T = ()> = Result<T, Stop>;

/// What makes a candidate worth a test.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Need {
    Smaller,
    /// The generator must also get by on the numbers given, or the pass has guessed wrongly.
    Fitting,
}

/// What a pass may do.
pub(super) trait Trials {
    /// The draws of the best value so far.
    fn best(&self) -> Rc<[Draw]>;

    /// From now on, stops a pass after `patience` runs in a row without a gain. Fails if shrinking
    /// is over.
    fn begin_pass(&mut self, patience: usize) -> Step;

    /// What the generator draws, given these numbers. Nothing is tested.
    fn probe(&mut self, wanted: Vec<i128>) -> Step<Option<Rc<[Draw]>>>;

    /// The index of the first candidate that fails and beats the best, which it then replaces.
    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> Step<Option<usize>>;
}

type Pass = fn(&mut dyn Trials) -> Step;

/// A tier runs only when those before it gain nothing.
const TIERS: [&[Pass]; 3] = [
    // These can remove most of a value in a few tries.
    &[
        deletion::delete_items,
        numbers::zero_stretches,
        trees::promote_subtrees,
    ],
    // These take a few tries for each draw.
    &[
        deletion::delete_stretches,
        ordering::join_lists,
        pairs::pour,
        numbers::lower_groups,
        numbers::lower_each,
        ordering::sort,
        pairs::trade,
    ],
    // These get out of local minima.
    &[
        deletion::delete_and_mend,
        branches::switch_branches,
        ordering::rename,
        numbers::lower_alike,
        pairs::rescale,
        numbers::lower_in_strides,
        trees::rearrange_subtrees,
    ],
];

/// No pass may hold up the others: at first each gives way after this many misses in a row.
const FIRST_PATIENCE: usize = 64;
/// Patience grows until a pass's misses amount to this many draws.
const LAST_PATIENCE_IN_DRAWS: usize = 20_000_000;

/// Shrinks until no pass gains. Returns whether every pass got to its end.
pub(super) fn run(trials: &mut dyn Trials) -> bool {
    let mut patience = FIRST_PATIENCE;
    'round: loop {
        let mut finished = true;
        for (tier, passes) in TIERS.iter().enumerate() {
            let before = trials.best();
            for pass in *passes {
                if trials.begin_pass(patience).is_err() {
                    return false;
                }
                finished &= pass(trials).is_ok();
                // Bold passes may work again, and everything is cheaper after them.
                if tier > 0 && trials.best().len() < before.len() {
                    continue 'round;
                }
            }
            if !Rc::ptr_eq(&before, &trials.best()) {
                continue 'round;
            }
        }
        if finished || patience * trials.best().len() > LAST_PATIENCE_IN_DRAWS {
            return finished;
        }
        patience *= 4;
    }
}
