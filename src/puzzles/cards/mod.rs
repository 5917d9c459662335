//! Card Game.

mod draw;
mod families;
mod faults;
mod features;
pub mod input;
mod shrink;
pub mod sides;

use std::sync::LazyLock;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker};

use self::input::{Games, MOST_CARDS};
use super::{Answer, Facts, Family, Mix, Puzzle, Subject, Tier};
use crate::puzzles::sharp::Mined;
use crate::text::counted;

/// Rows up to this long are short enough to follow by hand.
const SHORT: usize = 16;

pub struct Cards;

impl Puzzle for Cards {
    type Input = Games;

    const FACTS: Facts = Facts {
        name: "cards",
        number: "11062",
        title: "Card Game",
        limits: "one or more games of 1 to 1,000 cards; values 1 to 10,000",
        seconds: 1,
        megabytes: 256,
        extra_time: true,
    };
    const MIX: Mix = Mix {
        cases: 200_000,
        weights: [16, 3, 1],
        slow_reference: false,
        script_steps: 24,
        tree_depth: 5,
        parting_depth: 10,
    };
    const SAMPLES: &'static [(&'static str, &'static str)] =
        &[("2\n4\n1 2 5 2\n9\n1 1 1 1 2 2 2 2 2", "6\n8")];
    const FAMILIES: &'static [Family<Games>] = families::FAMILIES;
    const TIERS: &'static [Tier] = &[
        Tier {
            quota: 50,
            candidates: 4_000,
        },
        Tier {
            quota: 40,
            candidates: 2_000,
        },
        Tier {
            quota: 30,
            candidates: 100,
        },
    ];
    const SELECTION: usize = 4;

    fn reference(games: &Games) -> Answer {
        sides::each_row(games, twincheck_reference::cards::solve)
    }

    fn optimized(games: &Games) -> Answer {
        sides::each_row(games, twincheck_optimized::cards::solve)
    }

    fn engines() -> Vec<Subject<Games>> {
        sides::engines()
    }

    fn faults() -> Vec<Subject<Games>> {
        faults::faults()
    }

    fn explain(games: &Games) -> String {
        draw::explain(games)
    }

    fn summary(games: &Games) -> String {
        let all = if games.0.len() == 1 { "" } else { " in all" };
        format!(
            "{} with {}{all}",
            counted(games.0.len(), "game"),
            counted(games.cards(), "card")
        )
    }

    fn size(games: &Games) -> [usize; 2] {
        [games.0.len(), games.cards()]
    }

    fn shrink_stages(shrinker: Shrinker<Games>, patience: u64) -> Shrinker<Games> {
        shrink::stages(shrinker, patience)
    }

    fn neighbour(games: &Games, rng: &mut Rng) -> Games {
        families::neighbour(games, rng)
    }

    fn limits() -> Vec<Games> {
        families::limits()
    }

    fn mined() -> &'static Mined<Games> {
        static MINED: LazyLock<Mined<Games>> =
            LazyLock::new(|| Mined::read(include_str!("../../../mined/cards.txt")));
        &MINED
    }

    fn tier(games: &Games) -> usize {
        if games.longest() > SHORT {
            2
        } else {
            usize::from(games.0.len() > 1)
        }
    }

    fn sharpness(games: &Games) -> usize {
        features::sharpness(games)
    }

    fn features(games: &Games) -> Vec<String> {
        features::features(games)
    }

    fn classes() -> Vec<String> {
        ["1 card", "2 to 16 cards", "17 to 999 cards", "1,000 cards"]
            .map(str::to_owned)
            .to_vec()
    }

    fn class(games: &Games) -> usize {
        [1, SHORT, MOST_CARDS - 1].partition_point(|&most| most < games.longest())
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Games> {
        families::from_bytes(bytes)
    }
}
