//! Runs a shrinker's stages until none finds a smaller failing input.

use std::collections::HashMap;
use std::fmt::Display;

use crate::budget::Budget;
use crate::hash::hash_of;
use crate::rng::Rng;
use crate::shrinker::{Change, Shrinker, Stage};

/// The strict order on cases: fields compare from first to last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank {
    size: Vec<usize>,
    steps: usize,
    length: usize,
    text: String,
}

impl Rank {
    pub(crate) fn new(size: Vec<usize>, steps: usize, input: &impl Display) -> Self {
        let text = input.to_string();
        Rank {
            size,
            steps,
            length: text.len(),
            text,
        }
    }
}

/// Runs an input and, if it fails, returns how many script steps that takes.
type Probe<'a, I> = &'a mut dyn FnMut(&I) -> Option<usize>;

enum Trial {
    /// It passes, or was not worth running.
    Rejected,
    /// It fails, but is no smaller than the best.
    Fails,
    /// It is the new best.
    Smaller,
    OutOfBudget,
}

pub(crate) struct Descent<'a, 'b, I> {
    shrinker: &'a Shrinker<I>,
    budget: &'a mut Budget<'b>,
    probe: Probe<'a, I>,
    best: I,
    rank: Rank,
    /// Whether each input that was run failed, by the hash of its text. Stages overlap and start
    /// over, and a run may be costly.
    seen: HashMap<u64, bool>,
    rng: Rng,
}

impl<'a, 'b, I: Clone + Display> Descent<'a, 'b, I> {
    pub(crate) fn new(
        shrinker: &'a Shrinker<I>,
        best: I,
        steps: usize,
        budget: &'a mut Budget<'b>,
        probe: Probe<'a, I>,
    ) -> Self {
        let rank = Rank::new((shrinker.size)(&best), steps, &best);
        let seen = HashMap::from([(hash_of(&rank.text), true)]);
        Descent {
            shrinker,
            budget,
            probe,
            best,
            rank,
            seen,
            rng: Rng::new(0, 0),
        }
    }

    pub(crate) fn run(mut self) -> I {
        let stages = &self.shrinker.stages;
        // For each search, the size at which it last gave up: it would only do so again.
        let mut gave_up: Vec<Option<Vec<usize>>> = vec![None; stages.len()];
        let mut run_stage = |(stage, gave_up): (&Stage<I>, &mut Option<Vec<usize>>)| match stage {
            Stage::Pass(candidates) => self.pass(candidates(&self.best)),
            Stage::Search { .. } if gave_up.as_ref() == Some(&self.rank.size) => false,
            Stage::Search { patience, change } => {
                *gave_up = Some(self.rank.size.clone());
                self.search(*patience, change)
            }
        };
        while stages.iter().zip(&mut gave_up).any(&mut run_stage) {}
        self.best
    }

    /// Whether one of the candidates became the best.
    fn pass(&mut self, candidates: impl Iterator<Item = I>) -> bool {
        for candidate in candidates {
            match self.trial(&candidate, true) {
                Trial::Smaller => return true,
                Trial::OutOfBudget => return false,
                Trial::Rejected | Trial::Fails => {}
            }
        }
        false
    }

    /// Whether the best changed. Ends early only for a smaller size.
    fn search(&mut self, patience: u64, change: &Change<I>) -> bool {
        let (size, mut here, mut changed) = (self.rank.size.clone(), self.best.clone(), false);
        for _ in 0..patience {
            if self.rank.size != size || !self.budget.allows_search() {
                break;
            }
            let candidate = change(&here, &mut self.rng);
            match self.trial(&candidate, false) {
                Trial::Smaller => (here, changed) = (candidate, true),
                Trial::Fails => here = candidate,
                Trial::Rejected | Trial::OutOfBudget => {}
            }
        }
        changed
    }

    fn trial(&mut self, candidate: &I, must_improve: bool) -> Trial {
        let size = (self.shrinker.size)(candidate);
        if size > self.rank.size {
            return Trial::Rejected;
        }
        // The steps are unknown until it has run, so assume the fewest.
        let mut rank = Rank::new(size, 0, candidate);
        if must_improve && rank >= self.rank {
            return Trial::Rejected;
        }
        let hash = hash_of(&rank.text);
        if let Some(&fails) = self.seen.get(&hash) {
            return if fails { Trial::Fails } else { Trial::Rejected };
        }
        if !self.budget.spend() {
            return Trial::OutOfBudget;
        }
        let steps = (self.probe)(candidate);
        self.seen.insert(hash, steps.is_some());
        let Some(steps) = steps else {
            return Trial::Rejected;
        };
        rank.steps = steps;
        if rank >= self.rank {
            return Trial::Fails;
        }
        (self.best, self.rank) = (candidate.clone(), rank);
        Trial::Smaller
    }
}
