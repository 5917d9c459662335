//! The program that decides whether an output is right, where several are.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use twincheck_judge::{Run, Start};

use super::helper::{GENEROUS, Helper, ending, reason};
use super::role::Stream;
use crate::check::problem::Grade;
use crate::input::Input;

/// Once it has accepted this many outputs it is known to work, and an output that equals the
/// answer byte for byte needs no run.
const PROVEN_AFTER: u64 = 16;

pub struct Checker {
    helper: Helper,
    /// Whether blanks at the ends of lines and of the output are to be ignored.
    trims_output: bool,
    accepted: AtomicU64,
}

impl Checker {
    pub fn new(helper: Helper, trims_output: bool) -> Self {
        Checker {
            helper,
            trims_output,
            accepted: AtomicU64::new(0),
        }
    }

    pub fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        let helper = &self.helper;
        if output == answer && self.accepted.load(Relaxed) >= PROVEN_AFTER {
            return Ok(Grade::Right);
        }
        let run = self.run(input, answer, output)?;
        if helper.accepts(&run) {
            self.accepted.fetch_add(1, Relaxed);
            return Ok(Grade::Right);
        }
        if !helper.rejects(&run) {
            return Err(helper.failure(&ending(&run.end), &run, input));
        }
        let tidied = self.trims_output.then(|| ending_like(answer, output));
        if let Some(tidied) = tidied.filter(|tidied| tidied != output)
            && helper.accepts(&self.run(input, answer, &tidied)?)
        {
            return Ok(Grade::Right);
        }
        let own = self.run(input, answer, answer)?;
        if !helper.accepts(&own) {
            let did = format!(
                "does not accept the trusted output itself ({})",
                reason(&own)
            );
            return Err(helper.failure(&did, &own, input));
        }
        Ok(Grade::Wrong(vec![format!(
            "The checker says: {}",
            reason(&run)
        )]))
    }

    fn run(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Run> {
        let text = |stream: Stream| match stream {
            Stream::Input => &input.bytes[..],
            Stream::Output => output,
            Stream::Answer => answer,
        };
        self.helper.run_on(&text, GENEROUS, Start::Warm)
    }
}

/// `output` with no blanks at the ends of its lines, and with those that end `answer` at its own end.
fn ending_like(answer: &[u8], output: &[u8]) -> Vec<u8> {
    let lines = output.trim_ascii_end().split(|&byte| byte == b'\n');
    let mut tidied = Vec::from_iter(lines.map(<[u8]>::trim_ascii_end)).join(&b'\n');
    tidied.extend(&answer[answer.trim_ascii_end().len()..]);
    tidied
}
