//! From the first failing run to the smallest failure, confirmed.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{End, Language, Limits, Start};

use super::problem::{Behaviour, Grade, Input, Shrinking};
use super::{Examiner, Trial, Verdict};

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// Each try that breaks the time limit lasts that long, so only a couple are worth the wait.
const LEAST_SHRINK_TIME: Duration = Duration::from_secs(2);
/// A failure must come back this many times in a row to count as one that repeats.
const RERUNS: usize = 3;
/// If the smallest input fails only by luck or only when warm, one of the next few may do.
const RUNNERS_UP: usize = 3;

#[derive(Clone, Debug)]
pub struct Failure {
    pub input: Input,
    /// Of a fresh process, if the failure repeats.
    pub trial: Trial,
    /// False if the program did something else when it was run again on the same input.
    pub repeats: bool,
    pub reduction: Reduction,
}

/// How far a failure was shrunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    None,
    /// By an earlier run, whose counterexample stands.
    Earlier {
        finished: bool,
    },
    Now {
        tries: u64,
        finished: bool,
    },
}

impl Reduction {
    pub fn is_finished(self) -> bool {
        matches!(
            self,
            Self::Earlier { finished: true } | Self::Now { finished: true, .. }
        )
    }
}

impl Failure {
    pub fn new(input: Input, trial: Trial) -> Self {
        Failure {
            input,
            trial,
            repeats: true,
            reduction: Reduction::None,
        }
    }
}

