//! Holds the smallest failing text so far, and tries others against it.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
pub use twincheck_oracle::Tried;

use crate::check::shrink_terms::ShrinkTerms;
use crate::external::joined;

type Call<'a, T> = &'a (dyn Fn(&str) -> Result<T> + Sync);

/// What came of a list of candidates.
#[derive(Debug, Default)]
pub struct Round {
    /// The place in the list of the one that became the best.
    pub found: Option<usize>,
    /// How many before it were invalid, and how many were valid but passed.
    pub invalid: usize,
    pub passed: usize,
}

pub struct Editor<'a> {
    best: Arc<str>,
    test: Call<'a, Tried>,
    /// Bends a text to the validator's bounds.
    repair: Call<'a, Option<String>>,
    jobs: usize,
    began: Instant,
    time: Duration,
    stop: &'a AtomicBool,
    ran_out: AtomicBool,
    /// By hash, because passes overlap and a text may be megabytes long.
    seen: Mutex<HashMap<u64, Tried>>,
    hasher: RandomState,
}

/// Fewer bytes, and then earlier in the alphabet. Every step goes down, so shrinking ends.
fn is_smaller(text: &str, than: &str) -> bool {
    (text.len(), text) < (than.len(), than)
}

impl<'a> Editor<'a> {
    pub fn new(
        text: &str,
        test: Call<'a, Tried>,
        repair: Call<'a, Option<String>>,
        terms: &ShrinkTerms<'a>,
    ) -> Self {
        Editor {
            best: text.into(),
            test,
            repair,
            jobs: terms.jobs,
            began: Instant::now(),
            time: terms.time,
            stop: terms.stop,
            ran_out: AtomicBool::new(false),
            seen: Mutex::default(),
            hasher: RandomState::new(),
        }
    }

    pub fn best(&self) -> Arc<str> {
        Arc::clone(&self.best)
    }

    /// Whether there was more to try when the time ended.
    pub fn ran_out(&self) -> bool {
        self.ran_out.load(Ordering::Relaxed)
    }

    /// Runs the passes until none gains, the bold and cheap ones first.
    pub fn descend(&mut self) -> Result<()> {
        loop {
            let before = self.best();
            self.remove(8)?;
            self.simplify_in_bulk()?;
            if self.best.len() * 2 > before.len() {
                self.remove(usize::MAX)?;
                self.simplify_each()?;
            }
            if self.best == before {
                self.remove_blindly()?;
            }
            if self.best.len() == before.len() {
                self.simplify_pairs()?;
            }
            if self.best == before || self.ran_out() {
                return Ok(());
            }
        }
    }

    /// Takes the first of `candidates` that is smaller, valid and failing.
    pub fn take(&mut self, candidates: impl Iterator<Item = String> + Send) -> Result<Round> {
        self.take_with(candidates, false, |_| {})
    }

    /// As [`take`](Self::take). An invalid candidate gets a second chance if `repairs`, and
    /// `passed` is shown those that were valid. The result does not depend on the number of jobs.
    pub fn take_with(
        &mut self,
        candidates: impl Iterator<Item = String> + Send,
        repairs: bool,
        mut passed: impl FnMut(String),
    ) -> Result<Round> {
        let jobs = self
            .jobs
            .min(candidates.size_hint().1.unwrap_or(usize::MAX));
        let queue = Mutex::new(candidates.enumerate());
        let is_over = AtomicBool::new(false);
        let work = || {
            let mut results = Vec::new();
            while !is_over.load(Ordering::Relaxed) && self.has_time() {
                let Some((place, text)) = queue.lock().expect("no edit panics").next() else {
                    break;
                };
                if is_smaller(&text, &self.best) {
                    let result = self.judge(text, repairs);
                    is_over.fetch_or(
                        matches!(result, Err(_) | Ok((Tried::Fails, _))),
                        Ordering::Relaxed,
                    );
                    results.push((place, result));
                }
            }
            results
        };
        let mut results = thread::scope(|scope| {
            let others: Vec<_> = (1..jobs).map(|_| scope.spawn(work)).collect();
            let mut results = work();
            results.extend(others.into_iter().flat_map(joined));
            results
        });
        results.sort_by_key(|(place, _)| *place);
        let mut round = Round::default();
        for (place, result) in results {
            match result? {
                (Tried::Fails, text) => {
                    (self.best, round.found) = (text.into(), Some(place));
                    break;
                }
                (Tried::Passes, text) => {
                    round.passed += 1;
                    passed(text);
                }
                (Tried::Invalid, _) => round.invalid += 1,
            }
        }
        Ok(round)
    }

    /// The text comes back only if it fails or is short, so that a long round holds little.
    fn judge(&self, mut text: String, repairs: bool) -> Result<(Tried, String)> {
        let mut tried = self.tried(&text)?;
        if repairs
            && tried == Tried::Invalid
            && let Some(repaired) = (self.repair)(&text)?
            && is_smaller(&repaired, &self.best)
        {
            (tried, text) = (self.tried(&repaired)?, repaired);
        }
        let is_wanted = tried == Tried::Fails || text.len() <= super::LONG;
        Ok((tried, if is_wanted { text } else { String::new() }))
    }

    fn tried(&self, text: &str) -> Result<Tried> {
        let seen = || self.seen.lock().expect("nothing panics under this lock");
        let hash = self.hasher.hash_one(text);
        if let Some(&tried) = seen().get(&hash) {
            return Ok(tried);
        }
        let tried = (self.test)(text)?;
        seen().insert(hash, tried);
        Ok(tried)
    }

    pub fn has_time(&self) -> bool {
        let has_time = self.began.elapsed() < self.time && !self.stop.load(Ordering::Relaxed);
        self.ran_out.fetch_or(!has_time, Ordering::Relaxed);
        has_time
    }
}
