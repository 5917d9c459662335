//! Has the problem shrink a failure, and confirms the result in a fresh process.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{Language, Limits, Start};

use super::blame::{Evidence, Purpose};
use super::diagnosis::Behaviour;
use super::examiner::Examiner;
use super::failure::{ProgramFailure, Reduction};
use super::shrink_terms::{ShrinkTerms, Smallest};
use super::verdict::Verdict;
use crate::input::{Input, Origin};

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// For a test of megabytes, whose first steps down take a second each.
const LONG_SHRINK_TIME: Duration = Duration::from_secs(20);
/// Each try that breaks the time limit lasts that long, so only a couple are worth the wait.
const LEAST_SHRINK_TIME: Duration = Duration::from_secs(2);
/// If the smallest input fails only by luck or only when warm, one of the next few may do.
const RUNNERS_UP: usize = 3;

impl Examiner<'_> {
    /// Makes a failure that repeats as small as it can. When stopped, it keeps the smallest so far.
    pub fn shrink(&self, failure: &mut ProgramFailure, seed: u64) -> Result<()> {
        let (verdict, first) = (failure.trial.verdict, failure.input.clone());
        self.remember(&first, &failure.trial);
        let (limits, time) = self.allowance(verdict, &first);
        let rank = |input: &Input| {
            (
                self.problem.size(input),
                input.bytes.len(),
                input.bytes.clone(),
            )
        };
        let (tries, smallest) = (AtomicU64::new(0), Mutex::new(Vec::<Evidence>::new()));
        let keep = |evidence: Evidence| {
            tries.fetch_add(1, Relaxed);
            if evidence
                .trial
                .as_ref()
                .is_ok_and(|trial| trial.verdict == verdict)
                && let Ok(mut smallest) = smallest.lock()
            {
                smallest.push(evidence);
                smallest.sort_by_cached_key(|evidence| rank(&evidence.input));
                smallest.truncate(1 + RUNNERS_UP);
            }
        };
        let fails = |input: &Input| {
            let behaviour = self.observe(input, limits, keep)?;
            Ok(behaviour.verdict() == Some(verdict))
        };
        let terms = ShrinkTerms {
            fails: &fails,
            seed,
            jobs: self.jobs,
            time,
            patience: self.patience(verdict),
            stop: self.submission.stop,
        };
        let shrunk = self.problem.shrink(first.clone(), &terms);

        let mut smallest = smallest.into_inner().unwrap_or_default();
        smallest.retain(|evidence| rank(&evidence.input) < rank(&first));
        let finished = shrunk.and_then(|Smallest { input, finished }| {
            Ok(self.take_confirmed(failure, input, &smallest)? && finished)
        });
        let finished = match finished {
            Err(_) if self.is_stopped() => {
                let mut fresh = smallest.iter().filter_map(ProgramFailure::of);
                if let Some(best) = fresh.find(|failure| !failure.trial.run.warm) {
                    *failure = best;
                }
                false
            }
            finished => finished?,
        };
        let tries = tries.into_inner();
        failure.reduction = Reduction::Now { tries, finished };
        Ok(())
    }

    /// Replaces `failure` by the smallest that a fresh process confirms. Returns whether that is `best`.
    fn take_confirmed(
        &self,
        failure: &mut ProgramFailure,
        best: Input,
        seen: &[Evidence],
    ) -> Result<bool> {
        if best.bytes == failure.input.bytes {
            return Ok(true);
        }
        let verdict = failure.trial.verdict;
        let (own, others): (Vec<&Evidence>, Vec<&Evidence>) = seen
            .iter()
            .partition(|evidence| evidence.input.bytes == best.bytes);
        let own = match own.first() {
            Some(&own) => Evidence {
                input: best,
                ..own.clone()
            },
            None => self.examine(best, Purpose::Shrinking, Start::Fresh)?,
        };
        for (place, evidence) in [&own].into_iter().chain(others).enumerate() {
            let confirmed = match ProgramFailure::of(evidence) {
                // Running well past the limit is its own confirmation, and another is a long wait.
                Some(slow) if slow.trial.verdict == Verdict::TimeLimit && !slow.trial.run.warm => {
                    Some(slow)
                }
                _ => ProgramFailure::of(&self.confirm(evidence.clone())?),
            };
            if let Some(confirmed) =
                confirmed.filter(|it| it.repeats && it.trial.verdict == verdict)
            {
                *failure = confirmed;
                return Ok(place == 0);
            }
        }
        failure.repeats = self.recurs(&failure.input, &failure.trial)?;
        Ok(false)
    }

    /// What a failure on a steered input needs that a plain run would hardly give.
    pub fn unusual(&self, failure: &ProgramFailure) -> Result<Option<String>> {
        let verdict = failure.trial.verdict;
        // Each try that breaks a limit is a long wait.
        if verdict.is_limit() || !failure.repeats {
            return Ok(None);
        }
        let fails = |input: &Input| {
            Ok(self.observe(input, self.limits(), drop)?.verdict() == Some(verdict))
        };
        self.problem.unusual(&failure.input, &fails)
    }

    /// How many tests the failing input holds, if there are several and the program passes each alone.
    pub fn tests_that_pass_alone(&self, failure: &ProgramFailure) -> Result<usize> {
        if failure.trial.verdict.is_limit() || !failure.repeats {
            return Ok(0);
        }
        let tests = self.problem.tests_within(&failure.input)?;
        for test in &tests {
            if self.observe(test, self.limits(), drop)? != Behaviour::Right {
                return Ok(0);
            }
        }
        Ok(tests.len())
    }

    /// The limits for each try, and the time for all of them.
    fn allowance(&self, verdict: Verdict, input: &Input) -> (Limits, Duration) {
        let limits = self.limits();
        if verdict != Verdict::TimeLimit {
            let is_long_test = matches!(input.origin, Origin::Test(_)) && input.at_limit;
            return (
                limits,
                if is_long_test {
                    LONG_SHRINK_TIME
                } else {
                    SHRINK_TIME
                },
            );
        }
        // Shrinking homes in on the very edge of a limit, where the verdict is a matter of luck.
        let cpu = limits.cpu.saturating_mul(5) / 4;
        let time = limits.cpu.saturating_mul(3) / 2;
        (
            Limits { cpu, ..limits },
            time.clamp(LEAST_SHRINK_TIME, SHRINK_TIME),
        )
    }

    /// A random search is worth at most about a second of runs.
    fn patience(&self, verdict: Verdict) -> u64 {
        match self.submission.program.language() {
            _ if verdict.is_limit() => 0,
            Some(Language::C | Language::Cpp | Language::Go | Language::Rust) => 2_000,
            Some(Language::Python | Language::PyPy) => 120,
            _ => 600,
        }
    }
}
