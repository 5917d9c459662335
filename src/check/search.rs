//! Runs a program on input after input until it fails.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;
use twincheck_judge::Start;
use twincheck_oracle::Hunt;

use super::problem::{Behaviour, Input, Offer};
use super::{Examiner, Failure, Trial, Verdict};

/// How many inputs at the limits each thread keeps for the sanitized build.
const MOST_AT_LIMIT: usize = 16;
/// Where a problem's limits are not known, its essential inputs may prolong a search by this much.
const OVERTIME: Duration = Duration::from_secs(20);

/// An input that is tried before the numbered ones.
pub struct Given {
    pub input: Input,
    /// It may be heavier than any test of a judge, so breaking a limit on it proves nothing.
    pub excuses_limits: bool,
}

pub struct Search {
    pub given: Vec<Given>,
    pub seed: u64,
    pub cases: u64,
    /// When it is up, the search still goes on for the problem's [essential] inputs.
    ///
    /// [essential]: super::problem::Problem::essential
    pub time: Duration,
}

#[derive(Default)]
pub struct Searched {
    /// Up to and including the failing one.
    pub cases: u64,
    /// Cases without a verdict, and cases whose input had passed before.
    pub skipped: u64,
    pub duplicates: u64,
    pub reached_limits: bool,
    pub slowest: Option<(Input, Trial)>,
    /// Inputs at the limits, and the largest of the others.
    pub extremes: Vec<Input>,
    /// Not yet shrunk.
    pub failure: Option<Failure>,
    largest: Option<Input>,
}

impl Searched {
    pub fn verdict(&self) -> Verdict {
        let failure = self.failure.as_ref();
        failure.map_or(Verdict::Pass, |failure| failure.trial.verdict)
    }

    fn passed(&mut self, input: Input, trial: Trial) {
        let size = |input: &Input| input.bytes.len();
        if input.at_limit && self.extremes.len() < MOST_AT_LIMIT {
            self.extremes.push(input.clone());
        } else if self.largest.as_ref().map(size) < Some(size(&input)) {
            self.largest = Some(input.clone());
        }
        if self.slowest.as_ref().map(|(_, slow)| slow.run.cpu) < Some(trial.run.cpu) {
            self.slowest = Some((input, trial));
        }
    }

    fn merged(mut self, other: Searched) -> Searched {
        self.skipped += other.skipped;
        self.duplicates += other.duplicates;
        self.extremes.extend(other.extremes);
        let (largest, slowest) = (
            [self.largest, other.largest].into_iter().flatten(),
            [self.slowest, other.slowest].into_iter().flatten(),
        );
        self.largest = largest.max_by_key(|input| input.bytes.len());
        self.slowest = slowest.max_by_key(|(_, trial)| trial.run.cpu);
        self
    }
}

/// Why a search ends before its time.
enum Halt {
    Exhausted,
    Failed(Box<Failure>),
    Trouble(anyhow::Error),
}

