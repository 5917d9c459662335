//! The whole result of a check, as plain data. Text and JSON only render it.

use std::path::PathBuf;
use std::time::Duration;

use twincheck_judge::{Flaw, Limits, Program};

use super::blame::Skip;
use super::diagnosis::Diagnosis;
use super::failure::ProgramFailure;
use super::problem::{Doubt, Judging, Problem};
use super::searched::Searched;
use super::tests::Subtask;
use super::verdict::Verdict;
use crate::input::{Input, Trust};
use twincheck_text::{grouped, join};

pub struct Report {
    pub problem: String,
    pub seed: u64,
    pub limits: Limits,
    /// The time of the search, without the builds and the shrinking.
    pub seconds: f64,
    pub judging: Judging,
    pub coverage: Coverage,
    /// In a problem that gives points, how the program did on each group of tests.
    pub subtasks: Vec<Subtask>,
    /// A pass has none.
    pub finding: Option<Finding>,
    /// Reasons to doubt the verdict.
    pub doubts: Vec<Doubt>,
    /// What the user was told along the way, such as a test or a saved case that was left out.
    pub notes: Vec<String>,
    pub sanitized: Option<Flagged>,
}

/// What a sanitized build found, and on which input.
pub struct Flagged {
    pub flaw: Flaw,
    pub input: Input,
    pub trust: Trust,
    /// On a pass, the file that the input was saved in.
    pub file: Option<PathBuf>,
}

/// What the search tried.
pub struct Coverage {
    /// Up to and including the failing one.
    pub cases: u64,
    pub skipped: u64,
    /// Why cases were skipped, and how many for each reason.
    pub skips: Vec<(Skip, u64)>,
    /// Cases whose input had come up before.
    pub duplicates: u64,
    /// The inputs that came before the numbered ones, as phrases such as "2 samples".
    pub first: Vec<String>,
    /// The numbered inputs, as a phrase.
    pub numbered: String,
    /// Whether the essential inputs were all tried, and whether those reach every limit of the problem.
    pub is_complete: bool,
    pub knows_limits: bool,
    pub slowest: Option<Slowest>,
    pub most_memory: Option<u64>,
}

pub struct Slowest {
    pub cpu: Duration,
    pub memory: Option<u64>,
    pub summary: String,
}

/// A failure, with all that is known about it.
pub struct Finding {
    pub failure: ProgramFailure,
    /// A phrase for its input.
    pub summary: String,
    /// The test that it was shrunk from.
    pub test: Option<String>,
    pub why_not_shrunk: Option<String>,
    pub trust: Trust,
    /// For a steered input, what the failure needs that a plain run would hardly give, as a clause.
    pub unusual: Option<String>,
    /// How many inputs passed in the search for a failure that needs no steering.
    pub ordinary_passes: u64,
    pub lone_source_of_answer: Option<String>,
    /// The saved case.
    pub file: Option<PathBuf>,
    pub exception: Option<Flaw>,
    /// Whether the program is a command that never read its standard input.
    pub ignored_stdin: bool,
    pub best_play: Option<String>,
    pub diagnosis: Diagnosis,
}

impl Report {
    pub fn verdict(&self) -> Verdict {
        let finding = self.finding.as_ref();
        finding.map_or(Verdict::Pass, |finding| finding.failure.trial.verdict)
    }
}

impl Coverage {
    pub(super) fn of(problem: &dyn Problem, searched: &Searched, first: Vec<String>) -> Self {
        Coverage {
            cases: searched.cases,
            skipped: searched.skipped,
            skips: searched
                .skips
                .iter()
                .map(|(skip, (count, _))| (skip.clone(), *count))
                .collect(),
            duplicates: searched.duplicates,
            first,
            numbered: problem.coverage(),
            is_complete: searched.is_complete,
            knows_limits: problem.knows_limits(),
            most_memory: searched.most_memory,
            slowest: searched.slowest.as_ref().map(|(input, trial)| Slowest {
                cpu: trial.run.cpu,
                memory: trial.run.peak_memory,
                summary: problem.summary(input),
            }),
        }
    }

    /// How many different inputs got a verdict.
    pub fn judged(&self) -> u64 {
        self.cases.saturating_sub(self.skipped + self.duplicates)
    }

    /// A phrase for each reason for which the program's run on an input did not count.
    pub fn skip_phrases(&self) -> impl Iterator<Item = String> {
        self.skips
            .iter()
            .filter(|(skip, _)| !matches!(skip, Skip::NoInput(_)))
            .map(phrase)
    }

    /// What became of the numbered inputs, with every reason for a skip.
    pub fn numbered_and_skipped(&self) -> String {
        let made = Some(self.numbered.clone()).filter(|made| !made.is_empty());
        join(made.into_iter().chain(self.skips.iter().map(phrase)), "; ")
    }
}

fn phrase((skip, count): &(Skip, u64)) -> String {
    format!("{} skipped because {skip}", grouped(*count))
}

impl Finding {
    /// With all that takes no further run.
    pub(super) fn new(problem: &dyn Problem, program: &Program, failure: ProgramFailure) -> Self {
        let (input, run) = (&failure.input, &failure.trial.run);
        Finding {
            summary: problem.summary(input),
            trust: problem.trust(&input.origin),
            test: None,
            why_not_shrunk: problem.why_not_shrunk(input),
            unusual: None,
            ordinary_passes: 0,
            lone_source_of_answer: problem.lone_source_of_answer(input),
            file: None,
            exception: (failure.trial.flaw.clone()).or_else(|| program.exception(run)),
            ignored_stdin: run.read_stdin == Some(false) && program.language().is_none(),
            best_play: problem.explain(input),
            diagnosis: Diagnosis::Unknown,
            failure,
        }
    }
}
