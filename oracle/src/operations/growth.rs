//! Long walks that grow the state, for bugs such as a resize or the split of a node.
//!
//! A random mix of operations removes about as much as it adds, however long it is. Nothing says
//! which operation adds, so each one that may change the state gets its turn at being repeated.
//! Comparing a large state after every step is costly, so the largest walks are few.

use std::ops::RangeInclusive;

use twincheck_shrink::Rng;

use super::plan::Planner;

/// A growing walk starts with this many calls of one operation.
const OPENING: usize = 32;
/// One case in this many is a growing walk.
const GROWING_EVERY: u64 = 128;
/// Within this many growing walks, each operation is repeated in a large one, if there are not so
/// many operations that more than every second walk would be large.
const ROUND: u64 = 32;

/// How many steps grow the state, and how many then work on it.
struct Lengths {
    growth: RangeInclusive<usize>,
    rest: usize,
}

const MEDIUM: Lengths = Lengths {
    growth: 40..=140,
    rest: 32,
};
const LARGE: Lengths = Lengths {
    growth: 480..=640,
    rest: 128,
};

/// The actions of a growing walk, if the case with this index is one.
pub(super) fn growing_walk<I>(
    planner: &dyn Planner<I>,
    index: u64,
    rng: &mut Rng,
) -> Option<Vec<u16>> {
    if index % GROWING_EVERY != GROWING_EVERY - 1 {
        return None;
    }
    let all: Vec<usize> = (0..planner.actions()).collect();
    let (changing, mut mixed_in) = (planner.changing(), planner.queries());
    let (walk, count) = (index / GROWING_EVERY, changing.len() as u64);
    let large_every = ROUND.checked_div(count)?.max(2);
    let (lengths, repeated, has_partner) = if walk % large_every == 1 {
        let turn = walk / large_every;
        (
            LARGE,
            changing[(turn % count) as usize],
            turn / count % 2 == 1,
        )
    } else {
        (MEDIUM, *rng.pick(&changing), rng.coin())
    };
    // An operation may add only with the help of another. But that may be one that clears the
    // state, so the other walks mix in nothing but queries.
    if has_partner {
        mixed_in.push(*rng.pick(&all));
    }
    let mut actions = vec![repeated; OPENING];
    for _ in OPENING..rng.range(lengths.growth) {
        let is_mixed = !mixed_in.is_empty() && rng.range(0..=7) == 0;
        actions.push(if is_mixed {
            *rng.pick(&mixed_in)
        } else {
            repeated
        });
    }
    // Repeating a second operation can take the state down again, through its merges.
    let second = *rng.pick(&changing);
    actions.extend((0..lengths.rest).map(|_| if rng.coin() { second } else { *rng.pick(&all) }));
    Some(actions.into_iter().map(|action| action as u16).collect())
}
