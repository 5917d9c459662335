//! The program that decides whether an output is right, where several are.

use std::ffi::OsString;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use twincheck_judge::{End, Feed, Run, Start, Termination};

use super::helper::{GENEROUS, Helper, ending, words};
use crate::check::problem::{Grade, Input};

/// How often it is shown the trusted output, so that a broken checker is noticed. From then on,
/// an output that is the same byte for byte needs no run.
const PROBATION: u64 = 16;

pub struct Checker {
    helper: Helper,
    /// It stands in for a judge, which ignores blanks at the ends of lines and of the output.
    is_judges: bool,
    accepted: AtomicU64,
}

/// A grade, or the fault of a helper that prevents one.
pub type Graded = Result<Grade, anyhow::Error>;

impl Checker {
    pub fn new(helper: Helper, is_judges: bool) -> Self {
        Checker {
            helper,
            is_judges,
            accepted: AtomicU64::new(0),
        }
    }

    pub fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Graded> {
        if output == answer && self.accepted.load(Ordering::Relaxed) >= PROBATION {
            return Ok(Ok(Grade::Right));
        }
        let run = self.run(input, answer, output)?;
        if run.end == End::Finished {
            self.accepted.fetch_add(1, Ordering::Relaxed);
            return Ok(Ok(Grade::Right));
        }
        if !self.rejects(&run) {
            return Ok(Err(self.helper.fault(&ending(&run.end), &run, input)));
        }
        let tidied = self.is_judges.then(|| ending_like(answer, output));
        if let Some(tidied) = tidied.filter(|tidied| tidied != output)
            && self.run(input, answer, &tidied)?.end == End::Finished
        {
            return Ok(Ok(Grade::Right));
        }
        let own = self.run(input, answer, answer)?;
        if own.end != End::Finished {
            let did = format!(
                "does not accept the trusted output itself ({})",
                words(&own)
            );
            return Ok(Err(self.helper.fault(&did, &own, input)));
        }
        Ok(Ok(Grade::Wrong(vec![format!(
            "The checker says: {}",
            words(&run)
        )])))
    }

    fn run(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Run> {
        let files = [
            ("input", &input.bytes[..]),
            ("output", output),
            ("answer", answer),
        ];
        let feed = Feed {
            args: &files.map(|(name, _)| OsString::from(name)),
            files: &files,
            ..Feed::default()
        };
        self.helper.run(feed, GENEROUS, Start::Warm)
    }

    /// An uncaught exception also ends with status 1, but only a failed assertion is a decision.
    fn rejects(&self, run: &Run) -> bool {
        let exception = self.helper.program.exception(run);
        matches!(
            (&run.end, run.status),
            (End::Crashed(_), Termination::Code(1 | 2))
        ) && exception.is_none_or(|exception| exception.to_string().contains("AssertionError"))
    }
}

/// `output` with no blanks at the ends of its lines, and with those that end `answer` at its own end.
fn ending_like(answer: &[u8], output: &[u8]) -> Vec<u8> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut tidied = Vec::from_iter(lines.map(<[u8]>::trim_ascii_end)).join(&b'\n');
    tidied.extend(&answer[answer.trim_ascii_end().len()..]);
    tidied
}
