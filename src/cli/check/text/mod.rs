//! A report as text, on one screen. It has two halves, so that the verdict can be read while its
//! cause is still being sought.

pub mod failure;
mod pass;
pub mod pieces;

use pieces::flaw;
use twincheck_text::layout::{BAD, GOOD, MARKED, STRONG, paint};
use twincheck_text::{counted, grouped, join, printable};

use crate::check::Mode;
use crate::check::problem::{Doubt, Judging};
use crate::check::report::{Finding, Report};
use crate::check::tests::{Outcome, Subtask};
use crate::input::Trust;

/// What the text needs to know of the command line.
pub struct Asked {
    pub mode: Mode,
    /// Whether `--cases` bounds the search.
    pub is_counted: bool,
    /// The command that runs the same cases, and the one that searches without steering.
    pub again: String,
    pub plainly: String,
}

/// The first half.
pub fn verdict(report: &Report, asked: &Asked) -> String {
    let Report {
        problem,
        seed,
        seconds,
        coverage,
        ..
    } = report;
    let warnings = |is_first: bool| {
        let doubts = report
            .doubts
            .iter()
            .filter(move |doubt| doubt.is_contradiction == is_first);
        doubts.map(warning)
    };
    let pass = paint(GOOD, "pass");
    let (headline, body) = match &report.finding {
        Some(finding) => (
            format!(
                "{} at case {} (seed {seed})",
                headline(report, finding),
                grouped(coverage.cases)
            ),
            Some(format!(
                "{}\n{}",
                failure::counterexample(report, finding),
                failure::origin(report, finding, &asked.plainly)
            )),
        ),
        None if asked.mode == Mode::Last => (
            format!("{pass} on the last failure alone. For a search, leave out --last."),
            None,
        ),
        None => (
            format!(
                "{pass}, {} in {seconds:.1} s (seed {seed})",
                counted(coverage.cases, "case")
            ),
            Some(pass::coverage(report, asked.is_counted)),
        ),
    };
    let lines = [format!("{problem}: {headline}")]
        .into_iter()
        .chain(warnings(true))
        .chain(body);
    join(
        [join(lines, "\n")]
            .into_iter()
            .chain(groups(&report.subtasks))
            .chain(warnings(false)),
        "\n\n",
    )
}

pub fn warning(doubt: &Doubt) -> String {
    format!(
        "{} {}",
        paint(MARKED, "Warning:"),
        printable(doubt.text.as_bytes())
    )
}

/// A line for each group of tests that gives points.
fn groups(subtasks: &[Subtask]) -> Option<String> {
    let width = subtasks
        .iter()
        .map(|subtask| subtask.name.chars().count())
        .max()?;
    let line = |Subtask { name, obstacle }: &Subtask| {
        let result = match obstacle {
            None => paint(GOOD, "pass"),
            Some(Outcome {
                verdict: Some(verdict),
                test,
                ..
            }) => format!("{} on {test}", paint(BAD, verdict.words())),
            Some(Outcome { test, .. }) => format!("unknown, since {test} has no answer"),
        };
        format!("  {name:width$}  {result}")
    };
    Some(format!(
        "{}\n{}",
        paint(STRONG, "Groups:"),
        join(subtasks.iter().map(line), "\n")
    ))
}

/// It names a verdict only if both the input and the expected output deserve trust.
fn headline(report: &Report, finding: &Finding) -> String {
    if report.doubts.iter().any(|doubt| doubt.is_contradiction) {
        paint(
            MARKED,
            "the trusted solution may be wrong; the program differs from it",
        )
    } else if finding.trust == Trust::Steered {
        match report.judging {
            Judging::Answer => paint(MARKED, "the programs differ on an unusual input"),
            _ => paint(MARKED, "the program fails on an unusual input"),
        }
    } else {
        paint(BAD, report.verdict().words())
    }
}

/// The paragraphs of the second half.
pub fn explanation(report: &Report, asked: &Asked) -> Vec<String> {
    let Some(finding) = &report.finding else {
        return Vec::from_iter(report.sanitized.as_ref().map(pass::undefined_behaviour));
    };
    let mut parts = Vec::from_iter(failure::cause(&finding.diagnosis));
    parts.extend(
        report
            .sanitized
            .iter()
            .map(|flagged| flaw("In your code", &flagged.flaw)),
    );
    let saved = failure::input_file(finding)
        .map(|file| format!("Saved as {file}; the next run tries it first.\n"));
    parts.push(format!(
        "{}Run it again: {}",
        saved.unwrap_or_default(),
        asked.again
    ));
    parts
}
