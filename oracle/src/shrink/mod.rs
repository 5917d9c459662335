//! Shrinks a whole case: its script and its input in turns, until neither gets smaller.
//!
//! The driver and the passes are those of `twincheck_shrink`. This module gives them their test.

mod inputs;
mod long_scripts;
mod reproduction;
mod scripts;

use std::fmt::Display;
use std::time::Duration;

pub(crate) use inputs::InputRecipe;
pub(crate) use reproduction::CaseShrinker;
use twincheck_shrink::budget::{Budget, is_late};

use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::{Divergence, Kind};
use crate::probe::Probe;
use crate::twins::Twins;

/// Each candidate that hangs takes the whole time limit. So a hang is shrunk with the limit divided
/// by each of these in turn, until the result also hangs for the whole limit.
const LIMIT_DIVISORS: [u32; 2] = [100, 10];
const SHORTEST_LIMIT: Duration = Duration::from_millis(10);

impl<I: Clone + Display + 'static> Twins<I> {
    /// Runs a case and, if the sides differ, shrinks it to the smallest one found with the same
    /// [`Kind`] of divergence.
    pub fn shrink(&self, case: Case<I>, budget: &mut Budget) -> Option<Counterexample<I>> {
        let divergence = self.compare(&case)?;
        let shrinker = CaseShrinker {
            twins: self,
            limit: self.limit,
            show: I::to_string,
            budget,
        };
        Some(shrinker.run(case, divergence, None))
    }
}

impl<I: Clone + 'static> CaseShrinker<'_, I> {
    pub(crate) fn run(
        self,
        case: Case<I>,
        divergence: Divergence,
        recipe: Option<&InputRecipe<I>>,
    ) -> Counterexample<I> {
        let shrink_with = |limit| {
            let shrinker = CaseShrinker { limit, ..self };
            let first = shrinker.restate(&case.input, case.comparison.clone(), divergence.clone());
            let shortened = shrinker.shrink_script(&case.input, first);
            shrinker.shrink_input(case.input.clone(), shortened, recipe)
        };
        let hang_limit = self.limit.filter(|_| divergence.kind == Kind::Hang);
        let confirmed = LIMIT_DIVISORS.iter().find_map(|&divisor| {
            let shorter = (hang_limit? / divisor).max(SHORTEST_LIMIT);
            let (input, mut found) = (shorter < hang_limit?).then(|| shrink_with(Some(shorter)))?;
            let (how, probe) = (&found.comparison, &mut Probe::unbounded());
            let again = self.twins.run(self.limit, &input, how, probe);
            // The report must name the whole limit, as the message of this last run does.
            found.divergence.actual = again.filter(|again| again.is_like(&divergence))?.actual;
            Some((input, found))
        });
        let (input, found) = confirmed.unwrap_or_else(|| shrink_with(self.limit));
        Counterexample {
            case: Case {
                input,
                comparison: found.comparison,
            },
            divergence: found.divergence,
            tries: self.budget.spent(),
            // Time may have cut a search through a tree short without a try being refused.
            finished: !is_late(self.budget) && !self.budget.ran_out(),
        }
    }
}
