//! Runs a program on input after input until it fails.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;
use twincheck_judge::Start;
use twincheck_oracle::Hunt;

use super::blame::{Blame, Evidence, Purpose, Skip, blame};
use super::diagnosis::Behaviour;
use super::examiner::Examiner;
use super::failure::ProgramFailure;
use super::problem::{Offer, Steering};
use super::searched::Searched;
use super::verdict::Verdict;
use crate::input::Input;

pub enum FirstInput {
    Ready(Input, Purpose),
    /// The problem's test with this index, which is read only when its turn comes.
    Test(usize),
}

pub struct Search<'a> {
    /// These are tried before the numbered inputs.
    pub first: Vec<FirstInput>,
    pub seed: u64,
    pub steering: Steering<'a>,
    pub cases: u64,
    /// It starts after the first inputs. When it is up, the search still goes on for the problem's [essential] inputs.
    ///
    /// [essential]: super::problem::Problem::essential
    pub time: Duration,
    /// How long those may prolong it, where the problem's limits are not known.
    pub overtime: Duration,
}

/// Why a search ends before its time.
enum Halt {
    Exhausted,
    Failed(Box<ProgramFailure>),
    Error(anyhow::Error),
}

/// What the threads of one search share.
struct Searcher<'a> {
    examiner: &'a Examiner<'a>,
    search: &'a Search<'a>,
    judged: &'a (dyn Fn(u64, Option<Verdict>) + Sync),
    searched: Mutex<Searched>,
    /// The lowest case that has failed.
    first_failure: AtomicU64,
    /// Failures that are being run again, by case. An interrupt must not lose them.
    unconfirmed: Mutex<BTreeMap<u64, ProgramFailure>>,
}

impl Searcher<'_> {
    fn run_case(&self, index: u64) -> Result<Option<Halt>> {
        let Searcher {
            examiner, search, ..
        } = self;
        let (input, purpose, start) = match search.first.get(index as usize) {
            Some(FirstInput::Ready(input, purpose)) => (input.clone(), *purpose, Start::Fresh),
            Some(&FirstInput::Test(index)) => {
                let input = examiner.problem.test(index)?;
                let start = examiner.start_for_test(&input);
                (input, Purpose::Search, start)
            }
            None => match examiner.problem.input(
                search.seed,
                index - search.first.len() as u64,
                search.steering,
            )? {
                Offer::Exhausted => return Ok(Some(Halt::Exhausted)),
                Offer::Skipped(why) => {
                    return self.count(index, None, |all| all.count_skip(None, Skip::NoInput(why)));
                }
                Offer::Repeat => return self.count(index, None, |all| all.duplicates += 1),
                Offer::Input(input) if examiner.memo.recall(&input) == Some(Behaviour::Right) => {
                    return self.count(index, Some(Verdict::Pass), |all| all.duplicates += 1);
                }
                // Only a fresh process shows the true time and memory.
                Offer::Input(input) if input.at_limit => (input, Purpose::Search, Start::Fresh),
                Offer::Input(input) => (input, Purpose::Search, Start::Warm),
            },
        };
        let evidence = self.confirm(index, examiner.examine(input, purpose, start)?)?;
        let input = &evidence.input;
        match blame(&evidence) {
            Blame::Nobody(trial) => {
                examiner.remember(input, trial);
                self.count(index, Some(Verdict::Pass), |all| {
                    all.count_pass(input, trial)
                })
            }
            Blame::Skipped(skip) => {
                self.count(index, None, |all| all.count_skip(Some(input), skip))
            }
            Blame::Problem(obstacle) => Err(obstacle.clone().into()),
            Blame::Program(trial) => {
                if self.first_failure.fetch_min(index, Relaxed) > index {
                    (self.judged)(index, Some(trial.verdict));
                }
                Ok(ProgramFailure::of(&evidence)
                    .map(Box::new)
                    .map(Halt::Failed))
            }
        }
    }

    /// Runs a failure again, unless an earlier case has failed and so will be the one reported.
    fn confirm(&self, index: u64, evidence: Evidence) -> Result<Evidence> {
        let failure =
            ProgramFailure::of(&evidence).filter(|_| index < self.first_failure.load(Relaxed));
        let Some(failure) = failure else {
            return Ok(evidence);
        };
        let unconfirmed = || {
            self.unconfirmed
                .lock()
                .expect("nothing panics under this lock")
        };
        unconfirmed().insert(index, failure);
        let evidence = self.examiner.confirm(evidence)?;
        unconfirmed().remove(&index);
        Ok(evidence)
    }

    /// Records a case after which the search goes on.
    fn count(
        &self,
        index: u64,
        verdict: Option<Verdict>,
        count: impl FnOnce(&mut Searched),
    ) -> Result<Option<Halt>> {
        count(
            &mut self
                .searched
                .lock()
                .expect("nothing panics under this lock"),
        );
        (self.judged)(index, verdict);
        Ok(None)
    }
}

