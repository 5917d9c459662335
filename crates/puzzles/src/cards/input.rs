//! The card game's input and its text.

use std::fmt::{self, Display};
use std::str::FromStr;

use twincheck_text::{Format, InputError, Numbers, join};

pub const MOST_CARDS: usize = 1_000;
pub const HIGHEST_CARD: usize = 10_000;
/// The rules set no limit on the games in an input. This one binds only what is generated.
pub const MOST_GAMES: usize = 50;

/// One or more rows of cards. Scripts and trees play the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Games(pub Vec<Vec<u32>>);

impl Games {
    pub fn one(row: Vec<u32>) -> Self {
        Games(vec![row])
    }

    pub fn cards(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub fn longest(&self) -> usize {
        self.0.iter().map(Vec::len).max().unwrap_or(0)
    }
}

impl Format for Games {
    fn read(numbers: &mut Numbers) -> Result<Self, InputError> {
        let games = numbers.take("T (the number of games)", 1..=usize::MAX)?;
        numbers.begin_rows(1);
        let game = |game: usize| {
            let count = numbers.take(&format!("N for game {game}"), 1..=MOST_CARDS)?;
            let cards = numbers
                .row(&format!("the row of game {game}"), count)?
                .iter();
            cards
                .map(|card| card.within("a card", 1..=HIGHEST_CARD).map(|_| card.value))
                .collect()
        };
        (1..=games)
            .map(game)
            .collect::<Result<_, InputError>>()
            .map(Games)
    }

    fn answers(&self) -> usize {
        self.0.len()
    }
}

impl FromStr for Games {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text)
    }
}

impl Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0.len())?;
        self.0
            .iter()
            .try_for_each(|row| write!(f, "\n{}\n{}", row.len(), join(row, " ")))
    }
}
