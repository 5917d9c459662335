//! Turns a [`Comparison::Walk`] or a [`Comparison::Seeded`] into operations.

use std::vec;

use twincheck_shrink::Rng;
use twincheck_shrink::rng::{self, Style};

use super::growth::growing_walk;
use super::plan::{DrawnScript, ModelState, Planner, outline};
use crate::case::{Comparison, WalkSeed};

/// Half of the walks give each action one of these weights. Some bugs need many of one operation
/// and none of another, which an even mix almost never gives.
const UNEVEN_WEIGHTS: [usize; 4] = [0, 1, 1, 6];
/// With at least this many actions, some seeded walks are broad and some are narrow.
const MANY_ACTIONS: usize = 8;
/// A broad walk has this many steps for each action, where an ordinary one would leave many out.
const BROAD_STEPS: usize = 4;
/// Broad walks cost more, and what they find they find soon, so only the first cases have them.
const BROAD_UNTIL: u64 = 384;
/// An odd number with no pattern in its bits.
const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;

pub(super) struct Walk {
    choices: vec::IntoIter<u16>,
    /// Each action, as often as its weight.
    pool: Vec<usize>,
    actions: usize,
}

impl Walk {
    /// The walk that `how` stands for, if any, and the numbers for its arguments.
    pub(super) fn new<I>(how: &Comparison, planner: &dyn Planner<I>) -> Option<(Self, Rng)> {
        match how {
            Comparison::Walk(choices) => Some(Walk::given(choices, planner.actions())),
            Comparison::Seeded(seed) => Some(Walk::seeded(seed, planner)),
            Comparison::Answers | Comparison::Script(_) | Comparison::Tree(_) => None,
        }
    }

    /// These numbers may come from a saved case or a fuzzer's corpus, so their meaning is fixed.
    fn given(choices: &[u16], actions: usize) -> (Self, Rng) {
        let mix =
            |seed: u64, &choice| (seed.rotate_left(23) ^ u64::from(choice)).wrapping_mul(MIXER);
        let mut rng = Rng::new(choices.iter().fold(0, mix), 0);
        rng::set_style(&mut rng, Style::Frozen);
        let pool = uneven_pool(actions, &mut rng);
        (Walk::of(choices.to_vec(), pool, actions), rng)
    }

    fn seeded<I>(seed: &WalkSeed, planner: &dyn Planner<I>) -> (Self, Rng) {
        let (mut rng, actions) = (seed.rng(), planner.actions());
        if seed.steps.is_none()
            && let Some(choices) = growing_walk(planner, seed.index, &mut rng)
        {
            // Small and repeated arguments would keep a set from growing.
            rng::set_style(&mut rng, Style::Light);
            return (Walk::of(choices, Vec::new(), actions), rng);
        }
        let (mut seed, has_many) = (*seed, actions >= MANY_ACTIONS);
        let pool = match seed.index % 3 {
            0 if has_many && seed.index < BROAD_UNTIL => {
                seed.steps.get_or_insert(BROAD_STEPS * actions);
                Vec::new()
            }
            2 if has_many => narrow_pool(planner, &mut rng),
            _ => uneven_pool(actions, &mut rng),
        };
        (Walk::of(seed.choices(&mut rng), pool, actions), rng)
    }

    /// An empty `pool` stands for an even mix.
    fn of(choices: Vec<u16>, mut pool: Vec<usize>, actions: usize) -> Self {
        if pool.is_empty() {
            pool.extend(0..actions);
        }
        Walk {
            choices: choices.into_iter(),
            pool,
            actions,
        }
    }

    /// The next action. When the numbers end, whatever stands is undone or rolled back.
    pub(super) fn next(&mut self, state: &(impl ModelState + ?Sized)) -> Option<usize> {
        let mut all = 0..self.actions;
        let Some(choice) = self.choices.next() else {
            return all.find(|&action| state.goes_back(action) && state.allows(action));
        };
        let start = usize::from(choice).checked_rem(self.pool.len())?;
        // The first is nearly always allowed, and is reached sooner without the chain.
        if state.allows(self.pool[start]) {
            return Some(self.pool[start]);
        }
        let (before, after) = (&self.pool[..start], &self.pool[start + 1..]);
        let favoured = after.iter().chain(before).copied();
        favoured.chain(all).find(|&action| state.allows(action))
    }
}

/// Each action as often as a random weight or, half of the time, none.
fn uneven_pool(actions: usize, rng: &mut Rng) -> Vec<usize> {
    let mut pool = Vec::with_capacity(actions * UNEVEN_WEIGHTS[3]);
    if rng.coin() {
        for action in 0..actions {
            pool.extend(std::iter::repeat_n(action, *rng.pick(&UNEVEN_WEIGHTS)));
        }
    }
    pool
}

/// A few actions that may change the state, and a query or two. In a mix of dozens, an operation
/// seldom meets the state that another has built, because a third has cleared or replaced it.
fn narrow_pool<I>(planner: &dyn Planner<I>, rng: &mut Rng) -> Vec<usize> {
    let queries = planner.queries();
    let others = Vec::from_iter((0..planner.actions()).filter(|action| !queries.contains(action)));
    let mut pool = Vec::new();
    for (actions, most) in [(others, 4), (queries, 2)] {
        if !actions.is_empty() {
            pool.extend(rng.list(1..=most, |rng| *rng.pick(&actions)));
        }
    }
    pool
}

impl DrawnScript {
    /// The first `most` steps of `how`, if that is a walk.
    pub(crate) fn of_walk<I>(
        planner: &dyn Planner<I>,
        input: &I,
        how: &Comparison,
        most: usize,
    ) -> Option<DrawnScript> {
        let (mut walk, mut rng) = Walk::new(how, planner)?;
        let steps = |rng: &mut Rng| outline((planner, input), most, rng, |state| walk.next(state));
        Some(DrawnScript::of_outline(rng::record(&mut rng, steps)).value)
    }
}
