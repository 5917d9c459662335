//! The bound on shrinking.

use std::rc::Rc;
use std::time::{Duration, Instant};

/// How much work shrinking may do, and afterwards how much it did.
pub struct Budget<'a> {
    tries: u64,
    spent: u64,
    began: Instant,
    time: Duration,
    stop: Rc<dyn Fn() -> bool + 'a>,
    ran_out: bool,
}

impl<'a> Budget<'a> {
    /// Allows `tries` candidates to be run. With no other bound, shrinking is deterministic.
    pub fn new(tries: u64) -> Self {
        Budget {
            tries,
            spent: 0,
            began: Instant::now(),
            time: Duration::MAX,
            stop: Rc::new(|| false),
            ran_out: false,
        }
    }

    /// Also runs out this long after it was made.
    #[must_use]
    pub fn time(self, time: Duration) -> Self {
        Budget { time, ..self }
    }

    /// Also runs out as soon as `stop` returns true.
    #[must_use]
    pub fn until(self, stop: impl Fn() -> bool + 'a) -> Self {
        Budget {
            stop: Rc::new(stop),
            ..self
        }
    }

    /// How many candidates were run.
    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Whether shrinking had more to try when the budget ended it.
    pub fn ran_out(&self) -> bool {
        self.ran_out
    }

    /// Pays for one try, if it can.
    pub(crate) fn spend(&mut self) -> bool {
        let allowed = self.is_within(self.tries, self.time);
        self.spent += u64::from(allowed);
        allowed
    }

    /// How many more tries it could pay for.
    pub(crate) fn left(&self) -> usize {
        usize::try_from(self.tries - self.spent).unwrap_or(usize::MAX)
    }

    /// Whether the time has passed, or a stop was asked for.
    pub(crate) fn is_late(&self) -> bool {
        self.is_past(self.time)
    }

    /// As [`is_late`](Self::is_late), to be asked while the budget is lent out.
    pub(crate) fn lateness(&self) -> impl Fn() -> bool + use<'a> {
        let (began, time, stop) = (self.began, self.time, Rc::clone(&self.stop));
        move || began.elapsed() >= time || stop()
    }

    /// Notes that shrinking ended with more to try.
    pub(crate) fn give_up(&mut self) {
        self.ran_out = true;
    }

    /// Whether a random search may go on. It leaves a quarter for the passes after it.
    pub(crate) fn allows_search(&mut self) -> bool {
        self.is_within(self.tries - self.tries / 4, self.time - self.time / 4)
    }

    fn is_within(&mut self, tries: u64, time: Duration) -> bool {
        let within = self.spent < tries && !self.is_past(time);
        self.ran_out |= !within;
        within
    }

    fn is_past(&self, time: Duration) -> bool {
        self.began.elapsed() >= time || (self.stop)()
    }
}

pub fn spend(budget: &mut Budget) -> bool {
    budget.spend()
}

pub fn give_up(budget: &mut Budget) {
    budget.give_up()
}

pub fn lateness<'a>(budget: &Budget<'a>) -> impl Fn() -> bool + use<'a> {
    budget.lateness()
}
