//! An input on which the program is to blame.

use super::blame::{Blame, Evidence, Rerun, blame};
use super::verdict::Trial;
use crate::input::Input;

#[derive(Clone, Debug)]
pub struct ProgramFailure {
    pub input: Input,
    /// Of a fresh process, if the failure repeats.
    pub trial: Trial,
    /// False if the program did something else when it was run again on the same input.
    pub repeats: bool,
    pub reduction: Reduction,
}

/// How far a failure was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    None,
    /// By an earlier run, whose counterexample stands.
    Earlier {
        finished: bool,
    },
    Now {
        tries: u64,
        finished: bool,
    },
}

impl Reduction {
    pub fn is_finished(self) -> bool {
        matches!(
            self,
            Self::Earlier { finished: true } | Self::Now { finished: true, .. }
        )
    }
}

impl ProgramFailure {
    /// `None` unless the evidence blames the program.
    pub fn of(evidence: &Evidence) -> Option<Self> {
        let Blame::Program(trial) = blame(evidence) else {
            return None;
        };
        Some(ProgramFailure {
            input: evidence.input.clone(),
            trial: trial.clone(),
            repeats: evidence.rerun == Rerun::Same,
            reduction: Reduction::None,
        })
    }
}
