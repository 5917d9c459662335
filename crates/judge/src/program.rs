//! A program that is ready to be run, from many threads at once.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::build::{self, Built};
use super::exception::Thrown;
use super::launch::Launch;
use super::pool::Pool;
use super::scratch::Scratch;
use super::source::{Files, Source};
use super::trouble::Inquiry;
use super::warm::{Case, Warm};
use super::watch::carry_on;
use super::{Error, Feed, Flaw, Language, Limits, Recipe, Run, os};

/// Whether a run may reuse a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// Use a JVM or a Python that is already running, where that behaves the same. Otherwise as `Fresh`.
    Warm,
    /// Start a new process, as a judge does.
    Fresh,
}

/// A built source file or a command. Dropping it ends its processes and removes its temporary files.
#[derive(Debug)]
pub struct Program {
    pub(super) language: Option<Language>,
    pub(super) source: Option<Source>,
    headers: Vec<PathBuf>,
    fingerprint: Option<String>,
    pub(super) launch: Launch,
    pub(super) files: Files,
    pub(super) notes: Vec<String>,
    pub(super) warm: Option<Warm>,
    pub(super) scratches: Pool<Scratch>,
    pub(super) inquiry: Inquiry,
    /// Holds this program's own copy of the build, out of reach of changes to the cache.
    _home: Option<Scratch>,
}

impl Program {
    /// Builds `source` with the toolchain on PATH, or takes the build from the cache.
    ///
    /// Setting `stop` ends the build with [`Error::Interrupted`].
    pub fn build(source: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Program, Error> {
        supported()?;
        carry_on(stop)?;
        let (mut source, files) = Source::read(source, recipe)?;
        let home = Scratch::new()?;
        let Built {
            launch,
            warm,
            notes,
            headers,
            fingerprint,
        } = build::build(&mut source, &home, recipe, stop)?;
        let warm = warm.or_else(|| Warm::python(&launch));
        Ok(Self {
            language: Some(source.language),
            launch,
            source: Some(source),
            headers,
            fingerprint: Some(fingerprint),
            files,
            notes,
            warm,
            scratches: Pool::new(),
            inquiry: Inquiry::default(),
            _home: Some(home),
        })
    }

    /// Any command, to be run in the current directory and without a shell.
    pub fn command(argv: &[OsString]) -> Result<Program, Error> {
        supported()?;
        Ok(Self {
            language: None,
            source: None,
            headers: Vec::new(),
            fingerprint: None,
            launch: build::command(argv)?,
            files: Files::default(),
            notes: Vec::new(),
            warm: None,
            scratches: Pool::new(),
            inquiry: Inquiry::default(),
            _home: None,
        })
    }

    /// The language of the source, or `None` for a command.
    pub fn language(&self) -> Option<Language> {
        self.language
    }

    /// A hash of the source, its headers, its flags and its toolchain, or `None` for a command.
    pub fn fingerprint(&self) -> Option<&str> {
        self.fingerprint.as_deref()
    }

    /// The source file and the user's own headers that it includes.
    pub fn sources(&self) -> Vec<PathBuf> {
        let source = self.source.iter().map(|source| &source.path);
        source.chain(&self.headers).cloned().collect()
    }

    /// Remarks for the user, one line each. Runs may add to the end of the list.
    pub fn notes(&self) -> Vec<String> {
        self.notes
            .iter()
            .cloned()
            .chain(self.files.notes())
            .chain(self.warm.as_ref().and_then(Warm::note))
            .chain(self.inquiry.note())
            .collect()
    }

    /// Runs the program on `input`. When this returns, nothing that the run started is running.
    ///
    /// `limits` apply as they are; see [`Language::allowance`]. Setting `stop` ends the run with
    /// [`Error::Interrupted`], and leaves the program usable.
    pub fn run(
        &self,
        feed: Feed,
        limits: Limits,
        start: Start,
        stop: &AtomicBool,
    ) -> Result<Run, Error> {
        carry_on(stop)?;
        let fresh = |files: &Files| self.run_fresh(files, feed, limits, stop);
        if let Some(run) = self.files.settle(feed.stdin, fresh)? {
            return Ok(run);
        }
        let case = Case {
            launch: &self.launch,
            files: &self.files,
            feed,
            limits,
        };
        if let (Start::Warm, Some(warm)) = (start, &self.warm)
            && let Some(run) = warm.run(case, stop)?
        {
            return Ok(run);
        }
        fresh(&self.files)
    }

    /// The exception or panic that any thread of the run reported, or the runaway recursion that it
    /// was stopped in.
    pub fn exception(&self, run: &Run) -> Option<Flaw> {
        let thrown = || Some(Thrown::find(&run.transcript)?.flaw(self.source.as_ref()));
        run.recursion.clone().or_else(thrown)
    }

    /// Makes all later runs fresh. Call it when a fresh run contradicts a warm one.
    pub fn distrust_warm(&self) {
        if let Some(warm) = &self.warm {
            warm.give_up("a warm run and a fresh one disagreed");
        }
    }
}

fn supported() -> Result<(), Error> {
    if os::SUPPORTED {
        Ok(())
    } else {
        Err(Error::Unsupported)
    }
}
