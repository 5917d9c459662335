//! All that `check` asks of a problem.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{Feed, Language, Limits, Program, Start};

use super::diagnosis::{Diagnosis, Observe};
use super::shrink_terms::{Fails, ShrinkTerms, Smallest};
use super::verdict::{Trial, Verdict};
use crate::input::{Input, Origin, Trust};

/// What a problem has under a number.
pub enum Offer {
    Input(Input),
    /// The same input as under a lower number.
    Repeat,
    /// Nothing usable this time, for a reason that ends the sentence "12 skipped because".
    Skipped(&'static str),
    /// Nothing under this number or any higher one.
    Exhausted,
}

/// How far twincheck may choose the random numbers of a generator whose inputs nothing validates.
#[derive(Clone, Copy)]
pub enum Steering<'a> {
    Full,
    /// Only those that decide sizes, so that no input has a coincidence of twincheck's making.
    /// Every other run takes the sizes of this input. A validator is not run backwards.
    SizesOnly(&'a Input),
    Off,
}

/// Digests of an outside problem's programs. They are saved with a failure, to tell later whether
/// what made its input valid has changed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Basis {
    pub generators: Option<String>,
    pub solutions: Option<String>,
    pub validator: Option<String>,
}

/// A reason to doubt a verdict.
#[derive(Clone, Debug)]
pub struct Doubt {
    pub text: String,
    /// Whether the problem's own tests or solutions contradict the trusted solution.
    pub is_contradiction: bool,
}

impl From<String> for Doubt {
    fn from(text: String) -> Self {
        Doubt {
            text,
            is_contradiction: false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Grade {
    Right,
    /// It passes, but a stricter judge would object, as this says.
    Tolerated(String),
    /// With what a person should know, a sentence or two each: where the outputs first differ,
    /// the checker's words, a hint.
    Wrong(Vec<String>),
}

/// What decides whether the output on a new input is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judging {
    /// A right output, which it is compared with or which a checker gets.
    Answer,
    Interactor,
    /// A checker, which has no right output to go by.
    Checker,
    /// So only a crash, undefined behaviour or a broken limit is a failure.
    Nothing,
}

/// The program under test, and how it is to be run.
#[derive(Clone, Copy)]
pub struct Submission<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    pub start: Start,
    pub stop: &'a AtomicBool,
}

impl Submission<'_> {
    /// Gives the input on stdin. `expected_output` is the length of a right one, if that is known.
    pub fn run(
        self,
        input: &Input,
        answer: Arc<[u8]>,
        expected_output: Option<usize>,
    ) -> Result<Trial> {
        let feed = Feed {
            expected_output,
            ..Feed::stdin(&input.bytes)
        };
        let run = self.program.run(feed, self.limits, self.start, self.stop)?;
        Ok(Trial::new(run, answer))
    }
}

/// No error from any method is held against the program. One that concerns a single input is an
/// [`Obstacle`](super::Obstacle).
pub trait Problem: Send + Sync {
    /// For reports and JSON, and the name of the folder of its failures.
    fn name(&self) -> &str;

    /// Where its failures are saved.
    fn cases_folder(&self) -> PathBuf {
        twincheck_store::folder_of(self.name())
    }

    /// The judge's limits for one run of a program in this language.
    fn limits(&self, language: Option<Language>) -> Limits;

    /// The time limit as far as it is known yet, if it follows from runs of accepted solutions.
    fn inferred_time_limit(&self) -> Option<Duration> {
        None
    }

    /// Called when a program has run out of time on `input`. It may raise the inferred limit.
    fn reconsider_time_limit(&self, _input: &Input) -> Result<()> {
        Ok(())
    }

    fn judging(&self) -> Judging {
        Judging::Answer
    }

    /// The input in a file of the user's. Whatever was skipped or assumed is added to `notes`.
    fn read(&self, bytes: &[u8], notes: &mut Vec<String>) -> Result<Input>;

    /// A built-in puzzle has none, since its rules never change.
    fn basis(&self) -> Option<&Basis> {
        None
    }

    fn trust(&self, origin: &Origin) -> Trust;

    /// Whether the statement may well forbid such an input, so that any other failure is better.
    fn is_doubtful(&self, origin: &Origin) -> bool {
        matches!(origin, Origin::Validator) || self.trust(origin) == Trust::Steered
    }

    /// The input of a saved case, or `Ok(Err(why))` if it may not be valid any more.
    fn recall(&self, input: Input, saved: &Basis) -> Result<Result<Input, String>>;

    /// How many fixed inputs there are. They are tried before the numbered ones.
    fn test_count(&self) -> usize;

