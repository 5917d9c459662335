//! Pairs the card game's reference with its optimized engine.

use std::fmt::{self, Display};
use std::time::Duration;

use twincheck_optimized::cards as optimized;
use twincheck_oracle::Twins;
use twincheck_reference::cards as reference;

use super::Cards;
use super::input::Games;
use crate::engines::{adapt_sides, convert_moves};
use crate::{Answer, Mix, Play, Sides, Subject};

/// Both are legal while any card is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Right,
}

convert_moves!(reference, [Left, Right]);
convert_moves!(optimized, [Left, Right]);

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Move::Left => "left",
            Move::Right => "right",
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub cards: Vec<u32>,
    pub scores: [u64; 2],
    /// 0 when the first player is to move, else 1.
    pub turn: usize,
}

/// The reference's state, as the oracle plays it.
pub struct ReferenceGame(pub reference::Game);

impl ReferenceGame {
    pub fn new(games: &Games) -> Self {
        ReferenceGame(reference::Game::new(&games.0[0]))
    }
}

adapt_sides! {
    reference: ReferenceGame,
    view: |game| View {
        cards: game.cards().to_vec(),
        scores: game.scores(),
        turn: game.turn(),
    },
    engines: [optimized::Game checked by recount],
}

/// The answer of a solver that takes one row at a time.
pub fn each_row(games: &Games, solve: impl Fn(&[u32]) -> u64) -> Answer {
    Answer(games.0.iter().map(|row| solve(row).cast_signed()).collect())
}

/// The play of a solver that takes one row at a time.
pub fn each_game<M: Into<Move>>(games: &Games, play: impl Fn(&[u32]) -> (u64, Vec<M>)) -> Play {
    let (scores, lines): (Vec<u64>, Vec<Vec<M>>) = games.0.iter().map(|row| play(row)).unzip();
    let answer = Answer(scores.into_iter().map(u64::cast_signed).collect());
    Play::new(answer, lines.into_iter().flatten().map(M::into))
}

fn in_place(games: &Games) -> optimized::Game {
    optimized::Game::new(&games.0[0])
}

impl Sides for Cards {
    const MIX: Mix = Mix {
        cases: 200_000,
        weights: [16, 3, 1],
        slow_reference: false,
        hang_after: Duration::from_secs(1),
        script_steps: 24,
        tree_depth: 5,
        diagnosis_depth: 10,
    };

    fn optimized(games: &Games) -> Answer {
        each_row(games, optimized::solve)
    }

    /// The linear solver makes no moves, so both engines have the states of the one in place.
    fn engines() -> Vec<Subject<Games>> {
        vec![
            Subject::new(
                |games| each_row(games, optimized::solve),
                ReferenceGame::new,
                in_place,
            )
            .named("optimized", "the linear solver")
            .playing(|games| each_game(games, optimized::best_line)),
            Subject::new(
                |games| each_row(games, optimized::search),
                ReferenceGame::new,
                in_place,
            )
            .named(
                "in-place",
                "one row, searched by apply and undo with a memo",
            )
            .playing(|games| each_game(games, optimized::search_line)),
        ]
    }

    fn all_states() -> Twins<Games> {
        Twins::new(ReferenceGame::new, in_place)
    }
}
