//! Inputs from the user's generators, and from a validator that is run backwards.
//!
//! Hooks stand between a generator and its source of randomness. They record each bounded draw,
//! and can choose it instead: to steer a search towards small sizes, bounds and repeats, and to
//! replay an edited list of draws when a failure is shrunk.

mod generator;
mod hooks;
mod reach;
mod schedule;
mod shrink;
mod survey;
mod tally;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::Result;
use generator::{Generator, Role, fault};
use reach::Extent;
use shrink::Descent;
use tally::Tally;
use twincheck_judge::Recipe;
use twincheck_oracle::Rng;

use crate::check::problem::Offer;
use crate::check::shrink_terms::{ShrinkTerms, Smallest};
use crate::input::plan::{Plan, Style};
use crate::input::{Input, Replay};

#[derive(Clone, Debug, Default)]
pub struct Sources {
    /// Source files or executables that take a seed.
    pub generators: Vec<PathBuf>,
    /// Ones that take none, and are run once.
    pub singles: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    /// The cache, and the folder of `testlib.h`.
    pub recipe: Recipe,
}

/// The real validator, if there is one. It gives its objection to an input, or `None`.
pub type Validate<'a> = Option<&'a (dyn Fn(&[u8]) -> Result<Option<String>> + Sync)>;

pub struct Generators {
    all: Vec<Generator>,
    /// Those that take turns in a round, as indexes of `all`; and those that run once.
    turns: Vec<usize>,
    singles: Vec<usize>,
    notes: Vec<String>,
    tally: Mutex<Tally>,
}

impl Generators {
    pub fn build(sources: &Sources, jobs: usize, stop: &AtomicBool) -> Result<Self> {
        let files: Vec<(&PathBuf, Role)> =
            (sources.generators.iter().map(|path| (path, Role::Seeded)))
                .chain(sources.validator.iter().map(|path| (path, Role::Backwards)))
                .chain(sources.singles.iter().map(|path| (path, Role::Single)))
                .collect();
        let (mut all, mut notes) = (Vec::new(), Vec::new());
        for built in in_parallel(&files, jobs, |&(path, role)| {
            Generator::build(path, role, &sources.recipe, stop)
        }) {
            match built? {
                Ok(mut generator) => {
                    notes.append(&mut generator.notes);
                    all.push(generator);
                }
                Err(note) => notes.push(note),
            }
        }
        let (singles, mut turns): (Vec<_>, Vec<_>) =
            (0..all.len()).partition(|&index| all[index].role == Role::Single);
        // A validator that met its conditions in no trial run gets a turn only if nothing else does.
        if !sources.generators.is_empty() {
            turns.retain(|&index| all[index].role == Role::Seeded || all[index].survey.steers);
        }
        let tally = Mutex::new(Tally::new(all.len()));
        Ok(Generators {
            all,
            turns,
            singles,
            notes,
            tally,
        })
    }

    /// Whether there is nothing that makes inputs.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// So many inputs include the single ones, and each generator's first at its upper bounds.
    pub fn essential(&self) -> u64 {
        schedule::ESSENTIAL_ROUNDS * self.turns.len() as u64 + self.singles.len() as u64
    }

    /// Input number `index`, valid and not seen under a lower number. What it is depends on the
    /// seed alone; whether it is skipped also depends on what [`timed`](Self::timed) was told.
    pub fn input(
        &self,
        seed: u64,
        index: u64,
        validate: Validate,
        stop: &AtomicBool,
    ) -> Result<Offer> {
        let Some((replay, round)) = self.replay(seed, index) else {
            return Ok(Offer::Exhausted);
        };
        let (generator, plan) = (&self.all[replay.generator], &replay.plan);
        let is_plain = plan.style == Style::Plain;
        if self.tally().is_hopeless(&replay) {
            return Ok(Offer::Skipped);
        }
        let run = generator.run(plan, b"", false, stop)?;
        let mut fault = fault(&run);
        if fault.is_none()
            && self
                .tally()
                .is_repeat(fingerprint(seed, &run.stdout), index)
        {
            return Ok(Offer::Skipped);
        }
        let extent = Extent::of(&run.stdout);
        let at_limit = plan.tops != 0 || generator.role == Role::Single;
        if fault.is_none() && !self.tally().admits(&replay, extent, at_limit) {
            return Ok(Offer::Skipped);
        }
        if let (None, Some(validate)) = (&fault, validate) {
            fault = validate(&run.stdout)?
                .map(|words| format!("printed an input that the validator rejects: {words}"));
        }
        match fault {
            Some(fault) if is_plain => return Err(generator.blame(plan.seed, &fault, &run)),
            Some(_) => {
                self.tally().discard(&replay);
                return Ok(Offer::Skipped);
            }
            None => {}
        }
        let survey = &generator.survey;
        if is_plain
            && survey.steers
            && round < schedule::EARLY_ROUNDS
            && extent.length > survey.length + 10
        {
            return Ok(Offer::Skipped);
        }
        self.tally().offer(&replay);
        Ok(Offer::Input(generator.input(replay, run.stdout)))
    }

