//! A sanitized build of the user's program, made beside the search.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use twincheck_judge::{Error, Feed, Flaw, Recipe, Sanitized};
use twincheck_oracle::Hunt;

use super::examiner::Examiner;
use super::problem::Submission;
use super::shrink_terms::ShrinkTerms;
use super::verdict::Verdict;
use crate::input::Input;

/// After this long, no further input is started. Shrinking gets as long again.
const TIME: Duration = Duration::from_secs(3);

/// Dropping it abandons the build.
pub struct Sanitizing {
    abandoned: Arc<AtomicBool>,
    build: Option<JoinHandle<Result<Option<Sanitized>, Error>>>,
}

impl Sanitizing {
    /// A command, or a source that is not C or C++, has no such build.
    pub fn start(source: Option<PathBuf>, recipe: Recipe) -> Self {
        let abandoned = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&abandoned);
        let spawn = |source: PathBuf| {
            thread::Builder::new().spawn(move || Sanitized::build(&source, &recipe, &stop))
        };
        Sanitizing {
            abandoned,
            build: source.and_then(|source| spawn(source).ok()),
        }
    }

    /// The build, which is given out only once.
    pub fn finish(&mut self, stop: &AtomicBool) -> Result<Option<Sanitized>> {
        while self
            .build
            .as_ref()
            .is_some_and(|build| !build.is_finished())
        {
            self.abandoned.fetch_or(stop.load(Relaxed), Relaxed);
            thread::sleep(Duration::from_millis(5));
        }
        match self.build.take().map(JoinHandle::join) {
            Some(built) => Ok(built.map_err(|_| anyhow!("the sanitized build broke down"))??),
            None => Ok(None),
        }
    }
}

impl Drop for Sanitizing {
    fn drop(&mut self) {
        self.abandoned.store(true, Relaxed);
        let _ = self.build.take().map(JoinHandle::join);
    }
}

impl Examiner<'_> {
    /// What the sanitizers say of the first of `inputs` that they flag. `verdict` is that of the
    /// ordinary build on them. On a pass nothing has shrunk the input yet, so this does.
    pub fn sanitize(
        &self,
        mut build: Sanitizing,
        inputs: &[Input],
        verdict: Verdict,
        seed: u64,
    ) -> Result<Option<(Input, Flaw)>> {
        let Submission { limits, stop, .. } = self.submission;
        let Some(sanitized) = build.finish(stop)? else {
            return Ok(None);
        };
        let began = Instant::now();
        let find = match verdict {
            Verdict::TimeLimit => Sanitized::early_flaw,
            _ => Sanitized::flaw,
        };
        let flagged = |input: &Input| {
            let flaw = find(&sanitized, Feed::stdin(&input.bytes), limits, stop);
            // A sanitized build has larger frames, so its stack proves nothing if ours sufficed.
            let had_stack = matches!(verdict, Verdict::Pass | Verdict::WrongAnswer);
            flaw.map(|flaw| {
                Some(input.clone()).zip(flaw.filter(|flaw| !(flaw.stack_overflow && had_stack)))
            })
        };
        let hunted = Hunt::new(0, inputs.len() as u64).jobs(self.jobs).run(
            |(): &mut (), index, _| flagged(&inputs[index as usize]).transpose(),
            |_| began.elapsed() < TIME,
        );
        let found = hunted.failure.map(|(_, flagged)| flagged).transpose()?;
        let Some((input, flaw)) = found.as_ref().filter(|_| verdict == Verdict::Pass) else {
            return Ok(found);
        };
        let line = |flaw: &Flaw| flaw.place.as_ref().map(|place| place.line);
        let terms = ShrinkTerms {
            fails: &|input| Ok(flagged(input)?.is_some_and(|(_, other)| line(&other) == line(flaw))),
            seed,
            jobs: self.jobs,
            time: TIME,
            patience: 0,
            stop,
        };
        let smallest = self.problem.shrink(input.clone(), &terms)?.input;
        Ok(flagged(&smallest)?.or(found))
    }
}
