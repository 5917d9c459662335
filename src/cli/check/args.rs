//! The arguments of `check`, and what follows from them alone.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::cli::options::{BuiltinParser, Effort, seconds};
use crate::cli::terminal::quoted;
use crate::judge::{Language, Limits};
use crate::puzzles::Builtin;
use crate::text::join;

const MOST_MEGABYTES: u64 = 1 << 20;

const EXAMPLES: &str = "\
By default it ends in about ten seconds. It runs your program with your rights: it is no sandbox.

Examples:
  twincheck check 2048 Main.java
  twincheck check shark shark.cpp --time 60
  twincheck check cards cards.py --input big.txt
  twincheck check 12100 -- node solution.js";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "twincheck check [OPTIONS] <PROBLEM> <SOURCE>\n       twincheck check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
pub struct Args {
    /// The problem's name or number
    #[arg(value_parser = BuiltinParser)]
    pub problem: Builtin,
    /// A C, C++, Java, Python or Rust file
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Any command that reads stdin and writes stdout
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Try this input or saved case first, and shrink it if the program fails
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// CPU time for one case [default: the judge's, for the language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Memory for one case [default: the judge's, for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEGABYTES))]
    memory_limit: Option<u64>,
    #[command(flatten)]
    pub effort: Effort,
}

impl Args {
    /// The source file or the command, as it is typed.
    pub fn program(&self) -> String {
        self.source
            .as_ref()
            .map_or_else(|| join(self.command.iter().map(quoted), " "), quoted)
    }

    /// `language` is that of the source file. A command gets the allowance of its interpreter.
    pub fn limits(&self, language: Option<Language>) -> Limits {
        let facts = self.problem.facts();
        let base = Limits {
            cpu: Duration::from_secs(facts.seconds),
            memory: facts.megabytes << 20,
        };
        let language =
            language.or_else(
                || match Path::new(self.command.first()?).file_name()?.to_str()? {
                    "java" => Some(Language::Java),
                    name => (name.starts_with("python") || name.starts_with("pypy"))
                        .then_some(Language::Python),
                },
            );
        let usual = language.map_or(base, |language| language.allowance(base, facts.extra_time));
        Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory: self
                .memory_limit
                .map_or(usual.memory, |megabytes| megabytes << 20),
        }
    }

    /// The command line that runs the same cases again.
    pub fn again(&self, seed: u64) -> String {
        let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64().to_string());
        let flags = [
            ("cases", self.effort.cases.map(|cases| cases.to_string())),
            ("time", seconds(self.effort.time)),
            ("input", self.input.as_ref().map(quoted)),
            ("time-limit", seconds(self.time_limit)),
            (
                "memory-limit",
                self.memory_limit.map(|megabytes| megabytes.to_string()),
            ),
        ];
        let flags: String = flags
            .into_iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", value?)))
            .collect();
        let (name, program) = (self.problem.facts().name, self.program());
        match self.source {
            Some(_) => format!("twincheck check {name} {program} --seed {seed}{flags}"),
            None => format!("twincheck check {name} --seed {seed}{flags} -- {program}"),
        }
    }
}
