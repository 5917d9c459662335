//! The report of a failure.

use twincheck_judge::End;
use twincheck_store::input_beside;
use twincheck_text::layout::{MARKED, STRONG, paint, shrinking_ended};
use twincheck_text::{counted, join, printable};

use super::pieces::{block, flaw, megabytes, seconds};
use crate::check::Reduction;
use crate::check::diagnosis::Diagnosis;
use crate::check::excerpt::{Excerpt, dialogue};
use crate::check::problem::Judging;
use crate::check::report::{Finding, Report};
use crate::input::{Origin, Trust};
use crate::shell::quoted_path;

/// The most lines that are shown whole.
const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 9;
const STDERR_LINES: usize = 20;
const DRAWING_LINES: usize = 26;

pub fn input_file(finding: &Finding) -> Option<String> {
    finding.file.as_deref().map(input_beside).map(quoted_path)
}

/// The input, and what the program did on it.
pub fn counterexample(report: &Report, finding: &Finding) -> String {
    let Finding {
        failure, summary, ..
    } = finding;
    let file = input_file(finding);
    let mut parts: Vec<String> = vec![match failure.reduction {
        _ if !failure.repeats => format!(
            "This failure does not repeat: run again on the same input, the program did something else.\n\
             Look for uninitialised memory, reads out of bounds, randomness or threads.\n\
             The input, which was not shrunk, is {summary}."
        ),
        Reduction::Now { tries, finished } => format!(
            "The smallest input found is {summary}. {}",
            shrinking_ended(tries, finished)
        ),
        Reduction::Earlier { .. } => format!("The input is the same as before, {summary}."),
        Reduction::None => match &finding.why_not_shrunk {
            Some(why) => format!("The input is {summary}.\nIt was not shrunk: {why}."),
            None => format!("The input, which was not shrunk, is {summary}."),
        },
    }];

    // With no file to name, all of the input must be shown.
    let input = Excerpt::of(&failure.input.bytes, INPUT_LINES);
    parts.push(match &file {
        _ if !input.is_cut => input.lines.join("\n"),
        Some(file) => format!(
            "{}\nThe whole input is saved as {file}",
            input.lines.join("\n")
        ),
        None => printable(failure.input.bytes.trim_ascii_end()),
    });
    parts.push(join(what_happened(report, finding), "\n"));

    if let Some(drawing) = &finding.best_play {
        let drawing = Excerpt::of_drawing(drawing, DRAWING_LINES);
        let mut lines = vec![paint(STRONG, "Best play:")];
        lines.extend(drawing.lines);
        lines.extend(file.filter(|_| drawing.is_cut).map(|file| {
            format!(
                "To see all of the best play: twincheck explain {} {file}",
                report.problem
            )
        }));
        parts.push(join(lines, "\n"));
    }
    join(parts, "\n\n")
}

