//! Smaller seas. Every sea has sixteen fish, so only the hunt can get shorter.

use itertools::Itertools;
use twincheck_oracle::{Rng, Shrinker};

use super::Shark;
use super::families::open;
use super::faults::meals;
use super::input::{FISH, Sea};
use crate::{Generating, Reducing};

/// How many seas the search looks at for one whose hunt is short enough to be worth a run.
const LOOKS: usize = 16;

impl Reducing for Shark {
    fn size(sea: &Sea) -> [usize; 2] {
        [meals(sea), 0]
    }

    fn shrink_stages(shrinker: Shrinker<Sea>, patience: u64) -> Shrinker<Sea> {
        shrinker
            .search(patience, shorter_or_near)
            .pass(facing_up)
            .pass(sorted)
    }
}

/// Looks among fresh seas, or among the neighbours of this one. Half of the time it looks for a
/// shorter hunt. Otherwise it looks for one as long, from which a later try may get further.
fn shorter_or_near(sea: &Sea, rng: &mut Rng) -> Sea {
    let (length, is_fresh) = (meals(sea), rng.range(0..=3) == 0);
    // Most seas end the hunt at the first fish. The mined ones, which are tried first, stand for those.
    let wanted = if length > 2 && rng.range(0..=1) == 0 {
        2..=length - 1
    } else {
        length..=length
    };
    let mut seas = (0..LOOKS).map(|_| {
        if is_fresh {
            open(rng)
        } else {
            Shark::neighbour(sea, rng)
        }
    });
    let found = seas.find(|other| wanted.contains(&meals(other)));
    found.unwrap_or_else(|| sea.clone())
}

/// Directions that do not matter become 1, so that those that do stand out.
fn facing_up(sea: &Sea) -> Vec<Sea> {
    at_each_cell(sea, |fish| fish[0].1 = 1)
}

/// Numbers that do not matter come in order: each cell tries the lowest of those after it.
fn sorted(sea: &Sea) -> Vec<Sea> {
    at_each_cell(sea, |fish| {
        let lowest = fish.iter().position_min().unwrap_or(0);
        (fish[0].0, fish[lowest].0) = (fish[lowest].0, fish[0].0);
    })
}

/// One sea for each cell, in which `change` has been given the fish from that cell on.
fn at_each_cell(sea: &Sea, change: fn(&mut [(u8, u8)])) -> Vec<Sea> {
    let changed = |cell| {
        let mut sea = sea.clone();
        change(&mut sea.fish_mut()[cell..]);
        sea
    };
    (0..FISH).map(changed).collect()
}
