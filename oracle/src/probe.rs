//! What goes along with one comparison: its bounds, its counts, and which side is running.

use std::panic;
use std::sync::atomic::Ordering::Relaxed;

use crate::divergence::Side;
use crate::isolation::Pulse;

/// A tree looks at the clock once in this many states.
const STATES_A_GLANCE: u64 = 16;

pub(crate) struct Probe<'a> {
    /// States that a tree may still visit.
    pub states: u64,
    /// Whether lines that a tree has undone without a difference stay in the path.
    pub detours: bool,
    /// Says when time is up.
    pub is_late: &'a dyn Fn() -> bool,
    /// Whether time ended the comparison.
    pub cut: bool,
    /// The side that was called last.
    pub side: Side,
    pub moves: u64,
    pub undos: u64,
    pub refusals: u64,
    /// Where a process that watches this one sees each call begin.
    pub pulse: Option<&'a Pulse>,
    /// With a pulse, the call that is not made: the comparison unwinds there, as from a panic. So
    /// the steps before a call that is known to hang or crash are found without making it.
    pub fuse: u64,
    calls: u64,
}

impl<'a> Probe<'a> {
    pub(crate) fn new(is_late: &'a dyn Fn() -> bool) -> Self {
        Probe {
            states: u64::MAX,
            detours: false,
            is_late,
            cut: false,
            side: Side::Reference,
            moves: 0,
            undos: 0,
            refusals: 0,
            pulse: None,
            fuse: 0,
            calls: 0,
        }
    }

    pub(crate) fn unbounded() -> Self {
        Probe::new(&|| false)
    }

    /// Goes before each stretch of the user's code.
    #[inline]
    pub(crate) fn enter(&mut self, side: Side) {
        self.side = side;
        if let Some(pulse) = self.pulse {
            self.calls += 1;
            pulse.call.store(Pulse::call(self.calls, side), Relaxed);
            if self.calls == self.fuse {
                panic::resume_unwind(Box::new(()));
            }
        }
    }

    /// Whether a tree may visit one more state.
    #[inline]
    pub(crate) fn visit(&mut self) -> bool {
        if self.states.is_multiple_of(STATES_A_GLANCE) && self.states > 0 && (self.is_late)() {
            (self.states, self.cut) = (0, true);
        }
        let left = self.states.checked_sub(1);
        left.map(|left| self.states = left).is_some()
    }
}
