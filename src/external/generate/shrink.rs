//! Makes a failing input smaller by asking the generators for others: first with more seeds, then
//! with edited draws. Every result was printed by a generator, and accepted by the validator if
//! there is one.

use std::collections::HashSet;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use anyhow::Result;
use twincheck_oracle::{Budget, DrawShrinker, Drawn, Rng, Tried};

use super::generator::{Output, Role};
use super::{Generators, Validate, in_parallel, schedule};
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::input::plan::Plan;
use crate::input::{Input, Replay};

/// How many inputs are made before the shortest of them are tried.
const BATCH: u64 = 48;
/// So many batches in a row may bring no gain; more if seeds are all that there is to try.
const IDLE_BATCHES: u64 = 5;
const IDLE_BATCHES_WITHOUT_DRAWS: u64 = 25;
/// In bytes: an input that is quick to shrink by its draws, and a character on a line.
const SHORT: usize = 100;
const SHORTEST: usize = 2;
/// Keeps the arithmetic on times from overflowing.
const LONGEST: Duration = Duration::from_secs(1 << 32);
/// Keeps these seeds apart from those of the search.
const STREAM: u64 = 1 << 63;

pub struct Descent<'a> {
    generators: &'a Generators,
    terms: &'a ShrinkTerms<'a>,
    validate: Validate<'a>,
    began: Instant,
    best: Input,
    finished: bool,
}

impl<'a> Descent<'a> {
    pub fn new(
        generators: &'a Generators,
        best: Input,
        terms: &'a ShrinkTerms,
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

    pub fn end(self) -> Smallest {
        Smallest {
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

    /// The time since the start at which a stage ends, if it may use this share of what is left.
    fn part_of_the_rest(&self, share: f64) -> Duration {
        let gone = self.began.elapsed();
        let left = self.terms.time.saturating_sub(gone).min(LONGEST);
        gone + left.mul_f64(share)
    }

    fn is_past(&mut self, end: Duration) -> bool {
        let late = self.began.elapsed() >= end || self.terms.stop.load(Ordering::Relaxed);
        self.finished &= !late;
        late
    }

    /// Seeds are the quick way down from a long input. For a short one they are a second opinion,
    /// which costs fewer runs of the solutions once the draws have done what they can.
    pub fn seeds_and_draws(&mut self) -> Result<()> {
        let is_short = self.best.bytes.len() <= SHORT;
        if is_short {
            self.fewer_draws(0.7)?;
        }
        let before = self.best.bytes.len();
        self.more_seeds()?;
        if !is_short || self.best.bytes.len() < before {
            self.fewer_draws(1.0)?;
        }
        Ok(())
    }

    /// Makes many inputs, and runs the solutions on those that are shorter than the best.
    fn more_seeds(&mut self) -> Result<()> {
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
        let end = self.part_of_the_rest(share);
        let (mut seen, mut idle, mut made) = (HashSet::new(), 0, 0);
        while !turns.is_empty()
            && idle < most_idle
            && (seen.len() as u64) < self.terms.patience
            && self.best.bytes.len() > SHORTEST
            && !self.is_past(end)
        {
            let mut batch = Vec::new();
            let numbers: Vec<u64> = (made..made + BATCH).collect();
            for numbers in numbers.chunks(4 * self.terms.jobs) {
                if self.is_past(end) {
                    break;
                }
                for input in in_parallel(numbers, self.terms.jobs, |&number| self.shorter(number)) {
                    batch.extend(input?);
                }
            }
            batch.sort_by_key(|input| input.bytes.len());
            batch.retain(|input| seen.insert(super::fingerprint(0, &input.bytes)));
            // Steered runs are mostly tiny, so if none is new and shorter, few are left to find.
            idle += if has_draws && batch.is_empty() { 3 } else { 1 };
            made += BATCH;
            for inputs in batch.chunks(self.terms.jobs) {
                if self.is_past(end) {
                    return Ok(());
                }
                let tried = in_parallel(inputs, self.terms.jobs, |input| self.test(input));
                let tried: Vec<Tried> = tried.into_iter().collect::<Result<_>>()?;
                if let Some(first) = tried.iter().position(|tried| matches!(tried, Tried::Fails)) {
                    self.best = inputs[first].clone();
                    idle = 0;
                    break;
                }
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
        let origin = Replay {
            generator: index,
            plan,
        };
        Ok((output.filter(|output| output.bytes.len() < most))
            .map(|output| generator.input(origin, output.bytes)))
    }

    /// Shrinks the draws of the generator that made the best input, and then the validator's,
    /// which reach the small cases that generators leave out.
    pub fn fewer_draws(&mut self, share: f64) -> Result<()> {
        let backwards = self.generators.backwards();
        if let Some(origin) = self
            .best
            .origin
            .replay()
            .filter(|origin| Some(origin.generator) != backwards)
        {
            let share = if backwards.is_some() {
                share / 2.0
            } else {
                share
            };
            self.shrink_run(origin.generator, &origin.plan.clone(), b"", share)?;
        }
        if let Some(index) = backwards {
            self.shrink_run(index, &Plan::plain(0), &self.best.bytes.clone(), share)?;
        }
        Ok(())
    }

    fn shrink_run(&mut self, index: usize, plan: &Plan, text: &[u8], share: f64) -> Result<()> {
        let (generator, stop) = (&self.generators.all[index], self.terms.stop);
        let end = self.part_of_the_rest(share);
        if !generator.survey.records || self.is_past(end) {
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
        let made = |values: &[i128], bytes: Vec<u8>| {
            let origin = Replay {
                generator: index,
                plan: Plan::replay(plan.seed, values),
            };
            generator.input(origin, bytes)
        };
        let test = |bytes: &Vec<u8>| self.test(&made(&[], bytes.clone()));
        if *first.value != *self.best.bytes && !matches!(test(&first.value)?, Tried::Fails) {
            return Ok(());
        }
        let replay = |wanted: &[i128]| {
            let output = generator.attempt(&Plan::replay(plan.seed, wanted), b"", true, stop)?;
            Ok(drawn(output))
        };
        let mut budget = Budget::new(u64::MAX)
            .time(end.saturating_sub(self.began.elapsed()))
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
            self.best = made(&values, bytes);
        }
        Ok(())
    }
}
