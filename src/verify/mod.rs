//! Judges every solution of a problem against what its setter expects, and hunts for what the tests
//! miss. Start reading at [`verify`].

pub mod report;
mod standing;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use report::{Row, Verification};
use twincheck_judge::{Error, Limits, Start};
use twincheck_store::digest;

use crate::check::problem::{Problem, Submission};
use crate::check::report::Report;
use crate::check::tests::{Outcome, TestRun};
use crate::check::{self, Event, Mode, Scope, Solution, Verdict};
use crate::external::description::Entry;
use crate::external::{Description, External, Needs, building};

/// How long an accepted solution may take while the time limit is still to follow from it.
const TIME_WITHOUT_LIMIT: Duration = Duration::from_secs(30);

/// To shrink a run that breaks the time limit takes several such runs.
const LONGEST_SHRUNK_LIMIT: Duration = Duration::from_secs(2);

pub struct Options {
    pub seed: u64,
    /// For the hunt, which the solutions share.
    pub time: Duration,
    pub jobs: usize,
    pub stop: &'static AtomicBool,
}

struct Verifier<'a> {
    problem: External,
    options: &'a Options,
    notes: Mutex<Vec<String>>,
}

/// `announce` is told of the work in hand.
pub fn verify(
    mut description: Description,
    options: &Options,
    announce: &dyn Fn(&str),
) -> Result<Verification> {
    ensure!(!description.entries.is_empty(), "it has no solutions");
    description.require_inputs()?;
    announce("building");
    let (entries, notes) = (
        description.entries.clone(),
        std::mem::take(&mut description.notes),
    );
    let (problem, solutions) = rayon::join(
        || External::new(description, Needs::Everything, options.stop),
        || {
            entries
                .par_iter()
                .map(|entry| build(entry, options.stop))
                .collect::<Vec<_>>()
        },
    );
    let verifier = Verifier {
        problem: problem?,
        options,
        notes: Mutex::new(notes),
    };
    let problem = &verifier.problem;
    ensure!(
        problem.test_count() > 0 || !problem.has_official_tests(),
        "none of its tests can be had: {}",
        problem.notes().join("; ")
    );
    announce("checking the tests");
    let faults = problem.audit()?;

    // A time limit that is not stated follows from the accepted solutions, so they come first.
    let mut rows = Vec::from_iter(
        entries
            .iter()
            .zip(&solutions)
            .map(|(entry, built)| Row::new(entry, built.as_ref().err())),
    );
    let mut built = Vec::from_iter(
        rows.iter_mut()
            .zip(&solutions)
            .filter_map(|(row, it)| Some((row, it.as_ref().ok()?))),
    );
    for is_accepted in [true, false] {
        for (row, solution) in built
            .iter_mut()
            .filter(|(row, _)| row.expected.is_accepted() == is_accepted)
        {
            announce(&row.solution);
            verifier.run_tests(row, solution)?;
        }
        let passed = built
            .iter()
            .filter(|(row, _)| row.expected.is_accepted() && row.verdict == Some(Verdict::Pass));
        problem.set_slowest_accepted(passed.map(|(row, _)| row.slowest).max().unwrap_or_default());
    }
    built.retain(|(row, _)| row.verdict == Some(Verdict::Pass) && !row.expected.is_partial);
    let share = options.time / built.len().max(1) as u32;
    for (row, solution) in built {
        announce(&format!("new inputs for {}", row.solution));
        verifier.hunt(row, solution, share)?;
    }
    ensure!(!options.stop.load(Relaxed), Error::Interrupted);
    problem
        .notes()
        .into_iter()
        .for_each(|note| verifier.note(note));
    Ok(Verification {
        problem: problem.name().to_owned(),
        limits: problem.limits(None),
        is_time_inferred: problem.inferred_time_limit().is_some(),
        tests: problem.test_count(),
        rows,
        faults,
        notes: verifier.notes.into_inner().unwrap_or_default(),
    })
}

