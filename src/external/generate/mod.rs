//! Inputs from the user's generators, and from a validator that is run backwards.
//!
//! Hooks stand between a generator and its source of randomness. They record each bounded draw,
//! and can choose it instead: to steer a search towards small sizes, bounds and repeats, and to
//! replay an edited list of draws when a failure is shrunk.

mod arguments;
mod build;
mod capacity;
mod generator;
mod history;
mod hooks;
mod rerun;
mod schedule;
mod survey;

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use arguments::CommandLines;
pub use arguments::Latitude;
use capacity::Extent;
use generator::{Generator, GeneratorKind, fault};
use history::SearchHistory;
use rayon::prelude::*;
use twincheck_judge::Recipe;
use twincheck_shrink::{Drawn, Rng, key_of};

use super::building;
use super::role::Role;
use crate::check::problem::{Offer, Steering};
use crate::input::plan::DrawPlan;
use crate::input::{Input, Replay};

/// No more of a package's generators are built.
const MOST_PROGRAMS: usize = 5;

#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub generators: Vec<Role>,
    /// Generators that have one input to give, and are run once.
    pub singles: Vec<Role>,
    pub validator: Option<Role>,
    pub latitude: Latitude,
    /// The cache, and the folder of `testlib.h`.
    pub recipe: Recipe,
}

/// The real validator, if there is one. It gives its objection to an input, or `None`.
pub type Validate<'a> = Option<&'a (dyn Fn(&Input) -> Result<Option<String>> + Sync)>;

#[derive(Default)]
pub struct Generators {
    all: Vec<Generator>,
    /// The indexes in `all` of those that take turns. One turn for each is a *round*.
    turns: Vec<usize>,
    /// The indexes in `all` of those that run once.
    singles: Vec<usize>,
    notes: Vec<String>,
    history: Mutex<SearchHistory>,
}

impl Sources {
    fn lines(&self, roles: Vec<Role>) -> CommandLines {
        let latitude = self.latitude;
        CommandLines { roles, latitude }
    }

    /// Each of the user's generators stands alone. A package's are gathered by their program, and
    /// the programs that are likeliest to give small random inputs are kept.
    fn programs(&self) -> Vec<CommandLines> {
        let mut programs: Vec<CommandLines> = Vec::new();
        for role in &self.generators {
            let is_same =
                |lines: &&mut CommandLines| lines.are_changed() && lines.roles[0].path == role.path;
            match programs.iter_mut().find(is_same) {
                Some(lines) => lines.roles.push(role.clone()),
                None => programs.push(self.lines(vec![role.clone()])),
            }
        }
        if self.latitude != Latitude::None {
            programs.sort_by_cached_key(|lines| {
                let name = lines.roles[0]
                    .path
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy();
                let has = |words: [&str; 3]| words.iter().any(|word| name.contains(word));
                let (is_large, is_random) =
                    (has(["max", "large", "big"]), has(["small", "rand", "rnd"]));
                (is_large, !is_random, Reverse(lines.roles.len()))
            });
            programs.truncate(MOST_PROGRAMS);
        }
        programs
    }
}

