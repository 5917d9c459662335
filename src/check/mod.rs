//! Judges a user's program on a [`Problem`]: finds a failure, shrinks it, and says what it is like.

pub mod earlier;
pub mod excerpt;
mod failure;
mod memo;
pub mod problem;
pub mod report;
pub mod sanitized;
mod search;
mod verdict;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use twincheck_judge::{End, Feed, Limits, Program, Run, Start};

pub use self::failure::{Failure, Reduction};
use self::memo::Memo;
use self::problem::{Behaviour, Crash, Diagnosis, Grade, Input, Problem};
pub use self::search::{Given, Search, Searched};
pub use self::verdict::{Trial, Verdict};

/// How much of a wrong output a [`Behaviour`] keeps.
const REMEMBERED_BYTES: usize = 1 << 10;

/// A program, ready to be judged on a problem.
pub struct Examiner<'a> {
    pub problem: &'a dyn Problem,
    pub program: &'a Program,
    pub limits: Limits,
    jobs: usize,
    stop: &'a AtomicBool,
    memo: Memo,
}

impl<'a> Examiner<'a> {
    /// `jobs` may be 0, for one a core.
    pub fn new(
        problem: &'a dyn Problem,
        program: &'a Program,
        limits: Limits,
        jobs: usize,
        stop: &'a AtomicBool,
    ) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Examiner {
            problem,
            program,
            limits,
            jobs: if jobs == 0 { cores() } else { jobs },
            stop,
            memo: Memo::default(),
        }
    }

    pub fn diagnose(&self, failure: &Failure) -> Result<Diagnosis> {
        if !failure.repeats || failure.trial.verdict.is_limit() {
            return Ok(Diagnosis::Unknown);
        }
        self.memo
            .remember(&failure.input, self.behaviour(&failure.trial));
        let observe = |input: &Input| self.observe(input, self.limits, |_| {});
        self.problem.diagnose(&failure.input, &observe, self.jobs)
    }

    fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// `None` if no verdict is possible.
    fn trial(&self, input: &Input, limits: Limits, start: Start) -> Result<Option<Trial>> {
        match self.problem.answer(input)? {
            Some(answer) => self.trial_against(&answer.into(), input, limits, start),
            None => Ok(None),
        }
    }

    fn trial_against(
        &self,
        answer: &Arc<[u8]>,
        input: &Input,
        limits: Limits,
        start: Start,
    ) -> Result<Option<Trial>> {
        let feed = Feed {
            expected_output: Some(answer.len()),
            ..Feed::stdin(&input.bytes)
        };
        let run = self.program.run(feed, limits, start, self.stop)?;
        let (verdict, remarks) = match run.end {
            End::Finished => match self.problem.grade(input, answer, &run.stdout)? {
                Grade::Right => (Verdict::Pass, Vec::new()),
                Grade::Wrong(remarks) => (Verdict::WrongAnswer, remarks),
                Grade::Unknown => return Ok(None),
            },
            End::Crashed(_) => (Verdict::RuntimeError, Vec::new()),
            End::TimeLimit { .. } => (Verdict::TimeLimit, Vec::new()),
            End::MemoryLimit => (Verdict::MemoryLimit, Vec::new()),
            End::OutputLimit => (Verdict::OutputLimit, Vec::new()),
        };
        let trial = Trial {
            verdict,
            answer: Arc::clone(answer),
            remarks,
            run,
        };
        let is_disputed = verdict != Verdict::Pass && self.problem.disputes(input, &trial)?;
        Ok((!is_disputed).then_some(trial))
    }

    /// Runs the input of an earlier trial again.
    fn retrial(&self, input: &Input, earlier: &Trial, start: Start) -> Result<Option<Trial>> {
        self.trial_against(&earlier.answer, input, self.limits, start)
    }

    /// What the program does on `input`. If that takes a run, `ran` gets its trial.
    fn observe(&self, input: &Input, limits: Limits, ran: impl FnOnce(Trial)) -> Result<Behaviour> {
        if let Some(known) = self.memo.recall(input) {
            return Ok(known);
        }
        let trial = self.trial(input, limits, Start::Warm)?;
        let behaviour = trial
            .as_ref()
            .map_or(Behaviour::Unjudged, |trial| self.behaviour(trial));
        self.memo.remember(input, behaviour.clone());
        trial.map(ran);
        Ok(behaviour)
    }

    fn behaviour(&self, Trial { verdict, run, .. }: &Trial) -> Behaviour {
        match verdict {
            Verdict::Pass => Behaviour::Right,
            Verdict::WrongAnswer => {
                Behaviour::Prints(run.stdout[..run.stdout.len().min(REMEMBERED_BYTES)].to_vec())
            }
            Verdict::RuntimeError => Behaviour::Crashes(self.crash(run)),
            limit => Behaviour::Exceeds(*limit),
        }
    }

    fn crash(&self, run: &Run) -> Crash {
        const OUT_OF_BOUNDS: [&str; 6] = [
            "index",
            "out of range",
            "out_of_range",
            "sigsegv",
            "sigbus",
            "stack smashing",
        ];
        let exception = self.program.exception(run);
        let words = match (exception, &run.end) {
            (Some(flaw), _) if flaw.stack_overflow => return Crash::Recursion,
            (Some(flaw), _) => flaw.message.to_lowercase(),
            (None, End::Crashed(how)) => how.to_lowercase(),
            (None, _) => String::new(),
        };
        if OUT_OF_BOUNDS.iter().any(|sign| words.contains(sign)) {
            Crash::OutOfBounds
        } else {
            Crash::Other
        }
    }
}
