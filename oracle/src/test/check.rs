//! One run of a test, from its settings to its counts or its failure.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Instant;

use twincheck_shrink::Rng;
use twincheck_shrink::threads::on_large_stack;
use twincheck_support::{counted, join};

use super::builder::Test;
use super::environment::override_settings;
use super::failure::{Cause, Failure, Passed};
use super::runner::TestRunner;
use super::search::FailedCase;
use crate::case::Case;
use crate::counts::{Counts, OperationCounts};
use crate::inputs::Inputs;
use crate::isolation;
use crate::probe::Probe;
use crate::shrink::InputRecipe;
use crate::text::{Codec, Leaf, Text};

const DEFAULT_CASES: u64 = 10_000;

impl<I: Clone + 'static> Test<'_, I> {
    /// Replays the saved cases, then compares generated ones. On a difference it shrinks the case,
    /// checks that it fails again, and saves it. In a `#[test]`, `unwrap` the result: a
    /// [`Failure`] prints as its report.
    pub fn check<Shape>(self, inputs: Inputs<I>) -> Result<Counts, Box<Failure<I>>>
    where
        I: Text<Shape> + Send,
    {
        // A deep search that fits on a worker's stack must also fit when it is replayed or shrunk.
        on_large_stack(|| self.run_all(&inputs, &Codec::of()))
    }

    /// As [`check`](Self::check) for one given case, such as a fuzzer's. It replays no saved case,
    /// runs on the calling thread, and passes even if the case compares nothing.
    pub fn check_case<Shape>(self, case: Case<I>) -> Result<Counts, Box<Failure<I>>>
    where
        I: Text<Shape>,
    {
        self.run_one(case, &Codec::of())
    }

    fn run_all(self, inputs: &Inputs<I>, codec: &Codec<I>) -> Result<Counts, Box<Failure<I>>> {
        self.start(codec, |runner, counts| runner.check_all(inputs, counts))
    }

    pub(crate) fn run_one(
        self,
        case: Case<I>,
        codec: &Codec<I>,
    ) -> Result<Counts, Box<Failure<I>>> {
        self.start(codec, |runner, counts| {
            let (test, mut probe) = (runner.test, Probe::unbounded());
            let found = test
                .twins
                .run(test.limit, &case.input, &case.comparison, &mut probe);
            *counts = probe.counts;
            counts.cases = 1;
            found.map_or(Ok(()), |found| {
                Err(runner.investigate("", case, found, None))
            })
        })
    }

    /// Runs `body` with the final settings. Its counts are returned, or put in its failure.
    fn start(
        mut self,
        codec: &Codec<I>,
        body: impl FnOnce(&TestRunner<I>, &mut Counts) -> Passed<I>,
    ) -> Result<Counts, Box<Failure<I>>> {
        let mut counts = Counts::default();
        let prepared = self
            .prepare()
            .map_err(|problem| Failure::new(Cause::Setup, problem));
        let runner = TestRunner {
            test: &self,
            codec,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
        };
        let passed = prepared.and_then(|()| body(&runner, &mut counts));
        let Err(mut failure) = passed else {
            return Ok(counts);
        };
        (failure.seed, failure.counts) = (self.seed, counts);
        Err(failure)
    }

    /// Applies the environment to a test that has a folder, and checks that the test can run here.
    fn prepare(&mut self) -> Result<(), String> {
        if self.folder.is_some() {
            override_settings(self)?;
        }
        if self.limit.is_some() {
            isolation::SUPPORT?;
        }
        Ok(())
    }
}

impl<I: Clone + Display + FromStr<Err: Display> + 'static> Test<'_, I> {
    /// As [`check`](Self::check), but panics with the report. Only for inputs with `Display`, so
    /// prefer `check`.
    #[track_caller]
    pub fn run(self, inputs: Inputs<I>) {
        if let Err(report) = self.try_run(inputs) {
            panic!("{report}");
        }
    }

