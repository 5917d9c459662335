//! All that `check` asks of a problem.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::Limits;

use super::{Trial, Verdict};

/// Lines `key: value` of a saved case. A key is a word of lower-case letters and hyphens.
pub type Labels = Vec<(String, String)>;

/// What a program is given on stdin.
#[derive(Clone, Debug, Default)]
pub struct Input {
    pub bytes: Arc<[u8]>,
    /// Whether it reaches a limit of the problem. It then runs in a fresh process, which alone
    /// shows the true time and memory, and in a sanitized build.
    pub at_limit: bool,
    /// Saved with a failure, and handed back to [`Problem::recall`].
    pub labels: Labels,
    /// How it was made, for the problem's own use in [`Problem::shrink`]. It is not saved.
    pub recipe: Option<Arc<dyn Any + Send + Sync>>,
}

impl Input {
    pub fn new(bytes: impl Into<Vec<u8>>) -> Self {
        Input {
            bytes: bytes.into().into(),
            ..Input::default()
        }
    }
}

/// What a problem has under a number.
pub enum Offer {
    Input(Input),
    /// Nothing usable this time.
    Skipped,
    /// Nothing under this number or any higher one.
    Exhausted,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    Right,
    /// With what a person should know, a sentence or two each: where the outputs first differ,
    /// the checker's words, a hint.
    Wrong(Vec<String>),
    /// No verdict is possible on this input.
    Unknown,
}

/// Whether the program fails on an input, with the verdict that is being kept. It runs no input
/// twice. Ask only about valid inputs, since any that fails may be reported. An error must end
/// the shrinking, and be passed on.
pub type Fails<'a> = &'a (dyn Fn(&Input) -> Result<bool> + Sync);

/// The terms on which a failure is made smaller.
pub struct Shrinking<'a> {
    pub fails: Fails<'a>,
    pub verdict: Verdict,
    pub seed: u64,
    /// At least 1. The result must not depend on it.
    pub jobs: usize,
    pub time: Duration,
    /// How many runs of the program a random search is worth. It goes by the language and not by
    /// the clock, so that a seed gives the same counterexample every time.
    pub patience: u64,
    pub stop: &'a AtomicBool,
}

pub struct Shrunk {
    pub input: Input,
    /// False if the time ran out.
    pub finished: bool,
}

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
pub enum Diagnosis {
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

/// An error from any method is trouble that the program is not blamed for.
pub trait Problem: Sync {
    /// For reports and JSON, and the name of the folder of its failures.
    fn name(&self) -> &str;
    /// The statement's limits for one run, before a language's allowance.
    fn limits(&self) -> Limits;

    /// The input in a file of the user's. Whatever was skipped or assumed is added to `notes`.
    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input>;
    /// The input of an earlier failure, or `Ok(Err(why))` if it may not be valid any more.
    fn recall(&self, bytes: &[u8], labels: &Labels) -> Result<Result<Input, String>>;
    /// Fixed inputs, tried before the numbered ones.
    fn samples(&self) -> Result<Vec<Input>>;
    /// Input number `index`, from small to large. Threads ask for several at once.
    fn input(&self, seed: u64, index: u64) -> Result<Offer>;
    /// A search that ends by the clock still runs this many numbered inputs, which reach every limit.
    /// Unless [`knows_limits`](Self::knows_limits) holds, they get only a bounded overtime.
    fn essential(&self) -> u64;

    /// A right output, or `None` if none can be had, in which case the input is skipped.
    fn answer(&self, input: &Input) -> Result<Option<Vec<u8>>>;
    fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade>;

    /// The smallest valid input found on which the program still fails.
    fn shrink(&self, input: Input, terms: &Shrinking) -> Result<Shrunk>;
    /// What makes an input small, the weightier measure first.
    fn size(&self, input: &Input) -> [usize; 2];

    /// A phrase such as "a board of 3×3 with 5 tiles".
    fn summary(&self, input: &Input) -> String;
    /// What the numbered inputs have been so far, as a phrase for the report of a pass.
    fn coverage(&self) -> String;

    /// Whether the essential inputs are known to reach every limit of the statement.
    fn knows_limits(&self) -> bool {
        false
    }

    /// Whether a saved input must keep its every blank and line end.
    fn keeps_bytes(&self) -> bool {
        true
    }

    /// Remarks for the user so far. Later calls may add to the end of the list.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a failure is no fair one, in which case its input is skipped.
    fn disputes(&self, _input: &Input, _trial: &Trial) -> Result<bool> {
        Ok(false)
    }

    /// The last word before a program is blamed. Returns warnings for the report: reasons to doubt
    /// the answer or the input.
    fn confirm(&self, _input: &Input, _answer: &[u8], _verdict: Verdict) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    /// The best play, drawn, if `twincheck explain` knows this problem.
    fn explain(&self, _input: &Input) -> Option<String> {
        None
    }

    /// Looks for a known mistake that the program behaves like, starting from its counterexample.
    fn diagnose(&self, _input: &Input, _observe: Observe, _jobs: usize) -> Result<Diagnosis> {
        Ok(Diagnosis::Unknown)
    }
}
