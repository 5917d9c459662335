//! Runs a program in a new process, as a judge does.

use std::sync::atomic::AtomicBool;

use super::launch::{Launch, furnish};
use super::scratch::Scratch;
use super::source::Files;
use super::trouble::Incident;
use super::watch::Bounds;
use super::{End, Error, Feed, Limits, Program, Run, environment, recursion, text};

impl Program {
    pub(super) fn run_fresh(
        &self,
        files: &Files,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Run, Error> {
        let scratch = self.scratches.take().map_or_else(Scratch::new, Ok)?;
        let lay = || {
            let directory = furnish(&scratch, files, feed.stdin)?;
            let (invocation, directory) = self.launch.prepare(directory, limits)?;
            let is_command = matches!(self.launch, Launch::Command { .. });
            let invocation = feed.lay(&scratch, environment::standard(invocation, is_command))?;
            Ok((invocation, directory))
        };
        let (invocation, directory) = lay()?;
        let bounds = Bounds::for_program(limits, feed.expected_output);
        let as_shown = |stderr| self.launch.as_shown(stderr, &directory);

        let job = scratch.job(invocation.clone(), directory.clone(), bounds);
        let mut recursion = None;
        let account = scratch.supervise(job, bounds, stop, |breach| {
            let source = self.source.as_ref();
            recursion = recursion::find(&scratch, breach, &invocation, source, as_shown);
        })?;
        let ending = (account.exit.status, account.breach);
        let run = Run {
            cpu: account.exit.cpu,
            peak_memory: Some(account.exit.peak_memory),
            warm: false,
            recursion,
            ..Run::gather(&scratch, feed, &bounds, ending, as_shown)?
        };

        let rerun = |invocation, bounds: Bounds, traced| {
            let mut job = scratch.job(invocation, lay()?.1, bounds);
            job.traced = traced;
            let account = scratch.supervise(job, bounds, stop, drop)?;
            Ok((
                account,
                [scratch.stdout(4096)?, scratch.stderr_start(4096)?].concat(),
            ))
        };
        let incident = Incident {
            run: &run,
            invocation: &invocation,
            bounds,
            source: self.source.as_ref().map(|source| source.text.as_str()),
            rerun: &rerun,
        };
        if let Some(reason) = self.inquiry.excuse(&incident)? {
            let program = match &self.source {
                Some(source) => source.shown_name.clone(),
                None => text::path(invocation.program.as_ref()),
            };
            let reason = reason.trim_end().to_owned();
            return Err(Error::Machine { program, reason });
        }
        // After an error, or with files piled up in it, the folder is dropped instead.
        if run.end != End::OutputLimit {
            self.scratches.give_back(scratch);
        }
        Ok(run)
    }
}
