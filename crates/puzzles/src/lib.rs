//! The puzzles, and the registry that gives each of them to every command and generic test.
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

mod answer;
pub mod cards;
pub mod cross;
pub mod engines;
mod faults;
pub mod fuzzing;
pub mod game2048;
pub mod picture;
mod play;
mod puzzle;
pub mod selection;
pub mod shark;
pub mod shrinking;
mod subject;
pub mod trace;

use std::str::FromStr;

pub use answer::Answer;
pub use picture::Picture;
pub use play::{Play, follow};
pub use puzzle::{
    Drawing, Facts, Family, Generating, Mix, Planting, Puzzle, Reducing, Rules, Sides,
};
pub use subject::{Implementation, SolveFn, Subject, SubjectKind, answers, screened, twins};

/// The registry: an array of the generic function `$f` for each puzzle.
#[macro_export]
macro_rules! each_puzzle {
    ($f:ident) => {
        [
            $f::<$crate::shark::Shark>,
            $f::<$crate::cards::Cards>,
            $f::<$crate::game2048::Easy>,
            $f::<$crate::game2048::Hard>,
        ]
    };
}

/// A puzzle chosen at run time. `problem.of(each_puzzle!(f))` is `f` for that puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Builtin(usize);

impl Builtin {
    pub fn all() -> impl Iterator<Item = Builtin> {
        (0..each_puzzle!(facts).len()).map(Builtin)
    }

    pub fn of<F: Copy, const N: usize>(self, each: [F; N]) -> F {
        each[self.0]
    }

    pub fn facts(self) -> Facts {
        self.of(each_puzzle!(facts))()
    }
}

fn facts<P: Puzzle>() -> Facts {
    P::FACTS
}

/// Takes a name or the judge's number.
impl FromStr for Builtin {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_named = |facts: Facts| facts.name.eq_ignore_ascii_case(text) || facts.number == text;
        Builtin::all()
            .find(|problem| is_named(problem.facts()))
            .ok_or_else(|| {
                let names =
                    twincheck_text::join(Builtin::all().map(|problem| problem.facts().name), ", ");
                format!("there is no problem {text:?}; the problems are {names}")
            })
    }
}
