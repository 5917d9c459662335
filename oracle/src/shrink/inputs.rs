//! Shrinks the input of a case: with the help of its generator, and then by the user's shrinker.

use twincheck_shrink::shrinker::stages_of;
use twincheck_shrink::stages::Ranked;
use twincheck_shrink::{Draw, Drawn, Driver, Rng, draws, rng};

use super::reproduction::{CaseShrinker, Reproduction};
use crate::divergence::Pairing;
use crate::inputs::{Generate, InputSource, Inputs};
use crate::panics;

/// Other inputs from the generator that are tried, in case one shows the bug sooner.
const FRESH_INPUTS: u64 = 200;

/// What made the failing input, and from which numbers.
pub(crate) struct InputRecipe<'a, I> {
    pub inputs: &'a Inputs<I>,
    pub index: u64,
    pub rng: Rng,
}

impl<I: Clone + 'static> CaseShrinker<'_, I> {
    pub(super) fn shrink_input(
        &self,
        input: I,
        found: Reproduction,
        recipe: Option<&InputRecipe<I>>,
    ) -> (I, Reproduction) {
        let first = match recipe.map(|recipe| (&recipe.inputs.0, recipe.rng.clone())) {
            None | Some((InputSource::List(..) | InputSource::Cases(_), _)) => (input, found),
            Some((InputSource::Drawn(generate), rng)) => {
                let (best, draws) = self.shrink_draws(generate, rng, found);
                // What is made from a seed does not get simpler as the seed gets lower.
                let is_seeded = draws.iter().any(|draw| draw.high == u64::MAX.into());
                let may_gain = is_seeded || best.1.steps() > 0;
                let steered = |rng: &mut Rng| rng::steered(rng, generate);
                match may_gain.then(|| self.fresh(&steered, &best)).flatten() {
                    Some((rng, found)) => self.shrink_draws(generate, rng, found).0,
                    None => best,
                }
            }
            Some((InputSource::Foreign(generate, simplify), rng)) => {
                // Fresh inputs come first, since a generator can simplify only what it has made.
                let first = (input, found);
                let (mut rng, found) = self.fresh(generate, &first).unwrap_or((rng, first.1));
                // Candidates are numbered so that each costs a try, even if they go in circles.
                let (first, mut number) = ((0, generate(&mut rng.clone())), 0);
                let test = |(_, input): &(u64, I), best: &_| self.transfer(best, input);
                let mut driver = Driver::new((first, found), |case| case.0, self.budget, test);
                simplify(&mut rng, &mut |input| {
                    number += 1;
                    driver.first([(number, input.clone())]).ok()
                });
                let ((_, input), found) = driver.finish().best;
                let found = self.shrink_script(&input, found);
                (input, found)
            }
        };
        self.in_turns_with_script(first, |(input, found)| {
            let mut latest = found.clone();
            let mut driver = self.driver((input, found), |input, _| {
                latest = self.transfer(&latest, input)?;
                Some(latest.clone())
            });
            stages_of(&self.twins.shrinker).shrink(&mut driver, self.show, Reproduction::steps);
            driver.finish().best
        })
    }

    fn ranked(&self, input: I) -> Ranked<I> {
        stages_of(&self.twins.shrinker).ranked(input, self.show)
    }

    fn driver<'a>(
        &'a self,
        (input, found): (I, Reproduction),
        mut test: impl FnMut(&I, &Reproduction) -> Option<Reproduction> + 'a,
    ) -> Driver<'a, Ranked<I>, Reproduction> {
        let test = move |ranked: &Ranked<I>, best: &_| test(&ranked.input, best);
        Driver::new((self.ranked(input), found), Ranked::key, self.budget, test)
    }

    /// Shrinks the input and the script in turns. `shrink` starts a new driver for each turn,
    /// because with another script an input may fail that has passed before.
    fn in_turns_with_script(
        &self,
        mut best: (I, Reproduction),
        mut shrink: impl FnMut((I, Reproduction)) -> (Ranked<I>, Reproduction),
    ) -> (I, Reproduction) {
        loop {
            let before = (self.show)(&best.0);
            let (Ranked { input, text, .. }, found) = shrink(best);
            if text == before {
                return (input, found);
            }
            let shortened = self.shrink_script(&input, found.clone());
            if shortened.comparison == found.comparison {
                return (input, shortened);
            }
            best = (input, shortened);
        }
    }

    /// Shrinks the draws that `generate` makes from `rng`. Also returns those of the result.
    fn shrink_draws(
        &self,
        generate: &Generate<I>,
        mut rng: Rng,
        found: Reproduction,
    ) -> ((I, Reproduction), Vec<Draw>) {
        // Edited draws can be ones that the generator never expected. If it panics they are skipped.
        let replay = |wanted: &Vec<i128>| {
            let Drawn { value, draws } = panics::catch(|| rng::replay(wanted, generate)).ok()?;
            let value = self.ranked(value);
            Some(Drawn { value, draws })
        };
        let replay_all = |lists: &[_]| lists.iter().map(replay).map(Ok).collect();
        let Drawn { value, mut draws } = rng::record(&mut rng, generate);
        let best = self.in_turns_with_script((value, found), |first| {
            let mut driver = self.driver(first, |input, best| {
                self.transfer(best, input)
                    .filter(|found| found.steps() <= best.steps())
            });
            draws = draws::shrink(
                &mut driver,
                draws.clone(),
                &|ranked| ranked.size.clone(),
                &replay_all,
            );
            driver.finish().best
        });
        (best, draws)
    }

    /// The numbers of the best fresh input and how it fails, if one makes a smaller case.
    fn fresh(
        &self,
        generate: &dyn Fn(&mut Rng) -> I,
        first: &(I, Reproduction),
    ) -> Option<(Rng, Reproduction)> {
        // Only a search through trees can find that a larger input needs fewer steps, and where
        // candidates hang that costs too much.
        let may_need_fewer = first.1.divergence.pairing == Pairing::Moves && self.limit.is_none();
        let mut driver = self.driver(first.clone(), |input, best| self.transfer(best, input));
        driver.accept_if(|new, best| {
            new.case.rank(new.evidence.steps()) < best.case.rank(best.evidence.steps())
        });
        let mut best_rng = None;
        for rng in (0..FRESH_INPUTS).map(|index| Rng::new(0, index)) {
            let (candidate, best) = (self.ranked(generate(&mut rng.clone())), driver.best());
            let steps = best.evidence.steps();
            let fewest = if may_need_fewer { 0 } else { steps };
            let may_be_smaller = candidate.rank(fewest) < best.case.rank(steps);
            match driver.first(may_be_smaller.then_some(candidate)) {
                Ok(true) => best_rng = Some(rng),
                Ok(false) => {}
                Err(_) => break,
            }
        }
        Some((best_rng?, driver.finish().best.1))
    }
}
