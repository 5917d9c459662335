//! The whole loop in one call: replay, generate, compare, shrink, save.

mod blocks;
mod campaign;
mod cases;
mod counts;
mod failure;
mod finding;
mod folder;
mod settings;

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;
use std::{panic, thread};

use twincheck_shrink::threads::STACK_BYTES;

use campaign::Campaign;
pub use counts::Counts;
pub use failure::{Cause, Failure};
use settings::Settings;

use crate::case::{Case, Comparison};
use crate::inputs::Inputs;
use crate::saved::Saved;
use crate::text::{Codec, Leaf, Text};
use crate::twins::Twins;

type Classify<'a, I> = Box<dyn Fn(u64, &Case<I>, &mut dyn FnMut(&str)) + Send + Sync + 'a>;
type Checked<I> = Result<Counts, Box<Failure<I>>>;

/// A cross-check to call from a `#[test]`. Made by [`Twins::test`].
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
    twins: &'a Twins<I>,
    /// Without one, the test is part of another program and keeps to itself.
    folder: Option<PathBuf>,
    labels: Vec<(String, String)>,
    settings: Settings,
    classify: Option<Classify<'a, I>>,
    progress: Option<Box<dyn Fn(Progress) -> bool + Send + Sync + 'a>>,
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
            settings: Settings::new(twins.limit),
            classify: None,
            progress: None,
        }
    }

    /// How many cases to generate; by default 10,000, or as many as fit in the [`time`](Self::time).
    pub fn cases(mut self, cases: u64) -> Self {
        self.settings.cases = Some(cases);
        self
    }

    /// The seed; 0 by default, so that every run is the same.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// The length of a random script, before its moves are all undone; 32 by default.
    pub fn steps(mut self, steps: usize) -> Self {
        self.settings.steps = steps;
        self
    }

    /// The depth of whole trees; 2 by default.
    pub fn depth(mut self, depth: u32) -> Self {
        self.settings.depth = depth;
        self
    }

    /// Compares [`Twins::answers`] on one case in this many, starting with the first, and on every
    /// case that plays no move. It is 8 by default, since a whole search costs far more than a
    /// script. Two [functions](Twins::functions) are compared on every case. Panics on 0.
    pub fn answers_every(mut self, cases: u64) -> Self {
        assert!(cases > 0, "answers cannot be compared on one case in 0");
        self.settings.answers_every = cases;
        self
    }

    /// How many cases run at once; 0, the default, means one a core. The result does not depend on
    /// it, unless the sides share state between cases.
    pub fn jobs(mut self, jobs: usize) -> Self {
        self.settings.jobs = jobs;
        self
    }

    /// Stops looking after this long, even inside a tree. Shrinking may take as long again.
    pub fn time(mut self, time: Duration) -> Self {
        self.settings.time = Some(time);
        self
    }

    /// Bounds shrinking; by default to 100,000 tries and the [`time`](Self::time), if one is set.
    pub fn shrinking(mut self, tries: u64, time: Duration) -> Self {
        self.settings.shrinking = Some((tries, time));
        self
    }

    /// Runs only the cases whose index leaves the remainder `shard` when divided by `shards`, to
    /// divide one run among machines. Panics unless `shard < shards`.
    pub fn shard(mut self, shard: u64, shards: u64) -> Self {
        assert!(shard < shards, "shard {shard} is not below {shards}");
        (self.settings.shard, self.settings.shards) = (shard, shards);
        self
    }

    /// Puts the line `key: value` in a saved case, and passes over saved cases that have another
    /// value for this key. The key `test` holds the name of the `#[test]`; set it where one
    /// `#[test]` runs several tests on one folder. An empty value removes the label.
    /// Panics unless the key is a word of lower-case letters and hyphens.
    pub fn label(mut self, key: &str, value: impl Display) -> Self {
        // As a file would hold it.
        let blank = Saved::new(&Case {
            input: "",
            comparison: Comparison::Answers,
        });
        let labelled = blank.with_label(key, value);
        let value = labelled.label(key).filter(|value| !value.is_empty());
        self.labels.retain(|(own, _)| own != key);
        self.labels
            .extend(value.map(|value| (key.to_owned(), value.to_owned())));
        self
    }

    /// Shows what the cases cover. `classify` gets each case with its index, and calls its last
    /// argument with any names to count in [`Counts::classes`].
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
}

impl<I: Clone + 'static> Test<'_, I> {
    /// Replays the saved cases, then compares generated ones. On a difference it shrinks the case,
    /// checks that it fails again, and saves it. In a `#[test]`, `unwrap` the result: a
    /// [`Failure`] prints as its report.
    pub fn check<Shape>(self, inputs: Inputs<I>) -> Result<Counts, Box<Failure<I>>>
    where
        I: Text<Shape> + Send,
    {
        on_large_stack(|| Campaign::new(&self, &Codec::of())?.all(&inputs))
    }

    /// As [`check`](Self::check) for one given case, such as a fuzzer's. It replays no saved case,
    /// runs on the calling thread, and passes even if the case compares nothing.
    pub fn check_case<Shape>(self, case: Case<I>) -> Result<Counts, Box<Failure<I>>>
    where
        I: Text<Shape>,
    {
        self.run_one(case, &Codec::of())
    }

    pub(crate) fn run_one(&self, case: Case<I>, codec: &Codec<I>) -> Checked<I> {
        Campaign::new(self, codec)?.one(case)
    }
}

impl<I: Clone + Display + FromStr<Err: Display> + 'static> Test<'_, I> {
    /// As [`check`](Self::check), but panics with the report. Only for inputs with `Display`.
    #[track_caller]
    pub fn run(self, inputs: Inputs<I>) {
        if let Err(report) = self.try_run(inputs) {
            panic!("{report}");
        }
    }

    /// As [`run`](Self::run), but returns the report, or else how many cases ran.
    pub fn try_run(self, inputs: Inputs<I>) -> Result<u64, String> {
        on_large_stack(|| {
            let checked =
                Campaign::new(&self, &Codec::of::<Leaf>()).and_then(|run| run.all(&inputs));
            checked
                .map(|counts| counts.cases + counts.saved)
                .map_err(|failure| failure.to_string())
        })
    }
}

/// A deep search that fits on a worker's stack must also fit when it is replayed or shrunk.
fn on_large_stack<T: Send>(body: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let runner = builder.spawn_scoped(scope, body);
        let ended = runner.expect("cannot start a thread").join();
        ended.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}
