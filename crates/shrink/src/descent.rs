//! Runs a shrinker's stages until none finds a smaller failing input.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter;

use crate::budget::Budget;
use crate::draws::Shrunk;
use crate::draws::tester::Tester;
use crate::rng::Rng;
use crate::shrinker::{Change, Shrinker, Stage};

/// How many changes a search looks ahead, for each thread that it would like to keep busy.
const CHANGES_AHEAD: usize = 16;

/// The strict order on cases: fields compare from first to last.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    size: Vec<usize>,
    steps: usize,
    length: usize,
    text: String,
}

impl Rank {
    pub fn new(size: Vec<usize>, steps: usize, text: String) -> Self {
        Rank {
            size,
            steps,
            length: text.len(),
            text,
        }
    }
}

/// Runs an input and, if it fails, returns how many script steps that takes.
type Measure<'a, I> = &'a mut dyn FnMut(&I) -> Option<usize>;

struct Candidate<I> {
    input: I,
    /// The steps are unknown until it has run, so this assumes the fewest.
    rank: Rank,
    key: u64,
}

enum Attempt<I> {
    Passes,
    /// It fails, but is no smaller than the best.
    Fails(I),
    /// It is the new best.
    Smaller,
    /// The budget or an error has ended shrinking.
    Ended,
}

pub struct Descent<'a, 'b, I, E = Infallible> {
    shrinker: &'a Shrinker<I>,
    budget: &'a mut Budget<'b>,
    tester: Tester<'a, I, Option<usize>, E>,
    show: fn(&I) -> String,
    best: I,
    rank: Rank,
    rng: Rng,
}

impl<'a, 'b, I: Clone> Descent<'a, 'b, I> {
    pub fn new(
        shrinker: &'a Shrinker<I>,
        best: I,
        steps: usize,
        budget: &'a mut Budget<'b>,
        probe: Measure<'a, I>,
        show: fn(&I) -> String,
    ) -> Self {
        Descent::with_tester(
            shrinker,
            best,
            steps,
            budget,
            Tester::sequential(probe),
            show,
        )
    }

    pub fn run(self) -> I {
        self.try_run().best
    }
}

impl<'a, 'b, I: Clone, E> Descent<'a, 'b, I, E> {
    pub(crate) fn with_tester(
        shrinker: &'a Shrinker<I>,
        best: I,
        steps: usize,
        budget: &'a mut Budget<'b>,
        mut tester: Tester<'a, I, Option<usize>, E>,
        show: fn(&I) -> String,
    ) -> Self {
        let rank = Rank::new((shrinker.size)(&best), steps, show(&best));
        tester.remember(hash_of(&rank.text), Some(steps));
        Descent {
            shrinker,
            budget,
            tester,
            show,
            best,
            rank,
            rng: Rng::new(0, 0),
        }
    }

    pub(crate) fn try_run(mut self) -> Shrunk<I, E> {
        let stages = &self.shrinker.stages;
        // For each search, the size at which it last gave up: it would only do so again.
        let mut gave_up: Vec<Option<Vec<usize>>> = vec![None; stages.len()];
        let mut run_stage = |(stage, gave_up): (&Stage<I>, &mut Option<Vec<usize>>)| match stage {
            _ if self.tester.error.is_some() => false,
            Stage::Pass(candidates) => self.pass(candidates(&self.best)),
            Stage::Search { .. } if gave_up.as_ref() == Some(&self.rank.size) => false,
            Stage::Search { patience, change } => {
                *gave_up = Some(self.rank.size.clone());
                self.search(*patience, change)
            }
        };
        while stages.iter().zip(&mut gave_up).any(&mut run_stage) {}
        Shrunk {
            best: self.best,
            error: self.tester.error,
        }
    }

    /// Whether one of the inputs became the best.
    fn pass(&mut self, inputs: impl Iterator<Item = I>) -> bool {
        let (mut inputs, mut queue) = (inputs.fuse(), VecDeque::new());
        loop {
            let candidates = inputs.by_ref().filter_map(|input| self.candidate(input));
            let untried = |next: &Candidate<I>| self.tester.seen(next.key).is_none();
            let wanted = self.tester.width().saturating_sub(queue.len());
            let smaller = candidates.filter(|next| next.rank < self.rank);
            queue.extend(smaller.filter(untried).take(wanted));
            let Some(candidate) = queue.pop_front() else {
                return false;
            };
            match self.trial(candidate, queue.make_contiguous()) {
                Attempt::Smaller => return true,
                Attempt::Ended => return false,
                Attempt::Passes | Attempt::Fails(_) => {}
            }
        }
    }

    /// Whether the best changed. Ends early only for a smaller size.
    fn search(&mut self, patience: u64, change: &Change<I>) -> bool {
        let (size, mut here, mut changed) = (self.rank.size.clone(), self.best.clone(), false);
        for _ in 0..patience {
            if self.rank.size != size || !self.budget.allows_search() {
                break;
            }
            let input = change(&here, &mut self.rng);
            let Some(candidate) = self.candidate(input) else {
                continue;
            };
            let next = self.changes_after(&candidate, &here, change);
            match self.trial(candidate, &next) {
                Attempt::Smaller => (here, changed) = (self.best.clone(), true),
                Attempt::Fails(input) => here = input,
                Attempt::Passes => {}
                Attempt::Ended => break,
            }
        }
        changed
    }

    /// What a search will try next, if this candidate and those after it pass.
    fn changes_after(
        &self,
        this: &Candidate<I>,
        here: &I,
        change: &Change<I>,
    ) -> Vec<Candidate<I>> {
        let spare = self.tester.width() - 1;
        if spare == 0 || !self.tester.is_new(this.key) {
            return Vec::new();
        }
        let mut rng = self.rng.clone();
        let inputs = iter::repeat_with(|| change(here, &mut rng)).take(CHANGES_AHEAD * spare);
        let candidates = inputs.filter_map(|input| self.candidate(input));
        let new = candidates.filter(|next| self.tester.is_new(next.key));
        new.take(spare).collect()
    }

    /// `None` if the input is larger than the best.
    fn candidate(&self, input: I) -> Option<Candidate<I>> {
        let size = (self.shrinker.size)(&input);
        (size <= self.rank.size).then(|| {
            let rank = Rank::new(size, 0, (self.show)(&input));
            let key = hash_of(&rank.text);
            Candidate { input, rank, key }
        })
    }

    fn trial(&mut self, candidate: Candidate<I>, next: &[Candidate<I>]) -> Attempt<I> {
        let Candidate { input, rank, key } = candidate;
        let next = next.iter().map(|next| (next.key, &next.input));
        let steps = match self.tester.ask((key, &input), next, self.budget) {
            None => return Attempt::Ended,
            Some(None) => return Attempt::Passes,
            Some(Some(steps)) => steps,
        };
        self.tester.change_course();
        let rank = Rank { steps, ..rank };
        if rank >= self.rank {
            return Attempt::Fails(input);
        }
        (self.best, self.rank) = (input, rank);
        Attempt::Smaller
    }
}

fn hash_of(text: &str) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(text)
}
