//! Gathers the evidence about one input. What costs more runs is gathered only while the program
//! stands accused.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use twincheck_judge::{End, Feed, Limits, Sanitized, Start};

use super::blame::{Blame, Evidence, Purpose, Rerun, blame};
use super::diagnosis::Behaviour;
use super::memo::Memo;
use super::problem::{Judging, Problem, Submission};
use super::verdict::{Obstacle, Trial, Verdict};
use crate::input::Input;

/// A failure must come back this many times in a row to count as one that repeats.
const RERUNS: usize = 3;
const UNDEFINED: &str = "The program got to its end, but a sanitized build finds undefined \
    behaviour on this input, so on a judge it may do anything.";

/// One program on one problem, and what has been seen of it so far.
pub struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    pub submission: Submission<'a>,
    pub jobs: usize,
    pub memo: Memo,
    /// If there is one, an input passes only if this build is not flagged on it either.
    pub sanitized: Option<Sanitized>,
    first_pass: OnceLock<Input>,
    has_seen_output: AtomicBool,
}

impl<'a> Examiner<'a> {
    pub fn new(problem: &'a dyn Problem, submission: Submission<'a>, jobs: usize) -> Self {
        Examiner {
            problem,
            submission,
            jobs,
            memo: Memo::default(),
            sanitized: None,
            first_pass: OnceLock::new(),
            has_seen_output: AtomicBool::new(problem.judging() != Judging::Answer),
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.submission.stop.load(Relaxed)
    }

    /// The program's limits, as far as they are known yet.
    pub fn limits(&self) -> Limits {
        self.at_least_inferred(self.submission.limits)
    }

    fn at_least_inferred(&self, limits: Limits) -> Limits {
        let inferred = self.problem.inferred_time_limit().unwrap_or_default();
        Limits {
            cpu: limits.cpu.max(inferred),
            ..limits
        }
    }

    /// Every run of the program comes through here.
    fn judge(&self, mut submission: Submission, input: &Input, answer: Arc<[u8]>) -> Result<Trial> {
        submission.limits = self.at_least_inferred(submission.limits);
        let mut trial = self.problem.judge(submission, input, Arc::clone(&answer))?;
        if trial.run.end == (End::TimeLimit { asleep: false }) {
            self.problem.reconsider_time_limit(input)?;
            if self.at_least_inferred(submission.limits) != submission.limits {
                return self.judge(submission, input, answer);
            }
        }
        if let (Some(sanitized), Verdict::Pass) = (&self.sanitized, trial.verdict) {
            let flaw = sanitized.flaw(
                Feed::stdin(&input.bytes),
                submission.limits,
                submission.stop,
            )?;
            // Frames are larger in a sanitized build, and the ordinary one had stack enough.
            trial.flaw = flaw.filter(|flaw| !flaw.stack_overflow);
            if trial.flaw.is_some() {
                trial.verdict = Verdict::RuntimeError;
                trial.remarks = vec![UNDEFINED.to_owned()];
            }
        }
        Ok(trial)
    }

    /// Runs the program on an input once.
    pub fn examine(&self, input: Input, purpose: Purpose, start: Start) -> Result<Evidence> {
        self.examine_as(
            Submission {
                start,
                ..self.submission
            },
            input,
            purpose,
        )
    }

    fn examine_as(
        &self,
        submission: Submission,
        input: Input,
        purpose: Purpose,
    ) -> Result<Evidence> {
        let trial = self.problem.answer(&input).and_then(|answer| {
            self.has_seen_output
                .fetch_or(!answer.trim_ascii().is_empty(), Relaxed);
            self.judge(submission, &input, answer.into())
        });
        let mut evidence = Evidence {
            all_silent: !self.has_seen_output.load(Relaxed),
            ..Evidence::new(input, purpose, Obstacle::split(trial)?)
        };
        match blame(&evidence) {
            Blame::Nobody(_) => drop(self.first_pass.get_or_init(|| evidence.input.clone())),
            Blame::Program(trial) => {
                let passed = self.first_pass.get();
                evidence.fails_alike = self.problem.fails_alike(&evidence.input, trial, passed)?;
            }
            Blame::Problem(_) | Blame::Skipped(_) => {}
        }
        Ok(evidence)
    }

    /// What the program does on `input`. If that takes a run, `ran` gets its evidence.
    pub fn observe(
        &self,
        input: &Input,
        limits: Limits,
        ran: impl FnOnce(Evidence),
    ) -> Result<Behaviour> {
        if let Some(known) = self.memo.recall(input) {
            return Ok(known);
        }
        let submission = Submission {
            limits,
            start: Start::Warm,
            ..self.submission
        };
        let evidence = self.examine_as(submission, input.clone(), Purpose::Shrinking)?;
        let (Blame::Nobody(trial) | Blame::Program(trial)) = blame(&evidence) else {
            self.memo.remember(input, Behaviour::Unjudged);
            return Ok(Behaviour::Unjudged);
        };
        let behaviour = self.remember(input, trial);
        ran(evidence);
        Ok(behaviour)
    }

    pub fn remember(&self, input: &Input, trial: &Trial) -> Behaviour {
        let behaviour = Behaviour::of(self.submission.program, trial);
        self.memo.remember(input, behaviour.clone());
        behaviour
    }

    /// If the program is to blame so far, runs it again and adds what that shows.
    pub fn confirm(&self, mut evidence: Evidence) -> Result<Evidence> {
        if let Blame::Program(first) = blame(&evidence) {
            match Obstacle::split(self.rerun(&evidence.input, first))? {
                Ok((rerun, trial)) => (evidence.rerun, evidence.trial) = (rerun, Ok(trial)),
                Err(obstacle) => evidence.trial = Err(obstacle),
            }
        }
        Ok(evidence)
    }

    /// How the later runs compare with the `first`, and the one to report.
    fn rerun(&self, input: &Input, first: &Trial) -> Result<(Rerun, Trial)> {
        let fresh = self.again(input, first, Start::Fresh)?;
        let passes = fresh.verdict == Verdict::Pass;
        Ok(if fresh.verdict == first.verdict {
            let is_same = fresh.verdict.is_limit() || self.recurs(input, &fresh)?;
            (if is_same { Rerun::Same } else { Rerun::Differs }, fresh)
        } else if first.run.warm && !passes {
            self.rerun(input, &fresh)?
        } else if first.run.warm && self.fails_only_warm(input, first)? {
            self.submission.program.distrust_warm();
            (Rerun::OnlyWarm, fresh)
        } else if first.verdict == Verdict::TimeLimit
            && passes
            && fresh.run.cpu > self.limits().cpu / 2
        {
            (Rerun::NearTimeLimit, fresh)
        } else {
            (Rerun::Differs, first.clone())
        })
    }

    /// Whether warm runs always fail on an input, and fresh ones never. If not, the program is
    /// wrong by chance.
    fn fails_only_warm(&self, input: &Input, first: &Trial) -> Result<bool> {
        let rounds = if first.verdict.is_limit() { 0 } else { RERUNS };
        for start in [Start::Warm, Start::Fresh].repeat(rounds) {
            let again = self.again(input, first, start)?;
            if again.run.warm == (again.verdict == Verdict::Pass) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a few more runs give the verdict of `first`.
    pub fn recurs(&self, input: &Input, first: &Trial) -> Result<bool> {
        for _ in 1..RERUNS {
            let mut again = self.again(input, first, Start::Warm)?;
            // A warm run that differs has to be borne out by a fresh one.
            if again.verdict != first.verdict && again.run.warm {
                again = self.again(input, first, Start::Fresh)?;
            }
            if again.verdict != first.verdict {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Runs the input of an earlier trial again, against the same answer.
    fn again(&self, input: &Input, earlier: &Trial, start: Start) -> Result<Trial> {
        let submission = Submission {
            start,
            ..self.submission
        };
        self.judge(submission, input, earlier.answer.clone())
    }
}