impl Examiner<'_> {
    /// `judged` is told each case's index and verdict, if it has one, as soon as they are known.
    /// When stopped, it returns what it has seen so far, even a failure that it has not run again.
    pub fn search(
        &self,
        search: &Search,
        judged: &(dyn Fn(u64, Option<Verdict>) + Sync),
    ) -> Result<Searched> {
        let first = search.first.len() as u64;
        // The problem may have to build its generators before it can say what is essential.
        let numbered = LazyLock::new(|| (first + self.problem.essential(), Instant::now()));
        let goes_on = |done: u64| {
            if done < first || first >= search.cases {
                return true;
            }
            let (essential, began) = *numbered;
            if done >= essential {
                return began.elapsed() < search.time;
            }
            self.problem.knows_limits()
                || began.elapsed() < search.time.saturating_add(search.overtime)
        };
        let searcher = Searcher {
            examiner: self,
            search,
            judged,
            searched: Mutex::default(),
            first_failure: AtomicU64::new(u64::MAX),
            unconfirmed: Mutex::default(),
        };
        let run_case = |index: u64| {
            searcher
                .run_case(index)
                .unwrap_or_else(|error| Some(Halt::Error(error)))
        };
        let hunted = Hunt::new(search.seed, search.cases)
            .jobs(self.jobs)
            .run(|(): &mut (), index, _| run_case(index), goes_on);

        let mut searched = searcher.searched.into_inner().unwrap_or_default();
        searched.cases = hunted.cases;
        match hunted.failure.map(|(_, halt)| halt) {
            Some(Halt::Failed(failure)) => searched.failure = Some(*failure),
            Some(Halt::Error(error)) if !self.is_stopped() => return Err(error),
            Some(Halt::Error(_)) => {
                if let Some((index, failure)) = searcher
                    .unconfirmed
                    .into_inner()
                    .unwrap_or_default()
                    .pop_first()
                {
                    (searched.cases, searched.failure) = (index + 1, Some(failure));
                }
            }
            Some(Halt::Exhausted) => searched.cases -= 1,
            None => {}
        }
        searched.is_complete = match self.problem.has_official_tests() {
            true => searched.cases >= first,
            false => searched.cases >= numbered.0,
        };
        if searched.failure.is_none() && !self.is_stopped() {
            self.measure_slowest(&mut searched)?;
        }
        Ok(searched)
    }

    /// A contest has many short tests, on which a fresh process would show nothing more.
    pub fn start_for_test(&self, test: &Input) -> Start {
        match self.problem.has_official_tests() && !test.at_limit {
            true => Start::Warm,
            false => Start::Fresh,
        }
    }

    /// Runs the slowest input in a fresh process, if its memory has not been measured.
    fn measure_slowest(&self, searched: &mut Searched) -> Result<()> {
        if let Some((input, slowest)) = searched
            .slowest
            .as_mut()
            .filter(|(_, slow)| slow.run.peak_memory.is_none())
        {
            let evidence =
                self.confirm(self.examine(input.clone(), Purpose::Search, Start::Fresh)?)?;
            if let Blame::Nobody(fresh) = blame(&evidence) {
                *slowest = fresh.clone();
                searched.most_memory = searched.most_memory.max(fresh.run.peak_memory);
            }
            searched.failure = ProgramFailure::of(&evidence);
        }
        Ok(())
    }
}
