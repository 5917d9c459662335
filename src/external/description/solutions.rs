//! A problem's own solutions, and what its setter expects of each.

use twincheck_text::join;

use crate::check::Verdict;
use crate::external::role::Role;

/// A solution that is said to be right.
#[derive(Clone, Debug)]
pub struct KnownSolution {
    pub role: Role,
    /// Whether it is meant to keep to the problem's limits, as a brute force is not.
    pub is_fast: bool,
    /// Whether it is the very program that is being checked.
    pub is_under_test: bool,
}

impl KnownSolution {
    pub fn new(role: Role, is_fast: bool) -> Self {
        KnownSolution {
            role,
            is_fast,
            is_under_test: false,
        }
    }
}

/// A solution that `verify` judges.
#[derive(Clone, Debug)]
pub struct Entry {
    pub role: Role,
    pub expected: Expectation,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expectation {
    /// The failures that a test may give.
    pub permitted: Vec<Verdict>,
    /// Some test must give one of these, unless there are none.
    pub required: Vec<Verdict>,
    /// It is meant to earn some of the points, but not all.
    pub is_partial: bool,
}

impl Expectation {
    pub const ACCEPTED: Expectation = Expectation {
        permitted: Vec::new(),
        required: Vec::new(),
        is_partial: false,
    };

    /// It must fail in one of these ways, and in no other.
    pub fn only(failures: &[Verdict]) -> Self {
        Expectation {
            permitted: failures.to_vec(),
            required: failures.to_vec(),
            is_partial: false,
        }
    }

    /// It must fail in one of these ways, and may fail in others too.
    pub fn at_least(failures: &[Verdict]) -> Self {
        Expectation {
            permitted: Verdict::FAILURES.to_vec(),
            ..Expectation::only(failures)
        }
    }

    /// It may pass, or fail in one of these ways.
    pub fn at_most(failures: &[Verdict]) -> Self {
        Expectation {
            required: Vec::new(),
            ..Expectation::only(failures)
        }
    }

    pub fn permits(&self, verdict: Verdict) -> bool {
        verdict == Verdict::Pass || self.permitted.contains(&verdict)
    }

    pub fn is_accepted(&self) -> bool {
        self.permitted.is_empty()
    }

    /// In the words of the verdicts, as in `pass or time-limit`.
    pub fn name(&self) -> String {
        let (pass, failures) = match self.required.is_empty() {
            true => (Some(Verdict::Pass.name()), &self.permitted),
            false => (None, &self.required),
        };
        // Some formats count a broken limit of memory or output as a crash.
        let has_crash = failures.contains(&Verdict::RuntimeError);
        let named = (failures.iter())
            .filter(|verdict| !(has_crash && Verdict::CRASHES[1..].contains(verdict)));
        let names: Vec<&str> = match failures.len() == Verdict::FAILURES.len() {
            true if self.is_partial => return "partial".to_owned(),
            true => vec!["rejected"],
            false => named.map(|verdict| verdict.name()).collect(),
        };
        join(pass.into_iter().chain(names), " or ")
    }
}
