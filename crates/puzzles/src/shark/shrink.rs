//! Smaller seas. Every sea has sixteen fish, so only the hunt can get shorter.

use twincheck_oracle::{Rng, Shrinker};

use super::difficulty::meals;
use super::families::{neighbour, open};
use super::input::{FISH, Sea};

/// How many seas the search looks at for one whose hunt is short enough to be worth a run.
const LOOKS: usize = 16;

pub fn stages(shrinker: Shrinker<Sea>, patience: u64) -> Shrinker<Sea> {
    shrinker
        .search(patience, shorter_or_near)
        .pass(facing_up)
        .pass(sorted)
}

/// Half of the time a sea with a shorter hunt; else one with as long a hunt, to move on from.
fn shorter_or_near(sea: &Sea, rng: &mut Rng) -> Sea {
    let (now, is_fresh) = (meals(sea), rng.range(0..=3) == 0);
    // Seas that end at the first fish are most of all seas, and the mined ones stand for them.
    let wanted = if now > 2 && rng.range(0..=1) == 0 {
        2..=now - 1
    } else {
        now..=now
    };
    let mut look = || {
        if is_fresh {
            open(rng)
        } else {
            neighbour(sea, rng)
        }
    };
    let found = (0..LOOKS)
        .map(|_| look())
        .find(|other| wanted.contains(&meals(other)));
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
