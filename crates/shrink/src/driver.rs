//! The one loop that tests candidates.
//!
//! Candidates take their turns in the order in which a pass proposes them. Spare threads test those
//! that come next, but their results, errors included, count and cost only when their turn comes.
//! So the threads change how soon a result comes, and nothing else.

use std::collections::{HashMap, VecDeque};
use std::convert::Infallible;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::mem;
use std::rc::Rc;

use crate::budget::{Allowance, Budget};
use crate::schedule::{self, Flow, Gain, Standing, Stopped, Tier};
use crate::threads::Threads;

/// How many candidates may wait for each one that is tested, since many need no test.
const QUEUE_FACTOR: usize = 8;

/// What a test says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tried {
    /// It shows the failure that is being shrunk.
    Fails,
    /// It does not.
    Passes,
    /// It cannot be judged. That counts as passing, but says nothing of the values around it.
    Invalid,
}

/// How shrinking with a fallible test ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shrunk<T, E> {
    /// The smallest failing value found.
    pub best: T,
    /// The error that ended shrinking early, if one did.
    pub error: Option<E>,
}

impl<T, E> Shrunk<T, E> {
    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Shrunk<U, E> {
        let (best, error) = (change(self.best), self.error);
        Shrunk { best, error }
    }
}

/// A case, and what its failing run showed.
pub struct Failing<C, W> {
    pub case: Rc<C>,
    pub evidence: W,
}

/// What came of a candidate's turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Tested {
    NewBest,
    /// If it fails, it is still no better than the best.
    NoGain(Tried),
    Skipped,
}

/// A pass's own label, and a candidate. That is `None` if the pass made one that is not worth a
/// test, and an error if making it went wrong.
pub(crate) type Proposal<L, C, E> = (L, Result<Option<Rc<C>>, E>);
/// Proposals that wait for their turn, each candidate with its key.
type Waiting<L, C, E> = VecDeque<(L, Result<Option<(u64, Rc<C>)>, E>)>;
/// There is evidence if the candidate fails.
type TestResult<W> = (Tried, Option<W>);
type BatchTest<'a, C, W, E> = dyn FnMut(&[&C], &W) -> Vec<Result<TestResult<W>, E>> + 'a;
type IsBetter<'a, C, W> = dyn Fn(&Failing<C, W>, &Failing<C, W>) -> bool + 'a;

/// A key for the driver's cache.
pub fn key_of(identity: &(impl Hash + ?Sized)) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(identity)
}

/// Keeps the best failing case `C` and its evidence `W`. A test may end it with an error `E`.
pub struct Driver<'a, C, W = (), E = Infallible> {
    best: Failing<C, W>,
    best_key: u64,
    is_better: Box<IsBetter<'a, C, W>>,
    test: Box<BatchTest<'a, C, W, E>>,
    threads: Threads,
    /// Cases with the same key count as one. Only keys are kept, as a case may take megabytes.
    key: fn(&C) -> u64,
    /// The results of candidates that have had their turn.
    seen: HashMap<u64, TestResult<W>>,
    /// The results of those that a spare thread has tested before their turn.
    early: HashMap<u64, Result<TestResult<W>, E>>,
    /// How many candidates have been paid for since one last failed.
    streak: usize,
    budget: &'a Budget<'a>,
    /// The part of the budget that the passes now running may use, and whether it is used up.
    allowance: Allowance,
    is_spent: bool,
    /// A pass is stopped after this many misses in a row.
    patience: usize,
    misses: usize,
    error: Option<E>,
}

impl<'a, C, W: Clone> Driver<'a, C, W> {
    /// A driver that tests on the calling thread. `test` sees the best case's evidence, and returns
    /// the candidate's if it fails.
    pub fn new(
        (case, evidence): (C, W),
        key: fn(&C) -> u64,
        budget: &'a Budget,
        mut test: impl FnMut(&C, &W) -> Option<W> + 'a,
    ) -> Self {
        let each = move |cases: &[&C], best: &W| {
            let result = |case: &&C| match test(case, best) {
                None => Ok((Tried::Passes, None)),
                evidence => Ok((Tried::Fails, evidence)),
            };
            cases.iter().map(result).collect()
        };
        Driver::with(
            (case, evidence),
            key,
            budget,
            Threads::new(1),
            Box::new(each),
        )
    }
}

impl<'a, C: Sync, E: Send> Driver<'a, C, (), E> {
    /// A driver that tests on `jobs` threads; 0 means one a core.
    pub fn parallel(
        case: C,
        key: fn(&C) -> u64,
        budget: &'a Budget,
        jobs: usize,
        test: impl Fn(&C) -> Result<Tried, E> + Sync + 'a,
    ) -> Self {
        let threads = Threads::new(jobs);
        let (pool, result) = (threads.clone(), |tried| {
            (tried, (tried == Tried::Fails).then_some(()))
        });
        let all = move |cases: &[&C], _: &()| pool.map(cases, |case| test(case).map(result));
        Driver::with((case, ()), key, budget, threads, Box::new(all))
    }
}

