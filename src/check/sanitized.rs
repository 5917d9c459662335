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
use super::verdict::Verdict;
use crate::input::Input;

/// After this long, no further input is started.
const TIME: Duration = Duration::from_secs(3);

/// Dropping it abandons the build.
pub struct Sanitizing {
    abandoned: Arc<AtomicBool>,
    build: Option<JoinHandle<Result<Option<Sanitized>, Error>>>,
}

impl Sanitizing {
    /// A command, or a source that is not C or C++, has no such build.
    pub fn start(source: Option<PathBuf>) -> Self {
        let abandoned = Arc::new(AtomicBool::new(false));
        let stop = Arc::clone(&abandoned);
        let spawn = |source: PathBuf| {
            thread::Builder::new()
                .spawn(move || Sanitized::build(&source, &Recipe::default(), &stop))
        };
        Sanitizing {
            abandoned,
            build: source.and_then(|source| spawn(source).ok()),
        }
    }

    fn finish(mut self, stop: &AtomicBool) -> Result<Option<Sanitized>> {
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
    /// ordinary build on them.
    pub fn sanitize(
        &self,
        build: Sanitizing,
        inputs: &[Input],
        verdict: Verdict,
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
            flaw.map(|flaw| Some(input.clone()).zip(flaw)).transpose()
        };
        let hunted = Hunt::new(0, inputs.len() as u64).jobs(self.jobs).run(
            |(): &mut (), index, _| flagged(&inputs[index as usize]),
            |_| began.elapsed() < TIME,
        );
        Ok(hunted.failure.map(|(_, flagged)| flagged).transpose()?)
    }
}
