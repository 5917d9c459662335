//! The result of verifying one problem, as plain data. Text, JSON and the page only render it.

use std::time::Duration;

use twincheck_judge::Limits;

use crate::check::Verdict;
use crate::check::report::{Finding, Report};
use crate::check::tests::Subtask;
use crate::external::building;
use crate::external::description::{Entry, Expectation};

pub struct Verification {
    pub problem: String,
    pub limits: Limits,
    /// Whether the time limit follows from the accepted solutions' runs on this machine.
    pub is_time_inferred: bool,
    pub tests: usize,
    pub rows: Vec<Row>,
    /// What is wrong with the tests themselves, a sentence each.
    pub faults: Vec<String>,
    pub notes: Vec<String>,
}

/// One solution.
pub struct Row {
    pub solution: String,
    pub expected: Expectation,
    /// `None` if it was not run.
    pub verdict: Option<Verdict>,
    pub standing: Standing,
    /// The test that gave the verdict.
    pub test: Option<String>,
    pub slowest: Duration,
    /// For a solution that is meant to earn some of the points.
    pub subtasks: Vec<Subtask>,
    /// How many inputs beyond the tests it was judged on.
    pub new_inputs: u64,
    /// The check that found its counterexample.
    pub report: Option<Report>,
}

/// How a verdict compares with the expected one. Each text says why.
pub enum Standing {
    AsExpected,
    /// It differs, but perhaps not on the judge.
    Doubt(String),
    Surprise(String),
    /// Nothing here runs its language.
    Skipped(String),
}

impl Verification {
    pub fn has_surprises(&self) -> bool {
        !self.faults.is_empty()
            || self
                .rows
                .iter()
                .any(|row| matches!(row.standing, Standing::Surprise(_)))
    }
}

impl Row {
    /// Before any run. `unbuilt` is the error of its build.
    pub(super) fn new(entry: &Entry, unbuilt: Option<&anyhow::Error>) -> Self {
        Row {
            solution: entry.role.name.clone(),
            expected: entry.expected.clone(),
            verdict: None,
            standing: match unbuilt {
                None => Standing::AsExpected,
                Some(error) if building::is_unsupported(error) => {
                    Standing::Skipped(building::cause(error))
                }
                Some(error) => Standing::Surprise(format!("{error:#}")),
            },
            test: None,
            slowest: Duration::ZERO,
            subtasks: Vec::new(),
            new_inputs: 0,
            report: None,
        }
    }

    pub fn verdict_name(&self) -> &'static str {
        match (self.verdict, &self.standing) {
            (Some(verdict), _) => verdict.name(),
            (None, Standing::Surprise(_)) => "compile-error",
            (None, _) => "skipped",
        }
    }

    pub fn counterexample(&self) -> Option<(&Report, &Finding)> {
        let report = self.report.as_ref()?;
        Some((report, report.finding.as_ref()?))
    }
}

impl Standing {
    pub fn name(&self) -> &'static str {
        match self {
            Standing::AsExpected => "as expected",
            Standing::Doubt(_) => "doubt",
            Standing::Surprise(_) => "unexpected",
            Standing::Skipped(_) => "skipped",
        }
    }

    pub fn reason(&self) -> Option<&str> {
        match self {
            Standing::AsExpected => None,
            Standing::Doubt(why) | Standing::Surprise(why) | Standing::Skipped(why) => Some(why),
        }
    }
}
