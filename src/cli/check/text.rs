//! A report as text, on one screen. It has two halves, so that the verdict can be read while its
//! cause is still being sought.

use std::time::Duration;

use twincheck_judge::{End, Flaw};
use twincheck_store::input_beside;
use twincheck_text::layout::{BAD, GOOD, MARKED, STRONG, paint, shrinking_ended};
use twincheck_text::printable;
use twincheck_text::{counted, grouped, join};

use crate::check::diagnosis::Diagnosis;
use crate::check::excerpt::Excerpt;
use crate::check::report::{Coverage, Finding, Report};
use crate::check::{Mode, Reduction};
use crate::shell::quoted_path;

/// The most lines that are shown whole.
const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 9;
const STDERR_LINES: usize = 20;
const DRAWING_LINES: usize = 26;

/// The first half.
pub fn verdict(report: &Report, mode: Mode) -> String {
    let Report {
        problem,
        seed,
        seconds,
        coverage,
        ..
    } = report;
    let pass = paint(GOOD, "pass");
    let verdict = match &report.finding {
        Some(finding) => format!(
            "{problem}: {} at case {} (seed {seed})\n{}",
            paint(BAD, report.verdict().words()),
            grouped(coverage.cases),
            failure(report, finding)
        ),
        None if mode == Mode::Last => {
            format!("{problem}: {pass} on the last failure alone. For a search, leave out --last.")
        }
        None => format!(
            "{problem}: {pass}, {} in {seconds:.1} s (seed {seed})\n{}",
            counted(coverage.cases, "case"),
            passed(report)
        ),
    };
    let warning = |text: &String| format!("{} {text}", paint(MARKED, "Warning:"));
    join(
        [verdict]
            .into_iter()
            .chain(report.warnings.iter().map(warning)),
        "\n\n",
    )
}

/// The paragraphs of the second half. `again` is the command that runs the same cases.
pub fn explanation(report: &Report, again: &str) -> Vec<String> {
    let Some(finding) = &report.finding else {
        return Vec::from_iter(report.sanitized.as_ref().map(|(found, summary)| {
            format!(
                "{}\nA sanitized build found this on {summary}. The answer was right here, but may not be on a judge.",
                flaw("Warning", found)
            )
        }));
    };
    let mut parts = Vec::from_iter(cause(&finding.diagnosis));
    parts.extend(
        report
            .sanitized
            .iter()
            .map(|(found, _)| flaw("In your code", found)),
    );
    let saved =
        input_file(finding).map(|file| format!("Saved as {file}; the next run tries it first.\n"));
    parts.push(format!(
        "{}Run it again: {again}",
        saved.unwrap_or_default()
    ));
    parts
}

fn input_file(finding: &Finding) -> Option<String> {
    finding.file.as_deref().map(input_beside).map(quoted_path)
}

fn failure(report: &Report, finding: &Finding) -> String {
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
        Reduction::None => format!("The input, which was not shrunk, is {summary}."),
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
    let mut lines: Vec<String> = vec![block("Expected", &trial.answer, OUTPUT_LINES)];
    if run.end == End::Finished || !run.stdout.is_empty() {
        lines.push(block("Actual", &run.stdout, OUTPUT_LINES));
    }
    let is_silent = run.stdout.trim_ascii().is_empty();
    let overflows = exception.is_some_and(|flaw| flaw.stack_overflow);
    match &run.end {
        End::Finished if is_silent && exception.is_some() => {}
        End::Finished if is_silent => lines.push(
            "The program printed nothing. Is its output flushed, and written to stdout?".into(),
        ),
        End::Finished => lines.extend(trial.remarks.iter().cloned()),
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

fn passed(report: &Report) -> String {
    let Coverage {
        cases,
        skipped,
        duplicates,
        ref first,
        ref numbered,
        reached_limits,
        ref slowest,
    } = report.coverage;
    let mut lines: Vec<String> = vec![match first.as_slice() {
        _ if reached_limits == Some(false) => format!(
            "With only {}, the limits of the input were not all reached.",
            counted(cases, "case")
        ),
        [] => format!("Covered: {numbered}."),
        _ => format!("Covered: {}, and {numbered}.", join(first, ", ")),
    }];
    if skipped > 0 || duplicates * 10 > cases {
        lines.push(format!(
            "Compared: {}. Skipped: {}. The same input again: {}.",
            grouped(cases.saturating_sub(skipped + duplicates)),
            grouped(skipped),
            grouped(duplicates)
        ));
    }
    lines.extend(slowest.as_ref().map(|slowest| {
        format!(
            "Slowest case: {} (limit {}) and {} (limit {}), on {}.",
            seconds(slowest.cpu),
            seconds(report.limits.cpu),
            megabytes(slowest.memory.unwrap_or(0)),
            megabytes(report.limits.memory),
            slowest.summary
        )
    }));
    lines.push("This is evidence, not a proof. For a longer search, add --time 60.".to_owned());
    join(lines, "\n")
}

fn cause(diagnosis: &Diagnosis) -> Option<String> {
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

fn seconds(time: Duration) -> String {
    if time < Duration::from_secs(1) {
        format!("{} ms", time.as_millis())
    } else {
        format!("{:.2} s", time.as_secs_f64())
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1 << 20))
}

/// A labelled text, on the label's line if it has only one.
fn block(label: &str, bytes: &[u8], most: usize) -> String {
    let label = paint(STRONG, format!("{label}:"));
    match Excerpt::of(bytes, most).lines.as_slice() {
        [] => format!("{label} (nothing)"),
        [line] => format!("{label} {line}"),
        lines => format!("{label}\n  {}", lines.join("\n  ")),
    }
}

/// What is wrong in the user's own code, with the line quoted.
fn flaw(label: &str, flaw: &Flaw) -> String {
    let quoted = flaw.place.as_ref().map_or(String::new(), |place| {
        let code = Excerpt::of(place.code.trim().as_bytes(), 1).lines.concat();
        format!("\n{:>5} | {code}", place.line)
    });
    format!("{} {flaw}{quoted}", paint(MARKED, format!("{label}:")))
}
