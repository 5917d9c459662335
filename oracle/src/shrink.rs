//! Shrinks a whole case: its script, then its input, until neither gets smaller.

use std::collections::HashMap;
use std::fmt::Display;

use crate::budget::Budget;
use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::descent::Descent;
use crate::twins::Twins;
use crate::witness::Witness;

impl<I: Clone + Display + 'static> Twins<I> {
    /// Runs a case and, if the sides differ, shrinks it to the smallest one found with the same
    /// [`Kind`](crate::Kind) of divergence.
    pub fn shrink(&self, case: Case<I>, budget: &mut Budget) -> Option<Counterexample<I>> {
        let witness = self.witness(&case.input, case.comparison)?;
        Some(self.shrink_from(case.input, witness, budget))
    }

    pub(crate) fn shrink_from(
        &self,
        mut input: I,
        witness: Witness,
        budget: &mut Budget,
    ) -> Counterexample<I> {
        let mut witness = self.shorten(&input, witness, budget);
        while let Some((smaller, carried)) = self.descend(&input, &witness, budget) {
            let steps = carried.steps();
            witness = self.shorten(&smaller, carried, budget);
            input = smaller;
            // Only a shorter script can make an input fail that has passed before.
            if witness.steps() == steps {
                break;
            }
        }
        Counterexample {
            case: Case {
                input,
                comparison: witness.comparison,
            },
            divergence: witness.divergence,
            tries: budget.spent(),
            finished: !budget.ran_out(),
        }
    }

    /// A smaller input and the way it fails, if the shrinker finds one.
    fn descend(&self, input: &I, witness: &Witness, budget: &mut Budget) -> Option<(I, Witness)> {
        let mut latest = witness.clone();
        let mut witnesses = HashMap::new();
        let mut probe = |candidate: &I| {
            latest = self.transfer(&latest, candidate)?;
            witnesses.insert(candidate.to_string(), latest.clone());
            Some(latest.steps())
        };
        let best = Descent::new(
            &self.shrinker,
            input.clone(),
            witness.steps(),
            budget,
            &mut probe,
            I::to_string,
        )
        .run();
        let witness = witnesses.remove(&best.to_string())?;
        Some((best, witness))
    }
}
