//! Card Game.

pub mod difficulty;
mod draw;
mod families;
mod faults;
pub mod input;
mod shrink;
pub mod sides;

use self::input::Games;
use super::{Answer, Facts, Planting, Play, Rules, Subject};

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

impl Planting for Cards {
    fn faults() -> Vec<Subject<Games>> {
        faults::faults()
    }
}
