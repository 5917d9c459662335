//! Why a test did not pass.

use std::fmt::{self, Debug, Display};
use std::path::PathBuf;

use crate::counterexample::Counterexample;
use crate::counts::Counts;

/// The result of one part of a test.
pub(super) type Passed<I> = Result<(), Box<Failure<I>>>;

/// Why a test did not pass. Both `Display` and `Debug` give the report, so `unwrap` prints it.
#[non_exhaustive]
pub struct Failure<I> {
    /// What happened.
    pub cause: Cause,
    /// The seed of the run.
    pub seed: u64,
    /// The index of the generated case that failed, from 0. Reports number cases from 1.
    pub index: Option<u64>,
    /// What ran. [`Counts::cases`] ends with the failing one; the rest may include later cases.
    pub counts: Counts,
    /// The case, for [`Cause::Difference`], [`Cause::SavedCase`] and [`Cause::Unrepeatable`].
    pub counterexample: Option<Counterexample<I>>,
    /// Where the case was saved, or the saved case that fails or cannot be used.
    pub file: Option<PathBuf>,
    report: String,
}

/// The kinds of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The sides differ on a new case, and did so again when it was replayed.
    Difference,
    /// The sides differ on a saved case.
    SavedCase,
    /// The sides differed on a case, but not when it was replayed. It is not saved.
    Unrepeatable,
    /// Nothing differed, but a pass would mislead: no case ran, no move was played and no answer
    /// compared, a list was not finished, or a [required](crate::Test::require_every_operation)
    /// operation never succeeded.
    Untested,
    /// A setting, a saved case or the source of inputs cannot be used.
    Setup,
}

impl<I> Failure<I> {
    /// The seed and the counts are filled in when the test ends.
    pub(super) fn new(cause: Cause, report: String) -> Box<Self> {
        Box::new(Failure {
            cause,
            seed: 0,
            index: None,
            counts: Counts::default(),
            counterexample: None,
            file: None,
            report,
        })
    }
}

impl<I> Display for Failure<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report)
    }
}

impl<I> Debug for Failure<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", self.report)
    }
}

impl<I> std::error::Error for Failure<I> {}
