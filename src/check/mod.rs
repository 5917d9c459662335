//! Judges a user's program on one puzzle: finds a failure, shrinks it, and says what it is like.

pub mod diagnosis;
pub mod earlier;
mod failure;
mod hunt;
mod output;
pub mod problem;
pub mod report;
mod verdict;

use std::sync::atomic::AtomicBool;

pub use failure::Failure;
pub use hunt::{Search, Searched, Slowest};
pub use verdict::{Trial, Verdict};

use crate::judge::{self, Limits, Program, Start};
use crate::puzzles::{Answer, Puzzle};
use crate::text::Format;

/// A program, ready to be judged on the puzzle `P`.
pub struct Checker<'a, P: Puzzle> {
    pub program: &'a Program,
    pub limits: Limits,
    /// Where expected answers come from. The reference confirms one before a program is blamed.
    pub expected: fn(&P::Input) -> Answer,
    pub jobs: usize,
    pub stop: &'a AtomicBool,
}

impl<'a, P: Puzzle> Checker<'a, P> {
    pub fn new(program: &'a Program, limits: Limits, jobs: usize, stop: &'a AtomicBool) -> Self {
        Checker {
            program,
            limits,
            expected: P::optimized,
            jobs,
            stop,
        }
    }

    fn trial(&self, input: &P::Input, start: Start) -> Result<Trial, judge::Error> {
        self.trial_within(self.limits, input, start)
    }

    fn trial_within(
        &self,
        limits: Limits,
        input: &P::Input,
        start: Start,
    ) -> Result<Trial, judge::Error> {
        let run = self.program.run(
            judge::Feed::stdin(&input.to_file()),
            limits,
            start,
            self.stop,
        )?;
        Ok(Trial::new(run, (self.expected)(input)))
    }
}
