//! From the first failing input to the smallest, confirmed.

use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Result, ensure};
use twincheck_oracle::Budget;

use super::{Checker, Trial, Verdict};
use crate::judge::{Error, Language, Limits, Start};
use crate::puzzles::Puzzle;
use crate::puzzles::shrinking::shrinker;

const SHRINK_TIME: Duration = Duration::from_secs(10);
/// A failure must come back this many times in a row to count as one that repeats.
const RERUNS: u32 = 4;

pub struct Failure<I> {
    pub input: I,
    /// Always of a fresh process.
    pub trial: Trial,
    /// False if the program did something else when it was run again on the same input.
    pub repeats: bool,
    /// How many candidates shrinking ran, and whether it finished. None if it was not tried.
    pub shrinking: Option<(u64, bool)>,
}

impl<P: Puzzle> Checker<'_, P> {
    /// Shrinks a failure that repeats, and has the reference confirm the expected answer.
    pub fn examine(&self, input: P::Input, trial: Trial) -> Result<Failure<P::Input>> {
        let repeats = trial.repeated || self.repeat(&input, trial.verdict)?.is_some();
        let mut failure = Failure {
            input,
            trial,
            repeats,
            shrinking: None,
        };
        if repeats {
            self.shrink(&mut failure)?;
        }
        let Failure { input, trial, .. } = &failure;
        if trial.verdict == Verdict::WrongAnswer {
            let confirmed = P::reference(input);
            ensure!(
                confirmed == trial.expected,
                "twincheck's own solvers disagree, so your program is not blamed. This is a bug in \
                 twincheck. The reference gives\n{confirmed}\nand the optimized engine\n{}\non\n{input}",
                trial.expected,
            );
        }
        Ok(failure)
    }

    /// The last of a few fresh runs, if they all give `verdict`.
    fn repeat(&self, input: &P::Input, verdict: Verdict) -> Result<Option<Trial>, Error> {
        let is_quick = matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let mut last: Option<Trial> = None;
        for _ in 0..if is_quick { RERUNS } else { 1 } {
            let trial = self.trial(input, Start::Fresh)?;
            if trial.verdict != verdict {
                return Ok(None);
            }
            last = Some(trial);
        }
        Ok(last)
    }

    fn shrink(&self, failure: &mut Failure<P::Input>) -> Result<(), Error> {
        let verdict = failure.trial.verdict;
        // Shrinking homes in on the very edge of a limit, where the verdict is a matter of luck.
        let limits = match verdict {
            Verdict::TimeLimit => Limits {
                cpu: self.limits.cpu.saturating_add(self.limits.cpu / 4),
                ..self.limits
            },
            _ => self.limits,
        };
        let error: RefCell<Option<Error>> = RefCell::new(None);
        let mut failing: Vec<P::Input> = Vec::new();
        let mut timed_out: Option<(P::Input, Trial)> = None;
        let mut budget = Budget::new(u64::MAX)
            .time(SHRINK_TIME)
            .until(|| error.borrow().is_some());
        let fails = |input: &P::Input| {
            let trial = self
                .trial_within(limits, input, Start::Warm)
                .map_err(|stopped| error.replace(Some(stopped)));
            let Some(trial) = trial.ok().filter(|trial| trial.verdict == verdict) else {
                return false;
            };
            failing.push(input.clone());
            if verdict == Verdict::TimeLimit && !trial.was_warm() {
                timed_out = Some((input.clone(), trial));
            }
            true
        };
        let smallest = shrinker::<P>(self.patience(verdict)).minimize(
            failure.input.clone(),
            &mut budget,
            fails,
        );
        failure.shrinking = Some((budget.spent(), !budget.ran_out()));
        error.take().map_or(Ok(()), Err)?;
        // Running well past the limit is its own confirmation, and another would be a long wait.
        if let Some(confirmed) = timed_out.filter(|(input, _)| *input == smallest) {
            (failure.input, failure.trial) = confirmed;
            return Ok(());
        }
        // If the smallest fails only by luck or only when warm, one found a little earlier may do.
        failing.sort_by_cached_key(P::size);
        let candidates = std::iter::once(smallest)
            .chain(failing)
            .take(RERUNS as usize);
        for input in candidates
            .take_while(|input| *input != failure.input)
            .collect::<Vec<P::Input>>()
        {
            if let Some(trial) = self.repeat(&input, verdict)? {
                (failure.input, failure.trial) = (input, trial);
                return Ok(());
            }
        }
        Ok(())
    }

    /// A random search is worth about a second or two of runs. This goes by the language and not by
    /// the clock, so that a seed gives the same counterexample every time.
    fn patience(&self, verdict: Verdict) -> u64 {
        match (verdict, self.program.language()) {
            (Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit, _) => 0,
            (_, Some(Language::Python)) => 120,
            (_, Some(Language::C | Language::Cpp | Language::Rust)) => 2_000,
            _ => 600,
        }
    }
}
