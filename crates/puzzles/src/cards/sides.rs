//! Pairs the card game's reference with its optimized engine.

use std::fmt::{self, Display};

use twincheck_optimized::cards as optimized;
use twincheck_oracle::{Engine, Reference, Twins};
use twincheck_reference::cards as reference;

use super::input::Games;
use crate::engines::matches_recount;
use crate::{Answer, Play, Subject};

/// Both are legal while any card is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Left,
    Right,
}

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

pub struct Copying(pub reference::Game);

impl Copying {
    pub fn new(games: &Games) -> Self {
        Copying(reference::Game::new(&games.0[0]))
    }
}

impl Reference for Copying {
    type Move = Move;
    type View = View;

    fn moves(&self) -> Vec<Move> {
        self.0.moves().into_iter().map(from_reference).collect()
    }

    fn next(&self, mv: &Move) -> Self {
        Copying(self.0.next(match mv {
            Move::Left => reference::Move::Left,
            Move::Right => reference::Move::Right,
        }))
    }

    fn view(&self) -> View {
        View {
            cards: self.0.cards().to_vec(),
            scores: self.0.scores(),
            turn: self.0.turn(),
        }
    }
}

pub struct InPlace(optimized::Game);

impl InPlace {
    pub fn new(games: &Games) -> Self {
        InPlace(optimized::Game::new(&games.0[0]))
    }
}

impl Engine<Copying> for InPlace {
    type Undo = optimized::Undo;
    type Derived = optimized::Derived;

    fn moves(&self) -> Vec<Move> {
        self.0.moves().map(from_optimized).collect()
    }

    fn apply(&mut self, mv: &Move) -> Self::Undo {
        self.0.apply(match mv {
            Move::Left => optimized::Move::Left,
            Move::Right => optimized::Move::Right,
        })
    }

    fn undo(&mut self, undo: Self::Undo) {
        self.0.undo(undo);
    }

    fn view(&self) -> View {
        View {
            cards: self.0.cards().to_vec(),
            scores: self.0.scores(),
            turn: self.0.turn(),
        }
    }

    fn derived(&self) -> Self::Derived {
        self.0.derived()
    }

    fn check_invariants(&self) -> Result<(), String> {
        matches_recount(self.0.derived(), self.0.recount())
    }
}

fn from_reference(mv: reference::Move) -> Move {
    match mv {
        reference::Move::Left => Move::Left,
        reference::Move::Right => Move::Right,
    }
}

fn from_optimized(mv: optimized::Move) -> Move {
    match mv {
        optimized::Move::Left => Move::Left,
        optimized::Move::Right => Move::Right,
    }
}

/// The optimized side's answer for one row, and a whole game of best moves.
pub fn best_line(row: &[u32]) -> (u64, Vec<Move>) {
    let (score, line) = optimized::best_line(row);
    (score, line.into_iter().map(from_optimized).collect())
}

/// The answer of a solver that takes one row at a time.
pub fn each_row(games: &Games, solve: impl Fn(&[u32]) -> u64) -> Answer {
    Answer(games.0.iter().map(|row| solve(row).cast_signed()).collect())
}

/// The play of a solver that takes one row at a time.
pub fn each_game<M>(
    games: &Games,
    play: impl Fn(&[u32]) -> (u64, Vec<M>),
    convert: fn(M) -> Move,
) -> Play {
    let (scores, lines): (Vec<u64>, Vec<Vec<M>>) = games.0.iter().map(|row| play(row)).unzip();
    let answer = Answer(scores.into_iter().map(u64::cast_signed).collect());
    Play::new(answer, lines.into_iter().flatten().map(convert))
}

pub fn best_play(games: &Games) -> Play {
    each_game(games, reference::best_line, from_reference)
}

/// The linear solver makes no moves, so both engines have the states of the one in place.
pub fn engines() -> Vec<Subject<Games>> {
    vec![
        Subject::real(
            "optimized",
            "the linear solver",
            |games| each_row(games, optimized::solve),
            all_states,
        )
        .playing(|games| each_game(games, optimized::best_line, from_optimized)),
        Subject::real(
            "in-place",
            "one row, searched by apply and undo with a memo",
            |games| each_row(games, optimized::search),
            all_states,
        )
        .playing(|games| each_game(games, optimized::search_line, from_optimized)),
    ]
}

pub fn all_states() -> Twins<Games> {
    Twins::new(Copying::new, InPlace::new)
}
