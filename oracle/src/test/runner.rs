//! Makes the case with a given index, and runs its comparisons.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use twincheck_shrink::Rng;
use twincheck_shrink::rng::steered;
use twincheck_support::case_file::find_label;

use super::builder::Test;
use crate::case::{Case, Comparison, WalkSeed};
use crate::divergence::{Divergence, Pairing};
use crate::inputs::{InputSource, Inputs};
use crate::probe::Probe;
use crate::text::Codec;

/// Where moves are listed, one case in this many compares a tree in place of a script.
const TREE_EVERY: u64 = 8;

/// A test that has started.
pub(super) struct TestRunner<'a, I> {
    pub test: &'a Test<'a, I>,
    pub codec: &'a Codec<I>,
    pub deadline: Option<Instant>,
}

impl<I> TestRunner<'_, I> {
    pub(super) fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Prints a warning that shows even if the test passes, unless the test is part of a program.
    pub(super) fn warn(&self, warning: &str) {
        let Some(folder) = &self.test.folder else {
            return;
        };
        let name = find_label(&self.test.labels, "test");
        let name = name.map_or_else(|| folder.display().to_string(), str::to_owned);
        // The test harness would discard what `eprintln!` prints in a test that passes.
        let _ = io::stderr().write_all(format!("warning: {name}: {warning}\n").as_bytes());
    }

    /// The input with this index, and the first comparison on it.
    pub(super) fn generate(&self, inputs: &Inputs<I>, index: u64, rng: &mut Rng) -> Case<I> {
        let input = match &inputs.0 {
            InputSource::Cases(case) => return case(index, rng),
            InputSource::Drawn(generate) => steered(rng, generate),
            InputSource::Foreign(generate, _) => generate(rng),
            InputSource::List(_, input) => input(index, rng),
        };
        let (seed, steps) = (self.test.seed, self.test.steps);
        let walk = WalkSeed { seed, index, steps };
        let comparison = match self.test.twins.pairing() {
            Pairing::Functions => Comparison::Answers,
            Pairing::Operations => Comparison::Seeded(walk),
            Pairing::Moves if index % TREE_EVERY == 1 && inputs.listed().is_none() => {
                Comparison::Tree(self.test.depth)
            }
            Pairing::Moves => Comparison::Walk(walk.choices(rng)),
        };
        Case { input, comparison }
    }

    /// Runs the comparisons of one case, and returns the first that fails. With a `limit`, each has
    /// a child process. The input is not returned, because it need not be `Send`.
    pub(super) fn run_case(
        &self,
        inputs: &Inputs<I>,
        (index, rng): (u64, &mut Rng),
        limit: Option<Duration>,
        probe: &mut Probe,
    ) -> Option<(Comparison, Divergence)> {
        if (probe.is_late)() {
            return None;
        }
        let case = self.generate(inputs, index, rng);
        if let Some(classify) = &self.test.classify {
            classify(index, &case, &mut |name| probe.counts.count_class(name, 1));
        }
        let (twins, is_listed) = (self.test.twins, inputs.listed().is_some());
        let (mut next, earlier_moves) = (Some(case.comparison), probe.counts.moves);
        while let Some(how) = next {
            if let Some(divergence) = twins.run(limit, &case.input, &how, probe) {
                return Some((how, divergence));
            }
            if probe.timed_out {
                return None;
            }
            next = match how {
                // The user has chosen the comparison.
                _ if matches!(inputs.0, InputSource::Cases(_)) => None,
                Comparison::Answers => None,
                // A listed input comes only once, so it is compared in every way.
                Comparison::Walk(_) if is_listed => Some(Comparison::Tree(self.test.depth)),
                _ => {
                    let is_due = is_listed
                        || probe.counts.moves == earlier_moves
                        || index.is_multiple_of(self.test.answers_every);
                    (is_due && twins.answers.is_some()).then_some(Comparison::Answers)
                }
            };
        }
        probe.counts.cases += 1;
        None
    }

    /// Whether `case` fails in the same way when it is run once more.
    pub(super) fn repeats(&self, case: &Case<I>, divergence: &Divergence) -> bool {
        let (test, probe) = (self.test, &mut Probe::unbounded());
        let again = test
            .twins
            .run(test.limit, &case.input, &case.comparison, probe);
        again.is_some_and(|again| again.is_like(divergence))
    }
}
