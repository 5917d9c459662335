//! The time limit of a package that states none, which follows from its accepted solutions. Running
//! them all takes minutes, so the limit starts at its lowest, and is raised only if a program breaks it.

use std::collections::HashSet;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;
use twincheck_judge::Start;

use super::External;
use super::description::{KnownSolution, TimeRule};
use super::helper::GENEROUS;
use super::trusted::Solver;
use crate::check::Verdict;
use crate::input::Input;

/// On so many of the longest tests the accepted solutions are timed, besides those that a program
/// was too slow for.
const LONGEST_TESTS: usize = 3;

#[derive(Default)]
pub struct Timing {
    /// The tests that have been timed. Its lock is held meanwhile, so that none is timed twice.
    timed: Mutex<HashSet<String>>,
    slowest: Mutex<Duration>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl TimeRule {
    fn limit(self, slowest: Duration) -> Duration {
        let steps = slowest.mul_f64(self.factor).div_duration_f64(self.step);
        self.step.mul_f64(steps.ceil().max(1.0))
    }
}

impl External {
    /// By the runs so far, if the problem has a rule in place of a limit.
    pub(super) fn inferred_limit(&self) -> Option<Duration> {
        Some(
            self.description
                .time_rule?
                .limit(*lock(&self.timing.slowest)),
        )
    }

    /// Takes the slowest run of all accepted solutions on all tests from a caller who has made them.
    pub fn set_slowest_accepted(&self, slowest: Duration) {
        lock(&self.timing.timed).extend(self.tests.0.iter().map(|test| test.name.clone()));
        *lock(&self.timing.slowest) = slowest;
    }

    /// Times the accepted solutions on the longest tests, and on `input` if that is a test.
    pub(super) fn time_accepted(&self, input: &Input) -> Result<()> {
        let mut timed = lock(&self.timing.timed);
        let longest = self.tests.0.iter().rev().take(LONGEST_TESTS);
        let tests = longest.chain(self.tests.find(input));
        let tests = Vec::from_iter(tests.filter(|test| timed.insert(test.name.clone())));
        if tests.is_empty() {
            return Ok(());
        }
        let time = |solution: &KnownSolution| {
            let Ok(solver) = Solver::build(solution, &self.description, &self.recipe, self.stop)
            else {
                return Ok(());
            };
            for test in &tests {
                let answer = test.answer()?.unwrap_or_default();
                let trial =
                    self.run_known(&solver, &test.input()?, answer, GENEROUS, Start::Fresh)?;
                if trial.verdict == Verdict::Pass {
                    let mut slowest = lock(&self.timing.slowest);
                    *slowest = trial.run.cpu.max(*slowest);
                }
            }
            Ok(())
        };
        let solutions = self.description.solutions.par_iter();
        solutions
            .filter(|solution| solution.is_fast)
            .try_for_each(time)
    }
}
