//! The arguments of `check` and `stress`, and what follows from them alone.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use twincheck_judge::{Language, Limits};
use twincheck_text::join;

use crate::check::problem::Problem;
use crate::cli::options::{Effort, seconds};
use crate::cli::target::Target;
use crate::shell::{quoted, quoted_path};

const MOST_MEGABYTES: u64 = 1 << 20;

const CHECK_EXAMPLES: &str = "\
By default it ends in about ten seconds. It runs your program with your rights: it is no sandbox.

Examples:
  twincheck check 2048 Main.java
  twincheck check shark shark.cpp --watch
  twincheck check cards cards.py --input big.txt
  twincheck check 12100 -- ruby solution.rb
  twincheck check 1753 sol.cpp --problems ~/testcase-ac
  twincheck check contest/problem-a sol.cpp";

const STRESS_EXAMPLES: &str = "\
By default it ends in about ten seconds. It runs your programs with your rights: it is no sandbox.

Examples:
  twincheck stress sol.cpp
  twincheck stress sol.cpp --brute slow.py --gen random_tree.py --float 1e-6
  twincheck stress sol.cpp --validator validator.cpp --input test17.txt
  twincheck stress sol.cpp --gen 'gen.cpp 10 5 {seed}' --no-brute
  twincheck stress sol.cpp --interactor interactor.py
  twincheck stress --brute brute.py --gen gen.py -- ruby sol.rb";

#[derive(clap::Args)]
#[command(after_help = CHECK_EXAMPLES, override_usage = "twincheck check [OPTIONS] <PROBLEM> <SOURCE>\n       twincheck check [OPTIONS] <PROBLEM> -- <COMMAND>...")]
pub struct CheckArgs {
    #[command(flatten)]
    pub target: Target,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
#[command(after_help = STRESS_EXAMPLES, override_usage = "twincheck stress [OPTIONS] <SOURCE>\n       twincheck stress [OPTIONS] -- <COMMAND>...")]
pub struct StressArgs {
    /// A solution that you trust, however slow [default: brute.* beside SOURCE]
    #[arg(long, value_name = "FILE")]
    pub brute: Option<PathBuf>,
    /// Compare no answers: look for crashes, undefined behaviour and broken limits
    #[arg(long, conflicts_with = "brute")]
    pub no_brute: bool,
    /// Prints a random input, given a seed, or as in 'gen.py 10 {seed}'; may be repeated [default: gen.* beside SOURCE]
    #[arg(long = "gen", value_name = "FILE")]
    pub generators: Vec<OsString>,
    /// Pairs of inputs and answers to try first [default: those beside SOURCE]
    #[arg(long, value_name = "DIR")]
    pub samples: Option<PathBuf>,
    /// Talks to the solution; run as `interactor INPUT RESULT`; 0 accepts, 1 and 2 reject
    #[arg(long, value_name = "FILE")]
    pub interactor: Option<PathBuf>,
    /// Exits with 0 if the input on its stdin is valid
    #[arg(long, value_name = "FILE")]
    pub validator: Option<PathBuf>,
    /// Run as `checker INPUT OUTPUT ANSWER`; 0 accepts, 1 and 2 reject
    #[arg(long, value_name = "FILE", conflicts_with = "float")]
    pub checker: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(clap::Args)]
pub struct Common {
    /// Your solution, in C, C++, Go, Java, JavaScript, Kotlin, Python or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub source: Option<PathBuf>,
    /// Any command that reads stdin and writes stdout
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// Accept numbers within this absolute or relative error
    #[arg(long, value_name = "EPS", value_parser = tolerance)]
    pub float: Option<f64>,
    /// Try this input or saved case first, and shrink it if the program fails
    #[arg(long, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// Run only the program's newest failure, as it is
    #[arg(long, conflicts_with = "input")]
    pub last: bool,
    /// Use no input that was made by steering a generator, unless a validator accepts it
    #[arg(long)]
    pub plain: bool,
    /// Run again on each save, and search on once the last failure passes
    #[arg(long)]
    pub watch: bool,
    /// CPU time for one case [default: the judge's, for the language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Memory for one case [default: the judge's, for the language]
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u64).range(1..=MOST_MEGABYTES))]
    memory_limit: Option<u64>,
    #[command(flatten)]
    pub effort: Effort,
}

fn tolerance(text: &str) -> Result<f64, String> {
    let error = text.parse::<f64>().ok();
    let error = error.filter(|error| error.is_finite() && *error >= 0.0);
    error.ok_or_else(|| "give a number of 0 or more, such as 1e-6".to_owned())
}

fn flags<'a>(flags: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let written = |(flag, value): (&str, Option<String>)| Some(format!(" --{flag} {}", value?));
    flags.into_iter().filter_map(written).collect()
}

impl StressArgs {
    /// The start of the command line.
    pub fn words(&self) -> String {
        let file = |file: &Option<PathBuf>| file.as_ref().map(quoted_path);
        let mut roles = vec![("brute", file(&self.brute))];
        roles.extend(
            self.generators
                .iter()
                .map(|value| ("gen", Some(quoted_path(value)))),
        );
        roles.extend([
            ("validator", file(&self.validator)),
            ("checker", file(&self.checker)),
            ("interactor", file(&self.interactor)),
            ("samples", file(&self.samples)),
        ]);
        let no_brute = if self.no_brute { " --no-brute" } else { "" };
        format!("stress{no_brute}{}", flags(roles))
    }
}

impl Common {
    /// The source file or the command, as it is typed.
    pub fn program(&self) -> String {
        self.source
            .as_ref()
            .map_or_else(|| join(self.command.iter().map(quoted), " "), quoted_path)
    }

    /// `language` is that of the source file. A command gets the allowance of its interpreter.
    pub fn limits(&self, problem: &dyn Problem, language: Option<Language>) -> Limits {
        let language = language.or_else(|| Language::of_command(&self.command));
        let usual = problem.limits(language);
        Limits {
            cpu: self.time_limit.unwrap_or(usual.cpu),
            memory: self
                .memory_limit
                .map_or(usual.memory, |megabytes| megabytes << 20),
        }
    }

    /// The command line that runs the same cases again, after its first `words`. With `plain`, it
    /// is a search without steering.
    pub fn again(&self, words: &str, seed: u64, plain: bool) -> String {
        let last = self.last && !plain;
        let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64().to_string());
        let mut flags = flags([
            ("seed", (!last).then(|| seed.to_string())),
            ("cases", self.effort.cases.map(|cases| cases.to_string())),
            ("time", seconds(self.effort.time)),
            ("float", self.float.map(|error| format!("{error:e}"))),
            ("input", self.input.as_ref().map(quoted_path)),
            ("time-limit", seconds(self.time_limit)),
            (
                "memory-limit",
                self.memory_limit.map(|most| most.to_string()),
            ),
        ]);
        flags.extend(last.then_some(" --last"));
        flags.extend((self.plain || plain).then_some(" --plain"));
        match self.source {
            Some(_) => format!("twincheck {words} {}{flags}", self.program()),
            None => format!("twincheck {words}{flags} -- {}", self.program()),
        }
    }
}