impl Generators {
    pub fn build(sources: &Sources, stop: &AtomicBool) -> Result<Self> {
        use GeneratorKind::{Backwards, Seeded, Single};
        let is_package = sources.latitude != Latitude::None;
        let alone = |role: &Role| sources.lines(vec![role.clone()]);
        let programs = (sources.programs().into_iter().map(|lines| (lines, Seeded)))
            .chain(
                sources
                    .validator
                    .iter()
                    .map(|role| (alone(role), Backwards)),
            )
            .chain(sources.singles.iter().map(|role| (alone(role), Single)));
        let programs = Vec::from_iter(programs);
        let build = |(lines, kind): &_| build::build(lines, *kind, &sources.recipe, stop);
        let built: Vec<_> = programs.par_iter().map(build).collect();
        let (mut all, mut notes): (Vec<Generator>, Vec<String>) = Default::default();
        for ((lines, _), built) in programs.iter().zip(built) {
            match built {
                // Advice on a generator is for its author.
                Ok((generator, _)) if is_package => all.extend(generator),
                Ok((generator, advice)) => {
                    all.extend(generator);
                    notes.extend(advice);
                }
                Err(error) if is_package && !stop.load(Relaxed) => {
                    let (name, cause) = (&lines.roles[0].name, building::cause(&error));
                    notes.push(format!("{name} makes no new inputs: {cause}"));
                }
                Err(error) => return Err(error),
            }
        }
        // A package's tests have the large inputs already.
        if is_package {
            all.retain(|generator| {
                generator.survey.steers || !schedule::is_heavy(&generator.survey)
            });
        }
        let (singles, mut turns): (Vec<_>, Vec<_>) =
            (0..all.len()).partition(|&index| all[index].kind == Single);
        // A validator whose conditions no small run could meet gets a turn only if nothing else does.
        if is_package || !sources.generators.is_empty() {
            turns.retain(|&index| all[index].kind == Seeded || all[index].survey.steers);
        }
        Ok(Generators {
            all,
            turns,
            singles,
            notes,
            history: Mutex::default(),
        })
    }

    /// The generators, in the order by which a [`Replay`] numbers them.
    pub fn all(&self) -> &[Generator] {
        &self.all
    }

