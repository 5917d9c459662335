//! Runs a program on a problem's tests for their verdicts alone, with no shrinking.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use twincheck_oracle::Hunt;

use super::blame::{Blame, Purpose, blame};
use super::examiner::Examiner;
use super::problem::{Problem, Submission};
use super::verdict::Verdict;

/// What a program did on one test.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub index: usize,
    pub test: String,
    /// `None` if the test has no answer.
    pub verdict: Option<Verdict>,
    /// Zero if the verdict was known without a run.
    pub cpu: Duration,
}

/// A group of tests that gives points.
#[derive(Clone, Debug)]
pub struct Subtask {
    pub name: String,
    /// The shortest of its tests that the program did not pass.
    pub obstacle: Option<Outcome>,
}

/// The outcomes of one program so far, by test.
#[derive(Default)]
struct Outcomes(Mutex<BTreeMap<usize, Outcome>>);

/// One program on the tests of one problem. No test is run twice.
pub struct TestRun<'a> {
    examiner: Examiner<'a>,
    outcomes: Outcomes,
}

impl<'a> TestRun<'a> {
    pub fn new(problem: &'a dyn Problem, submission: Submission<'a>, jobs: usize) -> Self {
        TestRun {
            examiner: Examiner::new(problem, submission, jobs),
            outcomes: Outcomes::default(),
        }
    }

    /// The outcomes from the shortest test on, up to the first whose verdict `is_last`.
    pub fn until(&self, is_last: &(dyn Fn(Verdict) -> bool + Sync)) -> Result<Vec<Outcome>> {
        let all = Vec::from_iter(0..self.examiner.problem.test_count());
        let ends = |outcome: &Outcome| outcome.verdict.is_some_and(is_last);
        let last = self.outcomes.find(&self.examiner, &all, &ends)?;
        let known = self.outcomes.known();
        let outcomes = known.range(..=last.map_or(usize::MAX, |last| last.index));
        Ok(outcomes.map(|(_, outcome)| outcome.clone()).collect())
    }

    pub fn subtasks(&self) -> Result<Vec<Subtask>> {
        self.outcomes.subtasks(&self.examiner)
    }
}

impl Examiner<'_> {
    pub(super) fn subtasks(&self) -> Result<Vec<Subtask>> {
        Outcomes::default().subtasks(self)
    }

    fn outcome(&self, index: usize) -> Result<Outcome> {
        let input = self.problem.test(index)?;
        let mut outcome = Outcome {
            index,
            test: input.origin.source().unwrap_or_default().to_owned(),
            verdict: self.memo.recall(&input).and_then(|known| known.verdict()),
            cpu: Duration::ZERO,
        };
        if outcome.verdict.is_some() {
            return Ok(outcome);
        }
        let start = self.start_for_test(&input);
        let mut evidence = self.examine(input, Purpose::Search, start)?;
        if evidence.trial.as_ref().is_ok_and(|trial| trial.run.warm) {
            evidence = self.confirm(evidence)?;
        }
        (outcome.verdict, outcome.cpu) = match blame(&evidence) {
            Blame::Nobody(trial) => (Some(Verdict::Pass), trial.run.cpu),
            Blame::Program(trial) => (Some(trial.verdict), trial.run.cpu),
            Blame::Skipped(_) => (None, Duration::ZERO),
            Blame::Problem(obstacle) => return Err(obstacle.clone().into()),
        };
        Ok(outcome)
    }
}

impl Outcomes {
    fn known(&self) -> MutexGuard<'_, BTreeMap<usize, Outcome>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The first outcome on `tests` that `is_wanted`.
    fn find(
        &self,
        examiner: &Examiner,
        tests: &[usize],
        is_wanted: &(dyn Fn(&Outcome) -> bool + Sync),
    ) -> Result<Option<Outcome>> {
        let run = |index: usize| {
            let known = self.known().get(&index).cloned();
            let outcome = known.map_or_else(|| examiner.outcome(index), Ok)?;
            self.known().insert(index, outcome.clone());
            anyhow::Ok(Some(outcome).filter(is_wanted))
        };
        let hunted = Hunt::new(0, tests.len() as u64).jobs(examiner.jobs).run(
            |(): &mut (), at, _| run(tests[at as usize]).transpose(),
            |_| true,
        );
        hunted.failure.map(|(_, outcome)| outcome).transpose()
    }

    fn subtasks(&self, examiner: &Examiner) -> Result<Vec<Subtask>> {
        let is_obstacle = |outcome: &Outcome| outcome.verdict != Some(Verdict::Pass);
        let subtask = |(name, tests): (String, Vec<usize>)| {
            let obstacle = self.find(examiner, &tests, &is_obstacle)?;
            Ok(Subtask { name, obstacle })
        };
        examiner
            .problem
            .subtasks()
            .into_iter()
            .map(subtask)
            .collect()
    }
}
