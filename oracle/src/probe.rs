//! Watches comparisons while they run: bounds them, counts them, and knows which side to blame.

use std::{mem, panic};

use crate::counts::Counts;
use crate::divergence::{Agreement, Divergence, Kind, Side};
use crate::isolation::Heartbeat;
use crate::panics;

/// A tree looks at the clock once in this many states.
const CLOCK_INTERVAL: u64 = 16;

/// Goes along with one comparison, or with several in a row.
pub(crate) struct Probe<'a> {
    /// How many more states a tree may visit.
    pub states: u64,
    /// Whether a divergence in a tree lists all earlier steps, and not only the failing line.
    pub keeps_all_steps: bool,
    /// Says when time is up.
    pub is_late: &'a dyn Fn() -> bool,
    /// Whether time ended a comparison before it was complete.
    pub timed_out: bool,
    pub counts: Counts,
    /// In a child process, where its parent sees each call begin.
    pub heartbeat: Option<&'a Heartbeat>,
    /// In a child process, the number of a call that is known to hang or crash. The comparison
    /// unwinds just before it, as from a panic, and so reports the steps that lead there.
    pub stop_at_call: Option<u64>,
    calls: u64,
    /// The side that was called last.
    side: Side,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(is_late: &'a dyn Fn() -> bool) -> Self {
        Probe {
            states: u64::MAX,
            keeps_all_steps: false,
            is_late,
            timed_out: false,
            counts: Counts::default(),
            heartbeat: None,
            stop_at_call: None,
            calls: 0,
            side: Side::Reference,
        }
    }

    pub(crate) fn unbounded() -> Self {
        Probe::new(&|| false)
    }

    /// Notes that the user's code for `side` runs next, and is to blame for a panic or a hang.
    #[inline]
    pub(crate) fn enter(&mut self, side: Side) {
        self.side = side;
        if let Some(heartbeat) = self.heartbeat {
            self.calls += 1;
            heartbeat.begin_call(self.calls, side);
            if self.stop_at_call.is_some_and(|stop| self.calls >= stop) {
                panic::resume_unwind(Box::new(()));
            }
        }
    }

    /// Runs `body`, and turns a panic into a divergence of the side that was entered last.
    pub(crate) fn catch<T>(
        &mut self,
        body: impl FnOnce(&mut Self) -> Result<T, Box<Divergence>>,
    ) -> Result<T, Box<Divergence>> {
        panics::catch(|| body(self)).unwrap_or_else(|message| Err(self.blame(message)))
    }

    /// A panic with this message, as a divergence of the side that was entered last.
    pub(crate) fn blame(&self, message: String) -> Box<Divergence> {
        let mut divergence = Divergence::new(Kind::Panic, "no panic", message);
        divergence.side = Some(self.side);
        divergence
    }

    /// Drops a value that belongs to `side`. Values go one at a time, and never while a panic
    /// unwinds, because a second panic would then abort the process.
    pub(crate) fn drop_as<T>(&mut self, side: Side, value: T) -> Agreement {
        let mut value = Some(value);
        let dropped = self.catch(|probe| {
            probe.enter(side);
            drop(value.take());
            Ok(())
        });
        // It is still here only after `stop_at_call`, where dropping it might hang or crash.
        mem::forget(value);
        dropped.map_err(|mut panic| {
            panic.actual += "\n\nThis happened in a `Drop`, at the end of the case.";
            panic
        })
    }

    /// Whether a tree may visit one more state.
    #[inline]
    pub(crate) fn visit(&mut self) -> bool {
        if self.states == 0 {
            return false;
        }
        if self.states.is_multiple_of(CLOCK_INTERVAL) && (self.is_late)() {
            (self.states, self.timed_out) = (0, true);
            return false;
        }
        self.states -= 1;
        true
    }
}