    /// Whether there is nothing that makes inputs.
    pub fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.singles.is_empty()
    }

    /// How many inputs it takes to run the single generators, and to max the sizes of the others.
    pub fn essential(&self) -> u64 {
        schedule::ESSENTIAL_ROUNDS * self.turns.len() as u64 + self.singles.len() as u64
    }

    /// Input number `index`, valid and not seen under a lower number. What it is depends on the
    /// seed alone; whether it is skipped also depends on what [`timed`](Self::timed) was told.
    pub fn input(
        &self,
        seed: u64,
        index: u64,
        steering: Steering,
        validate: Validate,
        stop: &AtomicBool,
    ) -> Result<Offer> {
        let Some((replay, round)) = self.replay(seed, index) else {
            return Ok(Offer::Exhausted);
        };
        let rng = &mut Rng::new(!seed, index);
        let is_backwards = self.all[replay.generator].kind == GeneratorKind::Backwards;
        // What a validator accepts needs nothing else to vouch for it, unless the validator made it.
        let steering = match steering {
            Steering::SizesOnly(_) if is_backwards => {
                return Ok(Offer::Skipped("the validator made no more inputs"));
            }
            _ if validate.is_some() => Steering::Full,
            steering => steering,
        };
        let replay = self.restrain(replay, steering, round, rng, stop)?;
        if self.history().is_hopeless(&replay) {
            return Ok(Offer::Skipped(
                "such large runs of the generator had been of no use",
            ));
        }
        let (generator, plan) = (&self.all[replay.generator], &replay.plan);
        let run = generator.run(plan, b"", false, stop)?;
        let reject = |fault: &str, reason: &'static str| {
            if plan.is_plain() && !generator.lines.are_changed() {
                bail!(generator.failure(plan.seed, fault, &run));
            }
            self.history().discard(&replay);
            Ok(Offer::Skipped(reason))
        };
        if let Some(fault) = fault(&run) {
            return reject(&fault, "a steered run of the generator failed");
        }
        let (key, extent) = (key_of(&(seed, &run.stdout)), Extent::of(&run.stdout));
        if self.history().is_repeat(key, index) {
            return Ok(Offer::Repeat);
        }
        if !(self.history().capacity).allows(extent, generator.is_at_limit(plan)) {
            self.history().discard(&replay);
            return Ok(Offer::Skipped(
                "the input was too large for the trusted solution",
            ));
        }
        let input = generator.input(replay.clone(), &run.stdout[..]);
        if let Some(validate) = validate
            && let Some(why) = validate(&input)?
        {
            let fault = format!("printed an input that the validator rejects: {why}");
            return reject(&fault, "the validator rejected a steered input");
        }
        // The early rounds are for tiny inputs, which steering provides if plain runs do not.
        let is_tiny = extent.length <= generator.survey.length + 10;
        let steers = generator.survey.steers && !matches!(steering, Steering::Off);
        if round < schedule::EARLY_ROUNDS && plan.is_plain() && steers && !is_tiny {
            return Ok(Offer::Skipped("small inputs come first"));
        }
        self.history().offer(&replay);
        Ok(Offer::Input(input))
    }

    /// To be called after each run of the trusted solution, with `None` if its time ran out.
    pub fn timed(&self, input: &Input, cpu: Option<Duration>) {
        let extent = Extent::of(&input.bytes);
        self.history().capacity.learn(extent, cpu, input.at_limit);
    }

    /// The text nearest to `text` that fits the validator's reading calls. It is not validated.
    pub fn repair(&self, text: &[u8], stop: &AtomicBool) -> Result<Option<Vec<u8>>> {
        let Some(index) = self.backwards() else {
            return Ok(None);
        };
        // A count that an edit has made huge must not fill the memory with missing tokens.
        let plan = DrawPlan {
            cap: 4 * text.len() as u64 + 1000,
            ..DrawPlan::plain(0)
        };
        let output = self.all[index].attempt(&plan, text, false, stop)?;
        Ok(output.map(|output| output.bytes))
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    /// Where the inputs have come from so far, as a phrase.
    pub fn coverage(&self) -> String {
        self.history().describe(&self.all)
    }

    /// The run for input number `index`, and its round. The single inputs, which tend to be large,
    /// follow the early rounds.
    fn replay(&self, seed: u64, index: u64) -> Option<(Replay, u64)> {
        let early = schedule::EARLY_ROUNDS * self.turns.len() as u64;
        let past_early = index.checked_sub(early);
        if let Some(&generator) = past_early.and_then(|at| self.singles.get(at as usize)) {
            let plan = DrawPlan::plain(0);
            return Some((Replay::new(generator, plan), 0));
        }
        if self.turns.is_empty() {
            return None;
        }
        let singles_before = past_early.map_or(0, |_| self.singles.len() as u64);
        let (generator, round) = self.turn(index - singles_before);
        let plan = schedule::search(&self.all[generator], round, &mut Rng::new(seed, index));
        Some((Replay::new(generator, plan), round))
    }

    /// The run that takes the place of `run` under less steering.
    fn restrain(
        &self,
        run: Replay,
        steering: Steering,
        round: u64,
        rng: &mut Rng,
        stop: &AtomicBool,
    ) -> Result<Replay> {
        if let Steering::SizesOnly(like) = steering
            && round.is_multiple_of(2)
            && let Some(like) = like.origin.replay()
            && let Some(Drawn { draws, .. }) = self.record(like, b"", stop)?
        {
            let plan = schedule::with_sizes_of(self.survey(like), &draws, rng);
            let maxed = like.plan.maxed;
            return Ok(Replay::new(like.generator, DrawPlan { maxed, ..plan }));
        }
        let plan = match (steering, self.all[run.generator].kind) {
            (Steering::Full, _) | (_, GeneratorKind::Single) => run.plan,
            (Steering::SizesOnly(_), _) => schedule::natural(run.plan),
            (Steering::Off, _) => schedule::plain(rng),
        };
        Ok(Replay::new(run.generator, plan))
    }

    /// The generator whose turn has this number, and the round.
    fn turn(&self, number: u64) -> (usize, u64) {
        let count = self.turns.len() as u64;
        (self.turns[(number % count) as usize], number / count)
    }

    fn backwards(&self) -> Option<usize> {
        (self.all.iter()).position(|generator| generator.kind == GeneratorKind::Backwards)
    }

    fn history(&self) -> MutexGuard<'_, SearchHistory> {
        self.history.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