    /// As [`run`](Self::run), but returns the report, or else how many cases ran.
    pub fn try_run(self, inputs: Inputs<I>) -> Result<u64, String> {
        on_large_stack(|| match self.run_all(&inputs, &Codec::of::<Leaf>()) {
            Ok(counts) => Ok(counts.cases + counts.saved),
            Err(failure) => Err(failure.to_string()),
        })
    }
}

impl<I: Clone + 'static> TestRunner<'_, I> {
    fn check_all(&self, inputs: &Inputs<I>, counts: &mut Counts) -> Passed<I> {
        let test = self.test;
        self.replay_saved(counts)?;
        let replayed = counts.moves + counts.answers;
        let wanted = match (test.cases, test.time) {
            (Some(cases), _) => cases,
            (None, Some(_)) => u64::MAX,
            (None, None) => DEFAULT_CASES,
        };
        let cases = inputs.listed().unwrap_or(wanted);
        if let Some((index, failed)) = self.search(inputs, cases, counts) {
            counts.cases = test.cases_in_shard(index + 1);
            let mut failure = self.report(inputs, index, failed);
            failure.index = Some(index);
            return Err(failure);
        }
        if let Some(reason) = self.why_untested(inputs, counts, replayed) {
            return Err(Failure::new(Cause::Untested, reason));
        }
        // A test that only replays its saved cases is not meant to reach every operation.
        if counts.cases > 0 {
            self.check_operations(&counts.operations)?;
        }
        if test.folder.is_some() {
            println!("no difference in {counts}");
        }
        Ok(())
    }

    /// Warns of operations that never succeeded, or fails if the test requires them.
    fn check_operations(&self, operations: &[OperationCounts]) -> Passed<I> {
        let reasons: Vec<_> = operations
            .iter()
            .filter_map(OperationCounts::why_untested)
            .collect();
        if self.test.requires_every_operation && !reasons.is_empty() {
            return Err(Failure::new(Cause::Untested, join(reasons, "\n")));
        }
        for reason in reasons {
            self.warn(&format!(
                "{reason}. `.require_every_operation()` makes this a failure."
            ));
        }
        Ok(())
    }

    fn report(&self, inputs: &Inputs<I>, index: u64, failed: FailedCase) -> Box<Failure<I>> {
        let heading = format!("case {} of seed {}: ", index + 1, self.test.seed);
        let rng = Rng::new(self.test.seed, index);
        let generate = || self.generate(inputs, index, &mut rng.clone());
        match failed {
            FailedCase::Differs(comparison, divergence) => {
                let input = generate().input;
                let case = Case { input, comparison };
                self.investigate(
                    &heading,
                    case,
                    divergence,
                    Some(InputRecipe { inputs, index, rng }),
                )
            }
            FailedCase::DiffersOnce(divergence) => {
                self.unrepeatable(&heading, generate(), divergence, None)
            }
            FailedCase::SourceDied(divergence) => {
                let report = format!("{heading}making the input {}", divergence.actual);
                Failure::new(Cause::Setup, report)
            }
        }
    }

    /// Why a pass with these counts would mislead, if it would. `replayed` is how many of the moves
    /// and answers came from saved cases.
    fn why_untested(&self, inputs: &Inputs<I>, counts: &Counts, replayed: u64) -> Option<String> {
        let listed = self.test.cases_in_shard(inputs.listed().unwrap_or(0));
        if counts.cases < listed {
            Some(format!(
                "the run was stopped after {} of the {listed} listed inputs",
                counts.cases
            ))
        } else if counts.cases == 0 {
            // A test may ask for no new cases, and only replay the saved ones.
            let only_replays = self.test.cases == Some(0) || inputs.listed() == Some(0);
            (!only_replays || counts.saved == 0).then(|| "no case ran".to_owned())
        } else if counts.moves + counts.answers == replayed {
            Some(format!(
                "no move was played and no answer compared in {}\n\n\
                 Only the starting states were compared. Check that the inputs allow some move \
                 or operation, and that `steps` is not 0.",
                counted(counts.cases, "case")
            ))
        } else {
            None
        }
    }
}
