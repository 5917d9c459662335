//! One round of `check` or `stress`: builds the programs, has them checked, and prints the report.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use twincheck_judge::{Error, Language, Program};
use twincheck_store::digest;
use twincheck_text::{counted, join};

use super::args::Common;
use super::{json, text};
use crate::check::problem::Problem;
use crate::check::{Event, Mode, Options, Scope, Solution, check};
use crate::cli::options::jobs;
use crate::cli::progress::{ProgressLine, STOP, is_interrupted};
use crate::cli::target::Located;
use crate::cli::terminal::{self, note};
use crate::cli::{Status, files};
use crate::external::Needs;
use crate::external::formats::program;
use crate::external::role::Role;
use crate::shell::{quoted, quoted_path};

/// With the build and the last cases, a run then takes about ten seconds.
const USUAL_TIME: Duration = Duration::from_secs(9);
/// Unless the user has set the time, running the generators at their upper bounds may add this much.
const OVERTIME: Duration = Duration::from_secs(20);

/// What the user asked for.
pub struct Request<'a> {
    pub args: &'a Common,
    /// The start of the command line, which names the problem.
    pub words: String,
    pub seed: u64,
    /// The input that came on stdin.
    pub typed: Option<Vec<u8>>,
    pub find_problem: &'a (dyn Fn() -> Result<Located> + Sync),
}

impl Request<'_> {
    /// `uses` is told of the files that the round reads.
    pub fn round(&self, uses: &dyn Fn(Vec<PathBuf>)) -> Result<Status> {
        let done = AtomicU64::new(0);
        let status = self.judge(uses, &done);
        if !is_interrupted() {
            return status;
        }
        let cases = counted(done.into_inner(), "case");
        note(format!(
            "interrupted after {cases} with --seed {}",
            self.seed
        ));
        Ok(Status::Interrupted)
    }

    fn judge(&self, uses: &dyn Fn(Vec<PathBuf>), done: &AtomicU64) -> Result<Status> {
        let args = self.args;
        uses(
            args.source
                .iter()
                .cloned()
                .chain(self.files_in_command())
                .collect(),
        );
        let mut located = self.locate()?;
        let mut source = args.source.clone().map(Role::new);
        if let Located::External(description) = &mut located {
            uses(description.files());
            if let Some(role) = &mut source {
                *role = program::users(description, &role.path)?;
                description.distrust(&role.path);
            }
        }
        let (problem, solution) =
            rayon::join(|| located.open(Needs::Everything), || self.build(source));
        let (problem, solution) = (&*problem?, solution?);
        uses(solution.program.sources());

        let options = self.options(problem, &solution)?;
        let asked = text::Asked {
            mode: options.mode,
            is_counted: args.effort.cases.is_some(),
            again: args.again(&self.words, self.seed, false),
            plainly: args.again(&self.words, self.seed, true),
        };
        let progress = ProgressLine::new(problem.name(), options.cases, options.time);
        let report = check(problem, &solution, &options, &|event| match event {
            Event::Note(text) => progress.note(text),
            Event::Case => progress.update(done.fetch_add(1, Relaxed) + 1),
            Event::Stage(stage) => progress.announce(stage),
            Event::Verdict(report) => {
                progress.clear();
                if !args.effort.json
                    && let Err(error) = terminal::print(text::verdict(report, &asked))
                {
                    terminal::error(&error);
                }
            }
        })?;
        if args.effort.json {
            crate::cli::json::print(&json::render(&report))?;
        } else {
            for paragraph in text::explanation(&report, &asked) {
                terminal::print(format!("\n{paragraph}"))?;
            }
        }
        Ok(Status::of(report.finding.is_some()))
    }

    fn locate(&self) -> Result<Located> {
        let args = self.args;
        let mut located = (self.find_problem)()?;
        let Located::External(description) = &mut located else {
            ensure!(
                args.float.is_none(),
                "--float does not apply: this problem's answers are integers"
            );
            return Ok(located);
        };
        if args.input.is_none() && !args.last {
            description.require_inputs()?;
        }
        if let Some(error) = args.float {
            description.allow_error(error);
        }
        if args.time_limit.is_some() {
            description.time_rule = None;
        }
        Ok(located)
    }

    fn build(&self, source: Option<Role>) -> Result<Solution> {
        let program = match &source {
            Some(source) => self.build_source(source)?,
            None => Program::command(&self.args.command)?,
        };
        if source
            .as_ref()
            .is_some_and(|role| role.recipe.language == Some(Language::PyPy))
        {
            note("running it with PyPy, as judges of this format do");
        }
        let (source, recipe) = source.map(|role| (role.path, role.recipe)).unzip();
        Ok(Solution {
            source,
            recipe: recipe.unwrap_or_default(),
            name: self.args.program(),
            build: match program.fingerprint() {
                Some(fingerprint) => digest([fingerprint]),
                None => digest(self.files_in_command().flat_map(fs::read)),
            },
            program,
        })
    }

    /// A source in a language that we cannot build gets a command line to copy.
    fn build_source(&self, source: &Role) -> Result<Program> {
        Program::build(&source.path, &source.recipe, &STOP).map_err(|error| match &error {
            Error::UnknownLanguage { command, .. } if !command.is_empty() => {
                let command = join(command.iter().map(quoted), " ");
                anyhow!("{error}\nIn full: twincheck {} -- {command}", self.words)
            }
            _ => error.into(),
        })
    }

    fn files_in_command(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.args.command.iter().map(PathBuf::from);
        words.filter(|word| word.is_file())
    }

    fn options(&self, problem: &dyn Problem, solution: &Solution) -> Result<Options<'static>> {
        let (args, effort) = (self.args, &self.args.effort);
        let reader = |bytes: &[u8], notes: &mut Vec<String>| problem.read(bytes, notes);
        let read = |file: &Path| match &self.typed {
            Some(typed) => files::parse(typed, "stdin", reader),
            None => files::read(Some(file), reader),
        };
        let input = args.input.as_deref().map(read).transpose()?;
        Ok(Options {
            seed: self.seed,
            cases: effort.cases.unwrap_or(u64::MAX),
            time: effort.time.unwrap_or(match effort.cases {
                Some(_) => Duration::MAX,
                None => USUAL_TIME,
            }),
            overtime: effort.time.map_or(OVERTIME, |_| Duration::ZERO),
            plain: args.plain,
            jobs: jobs(effort.jobs),
            limits: args.limits(problem, solution.program.language()),
            input: input.zip(args.input.as_ref().map(quoted_path)),
            mode: match (args.watch, args.last) {
                (true, _) => Mode::Watch,
                (_, true) => Mode::Last,
                _ => Mode::Search,
            },
            scope: Scope::Whole,
            stop: &STOP,
        })
    }
}
