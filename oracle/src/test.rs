//! The whole loop in one call: replay, generate, compare, shrink, save.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fs, panic, thread};

use crate::budget::Budget;
use crate::case::{Case, Comparison};
use crate::counterexample::Counterexample;
use crate::descent::Rank;
use crate::hunt::{Hunt, STACK_BYTES};
use crate::inputs::Inputs;
use crate::rng::Rng;
use crate::saved::Saved;
use crate::twins::Twins;
use crate::witness::Witness;

pub(crate) const SHRINK_TRIES: u64 = 100_000;
/// Other inputs from the source that shrinking tries, in case one shows the bug sooner.
const FRESH_INPUTS: u64 = 200;
/// Of this many cases one compares a tree, one the answers if there are any, and the rest walks.
const CYCLE: u64 = 8;

/// A cross-check to call from a `#[test]`. Made by [`Twins::test`].
///
/// The environment variables `TWINCHECK_ORACLE_CASES` and `TWINCHECK_ORACLE_SEED` override the
/// settings, for a quick run or a soak.
#[must_use = "a test does nothing until it is run"]
pub struct Test<'a, I> {
    twins: &'a Twins<I>,
    folder: PathBuf,
    cases: u64,
    seed: u64,
    steps: usize,
    depth: u32,
}

impl<I> Twins<I> {
    /// A test that keeps its counterexamples in `folder`. A relative path starts at the package's
    /// root, where cargo runs tests. The folder is made on the first failure.
    pub fn test(&self, folder: impl Into<PathBuf>) -> Test<'_, I> {
        Test {
            twins: self,
            folder: folder.into(),
            cases: 10_000,
            seed: 0,
            steps: 32,
            depth: 2,
        }
    }
}

impl<I: Clone + Display + FromStr<Err: Display> + 'static> Test<'_, I> {
    /// How many cases to generate; 10,000 by default.
    pub fn cases(self, cases: u64) -> Self {
        Test { cases, ..self }
    }

    /// The seed; 0 by default, so that every run is the same.
    pub fn seed(self, seed: u64) -> Self {
        Test { seed, ..self }
    }

    /// The length of a random script, before its moves are all undone; 32 by default.
    pub fn steps(self, steps: usize) -> Self {
        Test { steps, ..self }
    }

    /// The depth of whole trees; 2 by default.
    pub fn depth(self, depth: u32) -> Self {
        Test { depth, ..self }
    }

    /// Replays the saved cases, then compares generated ones on all cores. On a difference it
    /// shrinks the case, saves it, and panics with the report.
    #[track_caller]
    pub fn run(self, inputs: Inputs<I>) {
        if let Err(report) = self.try_run(inputs) {
            panic!("{report}");
        }
    }

    /// As [`run`](Self::run), but returns the report, or else how many cases ran.
    pub fn try_run(self, inputs: Inputs<I>) -> Result<u64, String> {
        // A deep search that fits on a worker's stack must also fit when it is replayed or shrunk.
        thread::scope(|scope| {
            let builder = thread::Builder::new().stack_size(STACK_BYTES);
            let runner = builder.spawn_scoped(scope, || self.check(&inputs));
            let ended = runner
                .map_err(|error| format!("cannot start a thread: {error}"))?
                .join();
            ended.unwrap_or_else(|payload| panic::resume_unwind(payload))
        })
    }

