//! The program that decides whether an output is right, where several are.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::Result;
use twincheck_judge::Run;

use super::compare::{Blanks, Comparison, trimmed};
use super::description::Group;
use super::helper::{GENEROUS, Helper, Texts, ending, exit_status};
use super::probe::Probe;
use crate::check::problem::Grade;
use crate::input::Input;

/// Once it has accepted this many outputs it is known to work, and an output that equals the
/// answer byte for byte needs no run.
const PROVEN_AFTER: u64 = 16;

/// The status by which a testlib checker says that the answer is at fault.
const BAD_ANSWER: i32 = 3;

/// What a checker gets as the answer.
#[derive(Clone, Copy)]
pub enum Answer<'a> {
    /// A right output.
    Output(&'a [u8]),
    /// Whatever the setter stored for the checker, which need not accept it as an output.
    Hint(&'a [u8]),
    /// There is none, so the output stands in for it. Only a rule that it breaks by itself shows.
    Missing,
}

pub struct Checker {
    helper: Helper,
    accepted: AtomicU64,
    probe: Probe,
}

/// An input, and the group whose flags the checker gets.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub input: &'a Input,
    pub group: &'a Group,
}

impl Checker {
    pub fn new(helper: Helper) -> Self {
        Checker {
            helper,
            accepted: AtomicU64::new(0),
            probe: Probe::default(),
        }
    }

    pub fn grade(&self, case: Case, answer: Answer, output: &[u8]) -> Result<Grade> {
        let Answer::Output(right) = answer else {
            return self.ask(case, answer, output);
        };
        if output == right && self.accepted.load(Relaxed) >= PROVEN_AFTER {
            return Ok(Grade::Right);
        }
        if case.group.comparison.blanks != Blanks::Trimmed {
            return self.ask(case, answer, output);
        }
        // A checker that was written for another judge may insist on the final line break.
        let ask_with = |end: &[u8]| {
            let ended = |text: &[u8]| [&trimmed(text), end].concat();
            self.ask(case, Answer::Output(&ended(right)), &ended(output))
        };
        ask_with(b"").or_else(|error| ask_with(b"\n").or(Err(error)))
    }

    /// What it has against the answer itself, given as the output.
    pub fn objection_to(&self, case: Case, answer: &[u8]) -> Result<Option<String>> {
        let run = self.run(case, answer, answer)?;
        Ok((!self.helper.accepts(&run)).then(|| self.helper.reason(&run)))
    }

    pub fn ensure_it_can_reject(&self) -> Result<()> {
        self.probe.ensure_it_can_reject(&self.helper)
    }

    fn ask(&self, case: Case, answer: Answer, output: &[u8]) -> Result<Grade> {
        let helper = &self.helper;
        let given = match answer {
            Answer::Output(given) | Answer::Hint(given) => given,
            Answer::Missing => output,
        };
        let run = self.run(case, given, output)?;
        if helper.accepts(&run) {
            self.accepted.fetch_add(1, Relaxed);
            // Its word alone has passed this output.
            if Comparison::default()
                .first_difference(given, output)
                .is_some()
            {
                self.probe
                    .try_once(helper, given, |nonsense| self.run(case, given, nonsense))?;
            }
            return Ok(Grade::Right);
        }
        // If the answer is the output itself, then a checker that works has rejected the output.
        let rejects_both = matches!(answer, Answer::Missing)
            && exit_status(&run) == Some(BAD_ANSWER)
            && self.accepted.load(Relaxed) > 0;
        if !helper.rejects(&run) && !rejects_both {
            return Err(helper.failure(&ending(&run.end), &run, case.input));
        }
        if let Answer::Output(right) = answer {
            let own = self.run(case, right, right)?;
            if !helper.accepts(&own) {
                let reason = helper.reason(&own);
                let did = format!("does not accept the trusted output itself ({reason})");
                return Err(helper.failure(&did, &own, case.input));
            }
        }
        let reason = helper.reason(&run);
        Ok(Grade::Wrong(vec![format!("The checker says: {reason}")]))
    }

    fn run(&self, case: Case, answer: &[u8], output: &[u8]) -> Result<Run> {
        let texts = Texts {
            input: &case.input.bytes,
            output,
            answer,
        };
        self.helper.run(texts, &case.group.checker_flags, GENEROUS)
    }
}
