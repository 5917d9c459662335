//! Runs a costly test on candidates: never twice on one, and on several threads at once with the
//! same outcome as on one.
//!
//! A shrinker asks about one candidate at a time, and names those that it would ask about next.
//! They are tested meanwhile, but their answers, errors included, count and cost only once they are
//! asked for. So the threads change how soon an answer comes, and nothing else.

use std::collections::HashMap;

use rayon::ThreadPool;
use rayon::prelude::*;

use crate::budget::Budget;
use crate::threads::pool;

/// Threads that last for a whole shrink, so that a test may keep a process warm on each.
pub(crate) struct Threads(Option<ThreadPool>);

impl Threads {
    /// One job runs on the calling thread; 0 means one a core. Panics if no thread can be started.
    pub(crate) fn new(jobs: usize) -> Self {
        Threads((jobs != 1).then(|| pool(jobs)))
    }

    pub(crate) fn jobs(&self) -> usize {
        self.0.as_ref().map_or(1, ThreadPool::current_num_threads)
    }

    pub(crate) fn map<A: Sync + ?Sized, B: Send>(
        &self,
        items: &[&A],
        work: impl Fn(&A) -> B + Sync,
    ) -> Vec<B> {
        match &self.0 {
            Some(pool) => pool.install(|| items.par_iter().map(|item| work(item)).collect()),
            None => items.iter().map(|item| work(item)).collect(),
        }
    }
}

/// Gives a result for each item, in order.
pub(crate) type Batch<'a, A, B> = Box<dyn FnMut(&[&A]) -> Vec<B> + 'a>;

/// Candidates are known by a hash, their key.
pub(crate) struct Tester<'a, T, A, E> {
    test: Batch<'a, T, Result<A, E>>,
    jobs: usize,
    /// Answers that were asked for and paid.
    seen: HashMap<u64, A>,
    /// Answers that nobody has asked for yet.
    early: HashMap<u64, Result<A, E>>,
    /// Candidates paid for since the shrinker last changed course.
    streak: usize,
    /// Once it is set, nothing more is tested.
    pub(crate) error: Option<E>,
}

impl<'a, T, A: Copy, E> Tester<'a, T, A, E> {
    pub(crate) fn new(jobs: usize, test: Batch<'a, T, Result<A, E>>) -> Self {
        Tester {
            test,
            jobs,
            seen: HashMap::new(),
            early: HashMap::new(),
            streak: 0,
            error: None,
        }
    }

    pub(crate) fn sequential(mut test: impl FnMut(&T) -> A + 'a) -> Self {
        let each = move |batch: &[&T]| batch.iter().map(|value| Ok(test(value))).collect();
        Tester::new(1, Box::new(each))
    }

    pub(crate) fn remember(&mut self, key: u64, answer: A) {
        self.seen.insert(key, answer);
    }

    pub(crate) fn seen(&self, key: u64) -> Option<A> {
        self.seen.get(&key).copied()
    }

    /// Whether asking about this candidate would run the test.
    pub(crate) fn is_new(&self, key: u64) -> bool {
        !self.seen.contains_key(&key) && !self.early.contains_key(&key)
    }

    /// How many candidates are worth testing at once. Successes come in runs, and each wastes what
    /// was tested beside it, so the number starts low after one.
    pub(crate) fn width(&self) -> usize {
        self.jobs.min(2 + self.streak)
    }

    /// Notes that the candidates named as next will not be asked about after all.
    pub(crate) fn change_course(&mut self) {
        self.streak = 0;
    }

    /// The answer for a candidate, or `None` if the budget or an error has ended shrinking.
    pub(crate) fn ask<'v>(
        &mut self,
        (key, value): (u64, &'v T),
        next: impl IntoIterator<Item = (u64, &'v T)>,
        budget: &mut Budget,
    ) -> Option<A> {
        if let Some(answer) = self.seen(key) {
            return Some(answer);
        }
        if self.error.is_some() || !budget.spend() {
            return None;
        }
        if self.is_new(key) {
            let width = self.width().min(budget.left().saturating_add(1));
            let (mut keys, mut values) = (vec![key], vec![value]);
            for (key, value) in next {
                if keys.len() < width && self.is_new(key) && !keys.contains(&key) {
                    keys.push(key);
                    values.push(value);
                }
            }
            self.early
                .extend(keys.into_iter().zip((self.test)(&values)));
        }
        self.streak += 1;
        let answer = self.early.remove(&key)?;
        let answer = answer.map_err(|error| self.error = Some(error)).ok()?;
        self.remember(key, answer);
        Some(answer)
    }
}
