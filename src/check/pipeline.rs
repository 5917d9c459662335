//! The steps of a check: search, shrink, confirm, save, explain.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use twincheck_judge::{End, Error, Start};

use super::blame::{Purpose, Rerun};
use super::examiner::Examiner;
use super::failure::{ProgramFailure, Reduction};
use super::first_inputs::FirstInputs;
use super::options::{Event, Mode, Options, Scope, Solution};
use super::problem::{Grade, Judging, Problem, Steering, Submission};
use super::report::{Coverage, Finding, Flagged, Report};
use super::sanitized::Sanitizing;
use super::saved::{Archive, Earlier};
use super::search::Search;
use super::searched::Searched;
use super::verdict::Verdict;
use crate::input::{Input, Origin, Trust};

/// A search for a solid failure gets half of what the user allowed, and at least the first two of
/// these. If the user only asked for a few cases, it gets the third.
const LEAST_SOLID_CASES: u64 = 300;
const LEAST_SOLID_TIME: Duration = Duration::from_secs(1);
const USUAL_SOLID_TIME: Duration = Duration::from_secs(5);

/// Judges a solution. When stopped, it still reports a failure that it has seen.
pub fn check(
    problem: &dyn Problem,
    solution: &Solution,
    options: &Options,
    tell: &(dyn Fn(Event) + Sync),
) -> Result<Report> {
    // A sanitized build reads its input from stdin, which an interactive program does not.
    let sanitizes = options.scope == Scope::Whole && problem.judging() != Judging::Interactor;
    let source = solution.source.clone().filter(|_| sanitizes);
    let mut sanitizing = Sanitizing::start(source, solution.recipe.clone());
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
    let told: Mutex<Vec<String>> = Mutex::default();
    let note = |text: String| {
        let mut told = told.lock().expect("nothing panics under this lock");
        if !told.contains(&text) {
            told.push(text.clone());
            tell(Event::Note(text));
        }
    };
    let mut pipeline = Pipeline {
        examiner: Examiner::new(problem, submission, options.jobs),
        first: FirstInputs::new(&archive, options, note)?,
        archive,
        solution,
        options,
        tell,
        note: &note,
    };
    // With no answers to compare, undefined behaviour is most of what there is to find.
    if matches!(problem.judging(), Judging::Checker | Judging::Nothing) {
        let built = sanitizing.finish(options.stop);
        pipeline.examiner.sanitized = pipeline.optional("no sanitized run", built);
    }
    let pass_on_notes = || {
        problem
            .notes()
            .into_iter()
            .chain(solution.program.notes())
            .for_each(note)
    };
    pass_on_notes();
    let judged = pipeline.judge();
    pass_on_notes();

    let (mut report, to_sanitize) = judged?;
    tell(Event::Verdict(&report));
    pipeline.explain(&mut report, sanitizing, &to_sanitize);
    report.notes = told.into_inner().unwrap_or_default();
    Ok(report)
}

struct Pipeline<'a> {
    examiner: Examiner<'a>,
    archive: Archive<'a>,
    first: FirstInputs,
    solution: &'a Solution,
    options: &'a Options<'a>,
    tell: &'a (dyn Fn(Event) + Sync),
    note: &'a (dyn Fn(String) + Sync),
}

