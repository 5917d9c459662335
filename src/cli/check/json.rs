//! What a round found, as JSON.

use serde::Serialize;
use twincheck_judge::{End, Flaw, printable};

use super::present::Findings;
use crate::check::Failure;
use crate::check::problem::Diagnosis;
use crate::cli::json::{Counterexample, Summary};

/// No more of the program's output is shown.
const OUTPUT_BYTES: usize = 64 << 10;

#[derive(Serialize)]
pub struct More<'a> {
    likely_cause: Option<Cause>,
    reached_limits: bool,
    slowest: Option<Slowest>,
    skipped: u64,
    duplicates: u64,
    flaw: Option<Line>,
    warnings: &'a [String],
}

#[derive(Serialize)]
struct Cause {
    fault: &'static str,
    description: &'static str,
}

#[derive(Serialize)]
struct Slowest {
    cpu_seconds: f64,
    memory_bytes: Option<u64>,
}

#[derive(Serialize)]
struct Line {
    text: String,
    line: Option<usize>,
    code: Option<String>,
}

#[derive(Serialize)]
pub struct Details<'a> {
    repeats: bool,
    crash: Option<&'a str>,
    stderr: String,
    remarks: &'a [String],
}

impl Findings<'_> {
    pub fn json(
        &self,
        flaw: Option<Flaw>,
        diagnosis: &Diagnosis,
    ) -> Summary<'_, More<'_>, Details<'_>> {
        let (searched, failure) = (&self.searched, self.searched.failure.as_ref());
        let slowest = searched.slowest.as_ref().filter(|_| failure.is_none());
        Summary {
            problem: self.examiner.problem.name(),
            verdict: searched.verdict().name(),
            seed: self.request.seed,
            cases: searched.cases,
            seconds: self.seconds,
            counterexample: failure.map(|failure| self.counterexample(failure)),
            more: More {
                likely_cause: match *diagnosis {
                    Diagnosis::BehavesLike {
                        fault, description, ..
                    } => Some(Cause { fault, description }),
                    _ => None,
                },
                reached_limits: searched.reached_limits,
                slowest: slowest.map(|(_, trial)| Slowest {
                    cpu_seconds: trial.run.cpu.as_secs_f64(),
                    memory_bytes: trial.run.peak_memory,
                }),
                skipped: searched.skipped,
                duplicates: searched.duplicates,
                flaw: flaw.map(|flaw| Line {
                    text: flaw.to_string(),
                    line: flaw.place.as_ref().map(|place| place.line),
                    code: flaw.place.map(|place| place.code),
                }),
                warnings: &self.warnings,
            },
        }
    }

    fn counterexample<'a>(&self, failure: &'a Failure) -> Counterexample<Details<'a>> {
        let (trial, stdout) = (&failure.trial, &failure.trial.run.stdout);
        Counterexample {
            input: String::from_utf8_lossy(&failure.input.bytes).into_owned(),
            expected: String::from_utf8_lossy(&trial.answer).into_owned(),
            actual: printable(&stdout[..stdout.len().min(OUTPUT_BYTES)]),
            file: self.file.as_ref().map(|file| file.display().to_string()),
            shrinking_finished: failure.reduction.is_finished(),
            details: Details {
                repeats: failure.repeats,
                crash: match &trial.run.end {
                    End::Crashed(how) => Some(how),
                    _ => None,
                },
                stderr: printable(&trial.run.stderr),
                remarks: &trial.remarks,
            },
        }
    }
}
