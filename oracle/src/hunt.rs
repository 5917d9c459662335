//! Bulk runs: many numbered cases on all cores, with a result that depends on the seed alone.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{panic, thread};

use twincheck_shrink::Rng;
use twincheck_shrink::threads::on_large_stack;

/// Workers claim cases in batches that take about this long: rarely enough that the shared
/// counter costs nothing, often enough to stop promptly.
const BATCH_TIME: Duration = Duration::from_micros(500);
const LARGEST_BATCH: u64 = 256;

/// A search for the lowest-numbered failing case, for those who need more control than
/// [`Test`](crate::Test) gives.
///
/// ```
/// use twincheck_oracle::Hunt;
///
/// let hunt = |jobs| {
///     let unlucky = |_: &mut (), _, rng: &mut twincheck_oracle::Rng| {
///         (rng.range(0..=999) == 13).then_some("unlucky")
///     };
///     Hunt::new(7, 100_000).jobs(jobs).run(unlucky, |_| true).failure
/// };
/// assert!(hunt(1).is_some());
/// assert_eq!(hunt(1), hunt(4));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Hunt {
    seed: u64,
    cases: u64,
    shard: u64,
    shards: u64,
    jobs: usize,
}

/// How a [`Hunt`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome<T, F> {
    /// How many cases ran, up to and including the failing one. There are no gaps among them.
    pub cases: u64,
    /// The lowest failing index, and what that case returned.
    pub failure: Option<(u64, F)>,
    /// Each thread's tally. After a failure these may count later cases too.
    pub tallies: Vec<T>,
}

impl Hunt {
    /// A hunt through the indexes below `cases`, on all cores.
    pub fn new(seed: u64, cases: u64) -> Self {
        Hunt {
            seed,
            cases,
            shard: 0,
            shards: 1,
            jobs: 0,
        }
    }

    /// Uses this many threads; 0 means one a core.
    #[must_use]
    pub fn jobs(self, jobs: usize) -> Self {
        Hunt { jobs, ..self }
    }

    /// Keeps only the indexes that leave the remainder `shard` when divided by `shards`. Unlike
    /// ranges, such shards also divide a run that ends by the clock.
    /// Panics unless `shard < shards`.
    #[must_use]
    pub fn shard(self, shard: u64, shards: u64) -> Self {
        assert!(shard < shards, "shard {shard} is not below {shards}");
        Hunt {
            shard,
            shards,
            ..self
        }
    }

    /// Calls `case` with its thread's tally, an index and that index's random numbers, until one
    /// call returns a failure. `proceed` is told every millisecond or so how many cases are done,
    /// and ends the hunt by returning false. Panics if either does, or if no thread can be started.
    pub fn run<T: Default + Send, F: Send>(
        self,
        case: impl Fn(&mut T, u64, &mut Rng) -> Option<F> + Sync,
        proceed: impl Fn(u64) -> bool + Sync,
    ) -> Outcome<T, F> {
        // Workers count turns within the shard. `end` falls to the earliest failing turn.
        let end = AtomicU64::new(self.cases.saturating_sub(self.shard).div_ceil(self.shards));
        let (next, done, stopped) = (AtomicU64::new(0), AtomicU64::new(0), AtomicBool::new(false));
        let work = |tally: &mut T| {
            let _stop = StopOnDrop(&stopped);
            let mut batch = 1;
            while !stopped.load(Relaxed) {
                let began = Instant::now();
                let first = next.fetch_add(batch, Relaxed);
                let mut ran = 0;
                for turn in (first..first + batch).take_while(|&turn| turn < end.load(Relaxed)) {
                    let index = turn * self.shards + self.shard;
                    if let Some(failure) = case(tally, index, &mut Rng::new(self.seed, index)) {
                        end.fetch_min(turn, Relaxed);
                        return Some((index, failure));
                    }
                    ran += 1;
                }
                if !proceed(done.fetch_add(ran, Relaxed) + ran) || ran < batch {
                    break;
                }
                batch = next_batch(batch, began.elapsed());
            }
            None
        };
        let worker = || {
            let mut tally = T::default();
            (work(&mut tally), tally)
        };
        let workers = on_threads(self.jobs, worker);
        let (failures, tallies): (Vec<_>, Vec<T>) = workers.into_iter().unzip();
        let failure = failures
            .into_iter()
            .flatten()
            .min_by_key(|(index, _)| *index);
        let cases = if failure.is_some() {
            end.into_inner() + 1
        } else {
            done.into_inner()
        };
        Outcome {
            cases,
            failure,
            tallies,
        }
    }
}

/// Runs `work` once on each of `jobs` threads; 0 means one a core. They are not a rayon pool,
/// because rayon would queue the tasks of the code under test there, behind the busy workers.
fn on_threads<T: Send>(jobs: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let jobs = NonZeroUsize::new(jobs).or_else(|| thread::available_parallelism().ok());
    thread::scope(|scope| {
        let others: Vec<_> = (1..jobs.map_or(1, NonZeroUsize::get))
            .map(|_| scope.spawn(|| on_large_stack(&work)))
            .collect();
        let mut results = vec![on_large_stack(&work)];
        for other in others {
            results.push(
                other
                    .join()
                    .unwrap_or_else(|payload| panic::resume_unwind(payload)),
            );
        }
        results
    })
}

/// However one worker ends, even by a panic, the others finish their batches and claim no more.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

fn next_batch(batch: u64, took: Duration) -> u64 {
    if took < BATCH_TIME {
        (batch * 2).min(LARGEST_BATCH)
    } else {
        batch.div_ceil(2)
    }
}