impl<'a, C, W: Clone, E> Driver<'a, C, W, E> {
    fn with(
        (case, evidence): (C, W),
        key: fn(&C) -> u64,
        budget: &'a Budget,
        threads: Threads,
        test: Box<BatchTest<'a, C, W, E>>,
    ) -> Self {
        let (best_key, case) = (key(&case), Rc::new(case));
        Driver {
            seen: HashMap::from([(best_key, (Tried::Fails, Some(evidence.clone())))]),
            best: Failing { case, evidence },
            best_key,
            is_better: Box::new(|_, _| true),
            test,
            threads,
            key,
            early: HashMap::new(),
            streak: 0,
            budget,
            allowance: budget.allowance,
            is_spent: false,
            patience: usize::MAX,
            misses: 0,
            error: None,
        }
    }

    /// Lets a failing candidate replace the best only if `is_better(candidate, best)`. Without
    /// this every one does, which is right if passes can tell a smaller case before it has run.
    pub fn accept_if(&mut self, is_better: impl Fn(&Failing<C, W>, &Failing<C, W>) -> bool + 'a) {
        self.is_better = Box::new(is_better);
    }

    pub fn best(&self) -> &Failing<C, W> {
        &self.best
    }

    /// Replaces the best case, without a test, by another that is known to run in the same way.
    pub fn restate(&mut self, case: C) {
        (self.best_key, self.best.case) = ((self.key)(&case), Rc::new(case));
        let result = (Tried::Fails, Some(self.best.evidence.clone()));
        self.seen.insert(self.best_key, result);
    }

    /// For passes whose candidates are costly to make.
    pub fn threads(&self) -> Threads {
        self.threads.clone()
    }

    /// The best case with its evidence, and the error that ended shrinking, if any.
    pub fn finish(self) -> Shrunk<(C, W), E> {
        let case = Rc::into_inner(self.best.case).expect("no pass outlives its driver");
        let (best, error) = ((case, self.best.evidence), self.error);
        Shrunk { best, error }
    }

    /// Runs the passes in order until none gains, and starts over after each gain.
    pub fn run<P>(&mut self, passes: &[P], mut run_pass: impl FnMut(&mut Self, &P) -> Flow) {
        let tier = Tier {
            skip_if: Gain::Never,
            leave_if: Gain::Changed,
            passes,
        };
        let standing = |driver: &Self| driver.standing(driver.best_key, 0);
        // The budget and the error say why it ended.
        let _ = schedule::run(self, &[tier], standing, |driver, pass, _| {
            run_pass(driver, pass)
        });
    }