impl Examiner<'_> {
    /// `judged` is told each case's index and verdict, if it has one, as soon as they are known.
    /// When stopped, it still returns a failure that it has seen.
    pub fn search(
        &self,
        search: &Search,
        judged: impl Fn(u64, Option<Verdict>) + Sync,
    ) -> Result<Searched> {
        let (began, given) = (Instant::now(), search.given.len() as u64);
        let essential = given + self.problem.essential();
        let goes_on = |done: u64| {
            if done >= essential {
                return began.elapsed() < search.time;
            }
            done < given
                || self.problem.knows_limits()
                || began.elapsed() < search.time.saturating_add(OVERTIME)
        };
        let first_failure = AtomicU64::new(u64::MAX);
        let glimpsed: Mutex<Option<(u64, Failure)>> = Mutex::new(None);
        let run_one = |tally: &mut Searched, index: u64| -> Result<Option<Halt>> {
            let own = search.given.get(index as usize);
            let input = match own {
                Some(own) => Offer::Input(own.input.clone()),
                None => self.problem.input(search.seed, index - given)?,
            };
            let input = match input {
                Offer::Exhausted => return Ok(Some(Halt::Exhausted)),
                Offer::Skipped => None,
                Offer::Input(input) => Some(input),
            };
            let is_known = |input: &Input| self.memo.recall(input) == Some(Behaviour::Right);
            // Only a fresh process shows the true time and memory.
            let is_fresh = own.is_some() || input.as_ref().is_some_and(|input| input.at_limit);
            let start = if is_fresh { Start::Fresh } else { Start::Warm };
            let trial = match &input {
                Some(input) if own.is_none() && is_known(input) => {
                    tally.duplicates += 1;
                    judged(index, Some(Verdict::Pass));
                    return Ok(None);
                }
                Some(input) => self.trial(input, self.limits, start)?,
                None => None,
            };
            let is_excused = |trial: &Trial| {
                trial.verdict.is_limit() && own.is_some_and(|own| own.excuses_limits)
            };
            let Some((input, mut trial)) = input.zip(trial.filter(|trial| !is_excused(trial)))
            else {
                tally.skipped += 1;
                judged(index, None);
                return Ok(None);
            };
            if trial.verdict != Verdict::Pass {
                let seen = Failure::new(input.clone(), trial);
                // An earlier case has won, and this one is not worth the reruns.
                if first_failure.load(Relaxed) < index {
                    return Ok(Some(Halt::Failed(Box::new(seen))));
                }
                if let Ok(mut glimpsed) = glimpsed.lock() {
                    *glimpsed = Some((index, seen.clone()));
                }
                let settled = self.settle(seen.input, seen.trial)?;
                if settled.trial.verdict != Verdict::Pass {
                    first_failure.fetch_min(index, Relaxed);
                    judged(index, Some(settled.trial.verdict));
                    return Ok(Some(Halt::Failed(Box::new(settled))));
                }
                if let Ok(mut glimpsed) = glimpsed.lock() {
                    glimpsed.take_if(|(own, _)| *own == index);
                }
                trial = settled.trial;
            }
            judged(index, Some(Verdict::Pass));
            self.memo.remember(&input, Behaviour::Right);
            tally.passed(input, trial);
            Ok(None)
        };
        let hunted = Hunt::new(search.seed, search.cases).jobs(self.jobs).run(
            |tally, index, _| {
                run_one(tally, index).unwrap_or_else(|error| Some(Halt::Trouble(error)))
            },
            goes_on,
        );

        let mut searched = (hunted.tallies.into_iter()).fold(Searched::default(), Searched::merged);
        searched.extremes.extend(searched.largest.take());
        searched.cases = hunted.cases;
        match hunted.failure.map(|(_, halt)| halt) {
            Some(Halt::Failed(failure)) => searched.failure = Some(*failure),
            Some(Halt::Trouble(error)) => {
                let glimpsed = glimpsed.into_inner().ok().flatten();
                let (index, failure) = glimpsed.filter(|_| self.is_stopped()).ok_or(error)?;
                (searched.cases, searched.failure) = (index + 1, Some(failure));
            }
            Some(Halt::Exhausted) => searched.cases -= 1,
            None => {}
        }
        searched.reached_limits = self.problem.knows_limits() && searched.cases >= essential;
        if searched.failure.is_none() {
            self.measure_slowest(&mut searched)?;
        }
        Ok(searched)
    }

    /// Runs the slowest input in a fresh process, if it has only run in a warm one.
    fn measure_slowest(&self, searched: &mut Searched) -> Result<()> {
        let Some((input, slowest)) = searched.slowest.as_mut().filter(|(_, slow)| slow.run.warm)
        else {
            return Ok(());
        };
        if let Some(fresh) = self.retrial(input, slowest, Start::Fresh)? {
            let settled = self.settle(input.clone(), fresh)?;
            *slowest = settled.trial.clone();
            searched.failure = (settled.trial.verdict != Verdict::Pass).then_some(settled);
        }
        Ok(())
    }
}
