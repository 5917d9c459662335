//! Shrinks a whole case: its script, then its input, until neither gets smaller.

mod plans;
mod scripts;
mod sources;
mod witness;

use std::collections::HashMap;
use std::fmt::Display;
use std::time::Duration;

use twincheck_shrink::budget::{Budget, give_up, lateness};
use twincheck_shrink::descent::Descent;

pub(crate) use sources::Origin;
use witness::{Replays, Witness};

use crate::case::Case;
use crate::counterexample::Counterexample;
use crate::divergence::{Divergence, Kind};
use crate::isolation::Limit;
use crate::probe::Probe;
use crate::twins::Twins;

/// A hang is shrunk with its limit divided by each of these in turn, until the result also hangs
/// for the whole limit.
const HASTE: [u32; 2] = [100, 10];
const SHORTEST_LIMIT: Duration = Duration::from_millis(10);

impl<I: Clone + Display + 'static> Twins<I> {
    /// Runs a case and, if the sides differ, shrinks it to the smallest one found with the same
    /// [`Kind`] of divergence.
    pub fn shrink(&self, case: Case<I>, budget: &mut Budget) -> Option<Counterexample<I>> {
        let divergence = self.compare(&case)?;
        let shrinking = Shrinking {
            twins: self,
            limit: self.limit,
            show: I::to_string,
            budget,
        };
        Some(shrinking.run(case, divergence, None))
    }
}

/// One run of shrinking.
pub(crate) struct Shrinking<'a, 'b, I> {
    pub twins: &'a Twins<I>,
    pub limit: Option<Limit>,
    pub show: fn(&I) -> String,
    pub budget: &'a mut Budget<'b>,
}

impl<'a, 'b: 'a, I: Clone + 'static> Shrinking<'a, 'b, I> {
    fn trials(&self) -> Replays<'a, I> {
        Replays {
            twins: self.twins,
            limit: self.limit,
            is_late: Box::new(lateness(self.budget)),
        }
    }

    pub(crate) fn run(
        mut self,
        case: Case<I>,
        divergence: Divergence,
        origin: Option<Origin<I>>,
    ) -> Counterexample<I> {
        let limit = self.limit;
        let hasty = HASTE.iter().filter_map(|&haste| {
            let whole = limit.filter(|_| divergence.kind == Kind::Hang)?.whole;
            let now = (whole / haste).max(SHORTEST_LIMIT);
            (now < whole).then_some(Some(Limit { whole, now }))
        });
        let mut limits = hasty.chain([limit]).peekable();
        let (input, witness) = loop {
            self.limit = limits.next().flatten();
            let (input, witness) = self.minimize(&case, &divergence, origin.as_ref());
            let confirm = || {
                self.twins
                    .run(limit, &input, &witness.comparison, &mut Probe::unbounded())
            };
            if limits.peek().is_none() || confirm().is_some_and(|again| again.is_like(&divergence))
            {
                break (input, witness);
            }
        };
        // Time may have cut a search short without a try being refused.
        if lateness(self.budget)() {
            give_up(self.budget);
        }
        Counterexample {
            case: Case {
                input,
                comparison: witness.comparison,
            },
            divergence: witness.divergence,
            tries: self.budget.spent(),
            finished: !self.budget.ran_out(),
        }
    }

    fn minimize(
        &mut self,
        case: &Case<I>,
        divergence: &Divergence,
        origin: Option<&Origin<I>>,
    ) -> (I, Witness) {
        let mut input = case.input.clone();
        let witness = self
            .trials()
            .restate(&input, case.comparison.clone(), divergence.clone());
        let mut witness = self.shorten(&input, witness);
        if let Some(origin) = origin {
            (input, witness) = self.simplify(origin, input, witness);
        }
        while let Some((smaller, carried)) = self.descend(&input, &witness) {
            let before = carried.comparison.clone();
            witness = self.shorten(&smaller, carried);
            input = smaller;
            // Only another script can make an input fail that has passed before.
            if witness.comparison == before {
                break;
            }
        }
        (input, witness)
    }

    /// The simplest script found that fails on `input` in the same way.
    fn shorten(&mut self, input: &I, witness: Witness) -> Witness {
        match witness.plan {
            Some(_) => plans::simplest(&self.trials(), input, witness, self.budget),
            None => scripts::shortest(&self.trials(), input, witness, self.budget),
        }
    }

    /// A smaller input and the way it fails, if the user's shrinker finds one.
    fn descend(&mut self, input: &I, witness: &Witness) -> Option<(I, Witness)> {
        let (trials, show) = (self.trials(), self.show);
        let mut latest = witness.clone();
        let mut witnesses = HashMap::new();
        let mut probe = |candidate: &I| {
            latest = trials.transfer(&latest, candidate)?;
            witnesses.insert(show(candidate), latest.clone());
            Some(latest.steps())
        };
        let (shrinker, steps) = (&self.twins.shrinker, witness.steps());
        let best = Descent::new(
            shrinker,
            input.clone(),
            steps,
            self.budget,
            &mut probe,
            show,
        )
        .run();
        let witness = witnesses.remove(&show(&best))?;
        Some((best, witness))
    }
}
