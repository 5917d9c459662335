//! Runs a program in a new process, as a judge does.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::exception::Thrown;
use super::launch::{Launch, furnish};
use super::os::{self, Invocation};
use super::scratch::Scratch;
use super::source::Files;
use super::trouble::Suspect;
use super::watch::{Bounds, Breach, TICK};
use super::{End, Error, Feed, Flaw, Limits, Program, Run, environment, text};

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
            recursion = self.recursion(&scratch, &invocation, breach, as_shown);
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
        let suspect = Suspect {
            run: &run,
            invocation: &invocation,
            bounds,
            source: self.source.as_ref().map(|source| source.text.as_str()),
            rerun: &rerun,
        };
        if let Some(reason) = self.inquiry.excuse(&suspect)? {
            let program = match &self.source {
                Some(source) => source.shown_name.clone(),
                None => text::path(invocation.program.as_ref()),
            };
            return Err(Error::Machine { program, reason });
        }
        // After an error, or with files piled up in it, the folder is dropped instead.
        if run.end != End::OutputLimit {
            self.scratches.give_back(scratch);
        }
        Ok(run)
    }

    /// Looks for runaway recursion in a run that has broken a limit and is about to be killed.
    fn recursion(
        &self,
        scratch: &Scratch,
        invocation: &Invocation,
        breach: Breach,
        as_shown: impl Fn(Vec<u8>) -> Vec<u8>,
    ) -> Option<Flaw> {
        let spent = match breach {
            Breach::Cpu => "time",
            Breach::Memory => "memory",
            Breach::Sleep | Breach::Output => return None,
        };
        let processes = scratch.keeper().processes();
        let largest = processes.iter().max_by_key(|process| process.memory)?;
        let on_the_stack = os::is_deep_in_recursion(largest);
        // Python keeps its calls on the heap, and tells of them only as it dies.
        let name = Path::new(&invocation.program)
            .file_name()?
            .to_string_lossy();
        let dump = (name.starts_with("python") && (on_the_stack || breach == Breach::Memory))
            .then(|| {
                let printed = scratch.stderr.length();
                os::abort(largest);
                let is_gone = |_: &u32| {
                    std::thread::sleep(TICK / 2);
                    scratch.keeper().processes().is_empty()
                };
                (0..100).find(is_gone);
                let dump = scratch.stderr.read(printed, 64 << 10).ok();
                scratch.stderr.cut(printed).ok()?;
                Some(Thrown::find(&as_shown(dump?))?.flaw(self.source.as_ref()))
            })
            .flatten()
            .filter(|flaw| flaw.stack_overflow);
        let depth = match (on_the_stack, &dump) {
            (true, _) => "deep in recursion",
            (false, Some(_)) => "over 100 calls deep in recursion",
            (false, None) => return None,
        };
        Some(Flaw {
            message: format!("{spent} ran out {depth}"),
            place: dump.and_then(|flaw| flaw.place),
            stack_overflow: true,
        })
    }
}