    fn test(&self, index: usize) -> Result<Input>;

    /// Whether those are a contest's own tests, all of which must be run, and not just samples.
    fn has_official_tests(&self) -> bool {
        false
    }

    /// The name of each group of tests that gives points, and its tests.
    fn subtasks(&self) -> Vec<(String, Vec<usize>)> {
        Vec::new()
    }

    /// Input number `index`, from small to large. Threads ask for several at once.
    fn input(&self, seed: u64, index: u64, steering: Steering) -> Result<Offer>;

    /// A search that ends by the clock still runs this many numbered inputs, which reach every limit.
    /// Unless [`knows_limits`](Self::knows_limits) holds, they get only the search's overtime.
    fn essential(&self) -> u64;

    /// A right output.
    fn answer(&self, input: &Input) -> Result<Vec<u8>>;

    fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade>;

    /// Runs a program on one input, without grading its output. Unless a problem wires its processes
    /// in another way, the input goes to stdin, and the output is stdout.
    fn run(&self, submission: Submission, input: &Input, answer: Arc<[u8]>) -> Result<Trial> {
        submission.run(input, Arc::clone(&answer), Some(answer.len()))
    }

    /// Judges one program on one input, and remembers nothing of it.
    fn judge(&self, submission: Submission, input: &Input, answer: Arc<[u8]>) -> Result<Trial> {
        let mut trial = self.run(submission, input, answer)?;
        if trial.verdict == Verdict::Pass {
            match self.grade(input, &trial.answer, &trial.run.stdout)? {
                Grade::Right => {}
                Grade::Tolerated(remark) => trial.remarks.push(remark),
                Grade::Wrong(remarks) => {
                    (trial.verdict, trial.remarks) = (Verdict::WrongAnswer, remarks)
                }
            }
        }
        Ok(trial)
    }

    /// Why a failure on this input has to be shown whole, if it has.
    fn why_not_shrunk(&self, _input: &Input) -> Option<String> {
        None
    }

    /// Each test of an input that is known to hold several, as an input of its own.
    fn tests_within(&self, _input: &Input) -> Result<Vec<Input>> {
        Ok(Vec::new())
    }

    /// The smallest valid input found on which the program still fails.
    fn shrink(&self, input: Input, terms: &ShrinkTerms) -> Result<Smallest>;

    /// What makes an input small, the weightier measure first.
    fn size(&self, input: &Input) -> [usize; 2];

    /// A phrase such as "a board of 3×3 with 5 tiles".
    fn summary(&self, input: &Input) -> String;

    /// What the numbered inputs have been so far, as a phrase for the report of a pass.
    fn coverage(&self) -> String;

    /// Whether the essential inputs are known to reach every limit of the statement.
    fn knows_limits(&self) -> bool {
        false
    }

    /// Remarks for the user so far. Later calls may add to the end of the list.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// The name of an accepted solution that fails on `input` just as the program did in `trial`.
    /// `passed` is an input on which the program was right.
    fn fails_alike(
        &self,
        _input: &Input,
        _trial: &Trial,
        _passed: Option<&Input>,
    ) -> Result<Option<String>> {
        Ok(None)
    }

    /// Reasons to doubt the expected output of a counterexample.
    fn doubts(&self, input: &Input, answer: &[u8], verdict: Verdict) -> Result<Vec<Doubt>>;

    /// Reasons for doubt that lie in how a counterexample was found: by its origin, and after how
    /// many `passes`. They take no run, so an interrupt loses none.
    fn doubts_of_search(&self, _input: &Input, _verdict: Verdict, _passes: u64) -> Vec<Doubt> {
        Vec::new()
    }

    /// Reasons to doubt a pass. It is an error if the search could not have failed.
    fn doubts_of_pass(&self) -> Result<Vec<Doubt>> {
        Ok(Vec::new())
    }

    /// The solution that the expected output comes from, if it is not the user's own and no other
    /// confirms it.
    fn lone_source_of_answer(&self, _input: &Input) -> Option<String> {
        None
    }

    /// What a failure needs of a steered input that a plain run would hardly give, as a clause.
    fn unusual(&self, _input: &Input, _fails: Fails) -> Result<Option<String>> {
        Ok(None)
    }

    /// The best play, drawn, if `twincheck explain` knows this problem.
    fn explain(&self, _input: &Input) -> Option<String> {
        None
    }

    /// Looks for a known mistake that the program behaves like, starting from its counterexample.
    fn diagnose(&self, _input: &Input, _observe: Observe, _jobs: usize) -> Result<Diagnosis> {
        Ok(Diagnosis::Unknown)
    }
}
