//! The bound on shrinking.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// How much work shrinking may do, and afterwards how much it did.
pub struct Budget<'a> {
    pub(crate) allowance: Allowance,
    pub(crate) began: Instant,
    stop: Box<dyn Fn() -> bool + 'a>,
    spent: Cell<u64>,
    ran_out: Cell<bool>,
}

/// The whole of a budget or its first part. Both bounds count from when the budget was made.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub tries: u64,
    pub time: Duration,
}

impl<'a> Budget<'a> {
    /// Allows `tries` candidates to be run. With no other bound, shrinking is deterministic.
    pub fn new(tries: u64) -> Self {
        let time = Duration::MAX;
        Budget {
            allowance: Allowance { tries, time },
            began: Instant::now(),
            stop: Box::new(|| false),
            spent: Cell::new(0),
            ran_out: Cell::new(false),
        }
    }

    /// Also runs out this long after it was made.
    #[must_use]
    pub fn time(mut self, time: Duration) -> Self {
        self.allowance.time = time;
        self
    }

    /// Also runs out as soon as `stop` returns true.
    #[must_use]
    pub fn until(mut self, stop: impl Fn() -> bool + 'a) -> Self {
        self.stop = Box::new(stop);
        self
    }

    /// How many candidates were run.
    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    /// Whether shrinking had more to try when the budget ended it.
    pub fn ran_out(&self) -> bool {
        self.ran_out.get()
    }

    pub(crate) fn spend(&self) {
        self.spent.update(|spent| spent + 1);
    }

    /// Notes that shrinking ended with more to try.
    pub(crate) fn give_up(&self) {
        self.ran_out.set(true);
    }

    pub(crate) fn is_past(&self, time: Duration) -> bool {
        self.began.elapsed() >= time || (self.stop)()
    }
}

/// Whether the budget's time has passed, or a stop was asked for. A long test ends early if so.
pub fn is_late(budget: &Budget) -> bool {
    budget.is_past(budget.allowance.time)
}