fn what_happened(report: &Report, finding: &Finding) -> Vec<String> {
    let (trial, exception) = (&finding.failure.trial, finding.exception.as_ref());
    let run = &trial.run;
    let mut lines: Vec<String> = Vec::new();
    if let Some(transcript) = &trial.transcript {
        lines.push(paint(STRONG, "Exchange:"));
        lines.extend(dialogue(transcript).iter().map(|line| format!("  {line}")));
    } else {
        if report.judging == Judging::Answer || !trial.answer.is_empty() {
            lines.push(block("Expected", &trial.answer, OUTPUT_LINES));
        }
        if run.end == End::Finished || !run.stdout.is_empty() {
            lines.push(block("Actual", &run.stdout, OUTPUT_LINES));
        }
    }
    let is_silent = run.stdout.trim_ascii().is_empty() && trial.transcript.is_none();
    let overflows = exception.is_some_and(|flaw| flaw.stack_overflow);
    match &run.end {
        // An interactor's word stands, however the program ended after it.
        _ if trial.transcript.is_some() && !trial.remarks.is_empty() || trial.flaw.is_some() => {}
        End::Finished if is_silent && exception.is_some() => {}
        End::Finished if is_silent => lines.push(
            "The program printed nothing. Is its output flushed, and written to stdout?".into(),
        ),
        End::Finished => {}
        End::Crashed(how) => lines.push(format!("The program ended with {how}.")),
        End::TimeLimit { asleep: false } => {
            let limit = seconds(report.limits.cpu);
            lines.push(format!(
                "The program was still running after {limit} of CPU time."
            ));
            lines.extend((!overflows).then(|| {
                "If this machine is slower than a judge's, allow more with --time-limit.".into()
            }));
        }
        End::TimeLimit { asleep: true } => {
            lines.push("The program slept or waited instead of finishing.".into());
        }
        End::MemoryLimit => {
            let limit = megabytes(report.limits.memory);
            lines.push(format!("The program wanted more than {limit} of memory."));
        }
        End::OutputLimit => {
            lines.push("The program kept on writing, far beyond any answer.".into());
        }
    }
    if !is_silent || run.end != End::Finished || trial.flaw.is_some() {
        lines.extend(trial.remarks.iter().cloned());
    }
    if finding.ignored_stdin {
        lines
            .push("The command never read its standard input, which is where the input is.".into());
    }
    if !run.stderr.trim_ascii().is_empty() {
        lines.push(block("Stderr", &run.stderr, STDERR_LINES));
    }
    lines.extend(exception.map(|exception| flaw("In your code", exception)));
    lines
}

/// How far the input can be trusted, and what was skipped on the way to it.
/// `plainly` is the command that searches without steering.
pub fn origin(report: &Report, finding: &Finding, plainly: &str) -> String {
    let origin = &finding.failure.input.origin;
    let generator = match origin {
        Origin::Generator(run) => &run.name,
        _ => "the generator",
    };
    let meaning = match (finding.trust, origin) {
        (_, Origin::Puzzle) => "it keeps to every rule of the problem".to_owned(),
        (Trust::Given, _) => format!("it is {}", origin.source().unwrap_or("your own input")),
        (Trust::Plain, _) => {
            format!("it has no coincidence that {generator} would not print by itself")
        }
        (Trust::Validated, _) => match &*finding.failure.input.group {
            "" => "the validator accepts it".to_owned(),
            group => format!(
                "the validator accepts it, as one of {}",
                printable(group.as_bytes())
            ),
        },
        (Trust::Steered, _) => {
            let unusual = finding
                .unusual
                .as_deref()
                .unwrap_or("twincheck chose its random numbers");
            format!("{unusual}, and {generator} would almost never print that")
        }
    };
    let mut lines = vec![format!(
        "{} {}: {meaning}.",
        paint(STRONG, "Origin:"),
        finding.trust.name()
    )];
    let test = finding.test.iter().filter(|_| !origin.is_given());
    lines.extend(test.map(|name| format!("Shrinking started from the test {name}.")));
    lines.extend(
        finding
            .lone_source_of_answer
            .iter()
            .map(|name| format!("The expected output is that of {name} alone.")),
    );
    lines.extend(
        report
            .coverage
            .skip_phrases()
            .map(|phrase| format!("Before it, {phrase}.")),
    );
    if finding.trust == Trust::Steered {
        if finding.ordinary_passes > 0 {
            lines.push(format!(
                "The program passed {} without such steering.",
                counted(finding.ordinary_passes, "input")
            ));
        }
        lines.push(format!(
            "\nIf the statement allows this input, fix the program.\n\
             If not, add a validator that rejects it, or search without steering:\n  {plainly}"
        ));
    }
    join(lines, "\n")
}

pub fn cause(diagnosis: &Diagnosis) -> Option<String> {
    match diagnosis {
        Diagnosis::Unknown => None,
        Diagnosis::OutOfTime => Some("The search for a likely cause ran out of time.".to_owned()),
        Diagnosis::BehavesLike {
            fault,
            description,
            inputs,
            wrong,
        } => Some(format!(
            "{} {description}\nIt matches the planted fault {fault} on all {inputs} inputs tried, \
             {wrong} of which that fault gets wrong.",
            paint(MARKED, "Likely cause, behaves like:")
        )),
    }
}
