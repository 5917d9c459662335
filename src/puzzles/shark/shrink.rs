//! Smaller seas. Every sea has sixteen fish, so only the hunt can get shorter.

use twincheck_oracle::{Rng, Shrinker};

use super::Shark;
use super::families::neighbour;
use super::features::meals;
use super::input::{FISH, Sea};
use crate::puzzles::Puzzle;
use crate::sharp::from_families;

/// How many seas the search looks at for one whose hunt is short enough to be worth a run.
const LOOKS: usize = 64;

pub fn stages(shrinker: Shrinker<Sea>, patience: u64) -> Shrinker<Sea> {
    shrinker
        .search(patience, shorter_or_near)
        .pass(facing_up)
        .pass(sorted)
}

/// Half of the time a neighbour with a shorter hunt; else a neighbour or a fresh sea to move on from.
fn shorter_or_near(sea: &Sea, rng: &mut Rng) -> Sea {
    let now = meals(sea);
    let (fresh, wanted) = match rng.range(0..=7) {
        0 => (true, 2..=now),
        1 => (true, 2..=now - 1),
        2..=4 => (false, now..=now),
        _ => (false, 2.min(now - 1)..=now - 1),
    };
    let mut look = || {
        if fresh {
            from_families::<Shark>(rng).1
        } else {
            neighbour(sea, rng)
        }
    };
    let found = (0..LOOKS)
        .map(|_| look())
        .find(|other| wanted.contains(&Shark::size(other)[0]));
    found.unwrap_or_else(|| sea.clone())
}

/// Directions that do not matter become 1, so that those that do stand out.
fn facing_up(sea: &Sea) -> impl Iterator<Item = Sea> + use<> {
    let sea = sea.clone();
    (0..FISH).map(move |cell| {
        let mut sea = sea.clone();
        sea.fish_mut()[cell].1 = 1;
        sea
    })
}

/// Numbers that do not matter come in order: each cell tries the lowest of those after it.
fn sorted(sea: &Sea) -> impl Iterator<Item = Sea> + use<> {
    let sea = sea.clone();
    (0..FISH).map(move |cell| {
        let mut sea = sea.clone();
        let fish = sea.fish_mut();
        let lowest = (cell..FISH)
            .min_by_key(|&other| fish[other].0)
            .unwrap_or(cell);
        (fish[cell].0, fish[lowest].0) = (fish[lowest].0, fish[cell].0);
        sea
    })
}
