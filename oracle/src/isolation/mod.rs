//! Comparisons in a process of their own, so that a hang or a crash is a finding like any other.

#[cfg(unix)]
mod process;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use crate::case::Comparison;
use crate::divergence::{Divergence, Kind, Side};
use crate::probe::Probe;
use crate::text::Text;
use crate::twins::Twins;

pub(crate) const NEEDS_UNIX: &str = "isolation needs a Unix system, where a process can fork";

/// How long one call may take.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    /// As the user has set it.
    pub whole: Duration,
    /// Less while a hang is shrunk, since each candidate that hangs takes this long.
    pub now: Duration,
}

impl Limit {
    pub(crate) fn new(whole: Duration) -> Self {
        Limit { whole, now: whole }
    }

    /// Outside the two sides, the process may be only starting on a busy machine.
    #[cfg(unix)]
    fn of_call(self, call: u64) -> Duration {
        match call {
            0 => self.whole.max(Duration::from_secs(2)),
            _ => self.now,
        }
    }
}

/// What a child process is doing, as its parent sees it.
pub(crate) struct Pulse {
    /// The case that is running, where there are many.
    pub turn: AtomicU64,
    /// From [`Pulse::call`], or 0 while neither side runs.
    pub call: AtomicU64,
}

#[cfg_attr(not(unix), expect(dead_code))]
impl Pulse {
    /// Calls are numbered from 1 in each comparison.
    pub(crate) fn call(number: u64, side: Side) -> u64 {
        number * 2 + side as u64
    }

    fn read(&self) -> (u64, u64) {
        (self.turn.load(Relaxed), self.call.load(Relaxed))
    }
}

#[cfg_attr(not(unix), expect(dead_code))]
pub(crate) enum Ended<T> {
    Returned(T),
    Died(Death),
    Abandoned,
}

/// A hang or a crash.
pub(crate) struct Death {
    /// Without a path. It has no side if neither was running.
    pub divergence: Divergence,
    pub turn: u64,
    call: u64,
}

#[cfg(unix)]
impl Death {
    fn new(kind: Kind, detail: String, (turn, call): (u64, u64)) -> Self {
        let mut divergence = Divergence::new(kind, "an end", detail);
        divergence.side = (call > 0).then(|| Side::ALL[call as usize % 2]);
        Death {
            divergence,
            turn,
            call: call / 2,
        }
    }
}

/// Runs `body` in a child process, until it ends or `abandon` returns true.
/// Panics if no process can be started.
#[cfg_attr(not(unix), expect(unused))]
pub(crate) fn isolate<T: Text<S>, S>(
    limit: Limit,
    abandon: &dyn Fn() -> bool,
    mut body: impl FnMut(&Pulse) -> T,
) -> Ended<T> {
    #[cfg(not(unix))]
    panic!("{NEEDS_UNIX}");
    #[cfg(unix)]
    match process::run(limit, abandon, &mut |pulse| T::write_whole(&body(pulse))) {
        Ok(Ended::Returned(text)) => Ended::Returned(T::read_whole(&text).expect("it reads back")),
        Ok(Ended::Died(death)) => Ended::Died(death),
        Ok(Ended::Abandoned) => Ended::Abandoned,
        Err(error) => panic!("cannot run an isolated case: {error}"),
    }
}

impl<I> Twins<I> {
    /// As [`run_here`](Self::run_here), in a child process.
    pub(crate) fn run_isolated(
        &self,
        limit: Limit,
        (input, how): (&I, &Comparison),
        probe: &mut Probe,
    ) -> Option<Divergence> {
        let attempt = |fuse: u64| {
            isolate(limit, probe.is_late, |pulse| {
                let mut own = Probe::unbounded();
                (own.states, own.detours) = (probe.states, probe.detours);
                (own.pulse, own.fuse) = (Some(pulse), fuse);
                let found = self.run_here(input, how, &mut own).map(Divergence::pack);
                (found, [own.states, own.moves, own.undos, own.refusals])
            })
        };
        match attempt(0) {
            Ended::Returned((found, counts)) => {
                [probe.states, probe.moves, probe.undos, probe.refusals] = counts;
                found.map(Divergence::unpack)
            }
            Ended::Abandoned => {
                (probe.states, probe.cut) = (0, true);
                None
            }
            Ended::Died(mut death) => {
                if *how != Comparison::Answers
                    && let Ended::Returned((Some(before), _)) = attempt(death.call)
                {
                    death.divergence.path = Divergence::unpack(before).path;
                }
                Some(death.divergence)
            }
        }
    }
}
