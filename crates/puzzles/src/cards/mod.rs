//! Card Game.

pub mod difficulty;
mod draw;
mod families;
mod faults;
pub mod input;
mod shrink;
pub mod sides;

use std::sync::LazyLock;
use std::time::Duration;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker, Twins};
use twincheck_text::counted;

use self::input::Games;
use super::selection::Mined;
use super::{
    Answer, Drawing, Facts, Family, Generating, Mix, Picture, Play, Reducing, Rules, Sides, Subject,
};

/// Rows up to this long are short enough to follow by hand.
pub const SHORT: usize = 16;

pub struct Cards;

impl Rules for Cards {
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
    const SAMPLES: &'static [(&'static str, &'static str)] =
        &[("2\n4\n1 2 5 2\n9\n1 1 1 1 2 2 2 2 2", "6\n8")];

    fn reference(games: &Games) -> Answer {
        sides::each_row(games, twincheck_reference::cards::solve)
    }

    fn best_play(games: &Games) -> Play {
        sides::each_game(games, twincheck_reference::cards::best_line)
    }
}

impl Sides for Cards {
    const MIX: Mix = Mix {
        cases: 200_000,
        weights: [16, 3, 1],
        slow_reference: false,
        hang_after: Duration::from_secs(1),
        script_steps: 24,
        tree_depth: 5,
        parting_depth: 10,
    };

    fn optimized(games: &Games) -> Answer {
        sides::each_row(games, twincheck_optimized::cards::solve)
    }

    fn engines() -> Vec<Subject<Games>> {
        sides::engines()
    }

    fn all_states() -> Twins<Games> {
        sides::all_states()
    }

    fn faults() -> Vec<Subject<Games>> {
        faults::faults()
    }
}

impl Drawing for Cards {
    fn summary(games: &Games) -> String {
        let all = if games.0.len() == 1 { "" } else { " in all" };
        format!(
            "{} with {}{all}",
            counted(games.0.len(), "game"),
            counted(games.cards(), "card")
        )
    }

    fn draw(games: &Games, moves: &[String]) -> Picture {
        draw::line(games, moves)
    }
}

impl Generating for Cards {
    const FAMILIES: &'static [Family<Games>] = families::FAMILIES;
    const SELECTION: usize = 4;

    fn limits() -> Vec<Games> {
        families::limits()
    }

    fn mined() -> &'static Mined<Games> {
        static MINED: LazyLock<Mined<Games>> =
            LazyLock::new(|| Mined::read(include_str!("mined.txt")));
        &MINED
    }

    fn neighbour(games: &Games, rng: &mut Rng) -> Games {
        families::neighbour(games, rng)
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Games> {
        families::from_bytes(bytes)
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

impl Reducing for Cards {
    fn size(games: &Games) -> [usize; 2] {
        [games.0.len(), games.cards()]
    }

    fn shrink_stages(shrinker: Shrinker<Games>, patience: u64) -> Shrinker<Games> {
        shrink::stages(shrinker, patience)
    }
}
