//! A test's settings.

use std::fmt::Display;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use twincheck_support::case_file::new_label;

use crate::case::Case;
use crate::twins::Twins;

type Classify<'a, I> = Box<dyn Fn(u64, &Case<I>, &mut dyn FnMut(&str)) + Send + Sync + 'a>;

/// A cross-check to call from a `#[test]`. Make it with [`Twins::test`], and run it with
/// [`check`](Self::check).
///
/// These environment variables override its settings, for a quick run, a soak or a diagnosis:
///
/// | Variable | Sets |
/// |---|---|
/// | `TWINCHECK_ORACLE_CASES` | [`cases`](Self::cases) |
/// | `TWINCHECK_ORACLE_SEED` | [`seed`](Self::seed) |
/// | `TWINCHECK_ORACLE_JOBS` | [`jobs`](Self::jobs) |
/// | `TWINCHECK_ORACLE_TIME` | [`time`](Self::time), in seconds |
/// | `TWINCHECK_ORACLE_ISOLATE` | [`Twins::isolated`], in seconds; 0 turns it off |
#[must_use = "a test does nothing until it is run"]
pub struct Test<'a, I> {
    pub(super) twins: &'a Twins<I>,
    /// A test without one is part of another program: it prints nothing and reads no variables.
    pub(super) folder: Option<PathBuf>,
    pub(super) labels: Vec<(String, String)>,
    pub(super) cases: Option<u64>,
    pub(super) seed: u64,
    pub(super) steps: Option<usize>,
    pub(super) depth: u32,
    pub(super) answers_every: u64,
    pub(super) jobs: usize,
    pub(super) time: Option<Duration>,
    pub(super) shrinking: Option<(u64, Duration)>,
    pub(super) shard: u64,
    pub(super) shards: u64,
    pub(super) limit: Option<Duration>,
    pub(super) requires_every_operation: bool,
    pub(super) classify: Option<Classify<'a, I>>,
    pub(super) progress: Option<Box<dyn Fn(Progress) -> bool + Send + Sync + 'a>>,
}

/// What a [`Test`] is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It is looking for a difference.
    Comparing {
        /// How many cases are done.
        cases: u64,
    },
    /// It has found one.
    Shrinking,
}

impl<I> Twins<I> {
    /// A test that keeps its counterexamples in `folder`. A relative path starts at the package's
    /// root, where cargo runs tests. The folder is made on the first failure. Tests may share it:
    /// each case is [labelled](Test::label) with the name of the `#[test]` that saved it.
    pub fn test(&self, folder: impl Into<PathBuf>) -> Test<'_, I> {
        let test = Test {
            folder: Some(folder.into()),
            ..Test::new(self)
        };
        // The test harness names each thread after its test.
        match thread::current().name() {
            None | Some("main") => test,
            Some(name) => test.label("test", name),
        }
    }
}

impl<'a, I> Test<'a, I> {
    /// A test for use inside a program. Unlike [`Twins::test`], it replays and saves nothing, reads
    /// no environment variable and prints nothing.
    pub fn new(twins: &'a Twins<I>) -> Self {
        Test {
            twins,
            folder: None,
            labels: Vec::new(),
            cases: None,
            seed: 0,
            steps: None,
            depth: 2,
            answers_every: 8,
            jobs: 0,
            time: None,
            shrinking: None,
            shard: 0,
            shards: 1,
            limit: twins.limit,
            requires_every_operation: false,
            classify: None,
            progress: None,
        }
    }

    /// How many cases to generate; by default 10,000, or as many as fit in the [`time`](Self::time).
    pub fn cases(mut self, cases: u64) -> Self {
        self.cases = Some(cases);
        self
    }

    /// The seed; 0 by default, so that every run is the same.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// The length of a random script, before its moves are all undone. By default it is 32,
    /// but a few cases of [`Operations`](crate::Operations) are longer, up to several hundred, to
    /// call every operation and to reach large states.
    pub fn steps(mut self, steps: usize) -> Self {
        self.steps = Some(steps);
        self
    }

    /// The depth of whole trees; 2 by default.
    pub fn depth(mut self, depth: u32) -> Self {
        self.depth = depth;
        self
    }

    /// Compares [`Twins::answers`] on one case in this many, starting with the first, and on every
    /// case that plays no move. It is 8 by default, since a whole search costs far more than a
    /// script. Two [functions](Twins::functions) are compared on every case. Panics on 0.
    pub fn answers_every(mut self, cases: u64) -> Self {
        assert!(cases > 0, "answers cannot be compared on one case in 0");
        self.answers_every = cases;
        self
    }

    /// How many cases run at once; 0, the default, means one a core. The result does not depend on
    /// it, unless the sides share state between cases.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.jobs = jobs;
        self
    }

    /// Stops looking after this long, even inside a tree. Shrinking may take as long again.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Bounds shrinking; by default to 100,000 tries and the [`time`](Self::time), if one is set.
    pub fn shrinking(mut self, tries: u64, time: Duration) -> Self {
        self.shrinking = Some((tries, time));
        self
    }

    /// Runs only the cases whose index leaves the remainder `shard` when divided by `shards`, to
    /// divide one run among machines. Panics unless `shard < shards`.
    pub fn shard(mut self, shard: u64, shards: u64) -> Self {
        assert!(shard < shards, "shard {shard} is not below {shards}");
        (self.shard, self.shards) = (shard, shards);
        self
    }

    /// Puts the line `key: value` in a saved case, and passes over saved cases that have another
    /// value for this key. The key `test` holds the name of the `#[test]`; set it where one
    /// `#[test]` runs several tests on one folder. An empty value removes the label.
    /// Panics unless the key is a word of lower-case letters and hyphens.
    pub fn label(mut self, key: &str, value: impl Display) -> Self {
        let label = new_label(key, value);
        self.labels.retain(|(own, _)| own != key);
        if !label.1.is_empty() {
            self.labels.push(label);
        }
        self
    }

    /// Fails with [`Cause::Untested`](crate::Cause::Untested) if one of the
    /// [`Operations`](crate::Operations) never ran, or returned an `Err` every time. Without this,
    /// the test passes with a warning on standard error.
    pub fn require_every_operation(mut self) -> Self {
        self.requires_every_operation = true;
        self
    }

    /// Shows what the cases cover. `classify` gets each case with its index, and calls its last
    /// argument with any names to count in [`Counts::classes`](crate::Counts::classes).
    pub fn classify(
        mut self,
        classify: impl Fn(u64, &Case<I>, &mut dyn FnMut(&str)) + Send + Sync + 'a,
    ) -> Self {
        self.classify = Some(Box::new(classify));
        self
    }

    /// Calls `progress` many times a second, from any thread. By returning false it ends the
    /// search, or the shrinking. It replaces the note on standard error that long shrinking prints.
    pub fn progress(mut self, progress: impl Fn(Progress) -> bool + Send + Sync + 'a) -> Self {
        self.progress = Some(Box::new(progress));
        self
    }

    /// How many of the indexes below `end` are in this test's shard.
    pub(super) fn cases_in_shard(&self, end: u64) -> u64 {
        end.saturating_sub(self.shard).div_ceil(self.shards)
    }
}
