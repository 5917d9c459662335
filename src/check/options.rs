//! What the caller of `check` decides, and what it is told along the way.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use twincheck_judge::{Limits, Program, Recipe};

use super::report::Report;
use crate::input::Input;

/// The program under test.
pub struct Solution {
    pub program: Program,
    /// A command has none.
    pub source: Option<PathBuf>,
    pub recipe: Recipe,
    /// The source file or the command, as it is typed.
    pub name: String,
    /// A digest that changes with the program's code, as far as that can be seen.
    pub build: String,
}

pub struct Options<'a> {
    pub seed: u64,
    pub cases: u64,
    pub time: Duration,
    /// How long a search may go on after its time, to run the generators at their upper bounds.
    pub overtime: Duration,
    /// Whether to use no steered input that nothing vouches for.
    pub plain: bool,
    /// At least 1.
    pub jobs: usize,
    pub limits: Limits,
    /// The user's own input, and the name of its file.
    pub input: Option<(Input, String)>,
    pub mode: Mode,
    pub scope: Scope,
    pub stop: &'a AtomicBool,
}

/// What becomes of the program's earlier failures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// They are tried first, and shrunk further if the program has changed.
    Search,
    /// They are tried first and stay as they are, since a person is tracing one.
    Watch,
    /// Only the newest is run, as it is.
    Last,
}

/// Which inputs are tried. Only a whole check looks for the cause of what it finds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Whole,
    /// Only the test with this index.
    Test(usize),
    /// All but the tests.
    BeyondTests,
}

pub enum Event<'a> {
    Note(String),
    /// One more case is done.
    Case,
    /// The search is over, and this is the work in hand.
    Stage(&'static str),
    /// The verdict is final. Only the search for its cause remains, which may take seconds.
    Verdict(&'a Report),
}
