//! What `check` tells a person, on one screen.

use std::time::Duration;

use twincheck_judge::{End, Flaw};
use twincheck_text::layout::{MARKED, STRONG, paint, shrinking_ended};
use twincheck_text::{counted, grouped, join};

use super::excerpt::Excerpt;
use super::problem::Diagnosis;
use super::{Examiner, Failure, Reduction, Searched, Trial};

/// The most lines that are shown whole.
const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 9;
const STDERR_LINES: usize = 20;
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
pub fn flaw(label: &str, flaw: &Flaw) -> String {
    let quoted = flaw.place.as_ref().map_or(String::new(), |place| {
        let code = Excerpt::of(place.code.trim().as_bytes(), 1).lines.concat();
        format!("\n{:>5} | {code}", place.line)
    });
    format!("{} {flaw}{quoted}", paint(MARKED, format!("{label}:")))
}

pub fn warning(text: &str) -> String {
    format!("{} {text}", paint(MARKED, "Warning:"))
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

impl Examiner<'_> {
    /// The body of a failure's report. `file` is the saved input's path, quoted for a shell.
    pub fn failure_report(&self, failure: &Failure, file: Option<&str>) -> String {
        let summary = self.problem.summary(&failure.input);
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
        parts.push(match file {
            _ if !input.is_cut => input.lines.join("\n"),
            Some(file) => format!(
                "{}\nThe whole input is saved as {file}",
                input.lines.join("\n")
            ),
            None => twincheck_judge::printable(failure.input.bytes.trim_ascii_end()),
        });
        parts.push(join(self.what_happened(&failure.trial), "\n"));
        if let Some(drawing) = self.problem.explain(&failure.input) {
            let drawing = Excerpt::of_drawing(&drawing, DRAWING_LINES);
            let mut lines = vec![paint(STRONG, "Best play:")];
            lines.extend(drawing.lines);
            lines.extend(file.filter(|_| drawing.is_cut).map(|file| {
                let name = self.problem.name();
                format!("To see all of the best play: twincheck explain {name} {file}")
            }));
            parts.push(join(lines, "\n"));
        }
        join(parts, "\n\n")
    }

    fn what_happened(&self, trial: &Trial) -> Vec<String> {
        let (run, exception) = (&trial.run, self.program.exception(&trial.run));
        let mut lines: Vec<String> = vec![block("Expected", &trial.answer, OUTPUT_LINES)];
        if run.end == End::Finished || !run.stdout.is_empty() {
            lines.push(block("Actual", &run.stdout, OUTPUT_LINES));
        }
        let is_silent = run.stdout.trim_ascii().is_empty();
        let overflows = exception.as_ref().is_some_and(|flaw| flaw.stack_overflow);
        match &run.end {
            End::Finished if is_silent && exception.is_some() => {}
            End::Finished if is_silent => lines.push(
                "The program printed nothing. Is its output flushed, and written to stdout?".into(),
            ),
            End::Finished => lines.extend(trial.remarks.iter().cloned()),
            End::Crashed(how) => lines.push(format!("The program ended with {how}.")),
            End::TimeLimit { asleep: false } => {
                let limit = seconds(self.limits.cpu);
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
                let limit = megabytes(self.limits.memory);
                lines.push(format!("The program wanted more than {limit} of memory."));
            }
            End::OutputLimit => {
                lines.push("The program kept on writing, far beyond any answer.".into());
            }
        }
        if run.read_stdin == Some(false) && self.program.language().is_none() {
            lines.push(
                "The command never read its standard input, which is where the input is.".into(),
            );
        }
        if !run.stderr.trim_ascii().is_empty() {
            lines.push(block("Stderr", &run.stderr, STDERR_LINES));
        }
        lines.extend(exception.map(|exception| flaw("In your code", &exception)));
        lines
    }

    /// The body of a pass's report. `given` names the inputs that came before the numbered ones.
    pub fn pass_report(&self, searched: &Searched, given: &[String]) -> String {
        let coverage = self.problem.coverage();
        let mut lines: Vec<String> = vec![match given {
            _ if self.problem.knows_limits() && !searched.reached_limits => format!(
                "With only {}, the limits of the input were not all reached.",
                counted(searched.cases, "case")
            ),
            [] => format!("Covered: {coverage}."),
            _ => format!("Covered: {}, and {coverage}.", join(given, ", ")),
        }];
        let (skipped, duplicates) = (searched.skipped, searched.duplicates);
        if skipped > 0 || duplicates * 10 > searched.cases {
            lines.push(format!(
                "Compared: {}. Skipped: {}. The same input again: {}.",
                grouped(searched.cases.saturating_sub(skipped + duplicates)),
                grouped(skipped),
                grouped(duplicates)
            ));
        }
        lines.extend(searched.slowest.as_ref().map(|(input, Trial { run, .. })| {
            format!(
                "Slowest case: {} (limit {}) and {} (limit {}), on {}.",
                seconds(run.cpu),
                seconds(self.limits.cpu),
                megabytes(run.peak_memory.unwrap_or(0)),
                megabytes(self.limits.memory),
                self.problem.summary(input)
            )
        }));
        lines.push("This is evidence, not a proof. For a longer search, add --time 60.".to_owned());
        join(lines, "\n")
    }
}
