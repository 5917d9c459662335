//! The steps of a check: search, shrink, confirm, save, explain.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};
use twincheck_judge::{End, Start};
use twincheck_text::{grouped, join};

use super::blame::{Purpose, Rerun, Skip};
use super::examiner::Examiner;
use super::excerpt::indented;
use super::failure::{Failure, Reduction};
use super::first_inputs::FirstInputs;
use super::options::{Event, Mode, Options, Solution};
use super::problem::{Grade, Problem, Submission};
use super::report::{Coverage, Finding, Report, Slowest};
use super::sanitized::Sanitizing;
use super::saved::{Archive, Earlier};
use super::search::{Search, Searched};
use super::verdict::Verdict;
use crate::input::Input;

/// Judges a solution. When stopped, it still reports a failure that it has seen.
pub fn check(
    problem: &dyn Problem,
    solution: &Solution,
    options: &Options,
    tell: &(dyn Fn(Event) + Sync),
) -> Result<Report> {
    let sanitizing = Sanitizing::start(solution.source.clone());
    let submission = Submission {
        program: &solution.program,
        limits: options.limits,
        start: Start::Fresh,
        stop: options.stop,
    };
    let archive = Archive {
        problem,
        program: &solution.name,
        build: &solution.build,
    };
    let pipeline = Pipeline {
        examiner: Examiner::new(problem, submission, options.jobs),
        first: FirstInputs::new(&archive, options, |note| tell(Event::Note(note)))?,
        archive,
        solution,
        options,
        tell,
    };
    let notes = || [problem.notes(), solution.program.notes()].concat();
    let told = notes();
    told.iter().for_each(|note| pipeline.note(note));
    let judged = pipeline.judge();
    notes()
        .iter()
        .filter(|note| !told.contains(note))
        .for_each(|note| pipeline.note(note));

    let (mut report, extremes) = judged?;
    tell(Event::Verdict(&report));
    pipeline.explain(&mut report, sanitizing, &extremes);
    Ok(report)
}

struct Pipeline<'a> {
    examiner: Examiner<'a>,
    archive: Archive<'a>,
    first: FirstInputs,
    solution: &'a Solution,
    options: &'a Options<'a>,
    tell: &'a (dyn Fn(Event) + Sync),
}

