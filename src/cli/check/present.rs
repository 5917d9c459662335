//! Prints what a round found. As text, the counterexample comes before the search for its cause.

use std::path::PathBuf;

use anyhow::Result;
use twincheck_judge::Flaw;
use twincheck_store as store;
use twincheck_text::layout::{BAD, GOOD, paint};
use twincheck_text::{counted, grouped};

use super::Request;
use crate::check::problem::{Diagnosis, Input};
use crate::check::sanitized::Sanitizing;
use crate::check::{Examiner, Failure, Searched, Verdict, report};
use crate::cli::Status;
use crate::cli::progress::STOP;
use crate::cli::terminal::{self, note, quoted_path};

pub struct Findings<'a> {
    pub(super) request: &'a Request<'a>,
    pub examiner: &'a Examiner<'a>,
    pub covered: &'a [String],
    pub searched: Searched,
    pub seconds: f64,
    pub warnings: Vec<String>,
    /// The failure's saved case.
    pub file: Option<PathBuf>,
}

/// The verdict stands whatever becomes of an extra, so its error is only a note.
fn extra<T>(what: &str, result: Result<T>) -> Option<T> {
    let is_stopped = STOP.load(std::sync::atomic::Ordering::Relaxed);
    let told = |error: &anyhow::Error| {
        if !is_stopped {
            note(format!("{what}: {error:#}"));
        }
    };
    result.inspect_err(told).ok()
}

impl Findings<'_> {
    pub fn present(&self, sanitizing: Sanitizing) -> Result<Status> {
        let (flaw, diagnosis) = match &self.searched.failure {
            Some(failure) => self.failure(failure, sanitizing)?,
            None => (self.pass(sanitizing)?, Diagnosis::Unknown),
        };
        if self.request.args.effort.json {
            crate::cli::json::print(&self.json(flaw, &diagnosis))?;
        }
        Ok(Status::of(self.searched.failure.is_some()))
    }

    fn say(&self, text: String) -> Result<()> {
        if !self.request.args.effort.json {
            terminal::print(text)?;
        }
        Ok(())
    }

    fn sanitize(&self, sanitizing: Sanitizing, inputs: &[Input]) -> Option<(Input, Flaw)> {
        let verdict = self.searched.verdict();
        extra(
            "no sanitized run",
            self.examiner.sanitize(sanitizing, inputs, verdict),
        )?
    }

    fn pass(&self, sanitizing: Sanitizing) -> Result<Option<Flaw>> {
        let (problem, args) = (self.examiner.problem, self.request.args);
        let (name, pass) = (problem.name(), paint(GOOD, "pass"));
        self.say(if args.last && !args.watch {
            format!("{name}: {pass} on the last failure alone. For a search, leave out --last.")
        } else {
            format!(
                "{name}: {pass}, {} in {:.1} s (seed {})\n{}",
                counted(self.searched.cases, "case"),
                self.seconds,
                self.request.seed,
                self.examiner.pass_report(&self.searched, self.covered)
            )
        })?;
        // A sanitized build has fatter frames, so its stack proves nothing.
        let flagged = self.sanitize(sanitizing, &self.searched.extremes);
        let Some((input, flaw)) = flagged.filter(|(_, flaw)| !flaw.stack_overflow) else {
            return Ok(None);
        };
        self.say(format!(
            "\n{}\nA sanitized build found this on {}. The answer was right here, but may not be on a judge.",
            report::flaw("Warning", &flaw),
            problem.summary(&input)
        ))?;
        Ok(Some(flaw))
    }

    fn failure(
        &self,
        failure: &Failure,
        sanitizing: Sanitizing,
    ) -> Result<(Option<Flaw>, Diagnosis)> {
        let Request {
            args, words, seed, ..
        } = self.request;
        let input_file = self
            .file
            .as_deref()
            .map(store::input_beside)
            .map(quoted_path);
        if !args.effort.json {
            self.say(format!(
                "{}: {} at case {} (seed {seed})\n{}",
                self.examiner.problem.name(),
                paint(BAD, failure.trial.verdict.words()),
                grouped(self.searched.cases),
                self.examiner.failure_report(failure, input_file.as_deref())
            ))?;
        }
        for warning in &self.warnings {
            self.say(format!("\n{}", report::warning(warning)))?;
        }

        let exception = self.examiner.program.exception(&failure.trial.run);
        let diagnosis = extra("no search for a cause", self.examiner.diagnose(failure));
        let diagnosis = diagnosis.unwrap_or(Diagnosis::Unknown);
        if let Some(cause) = report::cause(&diagnosis) {
            self.say(format!("\n{cause}"))?;
        }
        let flagged = self.sanitize(sanitizing, std::slice::from_ref(&failure.input));
        let may_overflow = failure.trial.verdict != Verdict::WrongAnswer;
        let flagged = flagged.map(|(_, flaw)| flaw);
        let flagged = flagged.filter(|flaw| may_overflow || !flaw.stack_overflow);
        if let Some(flaw) = &flagged {
            self.say(format!("\n{}", report::flaw("In your code", flaw)))?;
        }

        let saved = input_file.map_or(String::new(), |file| {
            format!("Saved as {file}; the next run tries it first.\n")
        });
        self.say(format!(
            "\n{saved}Run it again: {}",
            args.again(words, *seed)
        ))?;
        Ok((flagged.or(exception), diagnosis))
    }
}
