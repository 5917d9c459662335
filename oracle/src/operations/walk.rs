//! Turns the numbers of a [`Comparison::Walk`](crate::Comparison::Walk) into operations.

use std::slice;

use twincheck_shrink::{Rng, rng};

use super::growth::is_growing;
use super::plan::{DrawnScript, ModelState, Planner, outline};

/// Half of the walks give each action one of these weights. Some bugs need many of one operation
/// and none of another, which an even mix almost never gives.
const UNEVEN_WEIGHTS: [usize; 4] = [0, 1, 1, 6];
/// An odd number with no pattern in its bits.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Walk<'a> {
    choices: slice::Iter<'a, u16>,
    /// Each action, as often as its weight.
    pool: Vec<usize>,
    actions: usize,
    is_growing: bool,
}

impl<'a> Walk<'a> {
    /// The walk, and the numbers for its arguments.
    pub(super) fn new(choices: &'a [u16], actions: usize) -> (Self, Rng) {
        let mix =
            |seed: u64, &choice| (seed.rotate_left(23) ^ u64::from(choice)).wrapping_mul(MIXER);
        let mut rng = Rng::new(choices.iter().fold(0, mix), 0);
        let mut pool = Vec::with_capacity(actions * UNEVEN_WEIGHTS[3]);
        let is_growing = is_growing(choices);
        if !is_growing && rng.coin() {
            for action in 0..actions {
                pool.extend(std::iter::repeat_n(action, *rng.pick(&UNEVEN_WEIGHTS)));
            }
        }
        if pool.is_empty() {
            pool.extend(0..actions);
        }
        let choices = choices.iter();
        (
            Walk {
                choices,
                pool,
                actions,
                is_growing,
            },
            rng,
        )
    }

    /// Call this before the first draw. Small and repeated arguments would keep a set from growing.
    pub(super) fn steer(&self, rng: &mut Rng) {
        if self.is_growing {
            rng::steer_lightly(rng);
        }
    }

    /// The next action. When the numbers end, whatever stands is undone or rolled back.
    pub(super) fn next(&mut self, state: &(impl ModelState + ?Sized)) -> Option<usize> {
        let mut all = 0..self.actions;
        let Some(&choice) = self.choices.next() else {
            return all.find(|&action| state.goes_back(action) && state.allows(action));
        };
        let start = usize::from(choice).checked_rem(self.pool.len())?;
        let (before, after) = self.pool.split_at(start);
        let favoured = after.iter().chain(before).copied();
        favoured.chain(all).find(|&action| state.allows(action))
    }
}

impl DrawnScript {
    /// The first `most` steps of a walk.
    pub(crate) fn of_walk<I>(
        planner: &dyn Planner<I>,
        input: &I,
        choices: &[u16],
        most: usize,
    ) -> DrawnScript {
        let (mut walk, mut rng) = Walk::new(choices, planner.actions());
        let steps = |rng: &mut Rng| {
            walk.steer(rng);
            outline((planner, input), most, rng, |state| walk.next(state))
        };
        DrawnScript::of_outline(rng::record(&mut rng, steps)).value
    }
}
