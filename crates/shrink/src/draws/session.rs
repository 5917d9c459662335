//! One run of the shrinker: the best value so far, and what has been tried.

use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::maker::{Generated, Made, Maker, Measure, hash_of_wanted};
use super::passes::{self, Need, Step, Stop, Trials};
use super::tester::{Batch, Tester};
use super::{Draw, Drawn, Shrunk, Tried};
use crate::budget::Budget;

/// How many candidates may wait for each one that is tested, since many are not worth a test.
const QUEUE_FACTOR: usize = 4;

/// A candidate that has been generated, and waits for its turn.
struct Waiting<T, E> {
    hash: u64,
    invalid: bool,
    /// `None` if it is no improvement, whatever a test would say.
    made: Result<Option<Rc<Made<T>>>, E>,
}

impl<T, E> Waiting<T, E> {
    fn question(&self) -> Option<(u64, &T)> {
        let made = self.made.as_ref().ok()?.as_ref()?;
        Some((made.measure.key, &made.value))
    }
}

pub(super) struct Session<'a, 'b, T, E> {
    maker: Maker<'a, T, E>,
    tester: Tester<'a, T, Tried, E>,
    budget: &'a mut Budget<'b>,
    best: Rc<Made<T>>,
    /// Candidates that did not beat the best, and so never will, and whether each was invalid.
    rejected: HashMap<(u64, Need), bool>,

    patience: usize,
    misses: usize,
    was_invalid: bool,
    ended: bool,
}

impl<'a, 'b, T, E> Session<'a, 'b, T, E> {
    pub(super) fn run(
        first: (Drawn<T>, Measure),
        generate: Batch<'a, [i128], Generated<T, E>>,
        mut tester: Tester<'a, T, Tried, E>,
        budget: &'a mut Budget<'b>,
    ) -> Shrunk<Drawn<T>, E> {
        tester.remember(first.1.key, Tried::Fails);
        let mut session = Session {
            maker: Maker::new(generate),
            tester,
            budget,
            best: Made::new(first),
            rejected: HashMap::new(),

            patience: 0,
            misses: 0,
            was_invalid: false,
            ended: false,
        };
        if !passes::run(&mut session) && session.tester.error.is_none() {
            session.budget.give_up();
        }
        drop(session.maker);
        let best = Rc::into_inner(session.best).expect("only the maker shares values");
        let (value, draws) = (best.value, best.draws.to_vec());
        Shrunk {
            best: Drawn { value, draws },
            error: session.tester.error,
        }
    }

    /// Generates a batch of candidates, and queues them. Returns whether there were any.
    fn enqueue(
        &mut self,
        queue: &mut VecDeque<Waiting<T, E>>,
        candidates: &mut dyn Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> bool {
        let (mut batch, mut lists) = (Vec::new(), Vec::new());
        for wanted in candidates.take(self.tester.width()) {
            let hash = hash_of_wanted(&wanted);
            let rejected = self.rejected.get(&(hash, need)).copied();
            batch.push((hash, wanted.len(), rejected));
            lists.extend(rejected.is_none().then_some((hash, wanted)));
        }
        let mut results = self.maker.make(lists).into_iter();
        for &(hash, given, rejected) in &batch {
            let made = rejected
                .map_or_else(|| results.next(), |_| None)
                .unwrap_or(Ok(None));
            let fits = matches!(&made, Ok(Some(made)) if made.draws.len() <= given);
            let is_worthy =
                |made: &Rc<Made<T>>| (fits || need == Need::Smaller) && made.beats(&self.best);
            let made = made.map(|made| made.filter(is_worthy));
            let invalid = rejected.unwrap_or(!fits);
            queue.push_back(Waiting {
                hash,
                invalid,
                made,
            });
        }
        !batch.is_empty()
    }

    /// Whether the first in the queue needs a test, and too few others could keep it company.
    fn has_idle_threads(&self, queue: &VecDeque<Waiting<T, E>>) -> bool {
        let is_new = |next: &Waiting<T, E>| {
            next.question()
                .is_some_and(|(key, _)| self.tester.is_new(key))
        };
        let width = self.tester.width();
        queue.front().is_some_and(is_new)
            && queue.len() < QUEUE_FACTOR * width
            && queue.iter().filter(|next| is_new(next)).count() < width
    }

    /// Counts a run of the generator against the pass's patience, and looks at the clock.
    fn proceed(&mut self) -> Step {
        self.ended |= self.budget.is_late();
        self.misses += 1;
        if self.ended || self.misses > self.patience {
            return Err(Stop);
        }
        Ok(())
    }

    fn end(&mut self, error: Option<E>) -> Stop {
        self.tester.error = self.tester.error.take().or(error);
        self.ended = true;
        Stop
    }
}

impl<T, E> Trials for Session<'_, '_, T, E> {
    fn best(&self) -> Rc<[Draw]> {
        Rc::clone(&self.best.draws)
    }

    fn has_sizes(&self) -> bool {
        self.best.measure.size.iter().any(|&size| size > 0)
    }

    fn was_invalid(&self) -> bool {
        self.was_invalid
    }

    fn be_patient(&mut self, patience: usize) -> Step {
        self.patience = patience;
        self.renew_patience()
    }

    fn renew_patience(&mut self) -> Step {
        self.misses = 0;
        self.proceed()
    }

    fn probe(&mut self, wanted: Vec<i128>) -> Step<Option<Rc<[Draw]>>> {
        self.proceed()?;
        let made = self
            .maker
            .make(vec![(hash_of_wanted(&wanted), wanted)])
            .remove(0);
        let made = made.map_err(|error| self.end(Some(error)))?;
        Ok(made.map(|made| Rc::clone(&made.draws)))
    }

    fn first(
        &mut self,
        candidates: &mut dyn Iterator<Item = Vec<i128>>,
        need: Need,
    ) -> Step<Option<usize>> {
        let (mut candidates, mut queue) = (candidates.fuse(), VecDeque::new());
        for index in 0.. {
            while (queue.is_empty() || self.has_idle_threads(&queue) && !self.budget.is_late())
                && self.enqueue(&mut queue, &mut candidates, need)
            {}
            let Some(Waiting {
                hash,
                mut invalid,
                made,
            }) = queue.pop_front()
            else {
                break;
            };
            self.proceed()?;
            if let Some(made) = made.map_err(|error| self.end(Some(error)))? {
                let next = queue.iter().filter_map(Waiting::question);
                let tried = self
                    .tester
                    .ask((made.measure.key, &made.value), next, self.budget);
                let tried = tried.ok_or_else(|| self.end(None))?;
                invalid |= tried == Tried::Invalid;
                if tried == Tried::Fails {
                    (self.best, self.misses) = (made, 0);
                    self.tester.change_course();
                    return Ok(Some(index));
                }
            }
            self.rejected.insert((hash, need), invalid);
            self.was_invalid = invalid;
        }
        Ok(None)
    }
}
