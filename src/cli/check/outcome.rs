//! Prints the result of `check`, as text or as JSON.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::Args;
use crate::check::diagnosis::Diagnosis;
use crate::check::{Failure, Searched, Verdict, report};
use crate::cli::terminal::{self, quoted};
use crate::cli::{Status, files, json};
use crate::judge::{End, Limits, printable};
use crate::layout::{BAD, GOOD, paint};
use crate::puzzles::Puzzle;
use crate::text::{Format, counted, grouped};

pub struct Outcome<'a, P: Puzzle> {
    pub args: &'a Args,
    pub seed: u64,
    pub seconds: f64,
    pub limits: Limits,
    pub covered: Vec<String>,
    pub searched: Searched<P::Input>,
    pub failure: Option<Failure<P::Input>>,
    /// The failure's saved case.
    pub file: Option<PathBuf>,
    pub diagnosis: Option<Diagnosis>,
}

#[derive(Serialize)]
struct More {
    likely_cause: Option<Cause>,
    reached_limits: bool,
    slowest: Option<Slowest>,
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
struct Details {
    repeats: bool,
    crash: Option<String>,
    stderr: String,
}

impl<P: Puzzle> Outcome<'_, P> {
    pub fn print(&self) -> Result<Status> {
        // Beside the saved case goes the bare input, to be fed to the program or a debugger.
        let input_file =
            self.failure
                .as_ref()
                .zip(self.file.as_ref())
                .and_then(|(failure, file)| {
                    let file = file.with_extension("in");
                    files::write_atomically(&file, failure.input.to_file())
                        .map_err(terminal::note)
                        .ok()
                        .map(|()| quoted(file))
                });
        match &self.failure {
            _ if self.args.effort.json => json::print(&self.json())?,
            Some(failure) => terminal::print(self.failure_text(failure, input_file.as_deref()))?,
            None => terminal::print(self.pass_text())?,
        };
        Ok(Status::of(self.failure.is_some()))
    }

    fn pass_text(&self) -> String {
        let (name, cases) = (P::FACTS.name, counted(self.searched.cases, "case"));
        let body = report::pass::<P>(&self.searched, &self.covered, self.limits);
        format!(
            "{name}: {}, {cases} in {:.1} s (seed {})\n{body}",
            paint(GOOD, "pass"),
            self.seconds,
            self.seed
        )
    }

    fn failure_text(&self, failure: &Failure<P::Input>, input_file: Option<&str>) -> String {
        let (name, verdict) = (P::FACTS.name, paint(BAD, failure.trial.verdict.words()));
        let heading = format!(
            "{name}: {verdict} at case {} (seed {})",
            grouped(self.searched.cases),
            self.seed
        );
        let body = report::failure::<P>(failure, self.diagnosis.as_ref(), self.limits, input_file);
        let saved = input_file.map_or(String::new(), |file| {
            format!("Saved as {file}; the next run tries it first.\n")
        });
        format!(
            "{heading}\n{body}\n\n{saved}Run it again: {}",
            self.args.again(self.seed)
        )
    }

    fn json(&self) -> json::Outcome<More, Details> {
        let counterexample = |failure: &Failure<P::Input>| json::Counterexample {
            input: failure.input.to_file(),
            expected: format!("{}\n", failure.trial.expected),
            actual: report::shown(&failure.trial.run.stdout),
            file: self.file.as_ref().map(|file| file.display().to_string()),
            shrinking_finished: failure.shrinking.is_some_and(|(_, finished)| finished),
            details: Details {
                repeats: failure.repeats,
                crash: if let End::Crashed(how) = &failure.trial.run.end {
                    Some(how.clone())
                } else {
                    None
                },
                stderr: printable(&failure.trial.run.stderr_tail),
            },
        };
        let slowest = self
            .searched
            .slowest
            .as_ref()
            .filter(|_| self.failure.is_none())
            .map(|slowest| &slowest.trial.run);
        json::Outcome {
            problem: P::FACTS.name,
            verdict: self
                .failure
                .as_ref()
                .map_or(Verdict::Pass, |failure| failure.trial.verdict)
                .name(),
            seed: self.seed,
            cases: self.searched.cases,
            seconds: self.seconds,
            counterexample: self.failure.as_ref().map(counterexample),
            more: More {
                likely_cause: self.diagnosis.as_ref().map(|found| Cause {
                    fault: found.name,
                    description: found.description,
                }),
                reached_limits: self.searched.reached_limits,
                slowest: slowest.map(|run| Slowest {
                    cpu_seconds: run.cpu.as_secs_f64(),
                    memory_bytes: run.peak_memory,
                }),
            },
        }
    }
}