impl Pipeline<'_> {
    /// The report up to its verdict, and the inputs that are worth a sanitized run.
    fn judge(&self) -> Result<(Report, Vec<Input>)> {
        let (problem, began) = (self.examiner.problem, Instant::now());
        let mut searched = self.first_search()?;
        let first_cases = searched.cases;
        let ordinary_passes = self.seek_solid_failure(&mut searched)?;
        let mut report = Report {
            problem: problem.name().to_owned(),
            seed: self.options.seed,
            limits: self.examiner.limits(),
            seconds: began.elapsed().as_secs_f64(),
            judging: problem.judging(),
            subtasks: Vec::new(),
            coverage: Coverage::of(problem, &searched, self.first.covered.clone()),
            finding: None,
            doubts: searched.doubts(),
            notes: Vec::new(),
            sanitized: None,
        };
        if let Some(failure) = searched.failure.take() {
            let index = (searched.cases == first_cases).then(|| first_cases - 1);
            let finding = self.investigate(failure, index, &mut report)?;
            report.finding = Some(Finding {
                ordinary_passes,
                ..finding
            });
        } else if self.examiner.is_stopped() {
            // Without a failure there is no report, so what would have been in it becomes notes.
            let doubts = report.doubts.into_iter().map(|doubt| doubt.text);
            report
                .coverage
                .skip_phrases()
                .chain(doubts)
                .for_each(self.note);
            bail!(Error::Interrupted);
        } else if let Some(finding) = self.earlier_wrong_output()? {
            report.doubts.push(
                "that output is from an earlier run, of this very program."
                    .to_owned()
                    .into(),
            );
            report.finding = Some(finding);
        }
        if (self.options.scope, self.options.mode) == (Scope::Whole, Mode::Search) {
            (self.tell)(Event::Stage("running the other groups"));
            report.subtasks = self.optional("no result for each group", self.examiner.subtasks());
        }
        if let Some(finding) = &report.finding {
            let input = finding.failure.input.clone();
            return Ok((report, vec![input]));
        }
        ensure!(
            searched.passes() > 0,
            "nothing was compared, so this is no pass: it had {}",
            report.coverage.numbered_and_skipped()
        );
        report.doubts.extend(problem.doubts_of_pass()?);
        searched.at_limit.extend(searched.largest);
        searched
            .at_limit
            .sort_by_key(|input| problem.is_doubtful(&input.origin));
        Ok((report, searched.at_limit))
    }

    fn first_search(&self) -> Result<Searched> {
        let Options {
            seed,
            cases,
            time,
            overtime,
            mode,
            plain,
            ..
        } = *self.options;
        let first = self.first.for_search();
        let cases = match (mode, self.options.scope) {
            (Mode::Last, _) | (_, Scope::Test(_)) => 1,
            _ if self.examiner.problem.has_official_tests() => cases.max(first.len() as u64),
            _ => cases,
        };
        let search = Search {
            first,
            seed,
            steering: if plain { Steering::Off } else { Steering::Full },
            cases,
            time,
            overtime,
        };
        self.examiner.search(&search, &|index, verdict| {
            (self.tell)(Event::Case);
            if let Some(remark) = self
                .first
                .remark(index, verdict, self.solution.source.is_some())
            {
                (self.note)(remark);
            }
        })
    }

    /// If the failure is on an input that the statement may forbid, goes on looking for one that is
    /// beyond doubt, which then takes its place. Returns how many inputs passed meanwhile.
    fn seek_solid_failure(&self, searched: &mut Searched) -> Result<u64> {
        let Options {
            seed,
            cases,
            time,
            mode,
            ..
        } = *self.options;
        let is_traced = mode != Mode::Search
            && self
                .first
                .earlier_at(searched.cases.saturating_sub(1))
                .is_some();
        let failure = searched
            .failure
            .as_ref()
            .filter(|failure| self.examiner.problem.is_doubtful(&failure.input.origin));
        let Some(like) = failure
            .filter(|_| !is_traced)
            .map(|failure| failure.input.clone())
        else {
            return Ok(0);
        };
        let (cases, time) = match time {
            Duration::MAX if cases / 2 <= LEAST_SOLID_CASES => {
                (LEAST_SOLID_CASES, USUAL_SOLID_TIME)
            }
            _ => (
                LEAST_SOLID_CASES.max(cases / 2),
                LEAST_SOLID_TIME.max(time / 2),
            ),
        };
        let search = Search {
            first: Vec::new(),
            // Another seed, so that no input is taken for a repeat of a steered one.
            seed: !seed,
            steering: Steering::SizesOnly(&like),
            cases,
            time,
            overtime: Duration::ZERO,
        };
        let later = self
            .examiner
            .search(&search, &|_, _| (self.tell)(Event::Case))?;
        let passes = later.passes();
        searched.continue_with(later);
        Ok(passes)
    }

    /// Shrinks a failure, adds the doubts about it to the report, and saves it. `index` is its case,
    /// if the first search found it.
    fn investigate(
        &self,
        mut failure: ProgramFailure,
        index: Option<u64>,
        report: &mut Report,
    ) -> Result<Finding> {
        let (examiner, case) = (
            &self.examiner,
            index.and_then(|index| self.first.earlier_at(index)),
        );
        let test = match &failure.input.origin {
            Origin::Test(name) => Some(name.clone()),
            _ => case
                .filter(|case| case.is_own)
                .and_then(|case| case.test.clone()),
        };
        (self.tell)(Event::Stage("shrinking"));
        self.shrink(&mut failure, case)?;

        (self.tell)(Event::Stage("confirming"));
        let passing = examiner.tests_that_pass_alone(&failure);
        if let tests @ 2.. = self.optional("no run of each test alone", passing) {
            failure.trial.remarks.push(format!(
                "This input holds {tests} tests, and the program passes each of them alone. So state is \
                 probably left over from one test to the next: look for a global that is not reset, or \
                 input that is not read to its end."
            ));
        }
        let mut finding = Finding::new(examiner.problem, &self.solution.program, failure);
        finding.test = test;
        let ProgramFailure { input, trial, .. } = &finding.failure;
        if finding.trust == Trust::Steered {
            let same = case.filter(|case| case.input.bytes == input.bytes);
            let unusual = || {
                self.optional(
                    "no search for what is unusual",
                    examiner.unusual(&finding.failure),
                )
            };
            finding.unusual = same.and_then(|case| case.unusual.clone()).or_else(unusual);
        }
        let passes = report.coverage.judged().saturating_sub(1);
        let doubts = examiner.problem.doubts(input, &trial.answer, trial.verdict);
        if examiner.is_stopped() {
            let unconfirmed = "the check was interrupted, so this failure and its expected answer were not confirmed.";
            report.doubts.push(unconfirmed.to_owned().into());
            report.doubts.extend(doubts.unwrap_or_default());
        } else {
            report.doubts.extend(doubts?);
        }
        report.doubts.extend(
            examiner
                .problem
                .doubts_of_search(input, trial.verdict, passes),
        );
        report.doubts.sort_by_key(|doubt| !doubt.is_contradiction);

        let given = index.and_then(|index| self.first.given_at(index));
        let saved = self
            .archive
            .save(&finding, given.as_deref(), &self.first.earlier);
        finding.file = saved
            .map_err(|error| (self.note)(format!("{error:#}")))
            .ok();
        Ok(finding)
    }

    /// Shrinks a failure, unless that would change the case under a person who is tracing it.
    fn shrink(&self, failure: &mut ProgramFailure, case: Option<&Earlier>) -> Result<()> {
        let own = case.filter(|case| case.is_own);
        if let Some(case) = own.filter(|_| self.options.mode != Mode::Search) {
            failure.reduction = case.reduction;
            return Ok(());
        }
        if self
            .examiner
            .problem
            .why_not_shrunk(&failure.input)
            .is_some()
        {
            return Ok(());
        }
        let shrunk = own.filter(|case| {
            case.reduction != Reduction::None && case.verdict == failure.trial.verdict.name()
        });
        let before = ProgramFailure {
            reduction: shrunk.map_or(Reduction::None, |case| case.reduction),
            ..failure.clone()
        };
        if failure.repeats && !shrunk.is_some_and(|case| case.is_unedited && case.has_same_basis) {
            self.examiner.shrink(failure, self.options.seed)?;
        }
        let size = |failure: &ProgramFailure| self.examiner.problem.size(&failure.input);
        if shrunk.is_some() && size(failure) >= size(&before) {
            *failure = before;
        }
        Ok(())
    }

    /// A wrong answer that this same source once gave by chance.
    fn earlier_wrong_output(&self) -> Result<Option<Finding>> {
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
                return Ok(ProgramFailure::of(&evidence).map(|failure| Finding {
                    file: Some(case.file.clone()),
                    ..Finding::new(examiner.problem, &solution.program, failure)
                }));
            }
        }
        Ok(None)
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
            let observe = |input: &Input| examiner.observe(input, examiner.limits(), drop);
            let found = examiner
                .problem
                .diagnose(&failure.input, &observe, examiner.jobs);
            *diagnosis = self.optional("no search for a cause", found);
        }
        let flagged = examiner.sanitize(sanitizing, inputs, verdict, self.options.seed);
        report.sanitized = self
            .optional("no sanitized run", flagged)
            .map(|(input, flaw)| {
                let saved =
                    (verdict == Verdict::Pass).then(|| self.archive.save_input(&input.bytes));
                Flagged {
                    file: self.optional("the flagged input", saved.transpose()),
                    trust: examiner.problem.trust(&input.origin),
                    input,
                    flaw,
                }
            });
    }

    /// The verdict stands whatever becomes of an explanation, so its error is only a note.
    fn optional<T: Default>(&self, what: &str, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            if !self.examiner.is_stopped() {
                (self.note)(format!("{what}: {error:#}"));
            }
            T::default()
        })
    }
}