    /// To be called after each run of the trusted solution, with `None` if its time ran out.
    pub fn timed(&self, input: &Input, cpu: Option<Duration>) {
        let extent = Extent::of(&input.bytes);
        self.tally().reach.learn(extent, cpu, input.at_limit);
    }

    /// Tries more seeds, as well as [`shrink_draws`](Self::shrink_draws).
    pub fn shrink(
        &self,
        input: Input,
        terms: &ShrinkTerms,
        validate: Validate,
    ) -> Result<Smallest> {
        let mut descent = Descent::new(self, input, terms, validate);
        descent.seeds_and_draws()?;
        Ok(descent.end())
    }

    /// Shrinks the draws that make `input`: a generator's if one made it, and the validator's.
    pub fn shrink_draws(
        &self,
        input: Input,
        terms: &ShrinkTerms,
        validate: Validate,
    ) -> Result<Smallest> {
        let mut descent = Descent::new(self, input, terms, validate);
        descent.fewer_draws(1.0)?;
        Ok(descent.end())
    }

    /// The nearest to `text` that fits the validator's reading calls. The real one has yet to see it.
    pub fn repair(&self, text: &[u8], stop: &AtomicBool) -> Result<Option<Vec<u8>>> {
        let Some(index) = self.backwards() else {
            return Ok(None);
        };
        // A count that an edit has made huge must not fill the memory with missing tokens.
        let plan = Plan {
            cap: 4 * text.len() as u64 + 1000,
            ..Plan::plain(0)
        };
        let output = self.all[index].attempt(&plan, text, false, stop)?;
        Ok(output.map(|output| output.bytes))
    }

    /// What one of the user's generators prints for `seed`, or `None` if there is none.
    pub fn plain(&self, seed: u64, stop: &AtomicBool) -> Result<Option<Vec<u8>>> {
        let seeded: Vec<_> = self
            .all
            .iter()
            .filter(|generator| generator.role == Role::Seeded)
            .collect();
        let Some(turn) = seed.checked_rem(seeded.len() as u64) else {
            return Ok(None);
        };
        Ok(Some(seeded[turn as usize].run_plainly(seed, stop)??.stdout))
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Where the inputs have come from so far, as a phrase.
    pub fn coverage(&self) -> String {
        self.tally().describe(&self.all)
    }

    /// The run for input number `index`, and its round. The single inputs, which tend to be large,
    /// follow the early rounds.
    fn replay(&self, seed: u64, index: u64) -> Option<(Replay, u64)> {
        let early = schedule::EARLY_ROUNDS * self.turns.len() as u64;
        let single = index
            .checked_sub(early)
            .and_then(|at| self.singles.get(at as usize));
        if let Some(&generator) = single {
            return Some((
                Replay {
                    generator,
                    plan: Plan::plain(0),
                },
                0,
            ));
        }
        if self.turns.is_empty() {
            return None;
        }
        let (generator, round) = self.turn(if index < early {
            index
        } else {
            index - self.singles.len() as u64
        });
        let Generator { survey, role, .. } = &self.all[generator];
        let plan = schedule::search(
            survey,
            *role == Role::Seeded,
            round,
            &mut Rng::new(seed, index),
        );
        Some((Replay { generator, plan }, round))
    }

    /// Whose turn has this number, and in which round.
    fn turn(&self, number: u64) -> (usize, u64) {
        let count = self.turns.len() as u64;
        (self.turns[(number % count) as usize], number / count)
    }

    fn backwards(&self) -> Option<usize> {
        self.all
            .iter()
            .position(|generator| generator.role == Role::Backwards)
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn fingerprint(seed: u64, bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    (seed, bytes).hash(&mut hasher);
    hasher.finish()
}

/// The results of `work` on each item, in their order.
fn in_parallel<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let worker = || loop {
        let at = next.fetch_add(1, Ordering::Relaxed);
        let Some(item) = items.get(at) else { break };
        let result = work(item);
        results
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push((at, result));
    };
    std::thread::scope(|scope| {
        for _ in 1..jobs.min(items.len()) {
            scope.spawn(worker);
        }
        worker();
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
