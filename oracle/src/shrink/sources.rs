//! Shrinks an input with the help of the source that made it.

use std::collections::{HashMap, HashSet};

use twincheck_shrink::budget::spend;
use twincheck_shrink::descent::Rank;
use twincheck_shrink::draws::{self, Measure};
use twincheck_shrink::shrinker::size_of;
use twincheck_shrink::{Drawn, Rng, rng};

use super::Shrinking;
use super::witness::Witness;
use crate::divergence::Way;
use crate::inputs::{Generate, Inputs, Source};
use crate::panics::catch;

/// Other inputs from the source that are tried, in case one shows the bug sooner.
const FRESH_INPUTS: u64 = 200;

/// A source, and the numbers from which it made the failing input.
pub(crate) struct Origin<'a, I> {
    pub inputs: &'a Inputs<I>,
    pub rng: Rng,
}

impl<I: Clone + 'static> Shrinking<'_, '_, I> {
    pub(super) fn simplify(
        &mut self,
        origin: &Origin<I>,
        input: I,
        witness: Witness,
    ) -> (I, Witness) {
        match &origin.inputs.0 {
            Source::List(..) | Source::Cases(_) => (input, witness),
            Source::Drawn(generate) => {
                let (
                    Drawn {
                        value: input,
                        draws,
                    },
                    witness,
                ) = self.redraw(generate, origin.rng.clone(), witness);
                // What is made from a seed does not get simpler as the seed gets lower.
                let is_seeded = draws.iter().any(|draw| draw.high == u64::MAX.into());
                if !is_seeded && witness.steps() == 0 {
                    return (input, witness);
                }
                match self.fresh(&|rng| rng::steered(rng, generate), &input, &witness) {
                    Some((rng, witness)) => {
                        let (drawn, witness) = self.redraw(generate, rng, witness);
                        (drawn.value, witness)
                    }
                    None => (input, witness),
                }
            }
            Source::Foreign(generate, simplify) => {
                // In this order, because a source can simplify only what it has made itself.
                let fresh = self.fresh(generate, &input, &witness);
                let (mut rng, mut witness) = fresh.unwrap_or((origin.rng.clone(), witness));
                let (trials, mut input) = (self.trials(), generate(&mut rng.clone()));
                simplify(&mut rng, &mut |candidate| {
                    spend(self.budget).then(|| {
                        let simpler = trials.transfer(&witness, candidate);
                        simpler
                            .map(|simpler| (input, witness) = (candidate.clone(), simpler))
                            .is_some()
                    })
                });
                let witness = self.shorten(&input, witness);
                (input, witness)
            }
        }
    }

    /// Shrinks the draws that `generate` makes from `rng`, and the script, in turns.
    fn redraw(
        &mut self,
        generate: &Generate<I>,
        mut rng: Rng,
        mut witness: Witness,
    ) -> (Drawn<I>, Witness) {
        let (trials, show, size) = (self.trials(), self.show, |input: &I| {
            size_of(&self.twins.shrinker, input)
        });
        let measure = |input: &I| Measure::new(size(input), &show(input));
        let mut drawn: Drawn<I> = rng::record(&mut rng, generate);
        loop {
            let (mut latest, mut witnesses) = (witness.clone(), HashMap::new());
            let mut fails = |candidate: &I| {
                let found = trials.transfer(&latest, candidate);
                let found = found.filter(|found| found.steps() <= latest.steps());
                found.is_some_and(|found| {
                    witnesses.insert(show(candidate), found.clone());
                    latest = found;
                    true
                })
            };
            drawn = draws::shrink(
                drawn,
                &|rng| catch(|| generate(rng)).ok(),
                &measure,
                self.budget,
                &mut fails,
            );
            let Some(carried) = witnesses.remove(&show(&drawn.value)) else {
                return (drawn, witness);
            };
            let before = carried.comparison.clone();
            witness = self.shorten(&drawn.value, carried);
            if witness.comparison == before {
                return (drawn, witness);
            }
        }
    }

    /// The numbers of the best fresh input, if one makes a smaller case than `input`.
    fn fresh(
        &mut self,
        generate: &dyn Fn(&mut Rng) -> I,
        input: &I,
        witness: &Witness,
    ) -> Option<(Rng, Witness)> {
        let (trials, size) = (self.trials(), |input: &I| {
            size_of(&self.twins.shrinker, input)
        });
        // Only a search through trees can find that a larger input needs fewer steps, and where
        // candidates hang that costs too much.
        let may_need_fewer = witness.divergence.way == Way::Moves && self.limit.is_none();
        let text = (self.show)(input);
        let mut seen = HashSet::from([text.clone()]);
        let (mut lowest, mut best) = (Rank::new(size(input), witness.steps(), text), None);
        for origin in (0..FRESH_INPUTS).map(|index| Rng::new(0, index)) {
            let input = generate(&mut origin.clone());
            let text = (self.show)(&input);
            let rank = |steps: usize| Rank::new(size(&input), steps, text.clone());
            let old = best.as_ref().map_or(witness, |(_, witness)| witness);
            if seen.insert(text.clone())
                && rank(if may_need_fewer { 0 } else { old.steps() }) < lowest
                && spend(self.budget)
                && let Some(new) = trials.transfer(old, &input)
                && rank(new.steps()) < lowest
            {
                (lowest, best) = (rank(new.steps()), Some((origin, new)));
            }
        }
        best
    }
}
