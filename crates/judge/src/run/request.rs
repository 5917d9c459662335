//! One run that is asked for, and the steps that every way of running it shares.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use bstr::ByteSlice;

use super::feed::Feed;
use super::launch::Launch;
use super::result::{End, Run};
use super::{environment, output_file};
use crate::crash::stderr;
use crate::error::{Error, Result};
use crate::files::{FileLog, Supply};
use crate::job::{Bounds, JobEnd, Scratch};
use crate::os::{Invocation, Job, Keeper, Termination};
use crate::source::SourceFile;
use crate::text::with_plain_line_ends;

/// How much of each end of stderr is examined: room for several of the JVM's 1,024-frame traces.
const STDERR_WINDOW: u64 = 256 << 10;

/// From this limit up, no verdict depends on a peak that is too small to be known.
const SMALL_MEMORY: u64 = 32 << 20;

/// The name of a compiled program in a mirror, where paths that it builds from its own lead to the
/// files beside its source.
const EXECUTABLE: &str = "Main.exe";

/// Whether a run may reuse a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Use or fork a process that is already running, if that behaves as a fresh one would.
    Warm,
    /// Start a new process, as a judge does.
    Fresh,
}

/// One program, one input, and the bounds to run under.
#[derive(Clone, Copy)]
pub struct RunRequest<'a> {
    pub launch: &'a Launch,
    /// A command has no source.
    pub source: Option<&'a SourceFile>,
    pub feed: Feed<'a>,
    pub bounds: Bounds,
    pub start: Start,
    /// Whether the program may use files, and so runs in a mirror of its folder.
    pub uses_files: bool,
    /// Whether it talks to another program, so that no file can be its output.
    pub is_interactive: bool,
    pub supply: &'a Supply,
    pub stop: &'a AtomicBool,
}

impl RunRequest<'_> {
    /// The directory that the program runs in, once its folder has been reset.
    pub fn directory(&self, scratch: &Scratch) -> PathBuf {
        match self.launch {
            Launch::Command { directory, .. } => directory.clone(),
            _ => (scratch.mirror()).map_or_else(|| scratch.work(), |mirror| mirror.directory()),
        }
    }

    /// Clears away what the last run in `scratch` wrote, and puts the program in its directory.
    pub fn reset_folder(&self, scratch: &Scratch) -> Result<()> {
        scratch.empty_work()?;
        if let Some(source) = self.source.filter(|_| self.uses_files) {
            scratch.mirror_around(source);
        }
        let (directory, script) = (self.directory(scratch), self.launch.script());
        let ready =
            match scratch.mirror() {
                None => script.map_or(Ok(()), |it| fs::write(directory.join(it.name), &it.text)),
                Some(mut mirror) => (mirror.reset(self.supply, self.feed.stdin)).and_then(|()| {
                    match (self.launch, script) {
                        (_, Some(it)) => mirror.place(it.name, |copy| fs::write(copy, &it.text)),
                        (Launch::Native(built), _) => mirror.place(EXECUTABLE, |copy: &Path| {
                            fs::hard_link(&built.program, copy)
                        }),
                        _ => Ok(()),
                    }
                }),
            };
        ready.map_err(Error::temporary(&directory))
    }

    /// How to start the program in its `directory`.
    pub fn invocation(&self, directory: &Path) -> Invocation {
        let mut invocation = (self.launch).invocation(directory, self.bounds.limits.memory);
        if self.uses_files && matches!(self.launch, Launch::Native(_)) {
            invocation.program = directory.join(EXECUTABLE).into();
        }
        invocation
    }

    /// Makes `scratch` ready, and returns the job that starts the program there.
    pub fn prepare(&self, scratch: &Scratch) -> Result<Job> {
        self.reset_folder(scratch)?;
        let directory = self.directory(scratch);
        let invocation = environment::standard(self.invocation(&directory), self.source.is_none());
        let mut job = scratch.job(
            self.feed.apply(scratch, invocation)?,
            directory,
            self.bounds,
        );
        // This makes a small peak of memory known. It also bars a gain of privileges, which a
        // command may need, as that of a Snap package does.
        let is_measured = self.bounds.limits.memory < SMALL_MEMORY
            || (self.start == Start::Fresh && self.source.is_some());
        job.intercepted |= is_measured && Keeper::can_intercept();
        Ok(job)
    }

    /// The error for a program whose input or output cannot be told among its files.
    pub fn unclear(&self, reason: String) -> Error {
        let program = self.source.map(|source| source.shown_name.clone());
        let program = program.unwrap_or_default();
        Error::UnclearFiles { program, reason }
    }

    /// `stderr`, with the user's name for a script in place of the path of our copy.
    pub fn with_users_name(&self, scratch: &Scratch, stderr: Vec<u8>) -> Vec<u8> {
        match self.launch.script().zip(self.source) {
            Some((script, source)) if !stderr.is_empty() => {
                let copy = self.directory(scratch).join(script.name);
                stderr.replace(copy.as_os_str().as_encoded_bytes(), &source.shown_name)
            }
            _ => stderr,
        }
    }

    /// Gathers what a run has left in `scratch`.
    pub fn gather(&self, scratch: &Scratch, end: JobEnd) -> Result<Run> {
        let mut stdout = scratch.stdout.read(0, self.bounds.stdout)?;
        let (mut files, mut output_file) = (FileLog::default(), None);
        if let Some(mut mirror) = scratch.mirror() {
            files = mirror.finish()?;
            let is_whole = end.breach.is_none() && end.exit.status == Termination::Code(0);
            match output_file::find(
                self.source.filter(|_| !self.is_interactive),
                self.feed,
                &mirror,
                &files,
                &stdout,
                self.bounds.stdout,
            ) {
                Ok(Some((path, content))) => (output_file, stdout) = (Some(path), content),
                Ok(None) => {}
                // A run that has failed gets its verdict whatever it wrote.
                Err(Error::UnclearFiles { .. }) if !is_whole => {}
                Err(error) => return Err(error),
            }
        }
        let long_stderr = if scratch.stderr.length() <= 2 * STDERR_WINDOW {
            scratch.stderr.read(0, 2 * STDERR_WINDOW)?
        } else {
            let start = scratch.stderr.read(0, STDERR_WINDOW)?;
            [
                &start[..],
                b"\n",
                stderr::GAP,
                &scratch.stderr.tail(STDERR_WINDOW)?,
            ]
            .concat()
        };
        let stdout = with_plain_line_ends(stdout);
        let long_stderr = self.with_users_name(scratch, with_plain_line_ends(long_stderr));
        let stderr = stderr::excerpt(&long_stderr);
        let excess =
            (self.feed.expected_output).map(|right| stdout.len().saturating_sub(2 * right));
        Ok(Run {
            end: End::decide(end, excess.unwrap_or(0), &stderr, &long_stderr),
            status: end.exit.status,
            stdout,
            stderr,
            collected: self.feed.collected(scratch)?,
            cpu: end.exit.cpu,
            peak_memory: Some(end.exit.peak_memory).filter(|&peak| peak > 0),
            warm: false,
            read_stdin: end.exit.read_stdin.or_else(|| scratch.stdin.was_read()),
            long_stderr,
            files,
            output_file,
            recursion: None,
        })
    }
}
