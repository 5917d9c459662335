//! Makes a failing input smaller by asking the generators for others: first with more seeds, then
//! with edited draws. Every result was printed by a generator, and accepted by the validator if
//! there is one.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::time::Instant;

use anyhow::Result;
use twincheck_oracle::{Budget, DrawShrinker, Drawn, Rng, Tried};

use super::generator::{Output, Role};
use super::origin::{Origin, descend};
use super::plan::Plan;
use super::{Generators, Validate, in_parallel, schedule};
use crate::check::problem::{Input, Shrinking, Shrunk};

/// How many inputs are made before the shortest of them are tried.
const BATCH: u64 = 48;
/// So many batches in a row may bring no gain; more if seeds are all that there is to try.
const IDLE_BATCHES: u64 = 5;
const IDLE_BATCHES_WITHOUT_DRAWS: u64 = 25;
/// Keeps these seeds apart from those of the search.
const STREAM: u64 = 1 << 63;

pub struct Descent<'a> {
    generators: &'a Generators,
    terms: &'a Shrinking<'a>,
    validate: Validate<'a>,
    began: Instant,
    best: Input,
    finished: bool,
}

impl<'a> Descent<'a> {
    pub fn new(
        generators: &'a Generators,
        best: Input,
        terms: &'a Shrinking,
        validate: Validate<'a>,
    ) -> Self {
        Descent {
            generators,
            terms,
            validate,
            began: Instant::now(),
            best,
            finished: true,
        }
    }

    pub fn end(self) -> Shrunk {
        Shrunk {
            input: self.best,
            finished: self.finished,
        }
    }

    fn test(&self, input: &Input) -> Result<Tried> {
        if let Some(validate) = self.validate
            && validate(&input.bytes)?.is_some()
        {
            return Ok(Tried::Invalid);
        }
        Ok(if (self.terms.fails)(input)? {
            Tried::Fails
        } else {
            Tried::Passes
        })
    }

    fn adopt(&mut self, mut smaller: Input) {
        descend(&mut smaller, &self.best);
        self.best = smaller;
    }

    /// Whether more than `share` of the time has gone, or the user has interrupted.
    fn is_late(&mut self, share: f64) -> bool {
        let late = self.began.elapsed().as_secs_f64() > self.terms.time.as_secs_f64() * share
            || self.terms.stop.load(Ordering::Relaxed);
        self.finished &= !late;
        late
    }

    /// Makes many inputs, and runs the solutions on those that are shorter than the best.
    pub fn more_seeds(&mut self) -> Result<()> {
        let turns = &self.generators.turns;
        let has_draws = self
            .generators
            .all
            .iter()
            .any(|generator| generator.survey.records);
        let (most_idle, share) = match has_draws {
            true => (IDLE_BATCHES, 0.4),
            false => (IDLE_BATCHES_WITHOUT_DRAWS, 1.0),
        };
        let (mut seen, mut idle, mut made) = (HashSet::new(), 0, 0);
        while !turns.is_empty() && idle < most_idle && (seen.len() as u64) < self.terms.patience {
            let mut batch = Vec::new();
            let numbers: Vec<u64> = (made..made + BATCH).collect();
            for numbers in numbers.chunks(4 * self.terms.jobs) {
                if self.is_late(share) {
                    break;
                }
                for input in in_parallel(numbers, self.terms.jobs, |&number| self.shorter(number)) {
                    batch.extend(input?);
                }
            }
            (made, idle) = (made + BATCH, idle + 1);
            batch.sort_by_key(|input| input.bytes.len());
            batch.retain(|input| seen.insert(super::fingerprint(0, &input.bytes)));
            for inputs in batch.chunks(self.terms.jobs) {
                if self.is_late(share + 0.1) {
                    return Ok(());
                }
                let tried = in_parallel(inputs, self.terms.jobs, |input| self.test(input));
                let tried: Vec<Tried> = tried.into_iter().collect::<Result<_>>()?;
                if let Some(first) = tried.iter().position(|tried| matches!(tried, Tried::Fails)) {
                    self.adopt(inputs[first].clone());
                    idle = 0;
                    break;
                }
            }
            if self.is_late(share) {
                break;
            }
        }
        Ok(())
    }

    fn shorter(&self, number: u64) -> Result<Option<Input>> {
        let (index, _) = self.generators.turn(number);
        let generator = &self.generators.all[index];
        let mut rng = Rng::new(self.terms.seed, STREAM + number);
        let most = self.best.bytes.len();
        let plan = schedule::shorter(
            &generator.survey,
            generator.role == Role::Seeded,
            most,
            &mut rng,
        );
        let output = generator.attempt(&plan, b"", false, self.terms.stop)?;
        let origin = Origin {
            generator: index,
            plan,
        };
        Ok((output.filter(|output| output.bytes.len() < most))
            .map(|output| origin.input(generator, output.bytes)))
    }

    /// Shrinks the draws of the generator that made the best input, and then the validator's,
    /// which reach the small cases that generators leave out.
    pub fn fewer_draws(&mut self) -> Result<()> {
        let backwards = self.generators.backwards();
        if let Some(origin) =
            Origin::of(&self.best).filter(|origin| Some(origin.generator) != backwards)
        {
            let share = if backwards.is_some() { 0.7 } else { 1.0 };
            self.shrink_run(origin.generator, &origin.plan.clone(), b"", share)?;
        }
        if let Some(index) = backwards {
            self.shrink_run(index, &Plan::plain(0), &self.best.bytes.clone(), 1.0)?;
        }
        Ok(())
    }

    fn shrink_run(&mut self, index: usize, plan: &Plan, text: &[u8], share: f64) -> Result<()> {
        let (generator, stop) = (&self.generators.all[index], self.terms.stop);
        if !generator.survey.records || self.is_late(share) {
            return Ok(());
        }
        let drawn = |output: Option<Output>| {
            let Output { bytes, log } = output?;
            Some(Drawn {
                value: bytes,
                draws: log?.draws,
            })
        };
        let Some(first) = drawn(generator.attempt(plan, text, true, stop)?) else {
            return Ok(());
        };
        let test = |bytes: &Vec<u8>| self.test(&Input::new(&bytes[..]));
        if *first.value != *self.best.bytes && !matches!(test(&first.value)?, Tried::Fails) {
            return Ok(());
        }
        let replay = |wanted: &[i128]| {
            let output = generator.attempt(&Plan::replay(plan.seed, wanted), b"", true, stop)?;
            Ok(drawn(output))
        };
        let time = self.terms.time.as_secs_f64() * share - self.began.elapsed().as_secs_f64();
        let time = std::time::Duration::try_from_secs_f64(time.max(0.0)).unwrap_or(self.terms.time);
        let mut budget = Budget::new(u64::MAX)
            .time(time)
            .until(|| stop.load(Ordering::Relaxed));
        let shrinker = DrawShrinker::new(replay)
            .size(Vec::len)
            .jobs(self.terms.jobs);
        let shrunk = shrinker.minimize(first, &mut budget, test);
        if let Some(error) = shrunk.error {
            return Err(error);
        }
        self.finished &= !budget.ran_out();
        let Drawn {
            value: bytes,
            draws,
        } = shrunk.best;
        if bytes.len() <= self.best.bytes.len() && *bytes != *self.best.bytes {
            let values: Vec<i128> = draws.iter().map(|draw| draw.value).collect();
            let origin = Origin {
                generator: index,
                plan: Plan::replay(plan.seed, &values),
            };
            self.adopt(origin.input(generator, bytes));
        }
        Ok(())
    }
}
