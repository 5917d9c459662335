//! What a program did on an input, and the known mistake that this may point to.

use anyhow::Result;
use twincheck_judge::{End, Program, Run};

use super::verdict::{Trial, Verdict};
use crate::input::Input;

/// How much of a wrong output a [`Behaviour`] keeps.
const REMEMBERED_BYTES: usize = 1 << 10;
/// Words by which a crash shows that it went past the end of an array.
const OUT_OF_BOUNDS: [&str; 6] = [
    "index",
    "out of range",
    "out_of_range",
    "sigsegv",
    "sigbus",
    "stack smashing",
];

/// What a program did on an input, as far as shrinking and a diagnosis care.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Right,
    /// A wrong answer, of which only the start is kept.
    Prints(Vec<u8>),
    Crashes(Crash),
    Exceeds(Verdict),
    /// No verdict was possible.
    Unjudged,
}

/// What the evidence says of a crash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    Recursion,
    OutOfBounds,
    Other,
}

/// Runs the program on an input, unless what it does there is known already.
pub type Observe<'a> = &'a (dyn Fn(&Input) -> Result<Behaviour> + Sync);

/// What came of the search for a failure's cause.
#[derive(Default)]
pub enum Diagnosis {
    #[default]
    Unknown,
    OutOfTime,
    BehavesLike {
        fault: &'static str,
        description: &'static str,
        /// On how many inputs the program matched the fault, and on how many of them both were wrong.
        inputs: usize,
        wrong: usize,
    },
}

impl Behaviour {
    pub fn of(program: &Program, Trial { verdict, run, .. }: &Trial) -> Self {
        match verdict {
            Verdict::Pass => Behaviour::Right,
            Verdict::WrongAnswer => {
                Behaviour::Prints(run.stdout[..run.stdout.len().min(REMEMBERED_BYTES)].to_vec())
            }
            Verdict::RuntimeError => Behaviour::Crashes(Crash::of(program, run)),
            limit => Behaviour::Exceeds(*limit),
        }
    }

    pub fn verdict(&self) -> Option<Verdict> {
        match self {
            Behaviour::Right => Some(Verdict::Pass),
            Behaviour::Prints(_) => Some(Verdict::WrongAnswer),
            Behaviour::Crashes(_) => Some(Verdict::RuntimeError),
            Behaviour::Exceeds(limit) => Some(*limit),
            Behaviour::Unjudged => None,
        }
    }
}

impl Crash {
    fn of(program: &Program, run: &Run) -> Self {
        let words = match (program.exception(run), &run.end) {
            (Some(flaw), _) if flaw.stack_overflow => return Crash::Recursion,
            (Some(flaw), _) => flaw.message.to_lowercase(),
            (None, End::Crashed(how)) => how.to_lowercase(),
            (None, _) => String::new(),
        };
        if OUT_OF_BOUNDS.iter().any(|sign| words.contains(sign)) {
            Crash::OutOfBounds
        } else {
            Crash::Other
        }
    }
}
