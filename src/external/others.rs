//! A problem's other solutions. A judge accepted them, so where one of them fails just as the
//! program does, the input is probably none that the statement allows.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;
use twincheck_judge::{Error, Limits, Start};

use super::External;
use super::fixed::LONG;
use super::helper::GENEROUS;
use super::trusted::Solver;
use crate::check::problem::Doubt;
use crate::check::{Trial, Verdict};
use crate::input::Input;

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
        self.solver.helper.role.name.clone()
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
            let built = Vec::from_iter(later)
                .into_par_iter()
                .filter_map(|solution| {
                    let built = Solver::build(solution, description, &self.recipe, self.stop);
                    let name = &solution.role.name;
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
        // No accepted solution fails an official test, and asking them about each long step on the
        // way down from one would take most of the time.
        if self.description.is_package() && (input.origin.is_given() || input.bytes.len() >= LONG) {
            return Ok(None);
        }
        for other in self.others() {
            if other.is_discredited.load(Relaxed) || !self.shares(other, input, trial)? {
                continue;
            }
            if input.origin.is_contrived()
                && passed.map_or(Ok(true), |passed| self.finishes(other, passed))?
            {
                return Ok(Some(other.name()));
            }
            other.is_discredited.store(true, Relaxed);
        }
        Ok(None)
    }

    /// `None` if this machine cannot run it, which is no fault of the program's.
    fn ask_other(
        &self,
        other: &OtherSolution,
        input: &Input,
        answer: &[u8],
        limits: Limits,
    ) -> Result<Option<Trial>> {
        match self.run_known(&other.solver, input, answer.into(), limits, Start::Warm) {
            Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => Err(error),
            trial => Ok(trial.ok()),
        }
    }

    fn finishes(&self, other: &OtherSolution, passed: &Input) -> Result<bool> {
        if let Some(&known) = other.finishes.get() {
            return Ok(known);
        }
        let trial = self.ask_other(other, passed, b"", BRIEF)?;
        let finishes = trial.is_some_and(|trial| trial.verdict == Verdict::Pass);
        Ok(*other.finishes.get_or_init(|| finishes))
    }

    fn shares(&self, other: &OtherSolution, input: &Input, trial: &Trial) -> Result<bool> {
        let limits = match trial.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => other.solver.allowance.map(|own| Limits {
                cpu: self.inferred_limit().unwrap_or(own.cpu),
                ..own
            }),
            _ => (input.bytes.len() < other.too_long.load(Relaxed)).then_some(BRIEF),
        };
        let ask = |limits| self.ask_other(other, input, &trial.answer, limits);
        let Some(own) = limits.map_or(Ok(None), ask)? else {
            return Ok(false);
        };
        Ok(match (own.verdict, trial.verdict) {
            (Verdict::Pass, Verdict::WrongAnswer) => {
                let comparison = self.description.group(&input.group).comparison;
                comparison
                    .first_difference(&trial.run.stdout, &own.run.stdout)
                    .is_none()
                    && !self.agrees(input, &trial.answer, &own)?
            }
            (Verdict::RuntimeError, Verdict::RuntimeError) => own.run.end == trial.run.end,
            (Verdict::WrongAnswer, Verdict::WrongAnswer)
            | (Verdict::TimeLimit, Verdict::TimeLimit)
            | (Verdict::MemoryLimit, Verdict::MemoryLimit) => true,
            (Verdict::TimeLimit, _) => {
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
            let Some(own) = self.ask_other(other, input, answer, BRIEF)? else {
                continue;
            };
            let (what, disagrees) = match own.verdict {
                Verdict::RuntimeError => (
                    "crashes on this input, so the statement may not allow it",
                    false,
                ),
                verdict if verdict.is_limit() || self.agrees(input, answer, &own)? => continue,
                _ => (
                    "disagrees on this input, so the expected output may be wrong",
                    true,
                ),
            };
            doubts.push(Doubt {
                text: format!("{} is marked correct too and {what}.", other.name()),
                // A fixed test's answer does not come from the trusted solution.
                is_contradiction: disagrees && !self.tests.has_answer(input),
            });
        }
        Ok(doubts)
    }
}
