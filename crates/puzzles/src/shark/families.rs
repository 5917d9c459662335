//! Ways to make a sea.

use std::sync::LazyLock;

use arbitrary::Unstructured;
use twincheck_oracle::Rng;

use super::input::{DIRECTIONS, FISH, SIDE, Sea};
use super::{Shark, difficulty};
use crate::selection::Mined;
use crate::{Family, Generating};

/// Down, down-right and right: with any other first direction the hunt ends at once.
const INTO_THE_SEA: [u8; 3] = [5, 6, 7];
/// For each cell, the direction to the middle of the sea.
const INWARD: [u8; FISH] = [6, 5, 5, 4, 7, 6, 4, 3, 7, 8, 2, 3, 8, 1, 1, 2];

impl Generating for Shark {
    const FAMILIES: &'static [Family<Sea>] = &[
        Family {
            name: "uniform",
            weight: 1,
            make: uniform,
        },
        Family {
            name: "open",
            weight: 5,
            make: open,
        },
        Family {
            name: "inward",
            weight: 3,
            make: |rng| facing(0, rng),
        },
        Family {
            name: "outward",
            weight: 2,
            make: |rng| facing(DIRECTIONS as u8 / 2, rng),
        },
        Family {
            name: "school",
            weight: 1,
            make: school,
        },
        Family {
            name: "mined",
            weight: 1,
            make: |rng| Shark::neighbour(rng.pick(&Shark::mined().covering), rng),
        },
    ];
    const SELECTION: usize = 256;

    /// The lowest answer, the highest that a single meal gives, and the first and last direction
    /// throughout. The highest answers are mined.
    fn limits() -> Vec<Sea> {
        let mut falling = ordered(DIRECTIONS as u8);
        falling.fish_mut().reverse();
        let open = |mut sea: Sea| {
            sea.0[0][0].1 = INTO_THE_SEA[1];
            sea
        };
        vec![ordered(1), falling.clone(), open(ordered(1)), open(falling)]
    }

    fn mined() -> &'static Mined<Sea> {
        static MINED: LazyLock<Mined<Sea>> =
            LazyLock::new(|| Mined::read(include_str!("mined.txt")));
        &MINED
    }

    fn neighbour(sea: &Sea, rng: &mut Rng) -> Sea {
        let mut sea = sea.clone();
        let fish = sea.fish_mut();
        for _ in 0..rng.range(1..=2) {
            let (one, other) = (rng.range(0..=FISH - 1), rng.range(0..=FISH - 1));
            match rng.range(0..=3) {
                0 => fish.swap(one, other),
                1 => (fish[one].0, fish[other].0) = (fish[other].0, fish[one].0),
                _ => fish[one].1 = turned(fish[one].1, rng.range(1..=DIRECTIONS - 1) as u8),
            }
        }
        sea
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Sea> {
        let mut sea = ordered(1);
        let fish = sea.fish_mut();
        for cell in 0..FISH {
            fish.swap(cell, bytes.int_in_range(cell..=FISH - 1)?);
            fish[cell].1 = bytes.int_in_range(1..=DIRECTIONS as u8)?;
        }
        Ok(sea)
    }

    fn tier(_: &Sea) -> usize {
        0
    }

    fn difficulty(sea: &Sea) -> usize {
        difficulty::difficulty(sea)
    }
}

/// Fish 1 to 16 in reading order, all facing one way.
pub fn ordered(direction: u8) -> Sea {
    Sea(std::array::from_fn(|row| {
        std::array::from_fn(|column| ((row * SIDE + column + 1) as u8, direction))
    }))
}

fn turned(direction: u8, turns: u8) -> u8 {
    (direction - 1 + turns) % DIRECTIONS as u8 + 1
}

/// Shuffled fish, whose directions come from their cell and three random bits.
fn shuffled(rng: &mut Rng, direction: impl Fn(usize, u8) -> u8) -> Sea {
    let (mut sea, bits) = (ordered(1), rng.bits());
    rng.shuffle(sea.fish_mut());
    for (cell, fish) in sea.fish_mut().iter_mut().enumerate() {
        fish.1 = direction(cell, (bits >> (3 * cell)) as u8 & 7);
    }
    sea
}

fn uniform(rng: &mut Rng) -> Sea {
    shuffled(rng, |_, bits| bits + 1)
}

fn opened(mut sea: Sea, rng: &mut Rng) -> Sea {
    sea.0[0][0].1 = *rng.pick(&INTO_THE_SEA);
    sea
}

pub fn open(rng: &mut Rng) -> Sea {
    opened(uniform(rng), rng)
}

/// Fish that face the middle make long hunts; turned half round, they make long turns.
fn facing(turns: u8, rng: &mut Rng) -> Sea {
    const WOBBLE: [u8; 8] = [0, 0, 0, 0, 1, 1, 7, 7];
    opened(
        shuffled(rng, |cell, bits| {
            turned(INWARD[cell], turns + WOBBLE[usize::from(bits)])
        }),
        rng,
    )
}

/// Fish with only two directions between them push each other along.
fn school(rng: &mut Rng) -> Sea {
    let directions = [(); 2].map(|()| rng.range(1..=DIRECTIONS) as u8);
    opened(
        shuffled(rng, |_, bits| directions[usize::from(bits % 2)]),
        rng,
    )
}