fn build(Entry { role, .. }: &Entry, stop: &AtomicBool) -> Result<Solution> {
    let program = building::program(&role.path, &role.recipe, stop)?;
    Ok(Solution {
        build: digest(program.fingerprint()),
        program,
        source: Some(role.path.clone()),
        recipe: role.recipe.clone(),
        name: role.name.clone(),
    })
}

impl Verifier<'_> {
    fn limits(&self, solution: &Solution) -> Limits {
        self.problem.limits(solution.program.language())
    }

    fn run_tests(&self, row: &mut Row, solution: &Solution) -> Result<()> {
        let own = self.limits(solution);
        let sets_limit = row.expected.is_accepted() && self.problem.inferred_time_limit().is_some();
        // A solution that must be fast enough gets more than the limit, to show by how much it misses.
        let (limit, cpu) = match sets_limit {
            true => (TIME_WITHOUT_LIMIT, TIME_WITHOUT_LIMIT),
            false if row.expected.permits(Verdict::TimeLimit) => (own.cpu, own.cpu),
            false => (own.cpu, own.cpu * standing::TIME_MARGIN),
        };
        let limits = Limits { cpu, ..own };
        let submission = Submission {
            program: &solution.program,
            limits,
            start: Start::Fresh,
            stop: self.options.stop,
        };
        let run = TestRun::new(&self.problem, submission, self.options.jobs);
        let outcomes = run.until(&|verdict| standing::is_decisive(&row.expected, verdict))?;
        if row.expected.is_partial {
            row.subtasks = run.subtasks()?;
        }
        let telling = standing::by_tests(row, &outcomes, limit);
        let Some(Outcome {
            index,
            verdict: Some(verdict),
            ..
        }) = telling
        else {
            return Ok(());
        };
        // A limit that is broken on a long test cannot be shown on a short one.
        let is_quick = verdict != Verdict::TimeLimit || limits.cpu <= LONGEST_SHRUNK_LIMIT;
        if !verdict.is_limit() || is_quick && !self.problem.test(index)?.at_limit {
            row.report = self.check(
                &self.problem,
                solution,
                limits,
                Scope::Test(index),
                Duration::MAX,
            )?;
        }
        Ok(())
    }

    /// Looks for a new input that a solution fails, which has passed every test.
    fn hunt(&self, row: &mut Row, solution: &Solution, time: Duration) -> Result<()> {
        let problem = self
            .problem
            .distrusting(solution.source.as_deref().unwrap_or("".as_ref()))?;
        if problem
            .trusted()
            .is_none_or(|trusted| trusted.is_under_test)
        {
            self.note(format!(
                "no new input was tried on {}: there is no other solution to compare it with",
                row.solution
            ));
            return Ok(());
        }
        let limits = Limits {
            cpu: self.limits(solution).cpu * standing::TIME_MARGIN,
            ..self.limits(solution)
        };
        if let Some(report) = self.check(&problem, solution, limits, Scope::BeyondTests, time)? {
            row.new_inputs = report.coverage.judged();
            standing::by_hunt(row, report, problem.has_official_tests());
        }
        Ok(())
    }

    /// The verdicts on the tests stand whatever becomes of this, so its error is only a note.
    fn check(
        &self,
        problem: &External,
        solution: &Solution,
        limits: Limits,
        scope: Scope,
        time: Duration,
    ) -> Result<Option<Report>> {
        let Options {
            seed, jobs, stop, ..
        } = *self.options;
        let options = check::Options {
            seed,
            cases: u64::MAX,
            time,
            overtime: Duration::ZERO,
            plain: false,
            jobs,
            limits,
            input: None,
            mode: Mode::Search,
            scope,
            stop,
        };
        let report = check::check(problem, solution, &options, &|_: Event| {});
        ensure!(!stop.load(Relaxed), Error::Interrupted);
        Ok(report
            .map_err(|error| self.note(format!("no search with {}: {error:#}", solution.name)))
            .ok())
    }

    fn note(&self, note: String) {
        let mut notes = self.notes.lock().expect("nothing panics under this lock");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }
}
