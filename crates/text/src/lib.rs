//! Reads text as people really save and paste it, and shows text safely. It knows no puzzle.
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

mod decode;
pub mod layout;
mod lex;
mod margins;
mod numbers;
mod printable;
pub mod shell;

use std::fmt::{self, Display};

pub use decode::{decode, decode_lossy, read_at_most, read_bounded};
pub use numbers::{Number, Numbers};
pub use printable::{printable, shorten};
pub use twincheck_support::{counted, grouped, join};

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InputPlace {
    pub line: u32,
    pub column: u32,
}

impl InputPlace {
    const START: InputPlace = InputPlace { line: 1, column: 1 };

    pub fn error(self, rule: impl Display) -> InputError {
        InputError {
            place: self,
            rule: rule.to_string(),
        }
    }
}

impl Display for InputPlace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Where an input breaks which rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {rule}")]
pub struct InputError {
    pub place: InputPlace,
    pub rule: String,
}

/// An input in the judge's format. `Display` writes it, without the final newline.
pub trait Format: Sized + Display {
    /// Takes one whole input from `numbers`, and checks every limit.
    fn read(numbers: &mut Numbers) -> Result<Self, InputError>;

    /// How many numbers its answer has.
    fn answers(&self) -> usize {
        1
    }

    /// Parses `text`, and adds to `notes` whatever was skipped or inferred, also on an error.
    fn parse_noting(text: &str, notes: &mut Vec<String>) -> Result<Self, InputError> {
        let mut numbers = lex::lex(text)?;
        let input = Self::read(&mut numbers);
        let input = input.and_then(|input| numbers.finish(input.answers()).map(|()| input));
        notes.append(&mut numbers.notes);
        input
    }

    fn parse(text: &str) -> Result<Self, InputError> {
        Self::parse_noting(text, &mut Vec::new())
    }

    /// The text that a judge would feed to a program.
    fn to_file(&self) -> String {
        format!("{self}\n")
    }
}
