//! From what is known about one input to whose fault it is.

use super::verdict::{Obstacle, Trial, Verdict};
use crate::input::Input;

/// Why the program is run on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Search,
    /// It is a saved case. A *heavy* one may be larger than any test of a judge: it is another
    /// program's, or was never shrunk to the end from the user's own input.
    Saved {
        is_heavy: bool,
    },
    /// A failure is in hand, and is being shrunk or explained.
    Shrinking,
}

/// What happened when a failing input was run again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rerun {
    /// The same, or it has not been run again.
    Same,
    /// It fails in every warm process, and in no fresh one.
    OnlyWarm,
    /// It broke the time limit once, and then came close to it.
    NearTimeLimit,
    /// Something else.
    Differs,
}

#[derive(Clone, Debug)]
pub struct Evidence {
    pub input: Input,
    pub purpose: Purpose,
    pub trial: Result<Trial, Obstacle>,
    /// Whether no expected output so far, this one included, had anything in it.
    pub all_silent: bool,
    /// An accepted solution that fails on the input just as the program does.
    pub fails_alike: Option<String>,
    pub rerun: Rerun,
}

#[derive(Debug)]
pub enum Blame<'a> {
    /// The program passes.
    Nobody(&'a Trial),
    Program(&'a Trial),
    /// The problem itself is broken, so the command ends with an error.
    Problem(&'a Obstacle),
    /// The input proves nothing, and is counted under this reason.
    Skipped(Skip),
}

/// It is displayed as the end of a sentence that begins "12 skipped because".
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Skip {
    /// The generators had nothing usable, so the program was not run.
    #[error("{0}")]
    NoInput(&'static str),
    #[error("{0}")]
    NoAnswer(String),
    #[error("{0} failed on steered input")]
    HelperFailed(String),
    #[error("neither solution had printed anything on stdout yet")]
    Silence,
    #[error("a limit proves nothing on that saved case")]
    Heavy,
    #[error("{0} failed alike on steered input")]
    FailsAlike(String),
}

impl Evidence {
    /// What is known after one run.
    pub fn new(input: Input, purpose: Purpose, trial: Result<Trial, Obstacle>) -> Self {
        Evidence {
            input,
            purpose,
            trial,
            all_silent: false,
            fails_alike: None,
            rerun: Rerun::Same,
        }
    }
}

/// The first row that applies decides. The table "Whose fault it is" in the docs has the same rows.
pub fn blame(evidence: &Evidence) -> Blame<'_> {
    let Evidence {
        input,
        purpose,
        rerun,
        ..
    } = evidence;
    let is_contrived = input.origin.is_contrived();
    let is_shrinking = *purpose == Purpose::Shrinking;
    let is_first_look = *purpose == Purpose::Search && !input.origin.is_given();
    match (&evidence.trial, &evidence.fails_alike) {
        // 1. There is nothing to compare with.
        (Err(Obstacle::NoAnswer(why)), _) => Blame::Skipped(Skip::NoAnswer(why.clone())),
        // 2. The helper may never have been meant for this input, or a failure in hand matters more.
        (Err(Obstacle::HelperFailed { helper, .. }), _) if is_contrived || is_shrinking => {
            Blame::Skipped(Skip::HelperFailed(helper.clone()))
        }
        // 3. A failure in hand matters more than an output that nothing can judge.
        (Err(Obstacle::SeveralAnswers(why)), _) if is_shrinking => {
            Blame::Skipped(Skip::NoAnswer(why.clone()))
        }
        // 4. Otherwise the user has to mend the problem.
        (Err(obstacle), _) => Blame::Problem(obstacle),
        // 5. Two programs that both write somewhere else would agree on every input.
        (Ok(trial), _)
            if trial.verdict == Verdict::Pass && evidence.all_silent && is_first_look =>
        {
            Blame::Skipped(Skip::Silence)
        }
        // 6. The program was right, or the failure was a warm process's or the clock's.
        (Ok(trial), _)
            if trial.verdict == Verdict::Pass
                || matches!(rerun, Rerun::OnlyWarm | Rerun::NearTimeLimit) =>
        {
            Blame::Nobody(trial)
        }
        // 7. No judge may have a test as heavy as this one.
        (Ok(trial), _)
            if trial.verdict.is_limit() && *purpose == (Purpose::Saved { is_heavy: true }) =>
        {
            Blame::Skipped(Skip::Heavy)
        }
        // 8. A judge accepted that solution, so the statement probably forbids the input.
        (Ok(_), Some(solution)) if is_contrived => {
            Blame::Skipped(Skip::FailsAlike(solution.clone()))
        }
        // 9. A failure counts even if it does not repeat, since a wrong output is never a pass.
        (Ok(trial), _) => Blame::Program(trial),
    }
}
