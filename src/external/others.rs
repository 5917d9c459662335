//! A problem's other solutions. A judge accepted them, so where one of them fails just as the
//! program does, the input is probably none that the statement allows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{End, Error, Limits, Run, Start};

use super::External;
use super::compare::differences;
use super::helper::GENEROUS;
use super::trusted::Solver;
use crate::check::problem::Doubt;
use crate::check::{Trial, Verdict};
use crate::input::Input;
use crate::shell::shown;

/// No more solutions are consulted.
const MOST: usize = 3;
/// A solution may be a brute force, and its opinion is not worth a long wait.
const BRIEF: Limits = Limits {
    cpu: Duration::from_secs(2),
    ..GENEROUS
};

pub struct OtherSolution {
    solver: Solver,
    /// The length of the shortest input that it was too slow for.
    too_long: AtomicUsize,
    /// It has failed on an input that is beyond doubt, so its failures prove nothing.
    is_discredited: AtomicBool,
    /// Whether it gets to the end of an input that the program passed.
    finishes: OnceLock<bool>,
}

impl OtherSolution {
    fn name(&self) -> String {
        shown(&self.solver.helper.role.path)
    }

    /// `None` if this machine cannot run it, which is no fault of the program's.
    fn run(&self, input: &Input, limits: Limits) -> Result<Option<Run>> {
        match self.solver.helper.run(&input.bytes, limits, Start::Warm) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => Err(error),
            run => Ok(run.ok()),
        }
    }

    fn finishes(&self, passed: &Input) -> Result<bool> {
        if let Some(&known) = self.finishes.get() {
            return Ok(known);
        }
        let finishes = self
            .run(passed, BRIEF)?
            .is_some_and(|run| run.end == End::Finished);
        Ok(*self.finishes.get_or_init(|| finishes))
    }
}

impl External {
    /// They are built at the first failure, since a pass needs none.
    pub(super) fn others(&self) -> &[OtherSolution] {
        self.others.get_or_init(|| {
            let description = &self.description;
            let later = description
                .solutions
                .iter()
                .skip(self.trusted.as_ref().map_or(0, |trusted| trusted.index + 1));
            // The program is no witness for itself, and one that cannot be built here has no opinion.
            let later = later.filter(|solution| !solution.is_under_test).take(MOST);
            let built = later.filter_map(|solution| {
                let built = Solver::build(solution, description, &self.recipe, self.stop);
                let name = shown(&solution.role.path);
                built
                    .inspect_err(|_| {
                        self.note(format!("{name} cannot be built here, so it was not asked"))
                    })
                    .ok()
            });
            let other = |solver: Solver| OtherSolution {
                solver,
                too_long: AtomicUsize::new(usize::MAX),
                is_discredited: AtomicBool::new(false),
                finishes: OnceLock::new(),
            };
            built.map(other).collect()
        })
    }

    /// The name of a solution that shares the program's failure, and is not known to be wrong itself.
    pub(super) fn sharing_solution(
        &self,
        input: &Input,
        trial: &Trial,
        passed: Option<&Input>,
    ) -> Result<Option<String>> {
        for other in self.others() {
            if other.is_discredited.load(Relaxed) || !self.shares(other, input, trial)? {
                continue;
            }
            if input.origin.is_contrived()
                && passed.map_or(Ok(true), |passed| other.finishes(passed))?
            {
                return Ok(Some(other.name()));
            }
            other.is_discredited.store(true, Relaxed);
        }
        Ok(None)
    }

    fn shares(&self, other: &OtherSolution, input: &Input, trial: &Trial) -> Result<bool> {
        let limits = match trial.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => other.solver.allowance,
            _ => (input.bytes.len() < other.too_long.load(Relaxed)).then_some(BRIEF),
        };
        let Some(run) = limits.map_or(Ok(None), |limits| other.run(input, limits))? else {
            return Ok(false);
        };
        Ok(match (&run.end, trial.verdict) {
            (End::Finished, Verdict::WrongAnswer) => {
                differences(&trial.run.stdout, &run.stdout, self.description.float).is_none()
                    && !self.agrees(input, &trial.answer, &run)?
            }
            (End::Crashed(_), Verdict::RuntimeError) => run.end == trial.run.end,
            (End::TimeLimit { .. }, Verdict::TimeLimit)
            | (End::MemoryLimit, Verdict::MemoryLimit) => true,
            (End::TimeLimit { .. }, _) => {
                other.too_long.fetch_min(input.bytes.len(), Relaxed);
                false
            }
            _ => false,
        })
    }

    /// A doubt for each other solution that crashes on the input or prints something else.
    pub(super) fn dissent(&self, input: &Input, answer: &[u8]) -> Result<Vec<Doubt>> {
        let mut doubts: Vec<Doubt> = Vec::new();
        for other in self.others() {
            let (what, disagrees) = match other.run(input, BRIEF)? {
                Some(run) if run.end == End::Finished && !self.agrees(input, answer, &run)? => (
                    "disagrees on this input, so the expected output may be wrong",
                    true,
                ),
                Some(run) if matches!(run.end, End::Crashed(_)) => (
                    "crashes on this input, so the statement may not allow it",
                    false,
                ),
                _ => continue,
            };
            doubts.push(Doubt {
                text: format!("{} is marked correct too and {what}.", other.name()),
                // A fixed test's answer does not come from the trusted solution.
                is_contradiction: disagrees && self.tests.answer(input).is_none(),
            });
        }
        Ok(doubts)
    }
}
