//! The program that decides whether an output is right, where several are.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use twincheck_judge::{Run, Start};

use super::compare::{differences, trimmed};
use super::description::Blanks;
use super::helper::{GENEROUS, Helper, ending, reason};
use super::role::Stream;
use crate::check::problem::Grade;
use crate::input::Input;

/// Once it has accepted this many outputs it is known to work, and an output that equals the
/// answer byte for byte needs no run.
const PROVEN_AFTER: u64 = 16;
/// On so many inputs it is shown nonsense, unless it rejects something sooner.
const MOST_PROBES: u64 = 8;

pub struct Checker {
    helper: Helper,
    blanks: Blanks,
    accepted: AtomicU64,
    /// On how many inputs it has accepted nonsense, and whether it has ever refused anything.
    fooled: AtomicU64,
    has_refused: AtomicBool,
}

impl Checker {
    pub fn new(helper: Helper, blanks: Blanks) -> Self {
        Checker {
            helper,
            blanks,
            accepted: AtomicU64::new(0),
            fooled: AtomicU64::new(0),
            has_refused: AtomicBool::new(false),
        }
    }

    pub fn grade(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        if output == answer && self.accepted.load(Relaxed) >= PROVEN_AFTER {
            return Ok(Grade::Right);
        }
        match self.blanks {
            Blanks::Any => self.ask(input, answer, output),
            // A checker that was written for another judge may insist on the final line break.
            Blanks::Trimmed => {
                (self.ask(input, &trimmed(answer), &trimmed(output))).or_else(|error| {
                    let ended = |text: &[u8]| [trimmed(text), b"\n".to_vec()].concat();
                    self.ask(input, &ended(answer), &ended(output))
                        .or(Err(error))
                })
            }
        }
    }

    /// Fails if outputs that differ from the answer have passed only because it accepts anything.
    pub fn ensure_it_can_reject(&self) -> Result<()> {
        ensure!(
            self.fooled.load(Relaxed) == 0 || self.has_refused.load(Relaxed),
            "{} accepts even an output of nonsense, so this is no pass. A checker rejects by \
             exiting with status 1; printing its verdict is not enough",
            self.helper.title
        );
        Ok(())
    }

    fn ask(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<Grade> {
        let helper = &self.helper;
        let run = self.run(input, answer, output)?;
        if helper.accepts(&run) {
            self.accepted.fetch_add(1, Relaxed);
            self.probe(input, answer, output)?;
            return Ok(Grade::Right);
        }
        if !helper.rejects(&run) {
            return Err(helper.failure(&ending(&run.end), &run, input));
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

    /// If its word alone has passed `output`, sees whether it would have passed anything.
    fn probe(&self, input: &Input, answer: &[u8], output: &[u8]) -> Result<()> {
        let is_settled = self.has_refused.load(Relaxed) || self.fooled.load(Relaxed) >= MOST_PROBES;
        if is_settled || differences(answer, output, None).is_none() {
            return Ok(());
        }
        let run = self.run(input, answer, &nonsense(answer))?;
        if self.helper.accepts(&run) {
            self.fooled.fetch_add(1, Relaxed);
        } else {
            self.has_refused.store(true, Relaxed);
        }
        Ok(())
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

/// An output that is as good as certain to be wrong. It has the answer's layout, with numbers for
/// numbers, so that a checker reads it to its verdict and does not merely crash.
fn nonsense(answer: &[u8]) -> Vec<u8> {
    let spoil = |piece: &[u8]| {
        let (token, blank) = piece.split_at(piece.trim_ascii_end().len());
        let spoilt: &[u8] = match token.last() {
            None => b"",
            Some(last) if last.is_ascii_digit() => b"-987654321",
            Some(_) => b"nonsense",
        };
        [spoilt, blank].concat()
    };
    match answer.trim_ascii() {
        [] => b"-987654321".to_vec(),
        _ => answer
            .split_inclusive(u8::is_ascii_whitespace)
            .flat_map(spoil)
            .collect(),
    }
}
