//! What `check` tells a person, on one screen.

use std::time::Duration;

use super::diagnosis::Diagnosis;
use super::{Failure, Searched, Trial, Verdict, output};
use crate::judge::{End, Limits, printable};
use crate::layout::{MARKED, STRONG, fits_on_screen, paint, shrinking_ended};
use crate::puzzles::Puzzle;
use crate::text::{counted, join};

const OUTPUT_LINES: usize = 8;
const LINE_WIDTH: usize = 160;
/// No more of an output is ever shown, in JSON either.
const OUTPUT_BYTES: usize = 64 << 10;
/// A longer drawing would push the input off the screen.
const DRAWING_LINES: usize = 26;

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

/// The start of an output, as harmless text.
pub fn shown(stdout: &[u8]) -> String {
    printable(&stdout[..stdout.len().min(OUTPUT_BYTES)])
}

/// A labelled text, on the label's line if it has only one. A long one keeps its start or its end.
fn block(label: &str, text: &str, keep_end: bool) -> String {
    let clip = |line: &str| match line.char_indices().nth(LINE_WIDTH) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    };
    let mut lines: Vec<String> = text.trim_end().lines().map(clip).collect();
    if lines.len() > OUTPUT_LINES {
        let cut = if keep_end {
            0..lines.len() - OUTPUT_LINES
        } else {
            OUTPUT_LINES..lines.len()
        };
        lines.splice(cut, ["…".to_owned()]);
    }
    let label = paint(STRONG, format!("{label}:"));
    match lines.as_slice() {
        [] => format!("{label} (nothing)"),
        [line] => format!("{label} {line}"),
        _ => format!("{label}\n  {}", lines.join("\n  ")),
    }
}

fn what_happened(trial: &Trial, limits: Limits) -> Vec<String> {
    let Trial { run, expected, .. } = trial;
    let ending = match &run.end {
        End::Finished => output::hint(&run.stdout, expected).map(str::to_owned),
        End::Crashed(how) => Some(format!("The program ended with {how}.")),
        End::TimeLimit { asleep: false } => Some(format!(
            "The program was still running after {} of CPU time.\n\
             If this machine is slower than a judge's, allow more with --time-limit.",
            seconds(limits.cpu)
        )),
        End::TimeLimit { asleep: true } => {
            Some("The program slept or waited instead of finishing.".to_owned())
        }
        End::MemoryLimit => Some(format!(
            "The program wanted more than {} of memory.",
            megabytes(limits.memory)
        )),
        End::OutputLimit => Some("The program kept on writing, far beyond any answer.".to_owned()),
    };
    let mut lines: Vec<String> = vec![block("Expected", &expected.to_string(), false)];
    if run.end == End::Finished || !run.stdout.is_empty() {
        lines.push(block("Actual", &shown(&run.stdout), false));
    }
    lines.extend(ending);
    if trial.verdict != Verdict::WrongAnswer && !run.stderr_tail.is_empty() {
        lines.push(block("End of stderr", &printable(&run.stderr_tail), true));
    }
    lines
}

/// The body of a failure's report. `file` is the saved input's path, quoted for a shell.
pub fn failure<P: Puzzle>(
    failure: &Failure<P::Input>,
    diagnosis: Option<&Diagnosis>,
    limits: Limits,
    file: Option<&str>,
) -> String {
    let (text, summary) = (failure.input.to_string(), P::summary(&failure.input));
    let mut parts: Vec<String> = vec![match failure.shrinking {
        Some((tries, finished)) => format!(
            "The smallest input found is {summary}. {}",
            shrinking_ended(tries, finished)
        ),
        None => format!(
            "This failure does not repeat: run again on the same input, the program did something else.\n\
             Look for uninitialised memory, reads out of bounds, randomness or threads.\n\
             The input, which was not shrunk, is {summary}."
        ),
    }];
    parts.push(match file {
        Some(file) if !fits_on_screen(&text) => {
            format!("It is too large to show here, and is saved as {file}")
        }
        _ => text.clone(),
    });
    parts.push(join(what_happened(&failure.trial, limits), "\n"));
    let drawing = fits_on_screen(&text).then(|| P::explain(&failure.input));
    let drawing = drawing.filter(|drawing| drawing.lines().count() <= DRAWING_LINES);
    match (drawing, file) {
        (Some(drawing), _) => parts.push(format!("{}\n{drawing}", paint(STRONG, "Best play:"))),
        (None, Some(file)) => parts.push(format!(
            "To see the best play: twincheck explain {} {file}",
            P::FACTS.name
        )),
        (None, None) => {}
    }
    parts.extend(diagnosis.map(|Diagnosis { name, description, inputs, wrong }| {
        let evidence = format!("It matches the planted fault {name} on all {inputs} inputs tried, {wrong} of which that fault gets wrong.");
        format!("{} {description}\n{evidence}", paint(MARKED, "Likely cause, behaves like:"))
    }));
    join(parts, "\n\n")
}

/// The body of a pass's report. `given` names the inputs that came before the generated ones.
pub fn pass<P: Puzzle>(searched: &Searched<P::Input>, given: &[String], limits: Limits) -> String {
    let mut lines: Vec<String> = vec![if searched.reached_limits {
        format!(
            "Covered: {}, and sharp inputs up to every limit\n  ({}).",
            join(given, ", "),
            P::FACTS.limits
        )
    } else {
        format!(
            "With only {}, the limits of the input were not all reached.",
            counted(searched.cases, "case")
        )
    }];
    lines.extend(searched.slowest.as_ref().map(|slowest| {
        let (time, memory) = (
            slowest.trial.run.cpu,
            slowest.trial.run.peak_memory.unwrap_or(0),
        );
        let (time, most_time) = (seconds(time), seconds(limits.cpu));
        let (memory, most_memory) = (megabytes(memory), megabytes(limits.memory));
        format!(
            "Slowest case: {time} (limit {most_time}) and {memory} (limit {most_memory}), on {}.",
            P::summary(&slowest.input)
        )
    }));
    lines.push("This is evidence, not a proof. For a longer search, add --time 60.".to_owned());
    join(lines, "\n")
}
