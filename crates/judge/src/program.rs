//! A program that is ready to be run, from many threads at once.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;

use crate::build::{self, Built};
use crate::crash::{Flaw, StackTrace};
use crate::error::{Error, Result};
use crate::files::Supply;
use crate::job::{Bounds, Scratch};
use crate::language::{Language, Limits};
use crate::machine::{FreshRun, MachineChecks};
use crate::recipe::Recipe;
use crate::run::{End, Feed, FileUse, Launch, Run, RunRequest, Start};
use crate::source::{SourceFile, file_use};

/// Streams with more bytes than this are not left in memory between runs.
const LARGE_STREAMS: usize = 16 << 20;

/// A built source file or a command. Dropping it ends its processes and removes its temporary files.
#[derive(Debug)]
pub struct Program {
    /// A command has no source.
    pub(crate) source: Option<SourceFile>,
    launch: Launch,
    built: Built,
    uses_files: bool,
    file_use: FileUse,
    pub(crate) machine: MachineChecks,
    idle_scratches: Mutex<Vec<Scratch>>,
    /// Holds this program's own copy of the build, out of reach of changes to the cache.
    _home: Option<Scratch>,
}

impl Program {
    /// Builds `source` with the toolchain on PATH, or takes the build from the cache.
    ///
    /// Setting `stop` ends the build with [`Error::Interrupted`].
    pub fn build(source: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Program> {
        Error::if_stopped(stop)?;
        Self::of_source(SourceFile::read(source, recipe)?, recipe, stop)
    }

    pub(crate) fn of_source(
        source: SourceFile,
        recipe: &Recipe,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let home = Scratch::new()?;
        let (launch, built) = build::build(&source, recipe, &home, stop)?;
        Ok(Self {
            uses_files: file_use::in_source(&source)
                || file_use::in_headers(&built.headers, source.language),
            source: Some(source),
            built,
            _home: Some(home),
            ..Self::new(launch)
        })
    }

    /// Any command, to be run in the current directory and without a shell.
    pub fn command(argv: &[OsString]) -> Result<Program> {
        Ok(Self::new(build::command(argv)?))
    }

    fn new(launch: Launch) -> Self {
        Self {
            source: None,
            launch,
            built: Built::default(),
            uses_files: false,
            file_use: FileUse::default(),
            machine: MachineChecks::default(),
            idle_scratches: Mutex::default(),
            _home: None,
        }
    }

    /// The language of the source, or `None` for a command.
    pub fn language(&self) -> Option<Language> {
        self.built.language
    }

    /// A hash of the source, its headers, its flags and its toolchain, or `None` for a command.
    pub fn fingerprint(&self) -> Option<&str> {
        self.built.fingerprint.as_deref()
    }

    /// The source file and the user's own headers that it includes.
    pub fn sources(&self) -> Vec<PathBuf> {
        let source = self.source.iter().map(|source| &source.path);
        source.chain(&self.built.headers).cloned().collect()
    }

    /// Remarks for the user, one line each. Runs may add to the end of the list.
    pub fn notes(&self) -> Vec<String> {
        (self.built.notes.iter().chain(self.file_use.note.get()))
            .chain(self.built.warm.iter().filter_map(|warm| warm.note()))
            .chain(self.machine.note.get())
            .cloned()
            .collect()
    }

    /// Runs the program on `feed`. When this returns, nothing that the run started is running.
    ///
    /// `limits` apply as they are; see [`Language::allowance`]. Setting `stop` ends the run with
    /// [`Error::Interrupted`], and leaves the program usable.
    pub fn run(&self, feed: Feed, limits: Limits, start: Start, stop: &AtomicBool) -> Result<Run> {
        self.run_with(feed, limits, start, stop, |request, scratch| {
            self.machine.accept(FreshRun::new(request, scratch)?)
        })
    }

    /// As [`run`](Self::run), with the caller's own way to make a fresh run.
    pub(crate) fn run_with(
        &self,
        feed: Feed,
        limits: Limits,
        start: Start,
        stop: &AtomicBool,
        fresh: impl Fn(RunRequest, &Scratch) -> Result<Run>,
    ) -> Result<Run> {
        Error::if_stopped(stop)?;
        let request = self.request(feed, limits, start, stop);
        self.file_use.run(request, |request| {
            if let (Start::Warm, Some(warm)) = (request.start, &self.built.warm)
                && let Some(run) = warm.run(request)?
            {
                return Ok(run);
            }
            let scratch = self.scratch()?;
            let run = fresh(request, &scratch)?;
            if feed.stdin.len() + run.stdout.len() > LARGE_STREAMS {
                scratch.release_streams()?;
            }
            self.keep_scratch(scratch, &run);
            Ok(run)
        })
    }

    pub(crate) fn request<'a>(
        &'a self,
        feed: Feed<'a>,
        limits: Limits,
        start: Start,
        stop: &'a AtomicBool,
    ) -> RunRequest<'a> {
        RunRequest {
            launch: &self.launch,
            source: self.source.as_ref(),
            feed,
            bounds: Bounds::for_program(limits, feed.expected_output),
            start,
            uses_files: self.uses_files,
            is_interactive: false,
            supply: &Supply::Nothing,
            stop,
        }
    }

    /// A place for a fresh run. After an error it is dropped, which ends all that runs there.
    pub(crate) fn scratch(&self) -> Result<Scratch> {
        let last_used = self.idle_scratches.lock().pop();
        last_used.map_or_else(Scratch::new, Ok)
    }

    /// Keeps the place of `run` for a later one, unless files may have piled up in it.
    pub(crate) fn keep_scratch(&self, scratch: Scratch, run: &Run) {
        if run.end != End::OutputLimit {
            self.idle_scratches.lock().push(scratch);
        }
    }

    /// The exception or panic that any thread of the run reported, or the runaway recursion that it
    /// was stopped in.
    pub fn exception(&self, run: &Run) -> Option<Flaw> {
        let thrown = || {
            let trace = StackTrace::find(&run.long_stderr)?.without(&self.built.headers);
            Some(trace.flaw(self.source.as_ref()))
        };
        run.recursion.clone().or_else(thrown)
    }

    /// Makes all later runs fresh. Call it when a fresh run contradicts a warm one.
    pub fn distrust_warm(&self) {
        if let Some(warm) = &self.built.warm {
            warm.give_up("a warm run and a fresh one disagreed");
        }
    }
}
