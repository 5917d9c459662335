//! What one run of a program is worth.

use super::output;
use crate::judge::{End, Run};
use crate::puzzles::Answer;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Pass,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    /// As in JSON and in saved cases.
    pub fn name(self) -> &'static str {
        match self {
            Verdict::Pass => "pass",
            Verdict::WrongAnswer => "wrong-answer",
            Verdict::RuntimeError => "runtime-error",
            Verdict::TimeLimit => "time-limit",
            Verdict::MemoryLimit => "memory-limit",
            Verdict::OutputLimit => "output-limit",
        }
    }

    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }
}

/// A run, with what it should have printed.
#[derive(Clone, Debug)]
pub struct Trial {
    pub verdict: Verdict,
    pub expected: Answer,
    pub run: Run,
    /// Whether a second run has already given the same verdict.
    pub repeated: bool,
}

impl Trial {
    pub fn new(run: Run, expected: Answer) -> Self {
        let verdict = match run.end {
            End::Finished if output::answer(&run.stdout).as_ref() == Some(&expected) => {
                Verdict::Pass
            }
            End::Finished => Verdict::WrongAnswer,
            End::Crashed(_) => Verdict::RuntimeError,
            End::TimeLimit { .. } => Verdict::TimeLimit,
            End::MemoryLimit => Verdict::MemoryLimit,
            End::OutputLimit => Verdict::OutputLimit,
        };
        Trial {
            verdict,
            expected,
            run,
            repeated: false,
        }
    }

    pub fn was_warm(&self) -> bool {
        self.run.peak_memory.is_none()
    }
}
