//! Ways to make games of cards.
//!
//! No input has more than two long rows. The rules leave the number of games open, so fifty long
//! rows could put a right program over the time limit on an input that the judge never gave.

use std::sync::LazyLock;

use arbitrary::Unstructured;
use twincheck_oracle::Rng;

use super::input::{Games, HIGHEST_CARD, MOST_CARDS, MOST_GAMES};
use super::{Cards, SHORT, difficulty};
use crate::selection::Mined;
use crate::{Family, Generating};

impl Generating for Cards {
    const FAMILIES: &'static [Family<Games>] = &[
        Family {
            name: "uniform",
            weight: 1,
            make: uniform,
        },
        Family {
            name: "short",
            weight: 1_200,
            make: |rng| Games::one(row(rng.range(1..=SHORT), rng)),
        },
        Family {
            name: "medium",
            weight: 120,
            make: |rng| Games::one(row(rng.range(SHORT..=130), rng)),
        },
        Family {
            name: "longest",
            weight: 1,
            make: |rng| Games::one(row(MOST_CARDS - rng.range(0..=3), rng)),
        },
        Family {
            name: "few games",
            weight: 400,
            make: |rng| several(rng.range(2..=4), rng),
        },
        Family {
            name: "many games",
            weight: 80,
            make: |rng| several(rng.range(5..=MOST_GAMES), rng),
        },
        Family {
            name: "mined",
            weight: 200,
            make: mined,
        },
    ];
    const SELECTION: usize = 4;

    fn limits() -> Vec<Games> {
        let rng = &mut Rng::new(0, 0);
        let highest = HIGHEST_CARD as u32;
        let alternating =
            |count: usize, pair: [u32; 2]| (0..count).map(|index| pair[index % 2]).collect();
        let mut random = |count: usize| between(count, 1, HIGHEST_CARD, rng);
        vec![
            Games::one(vec![1]),
            Games::one(vec![highest]),
            Games(
                (0..MOST_GAMES)
                    .map(|game| random(1 + game * 7 % 12))
                    .collect(),
            ),
            // The highest answer, with a lead of 0 at every second turn.
            Games::one(vec![highest; MOST_CARDS]),
            Games::one(vec![1; MOST_CARDS]),
            // The largest lead, and the largest deficit.
            Games::one(alternating(MOST_CARDS, [1, highest])),
            Games::one(alternating(MOST_CARDS - 1, [1, highest])),
            // A table that is cleared only in part shows after a game that filled it.
            Games(vec![random(MOST_CARDS), random(MOST_CARDS), random(3)]),
            Games(vec![
                random(2),
                random(MOST_CARDS - 1),
                random(MOST_CARDS / 2),
            ]),
        ]
    }

    fn mined() -> &'static Mined<Games> {
        static MINED: LazyLock<Mined<Games>> =
            LazyLock::new(|| Mined::read(include_str!("mined.txt")));
        &MINED
    }

    fn neighbour(games: &Games, rng: &mut Rng) -> Games {
        let mut games = games.clone();
        let game = rng.range(0..=games.0.len() - 1);
        let row = &mut games.0[game];
        let (one, other) = (rng.range(0..=row.len() - 1), rng.range(0..=row.len() - 1));
        match rng.range(0..=7) {
            0 if row.len() > 1 => drop(row.remove(one)),
            1 if row.len() < MOST_CARDS => row.insert(one, row[other]),
            2 => row.swap(one, other),
            3 => row[one] = row[other],
            4 => row[one] = (row[one] + 1).min(HIGHEST_CARD as u32),
            5 => row[one] = (row[one] - 1).max(1),
            _ => row[one] = rng.range(1..=(2 * row[other] as usize + 2).min(HIGHEST_CARD)) as u32,
        }
        games
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Games> {
        let highest = *bytes.choose(&[3, 255, HIGHEST_CARD as u32])?;
        let row = |bytes: &mut Unstructured| -> arbitrary::Result<Vec<u32>> {
            // Longer rows than there are bytes would only repeat 1, at a quadratic cost.
            let count = bytes.int_in_range(1..=MOST_CARDS)?.min(bytes.len() / 2 + 1);
            (0..count)
                .map(|_| bytes.int_in_range(1..=highest))
                .collect()
        };
        (0..bytes.int_in_range(1..=3)?)
            .map(|_| row(bytes))
            .collect::<Result<_, _>>()
            .map(Games)
    }

    fn tier(games: &Games) -> usize {
        if games.longest() > SHORT {
            2
        } else {
            usize::from(games.0.len() > 1)
        }
    }

    fn difficulty(games: &Games) -> usize {
        difficulty::difficulty(games)
    }
}

fn between(count: usize, lowest: usize, highest: usize, rng: &mut Rng) -> Vec<u32> {
    (0..count)
        .map(|_| rng.range(lowest..=highest) as u32)
        .collect()
}

fn uniform(rng: &mut Rng) -> Games {
    let rows =
        (0..rng.range(1..=2)).map(|_| between(rng.range(1..=MOST_CARDS), 1, HIGHEST_CARD, rng));
    Games(rows.collect())
}

/// A row in one of several styles. Few values make ties; spikes and shapes defeat short sight.
pub fn row(count: usize, rng: &mut Rng) -> Vec<u32> {
    let highest = *rng.pick(&[2, 3, 5, 9, 20, 100, HIGHEST_CARD]);
    let mut row = between(count, 1, highest, rng);
    match rng.range(0..=9) {
        0 => row
            .iter_mut()
            .for_each(|card| *card = HIGHEST_CARD as u32 + 1 - *card),
        1 => row
            .iter_mut()
            .filter(|card| **card % 2 == 0)
            .for_each(|card| *card = HIGHEST_CARD as u32),
        2 => row
            .iter_mut()
            .skip(rng.range(0..=1))
            .step_by(2)
            .for_each(|card| *card = 1),
        3 => {
            row.sort_unstable();
            let (left, right) = row.split_at_mut(rng.range(0..=count));
            if rng.range(0..=1) == 0 {
                left.reverse()
            } else {
                right.reverse()
            }
        }
        _ => {}
    }
    row
}

/// State left over from one game shows in a later one, most of all in one of the same length.
fn several(games: usize, rng: &mut Rng) -> Games {
    let (common, same) = (rng.range(1..=12), rng.range(0..=2) == 0);
    Games(
        (0..games)
            .map(|_| row(if same { common } else { rng.range(1..=12) }, rng))
            .collect(),
    )
}

fn mined(rng: &mut Rng) -> Games {
    Cards::neighbour(rng.pick(&Cards::mined().smallest), rng)
}