impl Pipeline<'_> {
    fn note(&self, text: impl Into<String>) {
        (self.tell)(Event::Note(text.into()));
    }

    /// The report up to its verdict, and the inputs that are worth a sanitized run.
    fn judge(&self) -> Result<(Report, Vec<Input>)> {
        let began = Instant::now();
        let mut searched = self.search()?;
        let mut report = Report {
            problem: self.examiner.problem.name().to_owned(),
            seed: self.options.seed,
            limits: self.options.limits,
            seconds: began.elapsed().as_secs_f64(),
            coverage: self.coverage(&searched),
            finding: None,
            warnings: Vec::new(),
            sanitized: None,
        };
        if let Some(mut failure) = searched.failure {
            let index = searched.cases.saturating_sub(1);
            (self.tell)(Event::Stage("shrinking"));
            self.shrink(&mut failure, self.first.earlier_at(index))?;
            (self.tell)(Event::Stage("confirming"));
            report.warnings = match self.examiner.problem.doubts(
                &failure.input,
                &failure.trial.answer,
                failure.trial.verdict,
            ) {
                Err(_) if self.examiner.is_stopped() => {
                    vec!["the expected answer was not confirmed.".to_owned()]
                }
                doubts => doubts?,
            };
            let given = self.first.given_at(index);
            let file = self
                .archive
                .save(&failure, given.as_deref(), &self.first.earlier);
            let file = file.map_err(|error| self.note(format!("{error:#}"))).ok();
            report.finding = Some(self.finding(failure, file));
        } else if let Some((failure, file)) = self.earlier_wrong_output()? {
            report
                .warnings
                .push("that output is from an earlier run, of this very program.".to_owned());
            report.finding = Some(self.finding(failure, Some(file)));
        }
        if let Some(finding) = &report.finding {
            let input = finding.failure.input.clone();
            return Ok((report, vec![input]));
        }
        ensure!(
            searched.cases > searched.skipped,
            "nothing was compared, so this is no pass: it had {}",
            report.coverage.numbered
        );
        searched.at_limit.extend(searched.largest);
        Ok((report, searched.at_limit))
    }

    fn search(&self) -> Result<Searched> {
        let Options {
            seed,
            cases,
            time,
            mode,
            ..
        } = *self.options;
        let search = Search {
            first: self.first.with_purposes(),
            seed,
            cases: if mode == Mode::Last { 1 } else { cases },
            time,
        };
        let searched = self.examiner.search(&search, &|index, verdict| {
            (self.tell)(Event::Case);
            if let Some(remark) = self
                .first
                .remark(index, verdict, self.solution.source.is_some())
            {
                self.note(remark);
            }
        })?;
        for (skip, (_, input)) in &searched.skips {
            if let Skip::FailsAlike(name) = skip {
                self.note(format!(
                    "{name} is marked correct, and fails just as the program does on some steered \
                     inputs. They may break the statement's rules, so they are skipped. The first:\n{}",
                    indented(&input.bytes)
                ));
            }
        }
        Ok(searched)
    }

    fn coverage(&self, searched: &Searched) -> Coverage {
        let problem = self.examiner.problem;
        let skips = (searched.skips.iter())
            .map(|(skip, (count, _))| format!("{} skipped because {skip}", grouped(*count)));
        Coverage {
            cases: searched.cases,
            skipped: searched.skipped,
            duplicates: searched.duplicates,
            first: self.first.covered.clone(),
            numbered: join([problem.coverage()].into_iter().chain(skips), "; "),
            reached_limits: problem.knows_limits().then_some(searched.reached_limits),
            slowest: searched.slowest.as_ref().map(|(input, trial)| Slowest {
                cpu: trial.run.cpu,
                memory: trial.run.peak_memory,
                summary: problem.summary(input),
            }),
        }
    }

    /// Shrinks a failure, unless that would change the case under a person who is tracing it.
    fn shrink(&self, failure: &mut Failure, case: Option<&Earlier>) -> Result<()> {
        let own = case.filter(|case| case.is_own);
        if let Some(case) = own.filter(|_| self.options.mode != Mode::Search) {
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
            self.examiner.shrink(failure, self.options.seed)?;
        }
        let size = |failure: &Failure| self.examiner.problem.size(&failure.input);
        if shrunk.is_some() && size(failure) >= size(&before) {
            *failure = before;
        }
        Ok(())
    }

    /// A wrong answer that this same source once gave by chance, and the file that holds it.
    fn earlier_wrong_output(&self) -> Result<Option<(Failure, PathBuf)>> {
        let Pipeline {
            examiner, solution, ..
        } = self;
        for case in self
            .first
            .earlier
            .iter()
            .filter(|case| case.is_unedited && solution.source.is_some())
        {
            let Some(printed) = &case.printed else {
                continue;
            };
            let purpose = Purpose::Saved { is_heavy: false };
            let mut evidence = examiner.examine(case.input.clone(), purpose, Start::Warm)?;
            if let Ok(trial) = &mut evidence.trial
                && let Grade::Wrong(remarks) =
                    examiner
                        .problem
                        .grade(&case.input, &trial.answer, printed)?
            {
                (trial.verdict, trial.remarks) = (Verdict::WrongAnswer, remarks);
                (trial.run.end, trial.run.stdout) = (End::Finished, printed.clone());
                trial.run.stderr.clear();
                evidence.rerun = Rerun::Differs;
                return Ok(Failure::of(&evidence).zip(Some(case.file.clone())));
            }
        }
        Ok(None)
    }

    fn finding(&self, failure: Failure, file: Option<PathBuf>) -> Finding {
        let (problem, run) = (self.examiner.problem, &failure.trial.run);
        Finding {
            summary: problem.summary(&failure.input),
            file,
            exception: self.solution.program.exception(run),
            ignored_stdin: run.read_stdin == Some(false) && self.solution.source.is_none(),
            best_play: problem.explain(&failure.input),
            diagnosis: Default::default(),
            failure,
        }
    }

    /// Adds the likely cause, and what a sanitized build says of `inputs`.
    fn explain(&self, report: &mut Report, sanitizing: Sanitizing, inputs: &[Input]) {
        let (examiner, verdict) = (&self.examiner, report.verdict());
        if let Some(Finding {
            failure, diagnosis, ..
        }) = &mut report.finding
            && failure.repeats
            && !verdict.is_limit()
        {
            examiner.remember(&failure.input, &failure.trial);
            let observe = |input: &Input| examiner.observe(input, self.options.limits, drop);
            let found = examiner
                .problem
                .diagnose(&failure.input, &observe, examiner.jobs);
            *diagnosis = self.optional("no search for a cause", found);
        }
        let flagged = self.optional(
            "no sanitized run",
            examiner.sanitize(sanitizing, inputs, verdict),
        );
        // A sanitized build has larger frames, so its stack proves nothing if ours sufficed.
        let had_stack = matches!(verdict, Verdict::Pass | Verdict::WrongAnswer);
        report.sanitized = flagged
            .filter(|(_, flaw)| !(flaw.stack_overflow && had_stack))
            .map(|(input, flaw)| (flaw, examiner.problem.summary(&input)));
    }

    /// The verdict stands whatever becomes of an explanation, so its error is only a note.
    fn optional<T: Default>(&self, what: &str, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            if !self.examiner.is_stopped() {
                self.note(format!("{what}: {error:#}"));
            }
            T::default()
        })
    }
}