    /// Tests the candidates in order, and returns whether one became the best.
    pub fn first(&mut self, candidates: impl IntoIterator<Item = C>) -> Flow<bool> {
        let proposals = candidates
            .into_iter()
            .map(|case| ((), Ok(Some(Rc::new(case)))));
        let (mut proposals, mut waiting) = (proposals.fuse(), VecDeque::new());
        while let Some(((), tested)) = self.next(&mut waiting, |_| proposals.next())? {
            if tested == Tested::NewBest {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives the next candidate its turn, if one is left. `more` is asked for up to so many further
    /// proposals whenever too few are waiting.
    pub(crate) fn next<L, P: IntoIterator<Item = Proposal<L, C, E>>>(
        &mut self,
        waiting: &mut Waiting<L, C, E>,
        mut more: impl FnMut(usize) -> P,
    ) -> Flow<Option<(L, Tested)>> {
        while waiting.is_empty() || self.has_idle_threads(waiting) {
            let before = waiting.len();
            for (label, case) in more(self.width()) {
                let keyed = case.map(|case| case.map(|case| ((self.key)(&case), case)));
                waiting.push_back((label, keyed));
            }
            if waiting.len() == before {
                break;
            }
        }
        let Some((label, candidate)) = waiting.pop_front() else {
            return Ok(None);
        };
        self.proceed()?;
        let Some((key, case)) = self.or_stop(candidate)? else {
            return Ok(Some((label, Tested::Skipped)));
        };
        let (tried, evidence) = self.result((key, &case), waiting)?;
        if let Some(evidence) = evidence {
            self.streak = 0;
            let failing = Failing { case, evidence };
            if (self.is_better)(&failing, &self.best) {
                (self.best, self.best_key, self.misses) = (failing, key, 0);
                return Ok(Some((label, Tested::NewBest)));
            }
        }
        Ok(Some((label, Tested::NoGain(tried))))
    }

    /// Takes a candidate's result from the cache, or pays for it.
    fn result<L>(
        &mut self,
        (key, case): (u64, &C),
        waiting: &Waiting<L, C, E>,
    ) -> Flow<TestResult<W>> {
        if let Some(result) = self.seen.get(&key) {
            return Ok(result.clone());
        }
        let left = self.allowance.tries.saturating_sub(self.budget.spent());
        self.stop_if(left == 0)?;
        self.budget.spend();
        if self.is_untested(key) {
            let width = self.width().min(left.try_into().unwrap_or(usize::MAX));
            let (mut keys, mut cases) = (vec![key], vec![case]);
            for (key, case) in self.untested(waiting).flatten() {
                if keys.len() < width && !keys.contains(&key) {
                    keys.push(key);
                    cases.push(case);
                }
            }
            let results = (self.test)(&cases, &self.best.evidence);
            self.early.extend(keys.into_iter().zip(results));
        }
        self.streak += 1;
        let result = self.early.remove(&key).expect("it has been tested");
        let result = self.or_stop(result)?;
        self.seen.insert(key, result.clone());
        Ok(result)
    }

    fn is_untested(&self, key: u64) -> bool {
        !self.seen.contains_key(&key) && !self.early.contains_key(&key)
    }

    /// For each waiting proposal, its key and its candidate if that needs a test.
    fn untested<'w, L>(
        &self,
        waiting: &'w Waiting<L, C, E>,
    ) -> impl Iterator<Item = Option<(u64, &'w C)>> {
        waiting.iter().map(|(_, candidate)| match candidate {
            Ok(Some((key, case))) if self.is_untested(*key) => Some((*key, &**case)),
            _ => None,
        })
    }

    /// How many candidates are worth testing at once. Gains come in runs, and each wastes what was
    /// tested beside it, so the number starts low after one.
    fn width(&self) -> usize {
        self.threads.jobs().min(2 + self.streak)
    }

    /// Whether the next candidate needs a test, and too few others could be tested beside it.
    fn has_idle_threads<L>(&self, waiting: &Waiting<L, C, E>) -> bool {
        matches!(self.untested(waiting).next(), Some(Some(_)))
            && self.untested(waiting).flatten().count() < self.width()
            && waiting.len() < QUEUE_FACTOR * self.width()
            && !self.budget.is_past(self.allowance.time)
    }

    /// Counts a miss, and stops the pass if it is out of time or patience. Every candidate's turn
    /// starts with this. A pass calls it before any other costly step.
    pub fn proceed(&mut self) -> Flow {
        self.stop_if(self.error.is_none() && self.budget.is_past(self.allowance.time))?;
        self.misses += 1;
        if self.misses > self.patience {
            Err(Stopped)
        } else {
            Ok(())
        }
    }

    /// Ends shrinking if `result` is an error. [`finish`](Self::finish) returns it.
    pub fn or_stop<T>(&mut self, result: Result<T, E>) -> Flow<T> {
        result.map_err(|error| {
            self.error.get_or_insert(error);
            Stopped
        })
    }

    /// Fails if shrinking is over, which it is from now on if `is_spent`.
    fn stop_if(&mut self, is_spent: bool) -> Flow {
        if is_spent {
            self.is_spent = true;
            self.budget.give_up();
        }
        self.standing(0, 0).map(drop)
    }

    /// What a schedule asks between passes. Fails if shrinking is over.
    pub(crate) fn standing(&self, key: u64, length: usize) -> Flow<Standing> {
        if self.is_spent || self.error.is_some() {
            return Err(Stopped);
        }
        Ok(Standing { key, length })
    }

    /// From now on, stops a pass after `patience` misses in a row.
    pub(crate) fn set_patience(&mut self, patience: usize) {
        (self.patience, self.misses) = (patience, 0);
    }

    pub(crate) fn budget(&self) -> &Budget<'a> {
        self.budget
    }

    /// Lets `work` use this share of the time that is left. Shrinking goes on if it needs more.
    pub fn with_share(&mut self, percent: u32, work: impl FnOnce(&mut Self) -> Flow) {
        let (gone, mut part) = (self.budget.began.elapsed(), self.allowance);
        part.time = gone
            .saturating_add(part.time.saturating_sub(gone) / 100 * percent)
            .min(part.time);
        self.within(part, work);
    }

    /// Lets `work` use only a `part` of the budget.
    pub(crate) fn within(&mut self, part: Allowance, work: impl FnOnce(&mut Self) -> Flow) {
        let outer = (mem::replace(&mut self.allowance, part), self.is_spent);
        // Whatever else stops the work also stops the next candidate.
        let _ = work(self);
        (self.allowance, self.is_spent) = outer;
    }
}
