//! A role that has been built, and how its own failures are told.

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result};
use twincheck_judge::{End, Feed, Limits, Program, Recipe, Run, Start, Termination};
use twincheck_text::{join, printable, shorten};

use super::building;
use super::role::{Argument, Role, Stream};
use crate::check::Obstacle;
use crate::check::excerpt::indented;
use crate::input::Input;

/// A helper is not being judged, so these only end accidents.
pub const GENEROUS: Limits = Limits {
    cpu: Duration::from_secs(30),
    memory: 2 << 30,
};

/// The judge replaces an argument that equals one of these by a path.
const RESULT: &str = "twincheck-result";
const FEEDBACK: &str = "feedback/";
const MESSAGE: &str = "feedback/judgemessage.txt";

/// The texts of one case.
#[derive(Clone, Copy, Default)]
pub struct Texts<'a> {
    pub input: &'a [u8],
    pub output: &'a [u8],
    pub answer: &'a [u8],
}

impl<'a> Texts<'a> {
    /// With the word that stands for its file.
    fn get(self, stream: Stream) -> (&'static str, &'a [u8]) {
        match stream {
            Stream::Input => ("twincheck-input", self.input),
            Stream::Output => ("twincheck-output", self.output),
            Stream::Answer => ("twincheck-answer", self.answer),
        }
    }
}

/// One of the problem's own programs, ready to run.
pub struct Helper {
    pub role: Role,
    /// Such as `the checker check.cpp`.
    pub title: String,
    pub recipe: Recipe,
    pub program: Program,
    stop: &'static AtomicBool,
}

impl Helper {
    pub fn build(
        job: &str,
        role: &Role,
        shared: &Recipe,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let recipe = role.recipe_with(shared);
        Ok(Helper {
            role: role.clone(),
            title: format!("the {job} {}", role.name),
            program: building::program(&role.path, &recipe, stop)
                .with_context(|| format!("cannot use the {job}"))?,
            recipe,
            stop,
        })
    }

    /// Runs it, with `flags` after its own arguments.
    pub fn run(&self, texts: Texts, flags: &[String], limits: Limits) -> Result<Run> {
        let run = self.feeding(texts, flags, |feed| {
            self.program.run(feed, limits, Start::Warm, self.stop)
        });
        run.with_context(|| format!("cannot run {}", self.title))
    }

    /// Calls `work` with a feed that has each text in the place that the role says.
    pub fn feeding<T>(&self, texts: Texts, flags: &[String], work: impl FnOnce(Feed) -> T) -> T {
        let (mut files, mut folders, mut collect) = (Vec::new(), Vec::new(), Vec::new());
        let mut args: Vec<OsString> = Vec::new();
        for argument in &self.role.args {
            args.push(match argument {
                Argument::Text(word) => word.into(),
                Argument::File(stream) => {
                    files.push(texts.get(*stream));
                    texts.get(*stream).0.into()
                }
                Argument::Result => {
                    collect.push(RESULT);
                    RESULT.into()
                }
                Argument::Feedback => {
                    folders.push(FEEDBACK);
                    collect.push(MESSAGE);
                    FEEDBACK.into()
                }
            });
        }
        args.extend(flags.iter().map(OsString::from));
        work(Feed {
            args: &args,
            files: &files,
            folders: &folders,
            collect: &collect,
            ..Feed::stdin(texts.get(self.role.protocol.stdin).1)
        })
    }

    /// What it wrote to the file or the folder that is this argument. No role has both.
    pub fn written<'a>(&self, argument: &Argument, run: &'a Run) -> &'a [u8] {
        let written = run.collected.first();
        let written = written.filter(|_| self.role.args.contains(argument));
        written.map_or(&[], Vec::as_slice)
    }

    pub fn accepts(&self, run: &Run) -> bool {
        exit_status(run).is_some_and(|status| self.role.protocol.successes.contains(&status))
    }

    /// An uncaught exception also ends with status 1, but only a failed assertion is a decision.
    pub fn rejects(&self, run: &Run) -> bool {
        let exception = self.program.exception(run);
        exit_status(run).is_some_and(|status| self.role.protocol.rejections.contains(&status))
            && exception.is_none_or(|exception| exception.to_string().contains("AssertionError"))
    }

    /// What it said, on one line. A stack trace ends with its message.
    pub fn reason(&self, run: &Run) -> String {
        const LONGEST: usize = 300;
        let streams = [
            self.written(&Argument::Feedback, run),
            &run.stderr,
            &run.stdout,
        ]
        .map(<[u8]>::trim_ascii);
        let Some(said) = streams.into_iter().find(|said| !said.is_empty()) else {
            return format!("it {} and gave no reason", ending(&run.end));
        };
        let said = printable(&said[..said.len().min(16 << 10)]);
        let lines: Vec<&str> = said.lines().map(str::trim).collect();
        let first = if said.contains("Traceback (") {
            lines.len() - 1
        } else {
            0
        };
        shorten(&lines[first..].join(" "), LONGEST).into_owned()
    }

    /// The error for a helper that `did` something wrong in `run`.
    pub fn failure(&self, did: &str, run: &Run, input: &Input) -> anyhow::Error {
        let mut details = format!("{} {did}, so nothing can be judged", self.title);
        if self.role.args.contains(&Argument::File(Stream::Input)) {
            details += &format!(
                "\nIts arguments: {}",
                join(self.role.args.iter().map(Argument::name), " ")
            );
        }
        if !run.stderr.trim_ascii().is_empty() {
            details += &format!("\nIts stderr:\n{}", indented(&run.stderr));
        }
        if let message @ [_, ..] = self.written(&Argument::Feedback, run).trim_ascii() {
            details += &format!("\nIts message:\n{}", indented(message));
        }
        let source = input
            .origin
            .source()
            .map(|source| format!(", from {source}"));
        details += &format!(
            "\nThe input{}:\n{}",
            source.unwrap_or_default(),
            indented(&input.bytes)
        );
        let helper = self.title.clone();
        Obstacle::HelperFailed { helper, details }.into()
    }
}

/// `None` if it broke a limit or was killed.
pub fn exit_status(run: &Run) -> Option<i32> {
    match (&run.end, run.status) {
        (End::Finished | End::Crashed(_), Termination::Code(status)) => Some(status),
        _ => None,
    }
}

/// How a run ended, to follow the program's name.
pub fn ending(end: &End) -> String {
    match end {
        End::Finished => "finished".to_owned(),
        End::Crashed(how) => format!("failed with {how}"),
        End::TimeLimit { .. } => "ran out of time".to_owned(),
        End::MemoryLimit => "ran out of memory".to_owned(),
        End::OutputLimit => "printed too much".to_owned(),
    }
}
