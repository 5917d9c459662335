//! The edits that are tried on a list of draws, and their order.
//!
//! A pass sees only draws. It may guess at their meaning, since a wrong guess costs a try and no
//! more: the generator makes every candidate, and the session accepts only a smaller one.

mod branches;
mod counts;
mod deletion;
mod edit;
mod gaps;
mod lists;
mod mending;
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

    /// Whether values have a size of their own, which higher draws may lower.
    fn has_sizes(&self) -> bool;

    /// Whether the last candidate was invalid, or needed more numbers than it gave.
    fn was_invalid(&self) -> bool;

    /// From now on, stops a pass after `patience` runs in a row without a gain. Fails if shrinking
    /// is over.
    fn be_patient(&mut self, patience: usize) -> Step;

    /// Lets a pass that was stopped go on to another part of its work.
    fn renew_patience(&mut self) -> Step;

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
        deletion::delete_uncounted,
        mending::concentrate,
        numbers::zero_stretches,
        trees::promote_subtrees,
        ordering::join_lists,
        pairs::pour,
    ],
    // These take a few tries for each draw.
    &[
        deletion::delete_stretches,
        deletion::delete_unnamed,
        numbers::lower_groups,
        numbers::lower_each,
        numbers::raise_each,
        ordering::sort,
        pairs::trade,
    ],
    // These get out of local minima.
    &[
        mending::delete_and_mend,
        branches::switch_branches,
        ordering::rename,
        numbers::lower_alike,
        pairs::rescale,
        gaps::lower_past_invalid,
        gaps::lower_in_strides,
        trees::rearrange_subtrees,
    ],
];

/// No pass may hold up the others: at first each gives way after this many misses in a row.
const FIRST_PATIENCE: usize = 32;
/// A miss costs less the fewer draws there are, so patience is also counted in draws: at least the
/// first figure, and it stops growing at the second.
const PATIENCE_IN_DRAWS: [usize; 2] = [8_000, 20_000_000];
/// How many parts of one pass may run out of patience before the pass gives way.
const STUBBORN_PARTS: usize = 4;

/// Shrinks until no pass gains. Returns whether every pass got to its end.
pub(super) fn run(trials: &mut dyn Trials) -> bool {
    let mut patience = FIRST_PATIENCE;
    'round: loop {
        let mut finished = true;
        for (tier, passes) in TIERS.iter().enumerate() {
            let before = trials.best();
            let least = PATIENCE_IN_DRAWS[0] / before.len().max(1);
            for pass in *passes {
                if trials.be_patient(patience.max(least)).is_err() {
                    return false;
                }
                finished &= pass(trials).is_ok();
                // Bolder passes may work again, and they cost less.
                let now = trials.best();
                if tier == 1 && now.len() < before.len() || tier == 2 && !Rc::ptr_eq(&before, &now)
                {
                    continue 'round;
                }
            }
            if !Rc::ptr_eq(&before, &trials.best()) {
                continue 'round;
            }
        }
        if finished || patience * trials.best().len().max(1) > PATIENCE_IN_DRAWS[1] {
            return finished;
        }
        patience *= 4;
    }
}

/// Keeps one part of a pass, such as a long list that will not shrink, from holding up the rest.
#[derive(Default)]
struct Parts {
    stopped: usize,
}

impl Parts {
    /// Takes how a part ended, and says whether the pass may go on.
    fn settle(&mut self, trials: &mut dyn Trials, part: Step) -> Step {
        if part.is_ok() || self.stopped == STUBBORN_PARTS {
            return part;
        }
        self.stopped += 1;
        trials.renew_patience()
    }

    /// How the pass ends.
    fn end(self) -> Step {
        if self.stopped == 0 { Ok(()) } else { Err(Stop) }
    }
}
