//! The whole result of a check, as plain data. Text and JSON only render it.

use std::path::PathBuf;
use std::time::Duration;

use twincheck_judge::{Flaw, Limits};

use super::diagnosis::Diagnosis;
use super::failure::Failure;
use super::verdict::Verdict;

pub struct Report {
    pub problem: String,
    pub seed: u64,
    pub limits: Limits,
    /// The time of the search, without the builds and the shrinking.
    pub seconds: f64,
    pub coverage: Coverage,
    /// A pass has none.
    pub finding: Option<Finding>,
    /// Reasons to doubt the verdict.
    pub warnings: Vec<String>,
    /// What a sanitized build found, and a summary of the input that it found it on.
    pub sanitized: Option<(Flaw, String)>,
}

/// What the search tried.
pub struct Coverage {
    /// Up to and including the failing one.
    pub cases: u64,
    pub skipped: u64,
    /// Cases whose input had passed before.
    pub duplicates: u64,
    /// The inputs that came before the numbered ones, as phrases such as "2 samples".
    pub first: Vec<String>,
    /// The numbered inputs, and why some were skipped, as a phrase.
    pub numbered: String,
    /// `None` if the problem does not know its limits.
    pub reached_limits: Option<bool>,
    pub slowest: Option<Slowest>,
}

pub struct Slowest {
    pub cpu: Duration,
    pub memory: Option<u64>,
    pub summary: String,
}

/// A failure, with all that is known about it.
pub struct Finding {
    pub failure: Failure,
    /// A phrase for its input.
    pub summary: String,
    /// The saved case.
    pub file: Option<PathBuf>,
    pub exception: Option<Flaw>,
    /// Whether the program is a command that never read its standard input.
    pub ignored_stdin: bool,
    pub best_play: Option<String>,
    pub diagnosis: Diagnosis,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let finding = self.finding.as_ref();
        finding.map_or(Verdict::Pass, |finding| finding.failure.trial.verdict)
    }
}