    fn check(&self, inputs: &Inputs<I>) -> Result<u64, String> {
        let cases = setting("TWINCHECK_ORACLE_CASES", self.cases)?;
        let seed = setting("TWINCHECK_ORACLE_SEED", self.seed)?;
        let files = Saved::files_in(&self.folder).map_err(|error| at(&self.folder, error))?;
        files.iter().try_for_each(|file| self.replay(file))?;

        let compare = |(): &mut (), index: u64, rng: &mut Rng| {
            let input = (inputs.generate)(rng);
            self.twins.witness(&input, self.comparison(index, rng))
        };
        let outcome = Hunt::new(seed, cases).run(compare, |_| true);
        let Some((index, witness)) = outcome.failure else {
            let ran = outcome.cases + files.len() as u64;
            return if ran == 0 {
                Err("no case ran".to_owned())
            } else {
                Ok(ran)
            };
        };
        let found = self.shrink(inputs, Rng::new(seed, index), witness);
        let saved = Saved::new(&found.case);
        let next = match saved.write_in(&self.folder) {
            Ok(file) => format!(
                "Saved as {}. Commit it: every run replays it first.",
                file.display()
            ),
            Err(error) => format!("Cannot save it in {}\n{saved}", at(&self.folder, error)),
        };
        Err(format!(
            "case {} of seed {seed}: {found}\n\n{next}",
            outcome.cases
        ))
    }

    fn replay(&self, file: &Path) -> Result<(), String> {
        let text = fs::read_to_string(file).map_err(|error| at(file, error))?;
        let case = text.parse().and_then(|saved| self.twins.load(&saved));
        let case: Case<I> = case.map_err(|error| at(file, error))?;
        self.twins.compare(&case).map_or(Ok(()), |divergence| {
            let (kind, input) = (divergence.kind, &case.input);
            Err(at(
                file,
                format!("this saved case fails: {kind}\n\ninput:\n{input}\n\n{divergence}"),
            ))
        })
    }

    fn comparison(&self, index: u64, rng: &mut Rng) -> Comparison {
        match index % CYCLE {
            1 => Comparison::Tree(self.depth),
            2 if self.twins.answers.is_some() => Comparison::Answers,
            _ => Comparison::Walk((0..self.steps).map(|_| rng.bits() as u16).collect()),
        }
    }

    /// `origin` holds the numbers that the failing input was made from.
    fn shrink(&self, inputs: &Inputs<I>, origin: Rng, witness: Witness) -> Counterexample<I> {
        let mut budget = Budget::new(SHRINK_TRIES);
        // In this order, because a source can simplify only what it has made itself.
        let (mut origin, mut witness) = self.best_origin(inputs, origin, witness, &mut budget);
        let mut input = (inputs.generate)(&mut origin.clone());
        (inputs.simplify)(&mut origin, &mut |candidate| {
            budget.spend().then(|| {
                let simpler = self.twins.transfer(&witness, candidate);
                simpler
                    .map(|simpler| (input, witness) = (candidate.clone(), simpler))
                    .is_some()
            })
        });
        self.twins.shrink_from(input, witness, &mut budget)
    }

    /// Among the failing input and some fresh ones, the origin of the smallest case.
    fn best_origin(
        &self,
        inputs: &Inputs<I>,
        origin: Rng,
        witness: Witness,
        budget: &mut Budget,
    ) -> (Rng, Witness) {
        let twins = self.twins;
        let rank = |input: &I, witness: &Witness| {
            Rank::new(
                (twins.shrinker.size)(input),
                witness.steps(),
                input.to_string(),
            )
        };
        let input = (inputs.generate)(&mut origin.clone());
        let witness = twins.shorten(&input, witness, budget);
        let mut best = (rank(&input, &witness), origin, witness);
        let mut seen = HashSet::from([input.to_string()]);
        for origin in (0..FRESH_INPUTS).map(|index| Rng::new(0, index)) {
            let input = (inputs.generate)(&mut origin.clone());
            if seen.insert(input.to_string())
                && budget.spend()
                && let Some(witness) = twins.transfer(&best.2, &input)
                && rank(&input, &witness) < best.0
            {
                best = (rank(&input, &witness), origin, witness);
            }
        }
        (best.1, best.2)
    }
}

fn at(path: &Path, problem: impl Display) -> String {
    format!("{}: {problem}", path.display())
}

fn setting(name: &str, default: u64) -> Result<u64, String> {
    let Some(text) = env::var_os(name).filter(|text| !text.is_empty()) else {
        return Ok(default);
    };
    let number = text.to_str().and_then(|text| text.parse().ok());
    number.ok_or_else(|| format!("{name} must be a whole number, not {text:?}"))
}