impl Examiner<'_> {
    /// Runs a failing input again. The result has a passing trial if the failure was not the
    /// program's own, but a warm process's or the clock's.
    pub(super) fn settle(&self, input: Input, first: Trial) -> Result<Failure> {
        let fresh = match first.verdict {
            Verdict::Pass => None,
            _ => self.retrial(&input, &first, Start::Fresh)?,
        };
        let (trial, repeats) = match fresh {
            None => (first, true),
            Some(fresh) if fresh.verdict == first.verdict => {
                let repeats = fresh.verdict.is_limit() || self.recurs(&input, &fresh)?;
                (fresh, repeats)
            }
            Some(fresh) if first.run.warm && fresh.verdict != Verdict::Pass => {
                return self.settle(input, fresh);
            }
            Some(fresh) if first.run.warm && self.fails_only_warm(&input, &first)? => {
                self.program.distrust_warm();
                (fresh, true)
            }
            // Even CPU time varies a little. A run that is merely near the limit passes.
            Some(fresh)
                if (first.verdict, fresh.verdict) == (Verdict::TimeLimit, Verdict::Pass)
                    && fresh.run.cpu > self.limits.cpu / 2 =>
            {
                (fresh, true)
            }
            Some(_) => (first, false),
        };
        Ok(Failure {
            repeats,
            ..Failure::new(input, trial)
        })
    }

    /// Whether warm runs always fail on an input, and fresh ones never. If not, the program is
    /// wrong by chance, and a wrong output is never a pass.
    fn fails_only_warm(&self, input: &Input, first: &Trial) -> Result<bool> {
        let rounds = if first.verdict.is_limit() { 0 } else { RERUNS };
        for start in [Start::Warm, Start::Fresh].repeat(rounds) {
            let again = self.retrial(input, first, start)?;
            if again.is_some_and(|again| again.run.warm == (again.verdict == Verdict::Pass)) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a few more runs give the verdict of `first`.
    fn recurs(&self, input: &Input, first: &Trial) -> Result<bool> {
        let other = |start: Start| -> Result<Option<Trial>> {
            let again = self.retrial(input, first, start)?;
            Ok(again.filter(|again| again.verdict != first.verdict))
        };
        for _ in 1..RERUNS {
            // A warm run that differs has to be borne out by a fresh one.
            if let Some(again) = other(Start::Warm)?
                && (!again.run.warm || other(Start::Fresh)?.is_some())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The failure in which the program once `printed` a wrong answer, if that is still wrong.
    pub fn recollect(&self, input: &Input, printed: &[u8]) -> Result<Option<Failure>> {
        let Some(mut trial) = self.trial(input, self.limits, Start::Warm)? else {
            return Ok(None);
        };
        let Grade::Wrong(remarks) = self.problem.grade(input, &trial.answer, printed)? else {
            return Ok(None);
        };
        (trial.verdict, trial.remarks) = (Verdict::WrongAnswer, remarks);
        (trial.run.end, trial.run.stdout) = (End::Finished, printed.to_vec());
        trial.run.stderr.clear();
        Ok(Some(Failure {
            repeats: false,
            ..Failure::new(input.clone(), trial)
        }))
    }

    /// Makes a failure that repeats as small as it can. When stopped, it keeps the smallest so far.
    pub fn shrink(&self, failure: &mut Failure, seed: u64) -> Result<()> {
        let (verdict, first) = (failure.trial.verdict, self.behaviour(&failure.trial));
        self.memo.remember(&failure.input, first);
        let (limits, time) = match verdict {
            // Shrinking homes in on the very edge of a limit, where the verdict is a matter of luck.
            Verdict::TimeLimit => {
                let cpu = self.limits.cpu.saturating_mul(5) / 4;
                let time = (self.limits.cpu.saturating_mul(3) / 2).max(LEAST_SHRINK_TIME);
                (Limits { cpu, ..self.limits }, time.min(SHRINK_TIME))
            }
            _ => (self.limits, SHRINK_TIME),
        };
        let rank = |input: &Input| {
            (
                self.problem.size(input),
                input.bytes.len(),
                input.bytes.clone(),
            )
        };
        let (tries, smallest) = (AtomicU64::new(0), Mutex::new(Vec::<(Input, Trial)>::new()));
        let observe = |input: &Input| {
            self.observe(input, limits, |trial| {
                tries.fetch_add(1, Relaxed);
                if let (true, Ok(mut smallest)) = (trial.verdict == verdict, smallest.lock()) {
                    smallest.push((input.clone(), trial));
                    smallest.sort_by_cached_key(|(input, _)| rank(input));
                    smallest.truncate(1 + RUNNERS_UP);
                }
            })
        };
        let fails = |input: &Input| {
            Ok(match observe(input)? {
                Behaviour::Prints(_) => verdict == Verdict::WrongAnswer,
                Behaviour::Crashes(_) => verdict == Verdict::RuntimeError,
                Behaviour::Exceeds(limit) => verdict == limit,
                Behaviour::Right | Behaviour::Unjudged => false,
            })
        };
        let terms = Shrinking {
            fails: &fails,
            verdict,
            seed,
            jobs: self.jobs,
            time,
            patience: self.patience(verdict),
            stop: self.stop,
        };
        let shrunk = self.problem.shrink(failure.input.clone(), &terms);
        let mut smallest = smallest.into_inner().unwrap_or_default();
        smallest.retain(|(input, _)| rank(input) < rank(&failure.input));
        let tries = tries.into_inner();
        let adopted = shrunk.and_then(|shrunk| {
            let finished = self.adopt(failure, shrunk.input, &smallest)? && shrunk.finished;
            failure.reduction = Reduction::Now { tries, finished };
            Ok(())
        });
        if adopted.is_err() && self.is_stopped() {
            if let Some(best) = smallest.into_iter().find(|(_, trial)| !trial.run.warm) {
                (failure.input, failure.trial) = best;
            }
            failure.reduction = Reduction::Now {
                tries,
                finished: false,
            };
            return Ok(());
        }
        adopted
    }

    /// Takes the smallest input that a fresh process confirms. Returns whether that is `best`.
    fn adopt(&self, failure: &mut Failure, best: Input, seen: &[(Input, Trial)]) -> Result<bool> {
        if best.bytes == failure.input.bytes {
            return Ok(true);
        }
        let others = seen.iter().map(|(input, _)| input);
        let others = others.filter(|input| input.bytes != best.bytes);
        for input in std::iter::once(&best).chain(others) {
            let first = match seen.iter().find(|(own, _)| own.bytes == input.bytes) {
                Some((_, trial)) => Some(trial.clone()),
                None => self.trial(input, self.limits, Start::Fresh)?,
            };
            let verdict = failure.trial.verdict;
            let settled = match first.filter(|first| first.verdict == verdict) {
                // Running well past the limit is its own confirmation, and another is a long wait.
                Some(first) if verdict == Verdict::TimeLimit && !first.run.warm => {
                    Failure::new(input.clone(), first)
                }
                Some(first) => self.settle(input.clone(), first)?,
                None => continue,
            };
            if settled.repeats && settled.trial.verdict == verdict {
                *failure = settled;
                return Ok(input.bytes == best.bytes);
            }
        }
        failure.repeats = self.recurs(&failure.input, &failure.trial)?;
        Ok(false)
    }

    /// A random search is worth at most about a second of runs.
    fn patience(&self, verdict: Verdict) -> u64 {
        match self.program.language() {
            _ if verdict.is_limit() => 0,
            Some(Language::C | Language::Cpp | Language::Go | Language::Rust) => 2_000,
            Some(Language::Python | Language::PyPy) => 120,
            _ => 600,
        }
    }
}
