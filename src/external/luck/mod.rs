//! Generators that rely on luck: ten numbers below 10⁹ are distinct, random points are not in line,
//! a hundred edges connect seven vertices. Such a generator never checks, so steering can make it
//! print an input that the statement forbids.
//!
//! Luck is reliable only where chance is overwhelming, which is so in two cases. A few draws from a
//! wide range never coincide ([`sparse`]), and many draws from a narrow range cover all of it
//! ([`dense`]). [`Luck`] keeps both true while a failure is shrunk, and [`unusual`] says which of
//! them a steered failure depends on.

mod dense;
mod sparse;
mod unusual;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use sparse::{Coincidence, Profile};
use twincheck_shrink::{Draw, Drawn, Rng, key_of};
pub use unusual::unusual;

use super::generate::Generators;
use crate::input::plan::DrawPlan;
use crate::input::{Input, Replay};

/// A draw with no more values than this may decide the layout of the text, so it is not redrawn.
const NARROW: i128 = 9;
/// How often the values are drawn again to see how widely each one varies.
const REDRAWS: u64 = 3;

/// Runs of one generator with chosen draws.
#[derive(Clone, Copy)]
pub struct Replayer<'a> {
    pub generators: &'a Generators,
    pub run: &'a Replay,
    pub stop: &'a AtomicBool,
}

impl Replayer<'_> {
    /// What the generator prints and draws when it is given these values.
    pub fn replay(&self, wanted: &[i128]) -> Result<Option<Drawn<Input>>> {
        let plan = DrawPlan::replay(self.run.plan.seed, wanted);
        self.generators
            .record(&self.run.with_plan(plan), b"", self.stop)
    }

    fn is_size(&self, draw: &Draw) -> bool {
        self.generators.survey(self.run).sizes.contains(&draw.site)
    }

    /// How many draws the generator makes for its smallest input.
    fn fewest_draws(&self) -> Result<usize> {
        Ok(self
            .replay(&[])?
            .map_or(usize::MAX, |drawn| drawn.draws.len()))
    }

    /// How widely each value of the input varies when it is drawn again at the same sizes.
    fn profile(&self, draws: &[Draw]) -> Result<Profile> {
        let mut texts: Vec<Arc<[u8]>> = Vec::new();
        for stream in 0..REDRAWS {
            let rng = &mut Rng::new(0, stream);
            let redraw = |draw: &Draw| match self.is_size(draw) || draw.high - draw.low < NARROW {
                true => draw.value,
                false => any_value(draw, rng),
            };
            let redrawn = self.replay(&Vec::from_iter(draws.iter().map(redraw)))?;
            texts.extend(redrawn.map(|drawn| drawn.value.bytes));
        }
        Ok(Profile::new(
            &texts,
            self.generators.survey(self.run).plain_bytes,
        ))
    }
}

/// Tells whether a smaller input still has the luck of the failure that it was shrunk from.
pub struct Luck<'a> {
    replayer: Replayer<'a>,
    first: Vec<Draw>,
    fewest_draws: usize,
    /// The first failure had these, so the generator does not count on their absence.
    tolerated: HashSet<Coincidence>,
    /// By the layout of the text, since most candidates share theirs with the one before.
    profiles: Mutex<HashMap<u64, Arc<Profile>>>,
}

impl<'a> Luck<'a> {
    pub fn new(replayer: Replayer<'a>, first: &Drawn<Input>) -> Result<Self> {
        let mut luck = Luck {
            replayer,
            first: first.draws.clone(),
            fewest_draws: replayer.fewest_draws()?,
            tolerated: HashSet::new(),
            profiles: Mutex::default(),
        };
        luck.tolerated = luck.coincidences(first)?;
        Ok(luck)
    }

    pub fn holds_for(&self, candidate: &Drawn<Input>) -> Result<bool> {
        Ok(
            dense::are_inherited(&candidate.draws, &self.first, self.fewest_draws)
                && self.coincidences(candidate)?.is_subset(&self.tolerated),
        )
    }

    fn coincidences(&self, drawn: &Drawn<Input>) -> Result<HashSet<Coincidence>> {
        let rows = sparse::rows(&drawn.value.bytes);
        let key = key_of(&sparse::layout(&rows));
        let profiles = || {
            self.profiles
                .lock()
                .expect("nothing panics under this lock")
        };
        let known = profiles().get(&key).cloned();
        let profile = match known {
            Some(profile) => profile,
            None => Arc::new(self.replayer.profile(&drawn.draws)?),
        };
        profiles().insert(key, Arc::clone(&profile));
        Ok(profile.coincidences(&rows))
    }
}

fn any_value(draw: &Draw, rng: &mut Rng) -> i128 {
    draw.low + i128::from(rng.bits()) % (draw.high - draw.low + 1)
}
