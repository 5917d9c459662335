//! The search for a failing case when the twins are isolated. A process for each case would cost
//! more than most cases do, so each child process runs a block of them.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use twincheck_shrink::Rng;

use super::cases::{Found, Place};
use super::{Campaign, Counts};
use crate::divergence::{Divergence, Kind};
use crate::hunt::Hunt;
use crate::inputs::Inputs;
use crate::isolation::{Ended, Limit, isolate};

/// Blocks grow until they take about this long.
const BLOCK_TIME: Duration = Duration::from_millis(100);
/// A block that stalls more often than this is reported, though none of its cases hangs alone.
const MOST_STALLS: u32 = 2;

#[derive(Default)]
struct Worker {
    counts: Counts,
    /// The size of its last block.
    size: u64,
    failure: Option<(u64, Suspect)>,
}

/// A case that ended its block.
pub(super) enum Suspect {
    /// It failed again in a process of its own.
    Guilty(Found),
    /// It did not.
    Once(Divergence),
    /// The process ended while neither side was running.
    Source(Divergence),
}

impl<I: Clone + 'static> Campaign<'_, I> {
    /// The lowest failing index below `cases`.
    pub(super) fn hunt_isolated(
        &self,
        inputs: &Inputs<I>,
        cases: u64,
        limit: Limit,
        counts: &mut Counts,
    ) -> Option<(u64, Suspect)> {
        let turns = self.settings.turns(cases);
        // Blocks are claimed in order and each runs to its end or its first failure, so no case
        // below the lowest failure is left out.
        let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let work = |worker: &mut Worker, _, _: &mut Rng| {
            let (size, began) = (worker.size.max(1), Instant::now());
            let first = next.fetch_add(size, Relaxed).min(turns);
            let block = first..turns.min(first + size);
            if block.is_empty() {
                return Some(());
            }
            worker.failure = self.block(inputs, block.clone(), limit, &mut worker.counts);
            done.fetch_add(block.end - block.start, Relaxed);
            worker.size = match began.elapsed() {
                took if took < BLOCK_TIME / 8 => size * 8,
                took if took < BLOCK_TIME => size * 2,
                _ => size / 2,
            };
            (worker.failure.is_some() || self.is_late()).then_some(())
        };
        let pool = Hunt::new(0, u64::MAX).jobs(self.settings.jobs);
        let workers = pool.run(work, |_| self.proceed(done.load(Relaxed))).tallies;
        let failures = workers.into_iter().filter_map(|worker| {
            counts.add(worker.counts.pack());
            worker.failure
        });
        failures.min_by_key(|(index, _)| *index)
    }

    fn block(
        &self,
        inputs: &Inputs<I>,
        turns: Range<u64>,
        limit: Limit,
        counts: &mut Counts,
    ) -> Option<(u64, Suspect)> {
        let run = |turn: u64, place: Place, counts: &mut Counts| {
            let index = self.settings.index(turn);
            self.case(
                inputs,
                (index, &mut Rng::new(self.settings.seed, index)),
                place,
                counts,
            )
        };
        let mut stalls = 0;
        loop {
            let ended = isolate(limit, &|| false, |pulse| {
                let mut counts = Counts::default();
                let failure = turns.clone().find_map(|turn| {
                    pulse.turn.store(turn, Relaxed);
                    let (_, divergence) = run(turn, Place::Watched(pulse), &mut counts)?;
                    Some((turn, divergence.pack()))
                });
                (counts.pack(), failure)
            });
            let (turn, mut divergence) = match ended {
                Ended::Returned((own, failure)) => {
                    counts.add(own);
                    failure.map(|(turn, packed)| (turn, Divergence::unpack(packed)))?
                }
                Ended::Died(death) => (death.turn.max(turns.start), death.divergence),
                Ended::Abandoned => unreachable!("a block is never abandoned"),
            };
            divergence.way = self.test.twins.way();
            let index = self.settings.index(turn);
            let is_source =
                divergence.side.is_none() && matches!(divergence.kind, Kind::Hang | Kind::Crash);
            if !is_source
                && let Some(found) = run(turn, Place::Child(limit), &mut Counts::default())
            {
                return Some((index, Suspect::Guilty(found)));
            }
            // A busy machine, or a lock held during the fork, stalls a case once.
            if divergence.kind == Kind::Hang && stalls < MOST_STALLS {
                stalls += 1;
                counts.stalls += 1;
                continue;
            }
            return Some((
                index,
                if is_source {
                    Suspect::Source(divergence)
                } else {
                    Suspect::Once(divergence)
                },
            ));
        }
    }
}
