//! A role that has been built, and how its own failures are told.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use twincheck_judge::{End, Feed, Language, Limits, Program, Recipe, Run, Start, Termination};
use twincheck_text::{printable, shorten};

use super::role::{Argument, Role, Stream};
use crate::check::Obstacle;
use crate::check::excerpt::indented;
use crate::input::Input;
use crate::shell::{is_executable, shown};

/// A helper is not being judged, so these only end accidents.
pub const GENEROUS: Limits = Limits {
    cpu: Duration::from_secs(30),
    memory: 2 << 30,
};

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
    pub fn build(job: &str, role: &Role, base: &Recipe, stop: &'static AtomicBool) -> Result<Self> {
        let recipe = with_dialect(base, role.dialect.as_deref().unwrap_or_default());
        Ok(Helper {
            role: role.clone(),
            title: format!("the {job} {}", shown(&role.path)),
            program: program(&role.path, &recipe, stop)
                .with_context(|| format!("cannot use the {job}"))?,
            recipe,
            stop,
        })
    }

    /// Runs one that needs only an input.
    pub fn run(&self, input: &[u8], limits: Limits, start: Start) -> Result<Run> {
        self.run_on(&|_| input, limits, start)
    }

    /// Runs it, with each text of the case in the place that its role says.
    pub fn run_on<'a>(
        &self,
        text: &dyn Fn(Stream) -> &'a [u8],
        limits: Limits,
        start: Start,
    ) -> Result<Run> {
        let Role { args, protocol, .. } = &self.role;
        let files = args.iter().filter_map(|argument| match *argument {
            Argument::File(stream) => Some((stream.file_name(), text(stream))),
            Argument::Seed => None,
        });
        let args: Vec<OsString> = args.iter().map(|argument| argument.text(0)).collect();
        let feed = Feed {
            args: &args,
            files: &Vec::from_iter(files),
            ..Feed::stdin(text(protocol.stdin))
        };
        let run = self.program.run(feed, limits, start, self.stop);
        run.with_context(|| format!("cannot run {}", self.title))
    }

    pub fn accepts(&self, run: &Run) -> bool {
        exit_status(run) == Some(self.role.protocol.success)
    }

    /// An uncaught exception also ends with status 1, but only a failed assertion is a decision.
    pub fn rejects(&self, run: &Run) -> bool {
        let exception = self.program.exception(run);
        exit_status(run).is_some_and(|status| self.role.protocol.rejections.contains(&status))
            && exception.is_none_or(|exception| exception.to_string().contains("AssertionError"))
    }

    /// The error for a helper that `did` something wrong in `run`.
    pub fn failure(&self, did: &str, run: &Run, input: &Input) -> anyhow::Error {
        let mut details = format!("{} {did}, so nothing can be judged", self.title);
        if !run.stderr.trim_ascii().is_empty() {
            details += &format!("\nIts stderr:\n{}", indented(&run.stderr));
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

/// Builds a source, or takes an executable as it is.
pub fn program(path: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Program> {
    if Language::of(path).is_some() {
        return Ok(Program::build(path, recipe, stop)?);
    }
    if path.is_file() && !is_executable(path) {
        bail!(
            "{} is neither a source in a supported language nor an executable",
            shown(path)
        );
    }
    Ok(Program::command(&[std::path::absolute(path)?.into()])?)
}

pub fn with_dialect(base: &Recipe, tag: &str) -> Recipe {
    let year = |prefix: &str| {
        tag.strip_prefix(prefix)
            .filter(|year| year.parse::<u8>().is_ok())
    };
    let (language, dialect) = match (year("cpp"), year("c")) {
        (Some(year), _) => (Some(Language::Cpp), Some(format!("gnu++{year}"))),
        (_, Some(year)) => (Some(Language::C), Some(format!("gnu{year}"))),
        _ if tag == "pypy3" && which::which(tag).is_ok() => (Some(Language::PyPy), None),
        _ => (None, None),
    };
    Recipe {
        language,
        dialect,
        ..base.clone()
    }
}

/// `None` if it broke a limit or was killed.
fn exit_status(run: &Run) -> Option<i32> {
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

/// What a validator or a checker said, on one line. A stack trace ends with its message.
pub fn reason(run: &Run) -> String {
    const LONGEST: usize = 300;
    let streams = [run.stderr.trim_ascii(), run.stdout.trim_ascii()];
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
