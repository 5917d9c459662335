//! One of the user's programs that helps to judge, and how its own failures are told.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use twincheck_judge::{End, Feed, Language, Limits, Program, Recipe, Run, Start, printable};

use super::labels;
use super::parts::{is_executable, shown};
use crate::check::excerpt::Excerpt;
use crate::check::problem::Input;

/// A helper is not being judged, so these only end accidents.
pub const GENEROUS: Limits = Limits {
    cpu: Duration::from_secs(30),
    memory: 2 << 30,
};

pub struct Helper {
    pub path: PathBuf,
    /// Such as `the checker check.cpp`.
    pub title: String,
    pub program: Program,
    stop: &'static AtomicBool,
}

impl Helper {
    /// Builds a source, or takes an executable as it is.
    pub fn build(
        role: &str,
        path: &Path,
        recipe: &Recipe,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let program = || {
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
        };
        Ok(Helper {
            path: path.to_owned(),
            title: format!("the {role} {}", shown(path)),
            program: program().with_context(|| format!("cannot use the {role}"))?,
            stop,
        })
    }

    pub fn run(&self, feed: Feed, limits: Limits, start: Start) -> Result<Run> {
        let run = self.program.run(feed, limits, start, self.stop);
        run.with_context(|| format!("cannot run {}", self.title))
    }

    /// The error for a helper that `did` something wrong in `run`.
    pub fn fault(&self, did: &str, run: &Run, input: &Input) -> anyhow::Error {
        let mut text = format!("{} {did}, so nothing can be judged", self.title);
        if !run.stderr.trim_ascii().is_empty() {
            text += &format!("\nIts stderr:\n{}", excerpt(&run.stderr));
        }
        let origin = labels::origin(&input.labels)
            .map_or(String::new(), |origin| format!(", from {origin}"));
        anyhow!("{text}\nThe input{origin}:\n{}", excerpt(&input.bytes))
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
pub fn words(run: &Run) -> String {
    const LONGEST: usize = 300;
    let streams = [run.stderr.trim_ascii(), run.stdout.trim_ascii()];
    let Some(said) = streams.into_iter().find(|said| !said.is_empty()) else {
        return format!("it {} and gave no reason", ending(&run.end));
    };
    let said = printable(&said[..said.len().min(16 << 10)]);
    let lines: Vec<&str> = said.lines().map(str::trim).collect();
    let traced = lines.len().saturating_sub(1) * usize::from(said.contains("Traceback ("));
    shorten(&lines[traced..].join(" "), LONGEST)
}

/// A text, indented, and cut in the middle if it is long.
pub fn excerpt(bytes: &[u8]) -> String {
    const LINES: usize = 30;
    match Excerpt::of(bytes, LINES).lines.as_slice() {
        [] => "  (empty)".to_owned(),
        lines => format!("  {}", lines.join("\n  ")),
    }
}

fn shorten(line: &str, width: usize) -> String {
    match line.char_indices().nth(width) {
        Some((cut, _)) => format!("{}...", &line[..cut]),
        None => line.to_owned(),
    }
}
