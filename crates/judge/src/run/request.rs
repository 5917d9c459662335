//! One run that is asked for, and the steps that every way of running it shares.

use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;

use bstr::ByteSlice;

use super::feed::Feed;
use super::launch::Launch;
use super::result::{End, Run};
use super::{environment, folder};
use crate::crash::stderr;
use crate::error::{Error, Result};
use crate::job::{Bounds, JobEnd, Scratch};
use crate::os::Job;
use crate::source::{FileNames, SourceFile};

/// How much of each end of stderr is examined: room for several of the JVM's 1,024-frame traces.
const STDERR_WINDOW: u64 = 256 << 10;

/// Whether a run may reuse a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Use a JVM or a Python that is already running, if that behaves as a fresh one would.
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
    /// Whether the input is also put in the files that the source reads.
    pub input_in_files: bool,
    pub stop: &'a AtomicBool,
}

impl RunRequest<'_> {
    pub fn data_files(&self) -> &FileNames {
        static NONE: LazyLock<FileNames> = LazyLock::new(FileNames::default);
        self.source.map_or(&NONE, |source| &source.data_files)
    }

    /// The directory that the program runs in.
    pub fn directory(&self, scratch: &Scratch) -> PathBuf {
        match self.launch {
            Launch::Command { directory, .. } => directory.clone(),
            _ => folder::directory(scratch, self.data_files()),
        }
    }

    /// Leaves nothing in the folder of `scratch` but the program's script and data files.
    pub fn reset_folder(&self, scratch: &Scratch) -> Result<()> {
        let input = self.input_in_files.then_some(self.feed.stdin);
        folder::reset(scratch, self.data_files(), input)?;
        if let Some(script) = self.launch.script() {
            let copy = self.directory(scratch).join(script.name);
            fs::write(&copy, &script.text).map_err(Error::temporary(&copy))?;
        }
        Ok(())
    }

    /// Makes `scratch` ready, and returns the job that starts the program there.
    pub fn prepare(&self, scratch: &Scratch) -> Result<Job> {
        self.reset_folder(scratch)?;
        let directory = self.directory(scratch);
        let invocation = self
            .launch
            .invocation(&directory, self.bounds.limits.memory);
        let invocation = environment::standard(invocation, self.source.is_none());
        Ok(scratch.job(
            self.feed.apply(scratch, invocation)?,
            directory,
            self.bounds,
        ))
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
        let stdout = scratch.stdout.read(0, self.bounds.stdout)?;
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
        let long_stderr = self.with_users_name(scratch, long_stderr);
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
            peak_memory: Some(end.exit.peak_memory),
            warm: false,
            read_stdin: scratch.stdin.was_read(),
            long_stderr,
            recursion: None,
        })
    }
}
