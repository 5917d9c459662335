//! Shrinks a whole case: its script, then its input, until neither gets smaller.

use std::collections::HashMap;
use std::fmt::Display;

use crate::budget::Budget;
use crate::case::{Case, Comparison, Step};
use crate::counterexample::Counterexample;
use crate::descent::Descent;
use crate::divergence::Divergence;
use crate::scripts::shorter_scripts;
use crate::shrinker::Shrinker;
use crate::twins::Twins;

/// States that the search for a shorter script may visit, from the best input.
const STATES_FROM_BEST: u64 = 200_000;
/// The same from a candidate input on which the old script does not fail.
const STATES_FROM_CANDIDATE: u64 = 400;

/// A way to fail on some input.
#[derive(Clone)]
pub(crate) struct Witness {
    pub comparison: Comparison,
    pub divergence: Divergence,
}

impl Witness {
    fn steps(&self) -> usize {
        self.divergence.path.len()
    }
}

impl<I: Clone + Display + 'static> Twins<I> {
    /// Runs a case and, if the sides differ, shrinks it to the smallest one found with the same
    /// [`Kind`](crate::Kind) of divergence.
    pub fn shrink(&self, case: Case<I>, budget: &mut Budget) -> Option<Counterexample<I>> {
        let witness = self.witness(&case.input, case.comparison)?;
        Some(self.shrink_with(&self.shrinker, case.input, witness, budget))
    }

    pub(crate) fn shrink_with(
        &self,
        shrinker: &Shrinker<I>,
        input: I,
        witness: Witness,
        budget: &mut Budget,
    ) -> Counterexample<I> {
        let mut latest = self.shorten(&input, witness, budget);
        let mut witnesses = HashMap::from([(input.to_string(), latest.clone())]);
        let steps = latest.steps();
        let mut probe = |candidate: &I| {
            latest = self.transfer(&latest, candidate)?;
            witnesses.insert(candidate.to_string(), latest.clone());
            Some(latest.steps())
        };
        let input = Descent::new(shrinker, input, steps, budget, &mut probe).run();
        let witness = witnesses.remove(&input.to_string()).unwrap_or(latest);
        let Witness {
            comparison,
            divergence,
        } = self.shorten(&input, witness, budget);
        let case = Case { input, comparison };
        Counterexample {
            case,
            divergence,
            tries: budget.spent(),
            finished: !budget.ran_out(),
        }
    }

    /// Runs a comparison and, if it fails, restates it as a script where that is possible.
    pub(crate) fn witness(&self, input: &I, comparison: Comparison) -> Option<Witness> {
        let divergence = self.run(input, &comparison)?;
        Some(self.restate(
            input,
            Witness {
                comparison,
                divergence,
            },
        ))
    }

    fn restate(&self, input: &I, witness: Witness) -> Witness {
        let script = Comparison::Script(witness.divergence.path.clone());
        let keep = match witness.comparison {
            Comparison::Answers => true,
            // The line may fail only after others have left something hidden behind.
            Comparison::Tree(_) => self.run(input, &script).as_ref() != Some(&witness.divergence),
            Comparison::Script(_) | Comparison::Walk(_) => false,
        };
        if keep {
            witness
        } else {
            Witness {
                comparison: script,
                ..witness
            }
        }
    }

    /// The same kind of failure on another input, by the same comparison or by a short new script.
    pub(crate) fn transfer(&self, old: &Witness, input: &I) -> Option<Witness> {
        let same = self.witness(input, old.comparison.clone());
        let same = same.filter(|new| new.divergence.kind == old.divergence.kind);
        let depth = same
            .as_ref()
            .map_or(old.steps(), |same| same.steps().saturating_sub(1));
        let fresh = self.shallowest(input, old, depth, STATES_FROM_CANDIDATE);
        same.into_iter().chain(fresh).min_by_key(Witness::steps)
    }

    /// Searches ever deeper trees for a failure like `old`. Deleting steps cannot find a different
    /// way to the bug; this can.
    fn shallowest(
        &self,
        input: &I,
        old: &Witness,
        depth: usize,
        mut states: u64,
    ) -> Option<Witness> {
        (1..).take(depth).find_map(|depth| {
            let comparison = Comparison::Tree(depth);
            let divergence = self.pair.compare(input, &comparison, &mut states)?;
            (divergence.kind == old.divergence.kind).then(|| {
                self.restate(
                    input,
                    Witness {
                        comparison,
                        divergence,
                    },
                )
            })
        })
    }

    fn shorten(&self, input: &I, mut best: Witness, budget: &mut Budget) -> Witness {
        while let Comparison::Script(steps) = &best.comparison {
            let try_script = |steps: Vec<Step>| {
                let new = self.witness(input, Comparison::Script(steps))?;
                (new.divergence.kind == best.divergence.kind).then_some(new)
            };
            let deleted = shorter_scripts(steps)
                .take_while(|_| budget.spend())
                .find_map(try_script);
            let shorter = deleted.or_else(|| {
                let depth = best.steps().checked_sub(1).filter(|_| budget.spend())?;
                self.shallowest(input, &best, depth, STATES_FROM_BEST)
            });
            match shorter {
                Some(shorter) if shorter.steps() < best.steps() => best = shorter,
                _ => break,
            }
        }
        best
    }
}
