//! The solution whose outputs count as right, and how long it is waited for.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use twincheck_judge::{End, Limits, Recipe, Run, Start};

use super::description::{Description, KnownSolution};
use super::helper::{GENEROUS, Helper};
use crate::input::Input;
use crate::shell::shown;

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
            let name = shown(&solution.role.path);
            match Solver::build(solution, description, base, stop) {
                Ok(solver) => return Ok(Some(Trusted::new(solver, index, description.limits))),
                Err(error) if stop.load(Relaxed) => return Err(error),
                Err(error) => {
                    let cause = error.root_cause().to_string();
                    let cause = cause.lines().next().unwrap_or_default();
                    notes.push(format!(
                        "passed over {name}: {}",
                        cause.trim_end_matches(':')
                    ));
                    first_error.get_or_insert(error);
                }
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    fn new(solver: Solver, index: usize, limits: Limits) -> Self {
        // Where an accepted solution comes close to the limit, this machine is slower than the
        // judge's, and running out of time would prove nothing.
        let time =
            (solver.allowance).map_or(BRUTE_TIME.max(limits.cpu), |limits| limits.cpu * 2 / 3);
        Trusted {
            solver,
            index,
            time: Mutex::new(time.max(LEAST_TIME)),
        }
    }

    pub fn run(&self, input: &Input) -> Result<Run> {
        let helper = &self.solver.helper;
        let time = || self.time.lock().expect("nothing panics under this lock");
        let cpu = if input.origin.is_given() {
            GENEROUS.cpu
        } else {
            *time()
        };
        let limits = Limits { cpu, ..GENEROUS };
        let mut run = helper.run(&input.bytes, limits, Start::Warm)?;
        // A crash may end the whole check, so it must not be the doing of a reused process.
        if run.warm && matches!(run.end, End::Crashed(_)) && !input.origin.is_contrived() {
            run = helper.run(&input.bytes, limits, Start::Fresh)?;
            if run.end == End::Finished {
                helper.program.distrust_warm();
            }
        }
        if input.origin.is_given() && run.end == End::Finished {
            // The first steps of shrinking this input take nearly as long.
            let mut time = time();
            *time = run.cpu.max(*time);
        }
        Ok(run)
    }
}
