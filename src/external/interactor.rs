//! The program that a solution talks to in an interactive problem, and who is at fault if their
//! exchange goes wrong.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use bstr::ByteSlice;
use twincheck_judge::{End, Exchange, Feed, Limits, Party, Run, Speaker, Start, interact};

use super::checker::Case;
use super::helper::{GENEROUS, Helper, Texts, ending};
use super::probe::Probe;
use super::role::Argument;
use crate::check::excerpt::dialogue;
use crate::check::problem::Submission;
use crate::check::{Obstacle, Trial, Verdict};

const BOTH_WAIT: &str = "The program and the interactor both wait for input. End each line that the \
    program prints, and flush it: `cout << endl`, `fflush(stdout)`, `print(…, flush=True)`.";
const ENDED_EARLY: &str = "The program ended while the interactor was waiting for more from it.";

const ENDLESS: &str = "The exchange does not end.";

const PATIENT: Limits = Limits {
    cpu: Duration::from_secs(8),
    ..GENEROUS
};
/// An interactor may be slower than the program, and so be the first to run out of time when the
/// program asks for ever. That is taken to be the case after this many lines of the program's.
const ENDLESS_LINES: usize = 50_000;

pub struct Interactor {
    helper: Helper,
    probe: Option<Probe>,
}

impl Interactor {
    /// If nothing but its exit status can fail a program, it is probed.
    pub fn new(helper: Helper, is_sole_judge: bool) -> Self {
        let probe = is_sole_judge.then(Probe::default);
        Interactor { helper, probe }
    }

    pub fn ensure_it_can_reject(&self) -> Result<()> {
        self.probe
            .iter()
            .try_for_each(|probe| probe.ensure_it_can_reject(&self.helper))
    }

    /// The trial's output is what the interactor left for the checker.
    pub fn run(&self, submission: Submission, case: Case, answer: Arc<[u8]>) -> Result<Trial> {
        let helper = &self.helper;
        let texts = Texts {
            input: &case.input.bytes,
            answer: &answer,
            ..Texts::default()
        };
        let solution = Party {
            program: submission.program,
            feed: Feed::default(),
            limits: submission.limits,
        };
        let (exchange, has_unsent) = helper.feeding(texts, &case.group.checker_flags, |feed| {
            let interactor = Party {
                program: &helper.program,
                feed,
                limits: Limits {
                    cpu: PATIENT.cpu.max(submission.limits.cpu * 3),
                    ..PATIENT
                },
            };
            // After a rejection, nothing that the program goes on to do can matter.
            let is_final = |run: &Run| helper.rejects(run);
            let exchange = interact(
                solution,
                interactor,
                &is_final,
                submission.start,
                submission.stop,
            )?;
            if let Some(probe) = self
                .probe
                .as_ref()
                .filter(|_| helper.accepts(&exchange.interactor))
            {
                let alone = |stdin: &[u8]| self.run_alone(Feed { stdin, ..feed }, submission);
                probe.try_once(helper, &exchange.solution.stdout, alone)?;
            }
            let has_unsent =
                exchange.is_deadlocked && self.keeps_back(feed, &exchange, submission)?;
            anyhow::Ok((exchange, has_unsent))
        })?;
        let judged = match has_unsent {
            true => Err("did not flush what it printed".to_owned()),
            false => self.judge(&exchange),
        };
        let (verdict, remark) = judged.map_err(|did| self.failure(&did, &exchange, case))?;
        let mut run = exchange.solution;
        run.stdout = helper
            .written(&Argument::Result, &exchange.interactor)
            .to_vec();
        Ok(Trial {
            verdict,
            remarks: Vec::from_iter(remark),
            transcript: Some(exchange.transcript),
            ..Trial::new(run, answer)
        })
    }

    /// The verdict with its reason, or else what the interactor did wrong. A side that has read to
    /// the end of its input outlived the other, so its own end may be a mere consequence.
    fn judge(&self, exchange: &Exchange) -> Result<(Verdict, Option<String>), String> {
        let (helper, run) = (&self.helper, &exchange.interactor);
        let own = Verdict::of(&exchange.solution.end);
        let failed_first = own != Verdict::Pass && exchange.interactor_saw_end;
        let ran_dry = || {
            let exception = helper.program.exception(run);
            exchange.interactor_saw_end
                && exception.is_some_and(|it| {
                    ["EOFError", "NoSuchElement"]
                        .iter()
                        .any(|name| it.to_string().contains(name))
                })
        };
        if exchange.is_deadlocked {
            Ok((Verdict::TimeLimit, Some(BOTH_WAIT.to_owned())))
        } else if failed_first || helper.accepts(run) {
            Ok((own, None))
        } else if helper.rejects(run) {
            let said = format!("The interactor says: {}", helper.reason(run));
            Ok((Verdict::WrongAnswer, Some(said)))
        } else if ran_dry() {
            Ok((Verdict::WrongAnswer, Some(ENDED_EARLY.to_owned())))
        } else if matches!(run.end, End::TimeLimit { .. }) && is_endless(exchange) {
            Ok((Verdict::TimeLimit, Some(ENDLESS.to_owned())))
        } else {
            Err(ending(&run.end))
        }
    }

    /// Whether it was the interactor's turn when both sides waited, and it had a reply that it never
    /// sent. Given the program's lines again and then the end of its input, it would let that out.
    fn keeps_back(&self, feed: Feed, exchange: &Exchange, submission: Submission) -> Result<bool> {
        if let Some((Speaker::Interactor, _)) = exchange.transcript.lines.last() {
            return Ok(false);
        }
        let stdin = &exchange.solution.stdout;
        // Half a line is no turn of the interactor's.
        if stdin.last().is_some_and(|&last| last != b'\n') {
            return Ok(false);
        }
        let run = self.run_alone(Feed { stdin, ..feed }, submission)?;
        let unsent = run
            .stdout
            .strip_prefix(&exchange.interactor.stdout[..])
            .unwrap_or_default();
        // Many interactors answer the end of their input with -1.
        Ok(matches!(run.end, End::Finished | End::Crashed(_))
            && !matches!(unsent.trim_ascii(), b"" | b"-1"))
    }

    /// With all that a program says as its stdin.
    fn run_alone(&self, feed: Feed, submission: Submission) -> Result<Run> {
        Ok(self
            .helper
            .program
            .run(feed, PATIENT, Start::Fresh, submission.stop)?)
    }

    fn failure(&self, did: &str, exchange: &Exchange, case: Case) -> Obstacle {
        let failure = self.helper.failure(did, &exchange.interactor, case.input);
        let lines = dialogue(&exchange.transcript).join("\n  ");
        Obstacle::HelperFailed {
            helper: self.helper.title.clone(),
            details: format!("{failure}\nThe exchange:\n  {lines}"),
        }
    }
}

fn is_endless(exchange: &Exchange) -> bool {
    exchange.solution.stdout.find_iter("\n").count() >= ENDLESS_LINES
}
