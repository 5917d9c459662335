//! One round of judging: build, search, shrink, confirm, save.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::{Result, anyhow, ensure};
use twincheck_judge::{Error, Program, Recipe};
use twincheck_store as store;
use twincheck_text::{counted, join};

use super::Request;
use super::opening::Opening;
use super::present::Findings;
use crate::check::earlier::{Author, Earlier};
use crate::check::problem::{Input, Problem};
use crate::check::sanitized::Sanitizing;
use crate::check::{Examiner, Failure, Reduction, Search, Searched};
use crate::cli::progress::{Progress, STOP, is_interrupted};
use crate::cli::target::Located;
use crate::cli::terminal::{note, quoted};
use crate::cli::{Status, files};
use crate::external::Needs;

/// With the build and the last cases, a run then takes about ten seconds.
const USUAL_TIME: Duration = Duration::from_secs(9);

impl Request<'_> {
    /// `typed` is the input that came on stdin. `uses` is told of the files that the round reads.
    pub(super) fn round(
        &self,
        typed: Option<&[u8]>,
        uses: &dyn Fn(Vec<PathBuf>),
    ) -> Result<Status> {
        let done = AtomicU64::new(0);
        let status = self.judge(typed, uses, &done);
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

    fn judge(
        &self,
        typed: Option<&[u8]>,
        uses: &dyn Fn(Vec<PathBuf>),
        done: &AtomicU64,
    ) -> Result<Status> {
        let args = self.args;
        uses(
            args.source
                .iter()
                .cloned()
                .chain(self.files_in_command())
                .collect(),
        );
        let located = self.locate()?;
        if let Located::External(parts) = &located {
            uses(parts.files());
        }
        let (problem, program) = thread::scope(|scope| {
            let (words, source) = (&self.words, &args.source);
            let program = scope.spawn(move || match source {
                Some(source) => build(source, words),
                None => Ok(Program::command(&args.command)?),
            });
            (located.open(Needs::Everything), program.join())
        });
        let problem = &*problem?;
        let users = self.users_input(problem, typed)?;
        let program = program.map_err(|_| anyhow!("the build broke down"))??;
        uses(program.sources());
        let sanitizing = Sanitizing::start(args.source.clone(), Recipe::default());
        let author = Author {
            program: args.program(),
            build: match program.fingerprint() {
                Some(fingerprint) => store::digest([fingerprint]),
                None => store::digest(self.files_in_command().flat_map(fs::read)),
            },
        };
        let limits = args.limits(problem.limits(), program.language());
        let examiner = Examiner::new(problem, &program, limits, args.effort.threads(), &STOP);
        let opening = Opening::new(args, problem, &author, users)?;
        let mut told = [0; 2];
        let mut tell = || {
            for (notes, told) in [problem.notes(), program.notes()].iter().zip(&mut told) {
                notes.iter().skip(*told).for_each(note);
                *told = notes.len();
            }
        };
        tell();

        let search = self.search(&opening);
        let began = Instant::now();
        let progress = Progress::new(problem.name(), search.cases, search.time);
        let mut searched = examiner.search(&search, |index, verdict| {
            progress.update(done.fetch_add(1, Relaxed) + 1);
            if let Some(remark) = opening.remark(args, index, verdict) {
                progress.note(remark);
            }
        })?;
        let seconds = began.elapsed().as_secs_f64();
        let index = searched.cases.saturating_sub(1);
        let (mut warnings, mut file) = (Vec::<String>::new(), None);
        if let Some(failure) = &mut searched.failure {
            progress.announce("shrinking");
            self.reduce(&examiner, failure, opening.earlier_at(index))?;
            progress.announce("confirming");
            let (input, trial) = (&failure.input, &failure.trial);
            warnings = match problem.confirm(input, &trial.answer, trial.verdict) {
                Err(error) if matches!(error.downcast_ref(), Some(Error::Interrupted)) => {
                    vec!["the expected answer was not confirmed.".to_owned()]
                }
                confirmed => confirmed?,
            };
            let given = opening.given_at(index);
            let saved = author.save(problem, failure, given.as_deref(), &opening.earlier);
            file = saved
                .map_err(|error| progress.note(format!("{error:#}")))
                .ok();
        } else if let Some(case) = self.unmended(&examiner, &opening, &mut searched)? {
            warnings.push("that output is from an earlier run, of this very program.".to_owned());
            file = Some(case.file.clone());
        }
        drop(progress);
        tell();
        ensure!(
            searched.failure.is_some() || searched.cases > searched.skipped,
            "nothing was compared, so this is no pass: it had {}",
            problem.coverage()
        );
        let findings = Findings {
            request: self,
            examiner: &examiner,
            covered: &opening.covered,
            searched,
            seconds,
            warnings,
            file,
        };
        findings.present(sanitizing)
    }

    fn files_in_command(&self) -> impl Iterator<Item = PathBuf> {
        let words = self.args.command.iter().map(PathBuf::from);
        words.filter(|word| word.is_file())
    }

    fn users_input(&self, problem: &dyn Problem, typed: Option<&[u8]>) -> Result<Option<Input>> {
        let read = |file: &Path| match typed {
            Some(typed) => files::parse(typed, "stdin", |bytes, notes| problem.read(bytes, notes)),
            None => files::read(Some(file), |bytes, notes| problem.read(bytes, notes)),
        };
        self.args.input.as_deref().map(read).transpose()
    }

    fn search(&self, opening: &Opening) -> Search {
        let (args, effort) = (self.args, &self.args.effort);
        Search {
            given: opening.given(),
            seed: self.seed,
            cases: match effort.cases {
                _ if args.last && !args.watch => 1,
                cases => cases.unwrap_or(u64::MAX),
            },
            time: effort.time.unwrap_or(match effort.cases {
                Some(_) => Duration::MAX,
                None => USUAL_TIME,
            }),
        }
    }

    /// Shrinks a failure, unless that would change the case under a person who is tracing it.
    fn reduce(
        &self,
        examiner: &Examiner,
        failure: &mut Failure,
        case: Option<&Earlier>,
    ) -> Result<()> {
        let own = case.filter(|case| case.is_own);
        if let Some(case) = own.filter(|_| self.args.last || self.args.watch) {
            failure.reduction = case.reduction;
            return Ok(());
        }
        let shrunk = own.filter(|case| {
            case.reduction != Reduction::None && case.verdict == failure.trial.verdict.name()
        });
        let before = Failure {
            reduction: shrunk.map_or(Reduction::None, |case| case.reduction),
            ..failure.clone()
        };
        if failure.repeats && !shrunk.is_some_and(|case| case.is_unedited) {
            examiner.shrink(failure, self.seed)?;
        }
        let size = |failure: &Failure| examiner.problem.size(&failure.input);
        if shrunk.is_some() && size(failure) >= size(&before) {
            *failure = before;
        }
        Ok(())
    }

    /// Turns a pass into the wrong answer that this same source once gave by chance, if it did.
    fn unmended<'a>(
        &self,
        examiner: &Examiner,
        opening: &'a Opening,
        searched: &mut Searched,
    ) -> Result<Option<&'a Earlier>> {
        let is_unedited = |case: &&Earlier| case.is_unedited && self.args.source.is_some();
        for case in opening.earlier.iter().filter(is_unedited) {
            if let Some(printed) = &case.printed {
                searched.failure = examiner.recollect(&case.input, printed)?;
            }
            if searched.failure.is_some() {
                return Ok(Some(case));
            }
        }
        Ok(None)
    }
}

/// A source in a language that we cannot build gets a command line to copy.
fn build(source: &Path, words: &str) -> Result<Program> {
    Program::build(source, &Recipe::default(), &STOP).map_err(|error| match &error {
        Error::UnknownLanguage { command, .. } if !command.is_empty() => {
            let command = join(command.iter().map(quoted), " ");
            anyhow!("{error}\nIn full: twincheck {words} -- {command}")
        }
        _ => error.into(),
    })
}
