//! The solution whose outputs count as right, and how long it is waited for.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, bail};
use twincheck_judge::{Limits, Recipe, Start};
use twincheck_store::digest;

use super::description::{Description, KnownSolution};
use super::helper::{GENEROUS, Helper, ending};
use super::{External, building, cache};
use crate::check::problem::{Problem, Submission};
use crate::check::{Obstacle, Trial, Verdict};
use crate::input::Input;

/// The wait for a brute force. Many small inputs find more than one that takes longer.
const BRUTE_TIME: Duration = Duration::from_secs(2);
const LEAST_TIME: Duration = Duration::from_millis(500);

/// One of the problem's solutions, built.
pub struct Solver {
    pub helper: Helper,
    /// The statement's limits in its language, if it is meant to keep to them.
    pub allowance: Option<Limits>,
}

impl Solver {
    pub fn build(
        solution: &KnownSolution,
        description: &Description,
        base: &Recipe,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let recipe = Recipe {
            quick: false,
            ..base.clone()
        };
        let helper = Helper::build("trusted solution", &solution.role, &recipe, stop)?;
        let allowance = description.limits_for(helper.program.language());
        Ok(Solver {
            helper,
            allowance: solution.is_fast.then_some(allowance),
        })
    }
}

pub struct Trusted {
    pub solver: Solver,
    /// Its place among the problem's solutions.
    pub index: usize,
    /// The wait on an input that nobody chose.
    time: Mutex<Duration>,
}

impl Trusted {
    /// The first of the problem's solutions that builds.
    pub fn build(
        description: &Description,
        base: &Recipe,
        notes: &mut Vec<String>,
        stop: &'static AtomicBool,
    ) -> Result<Option<Self>> {
        let mut first_error: Option<anyhow::Error> = None;
        for (index, solution) in description.solutions.iter().enumerate() {
            match Solver::build(solution, description, base, stop) {
                Ok(solver) => return Ok(Some(Trusted::new(solver, index, description))),
                Err(error) if stop.load(Relaxed) => return Err(error),
                Err(error) => {
                    let (name, cause) = (&solution.role.name, building::cause(&error));
                    notes.push(format!("passed over {name}: {cause}"));
                    first_error.get_or_insert(error);
                }
            }
        }
        // A package's tests have their answers, so they can be run without any of its solutions.
        let error = first_error.filter(|_| !description.is_package());
        error.map_or(Ok(None), Err)
    }

    fn new(solver: Solver, index: usize, description: &Description) -> Self {
        // Where an accepted solution comes close to the limit, this machine is slower than the
        // judge's, and running out of time would prove nothing.
        let time = match solver.allowance {
            Some(limits) if description.time_rule.is_none() => limits.cpu * 2 / 3,
            _ => BRUTE_TIME.max(description.limits.cpu),
        };
        Trusted {
            solver,
            index,
            time: Mutex::new(time.max(LEAST_TIME)),
        }
    }

    pub fn wait(&self) -> Duration {
        *self.time.lock().expect("nothing panics under this lock")
    }
}

impl External {
    /// What the trusted solution prints, or what the interactor makes of it.
    pub(super) fn trusted_answer(&self, trusted: &Trusted, input: &Input) -> Result<Vec<u8>> {
        let solve = || self.solve(trusted, input);
        let fingerprint = trusted.solver.helper.program.fingerprint();
        let is_official = self.description.is_package() && self.tests.find(input).is_some();
        let Some(fingerprint) = fingerprint.filter(|_| is_official && self.interactor.is_none())
        else {
            return solve();
        };
        let file = cache::file(&digest([fingerprint.as_bytes(), &input.bytes]), solve)?;
        Ok(std::fs::read(file)?)
    }

    fn solve(&self, trusted: &Trusted, input: &Input) -> Result<Vec<u8>> {
        let is_given = input.origin.is_given();
        let cpu = if is_given {
            GENEROUS.cpu
        } else {
            trusted.wait()
        };
        let Trial {
            verdict,
            run,
            remarks,
            ..
        } = self.run_trusted(trusted, input, cpu)?;
        let helper = &trusted.solver.helper;
        let timed = |cpu| self.generators.get().inspect(|all| all.timed(input, cpu));
        match verdict {
            Verdict::Pass => {
                if is_given {
                    // The first steps of shrinking this input take nearly as long.
                    let mut time = trusted.time.lock().expect("nothing panics under this lock");
                    *time = run.cpu.max(*time);
                }
                timed(Some(run.cpu));
                Ok(run.stdout)
            }
            Verdict::WrongAnswer => {
                let did = format!("was rejected ({})", remarks.join(" "));
                Err(helper.failure(&did, &run, input))
            }
            Verdict::RuntimeError => Err(helper.failure(&ending(&run.end), &run, input)),
            _ => {
                timed(None);
                bail!(Obstacle::NoAnswer(format!(
                    "{} {}",
                    helper.title,
                    ending(&run.end)
                )))
            }
        }
    }

    pub(super) fn run_trusted(
        &self,
        trusted: &Trusted,
        input: &Input,
        cpu: Duration,
    ) -> Result<Trial> {
        let limits = Limits { cpu, ..GENEROUS };
        let run = |start| self.run_known(&trusted.solver, input, Arc::default(), limits, start);
        let mut trial = run(Start::Warm)?;
        // A crash may end the whole check, so it must not be the doing of a reused process.
        if trial.run.warm && trial.verdict == Verdict::RuntimeError && !input.origin.is_contrived()
        {
            trial = run(Start::Fresh)?;
            if trial.verdict == Verdict::Pass {
                trusted.solver.helper.program.distrust_warm();
            }
        }
        Ok(trial)
    }

    /// Runs one of the problem's own solutions as the program under test is run, but grades nothing.
    pub(super) fn run_known(
        &self,
        solver: &Solver,
        input: &Input,
        answer: Arc<[u8]>,
        limits: Limits,
        start: Start,
    ) -> Result<Trial> {
        let submission = Submission {
            program: &solver.helper.program,
            limits,
            start,
            stop: self.stop,
        };
        let trial = self.run(submission, input, answer);
        trial.map_err(|error| match error.is::<Obstacle>() {
            true => error,
            false => error.context(format!("cannot run {}", solver.helper.title)),
        })
    }
}
