//! How a child process shows its parent what it is doing.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::divergence::Side;

/// Lives in memory that both processes share. It has only atomics, and starts as zeros.
pub(crate) struct Heartbeat {
    case: AtomicU64,
    /// Twice the call's number plus its side, so that both change at once.
    call: AtomicU64,
}

/// One reading of a [`Heartbeat`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct ChildActivity {
    /// Which case is running, in a child that runs many.
    pub case: u64,
    /// The number of the call into a side, from 1, and that side. `None` while neither runs.
    pub call: Option<(u64, Side)>,
}

impl Heartbeat {
    pub(crate) fn begin_case(&self, case: u64) {
        self.case.store(case, Relaxed);
    }

    pub(crate) fn begin_call(&self, number: u64, side: Side) {
        self.call.store(number * 2 + side as u64, Relaxed);
    }

    pub(crate) fn end_calls(&self) {
        self.call.store(0, Relaxed);
    }

    #[cfg_attr(not(unix), expect(dead_code))]
    pub(super) fn read(&self) -> ChildActivity {
        let (case, call) = (self.case.load(Relaxed), self.call.load(Relaxed));
        let call = (call > 0).then(|| (call / 2, Side::ALL[call as usize % 2]));
        ChildActivity { case, call }
    }
}
