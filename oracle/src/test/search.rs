//! The search for the failing case with the lowest index, in this process or in child processes.

use std::mem;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use twincheck_shrink::Rng;

use super::builder::Progress;
use super::runner::TestRunner;
use crate::case::Comparison;
use crate::counts::Counts;
use crate::divergence::{Divergence, Kind};
use crate::hunt::Hunt;
use crate::inputs::Inputs;
use crate::isolation::{Isolated, isolate};
use crate::probe::Probe;

/// Blocks grow until they take about this long.
const BLOCK_TIME: Duration = Duration::from_millis(100);
/// A block that stalls more often than this is reported, though none of its cases hangs alone.
const MOST_STALLS: u32 = 2;

/// What went wrong in the case that ended a search.
pub(super) enum FailedCase {
    Differs(Comparison, Divergence),
    /// It failed in its block, but not in a process of its own.
    DiffersOnce(Divergence),
    /// The process hung or crashed while it made the input.
    SourceDied(Divergence),
}

/// The state of one thread that runs blocks.
#[derive(Default)]
struct BlockWorker {
    counts: Counts,
    next_size: u64,
    failed: Option<(u64, FailedCase)>,
}

impl<I> TestRunner<'_, I> {
    /// The lowest failing index below `cases`.
    pub(super) fn search(
        &self,
        inputs: &Inputs<I>,
        cases: u64,
        counts: &mut Counts,
    ) -> Option<(u64, FailedCase)> {
        let test = self.test;
        if let Some(limit) = test.limit {
            return self.search_in_blocks(inputs, test.cases_in_shard(cases), limit, counts);
        }
        let is_late = || self.is_late();
        let run_case = |tally: &mut Counts, index, rng: &mut Rng| {
            let mut probe = Probe::new(&is_late);
            probe.counts = mem::take(tally);
            let failed = self.run_case(inputs, (index, rng), None, &mut probe);
            *tally = probe.counts;
            failed.map(|(how, divergence)| FailedCase::Differs(how, divergence))
        };
        let hunt = Hunt::new(test.seed, cases).shard(test.shard, test.shards);
        let outcome = hunt
            .jobs(test.jobs)
            .run(run_case, |done| self.proceed(done));
        outcome.tallies.iter().for_each(|tally| counts.add(tally));
        outcome.failure
    }

    /// Reports progress, and says whether the search may go on.
    fn proceed(&self, cases: u64) -> bool {
        let progress = self.test.progress.as_ref();
        progress.is_none_or(|progress| progress(Progress::Comparing { cases })) && !self.is_late()
    }

    /// Runs the first `cases` of the shard. A process for each would cost more than most cases do,
    /// so each child process runs a block of them.
    fn search_in_blocks(
        &self,
        inputs: &Inputs<I>,
        cases: u64,
        limit: Duration,
        counts: &mut Counts,
    ) -> Option<(u64, FailedCase)> {
        // Blocks are claimed in order and each runs to its end or its first failure, so no case
        // below the lowest failure is left out.
        let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
        let run_next_block = |worker: &mut BlockWorker, _, _: &mut Rng| {
            let (size, began) = (worker.next_size.max(1), Instant::now());
            let first = next.fetch_add(size, Relaxed).min(cases);
            let block = first..cases.min(first + size);
            if block.is_empty() {
                return Some(());
            }
            worker.failed = self.run_block(inputs, &block, limit, &mut worker.counts);
            done.fetch_add(block.end - block.start, Relaxed);
            worker.next_size = match began.elapsed() {
                took if took < BLOCK_TIME / 8 => size * 8,
                took if took < BLOCK_TIME => size * 2,
                _ => size / 2,
            };
            (worker.failed.is_some() || self.is_late()).then_some(())
        };
        // The hunt only lends its threads, and stops them all when one returns `Some`.
        let threads = Hunt::new(0, u64::MAX).jobs(self.test.jobs);
        let outcome = threads.run(run_next_block, |_| self.proceed(done.load(Relaxed)));
        let failures = outcome.tallies.into_iter().filter_map(|worker| {
            counts.add(&worker.counts);
            worker.failed
        });
        failures.min_by_key(|(index, _)| *index)
    }

    /// Runs the cases at these positions of the shard in one child process.
    fn run_block(
        &self,
        inputs: &Inputs<I>,
        block: &Range<u64>,
        limit: Duration,
        counts: &mut Counts,
    ) -> Option<(u64, FailedCase)> {
        let index_at = |position: u64| position * self.test.shards + self.test.shard;
        let run_case = |index: u64, limit: Option<Duration>, probe: &mut Probe| {
            let rng = &mut Rng::new(self.test.seed, index);
            self.run_case(inputs, (index, rng), limit, probe)
        };
        let is_late = || self.is_late();
        let mut stalls = 0;
        loop {
            let ended = isolate(limit, &|| false, |heartbeat| {
                let mut probe = Probe::new(&is_late);
                probe.heartbeat = Some(heartbeat);
                let failed = block.clone().map(index_at).find_map(|index| {
                    heartbeat.begin_case(index);
                    let (_, divergence) = run_case(index, None, &mut probe)?;
                    Some((index, divergence))
                });
                (probe.counts, failed)
            });
            let (index, mut divergence) = match ended {
                Isolated::Returned((own, failed)) => {
                    counts.add(&own);
                    failed?
                }
                Isolated::Died(divergence, at) => (at.case.max(index_at(block.start)), *divergence),
                Isolated::Cancelled => unreachable!("a block is never cancelled"),
            };
            divergence.pairing = self.test.twins.pairing();
            let has_source_died = divergence.kind.is_fatal() && divergence.side.is_none();
            // The end of the test's time must not keep a failure from being confirmed.
            if !has_source_died
                && let Some((how, again)) = run_case(index, Some(limit), &mut Probe::unbounded())
            {
                return Some((index, FailedCase::Differs(how, again)));
            }
            // A busy machine, or a lock that was held during the fork, can stall a case once.
            if divergence.kind == Kind::Hang && stalls < MOST_STALLS {
                stalls += 1;
                counts.stalls += 1;
            } else if has_source_died {
                return Some((index, FailedCase::SourceDied(divergence)));
            } else {
                return Some((index, FailedCase::DiffersOnce(divergence)));
            }
        }
    }
}
