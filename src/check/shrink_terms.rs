//! What `check` hands to a problem that is to shrink a failure, and what it gets back.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_shrink::{Budget, Tried};

use crate::input::Input;

/// Whether the program fails on an input, with the verdict that is being kept. It runs no input
/// twice. Ask only about valid inputs, since any that fails may be reported. An error must end
/// the shrinking, and be passed on.
pub type Fails<'a> = &'a (dyn Fn(&Input) -> Result<bool> + Sync);

pub struct ShrinkTerms<'a> {
    pub fails: Fails<'a>,
    pub seed: u64,
    /// At least 1. The result must not depend on it.
    pub jobs: usize,
    pub time: Duration,
    /// How many runs of the program a random search is worth. It goes by the language and not by
    /// the clock, so that a seed gives the same counterexample every time.
    pub patience: u64,
    pub stop: &'a AtomicBool,
}

impl ShrinkTerms<'_> {
    /// The one deadline of a shrink. Its clock starts with this call.
    pub fn budget(&self) -> Budget<'_> {
        Budget::new(u64::MAX)
            .time(self.time)
            .until(|| self.stop.load(Relaxed))
    }

    /// What the driver is told of a valid input.
    pub fn test(&self, input: &Input) -> Result<Tried> {
        let fails = (self.fails)(input)?;
        Ok(if fails { Tried::Fails } else { Tried::Passes })
    }
}

pub struct Smallest {
    pub input: Input,
    /// False if the time ran out.
    pub finished: bool,
}
