//! Pairs the shark's reference with its optimized engines.

use std::fmt::{self, Display};

use twincheck_optimized::shark::{self as optimized, in_place};
use twincheck_oracle::{Engine, Reference, Twins};
use twincheck_reference::shark as reference;

use super::input::{Cells, Sea};
use crate::engines::{Both, matches_recount};
use crate::{Play, Subject};

/// The two kinds alternate, and the fish go first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Swim,
    Jump(u8),
}

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Swim => f.write_str("swim"),
            Move::Jump(distance) => write!(f, "jump {distance}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    /// The shark's cell is `(0, 0)`.
    pub cells: Cells,
    /// Row, column and direction.
    pub shark: (usize, usize, u8),
    pub score: u32,
}

pub struct Copying(pub reference::Sea);

impl Copying {
    pub fn new(sea: &Sea) -> Self {
        Copying(reference::Sea::enter(&sea.0, 0, 0))
    }
}

impl Reference for Copying {
    type Move = Move;
    type View = View;

    fn moves(&self) -> Vec<Move> {
        self.0.moves().into_iter().map(from_reference).collect()
    }

    fn next(&self, mv: &Move) -> Self {
        Copying(self.0.next(match *mv {
            Move::Swim => reference::Move::Swim,
            Move::Jump(distance) => reference::Move::Jump(distance),
        }))
    }

    fn view(&self) -> View {
        View {
            cells: self.0.cells(),
            shark: self.0.shark(),
            score: self.0.score(),
        }
    }
}

/// Adapts one of the two engines, whose methods have the same names.
macro_rules! adapter {
    ($name:ident, $module:ident, {$($more:tt)*}) => {
        pub struct $name(pub $module::Sea);

        impl $name {
            pub fn new(sea: &Sea) -> Self {
                $name($module::Sea::enter(&sea.0, 0, 0))
            }
        }

        impl Engine<Copying> for $name {
            type Undo = $module::Undo;
            type Derived = $module::Derived;

            fn moves(&self) -> Vec<Move> {
                self.0.moves().map(from_optimized).collect()
            }

            fn apply(&mut self, mv: &Move) -> Self::Undo {
                self.0.apply(match *mv {
                    Move::Swim => optimized::Move::Swim,
                    Move::Jump(distance) => optimized::Move::Jump(distance),
                })
            }

            fn undo(&mut self, undo: Self::Undo) {
                self.0.undo(undo);
            }

            fn view(&self) -> View {
                View {
                    cells: self.0.cells(),
                    shark: self.0.shark(),
                    score: self.0.score(),
                }
            }

            fn derived(&self) -> Self::Derived {
                self.0.derived()
            }

            $($more)*
        }
    };
}

adapter!(Packed, optimized, {});
adapter!(InPlace, in_place, {
    fn check_invariants(&self) -> Result<(), String> {
        matches_recount(self.0.derived(), self.0.recount())
    }
});

fn from_reference(mv: reference::Move) -> Move {
    match mv {
        reference::Move::Swim => Move::Swim,
        reference::Move::Jump(distance) => Move::Jump(distance),
    }
}

fn from_optimized(mv: optimized::Move) -> Move {
    match mv {
        optimized::Move::Swim => Move::Swim,
        optimized::Move::Jump(distance) => Move::Jump(distance),
    }
}

/// The packed engine's answer, and its moves to the end of the hunt.
pub fn best_line(sea: &Sea) -> (u32, Vec<Move>) {
    let (score, line) = optimized::best_line(&sea.0);
    (score, line.into_iter().map(from_optimized).collect())
}

pub fn best_play(sea: &Sea) -> Play {
    let (score, line) = reference::best_line(&sea.0);
    Play::new(score, line.into_iter().map(from_reference))
}

pub fn engines() -> Vec<Subject<Sea>> {
    let play = |(score, line): (u32, Vec<optimized::Move>)| {
        Play::new(score, line.into_iter().map(from_optimized))
    };
    vec![
        Subject::real(
            "optimized",
            "a packed state, copied for each move",
            |sea: &Sea| optimized::solve(&sea.0).into(),
            || Twins::new(Copying::new, Packed::new),
        )
        .playing(move |sea| play(optimized::best_line(&sea.0))),
        Subject::real(
            "in-place",
            "one sea, whose moves are reversed",
            |sea: &Sea| in_place::solve(&sea.0).into(),
            || Twins::new(Copying::new, InPlace::new),
        )
        .playing(move |sea| play(in_place::best_line(&sea.0))),
    ]
}

pub fn all_engines(sea: &Sea) -> impl Engine<Copying> + use<> {
    Both(Packed::new(sea), InPlace::new(sea))
}
