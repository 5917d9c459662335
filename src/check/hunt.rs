//! Runs a program on input after input until it fails.

use std::time::{Duration, Instant};

use twincheck_oracle::{Hunt, Rng};

use super::{Checker, Trial, Verdict};
use crate::judge::{Error, Start};
use crate::puzzles::Puzzle;
use crate::puzzles::sharp::{Origin, Stream};

pub struct Search<I> {
    /// Tried before the generated inputs.
    pub given: Vec<I>,
    pub seed: u64,
    pub cases: u64,
    /// When it is up, the search still goes on until every limit has been reached.
    pub time: Duration,
}

pub struct Slowest<I> {
    pub input: I,
    pub trial: Trial,
}

pub struct Searched<I> {
    /// Up to and including the failing one.
    pub cases: u64,
    pub reached_limits: bool,
    pub slowest: Option<Slowest<I>>,
    pub failure: Option<(I, Trial)>,
}

impl<P: Puzzle> Checker<'_, P> {
    /// `judged` is told each case's index and verdict as soon as they are known.
    pub fn search(
        &self,
        search: &Search<P::Input>,
        judged: impl Fn(u64, Verdict) + Sync,
    ) -> Result<Searched<P::Input>, Error> {
        let (stream, began) = (Stream::<P>::default(), Instant::now());
        let given = search.given.len() as u64;
        let limits_end = given + stream.limits_end();
        let run_one = |slowest: &mut Option<Slowest<P::Input>>, index: u64| {
            let (input, start) = match index.checked_sub(given) {
                None => (search.given[index as usize].clone(), Start::Fresh),
                Some(index) => match stream.sharp(index, &mut Rng::new(search.seed, index)) {
                    // Only a fresh process shows the true time and memory.
                    (Origin::Limit, input) => (input, Start::Fresh),
                    (_, input) => (input, Start::Warm),
                },
            };
            let trial = self.fair_trial(&input, start)?;
            judged(index, trial.verdict);
            if trial.verdict != Verdict::Pass {
                return Ok(Some((input, trial)));
            }
            if slowest
                .as_ref()
                .is_none_or(|slowest| slowest.trial.run.cpu < trial.run.cpu)
            {
                *slowest = Some(Slowest { input, trial });
            }
            Ok::<_, Error>(None)
        };
        let proceed = |done: u64| done < limits_end || began.elapsed() < search.time;
        let hunt = Hunt::new(search.seed, search.cases).jobs(self.jobs);
        let outcome = hunt.run(
            |slowest, index, _| run_one(slowest, index).transpose(),
            proceed,
        );
        let mut searched = Searched {
            cases: outcome.cases,
            reached_limits: outcome.cases >= limits_end,
            slowest: outcome
                .tallies
                .into_iter()
                .flatten()
                .max_by_key(|slowest| slowest.trial.run.cpu),
            failure: outcome.failure.map(|(_, failure)| failure).transpose()?,
        };
        if let (None, Some(slowest)) = (&searched.failure, &mut searched.slowest)
            && slowest.trial.was_warm()
        {
            slowest.trial = self.fair_trial(&slowest.input, Start::Fresh)?;
            searched.failure = (slowest.trial.verdict != Verdict::Pass)
                .then(|| (slowest.input.clone(), slowest.trial.clone()));
        }
        Ok(searched)
    }

    /// A trial whose failure is the program's own, and not the warm JVM's or the clock's.
    fn fair_trial(&self, input: &P::Input, start: Start) -> Result<Trial, Error> {
        let mut trial = self.trial(input, start)?;
        if trial.verdict != Verdict::Pass && trial.was_warm() {
            trial = self.trial(input, Start::Fresh)?;
            if trial.verdict == Verdict::Pass {
                self.program.distrust_warm();
            }
        }
        if trial.verdict == Verdict::TimeLimit {
            // Even CPU time varies a little. A run that is merely near the limit passes.
            let again = self.trial(input, Start::Fresh)?;
            trial.repeated = again.verdict == trial.verdict;
            if again.verdict == Verdict::Pass && again.run.cpu > self.limits.cpu / 2 {
                trial = again;
            }
        }
        Ok(trial)
    }
}
