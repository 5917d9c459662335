//! A report as text, on one screen. It has two halves, so that the verdict can be read while its
//! cause is still being sought.

use std::time::Duration;

use twincheck_judge::{End, Flaw};
use twincheck_store::input_beside;
use twincheck_text::layout::{BAD, GOOD, MARKED, STRONG, paint, shrinking_ended};
use twincheck_text::printable;
use twincheck_text::{counted, grouped, join};

use crate::check::diagnosis::Diagnosis;
use crate::check::excerpt::{Excerpt, indented};
use crate::check::report::{Coverage, Finding, Flagged, Report};
use crate::check::{Mode, Reduction};
use crate::input::{Origin, Trust};
use crate::shell::quoted_path;

/// The most lines that are shown whole.
const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 9;
const STDERR_LINES: usize = 20;
const DRAWING_LINES: usize = 26;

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
        doubts.map(|doubt| {
            format!(
                "{} {}",
                paint(MARKED, "Warning:"),
                printable(doubt.text.as_bytes())
            )
        })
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
                failure(report, finding),
                origin(report, finding, asked)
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
            Some(passed(report, asked)),
        ),
    };
    let lines = [format!("{problem}: {headline}")]
        .into_iter()
        .chain(warnings(true))
        .chain(body);
    join(
        [join(lines, "\n")].into_iter().chain(warnings(false)),
        "\n\n",
    )
}

/// It names a verdict only if both the input and the expected output deserve trust.
fn headline(report: &Report, finding: &Finding) -> String {
    if report.doubts.iter().any(|doubt| doubt.is_contradiction) {
        paint(
            MARKED,
            "the trusted solution may be wrong; the program differs from it",
        )
    } else if finding.trust == Trust::Steered {
        paint(MARKED, "the programs differ on an unusual input")
    } else {
        paint(BAD, report.verdict().words())
    }
}

/// How far the input can be trusted, and what was skipped on the way to it.
fn origin(report: &Report, finding: &Finding, asked: &Asked) -> String {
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
        (Trust::Validated, _) => "the validator accepts it".to_owned(),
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
             If not, add a validator that rejects it, or search without steering:\n  {}",
            asked.plainly
        ));
    }
    join(lines, "\n")
}

/// The paragraphs of the second half.
pub fn explanation(report: &Report, asked: &Asked) -> Vec<String> {
    let Some(finding) = &report.finding else {
        return Vec::from_iter(report.sanitized.as_ref().map(undefined_behaviour));
    };
    let mut parts = Vec::from_iter(cause(&finding.diagnosis));
    parts.extend(
        report
            .sanitized
            .iter()
            .map(|flagged| flaw("In your code", &flagged.flaw)),
    );
    let saved =
        input_file(finding).map(|file| format!("Saved as {file}; the next run tries it first.\n"));
    parts.push(format!(
        "{}Run it again: {}",
        saved.unwrap_or_default(),
        asked.again
    ));
    parts
}

fn undefined_behaviour(flagged: &Flagged) -> String {
    let saved = flagged
        .file
        .as_ref()
        .map(|file| format!(", saved as {}", quoted_path(file)));
    format!(
        "{}\nA sanitized build found this on the {} input below{}.\n\
         The answers were right here, but may not be on a judge.\n{}",
        flaw("Warning", &flagged.flaw),
        flagged.trust.name(),
        saved.unwrap_or_default(),
        indented(&flagged.input.bytes)
    )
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

fn passed(report: &Report, asked: &Asked) -> String {
    let coverage = &report.coverage;
    let Coverage {
        cases,
        skipped,
        duplicates,
        ref first,
        ref slowest,
        ..
    } = *coverage;
    let numbered = coverage.numbered_and_skipped();
    let mut lines: Vec<String> = vec![match first.as_slice() {
        _ if coverage.knows_limits && !coverage.is_complete => format!(
            "With only {}, the limits of the input were not all reached.",
            counted(cases, "case")
        ),
        [] => format!("Covered: {numbered}."),
        _ => format!("Covered: {}, and {numbered}.", join(first, ", ")),
    }];
    if !coverage.knows_limits && !coverage.is_complete {
        lines.push("The search ended before the largest inputs were all tried.".to_owned());
    }
    if skipped > 0 || duplicates * 10 > cases {
        lines.push(format!(
            "Compared: {}. Skipped: {}. The same input again: {}.",
            grouped(cases.saturating_sub(skipped + duplicates)),
            grouped(skipped),
            grouped(duplicates)
        ));
    }
    let memory = |peak: u64| {
        format!(
            " and {} (limit {})",
            megabytes(peak),
            megabytes(report.limits.memory)
        )
    };
    lines.extend(slowest.as_ref().map(|slowest| {
        format!(
            "Slowest case: {} (limit {}){}, on {}.",
            seconds(slowest.cpu),
            seconds(report.limits.cpu),
            slowest.memory.map(memory).unwrap_or_default(),
            slowest.summary
        )
    }));
    let longer = if asked.is_counted {
        "raise --cases"
    } else {
        "use --time 60"
    };
    lines.push(format!(
        "This is evidence, not a proof. For a longer search, {longer}."
    ));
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
