//! Watches a running job, and stops it when it has used too much.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use twincheck_text::printable;

use super::bounds::{Bounds, Breach};
use super::disk::Written;
use super::scratch::Scratch;
use super::shortage;
use crate::error::{Error, Result};
use crate::os::{self, Activity, Exit, Job, Termination};
use crate::text;

/// The time between two looks at a job. A job that ends sooner is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// How a job went.
#[derive(Clone, Copy, Debug)]
pub struct JobEnd {
    pub exit: Exit,
    /// The bound that it broke, whether or not it had to be killed.
    pub breach: Option<Breach>,
}

impl JobEnd {
    /// The end of a case on a warm server, of which nothing more is measured.
    pub fn new(status: Termination, cpu: Duration, breach: Option<Breach>) -> Self {
        let exit = Exit::new(status, cpu);
        Self { exit, breach }
    }
}

/// Runs `job` until it ends or breaks its bounds. If it has to be stopped, `before_kill` gets a
/// last look at it.
pub fn supervise(
    scratch: &Scratch,
    job: Job,
    bounds: Bounds,
    stop: &AtomicBool,
    before_kill: impl FnOnce(Breach),
) -> Result<JobEnd> {
    Error::if_stopped(stop)?;
    let program = job.invocation.program.clone();
    // A keeper that has only just started shares our process group, and so dies of our Ctrl-C.
    let lost = |cause| match Error::if_stopped(stop) {
        Err(interrupted) => interrupted,
        Ok(()) => Error::supervision(cause),
    };
    scratch.keeper.start(job).map_err(lost)?;
    let mut watch = Watch::new(bounds, Duration::ZERO);
    let watched = watch.until(scratch, stop, || {
        scratch.keeper.wait(TICK, &scratch.files()).transpose()
    });
    // After an error the caller drops `scratch`, whose keeper then ends the job.
    let (reply, breach) = match watched? {
        Ok(reply) => (reply.map_err(lost)?, None),
        Err(breach) => {
            before_kill(breach);
            (scratch.kill().map_err(lost)?, Some(breach))
        }
    };
    Error::if_stopped(stop)?;
    let mut exit = reply.map_err(|reason| Error::Start {
        program: text::path(program),
        reason,
    })?;
    exit.peak_memory = exit.peak_memory.max(watch.peak_memory);
    let written = Written::measure(scratch, &bounds, true);
    written.check_room(scratch, exit.status)?;
    let breach = breach.or(bounds.breach(exit.peak_memory, written.too_much, exit.cpu));
    Ok(JobEnd { exit, breach })
}

/// As [`supervise`], but a job that fails because the system refused it something is an error.
pub fn execute(scratch: &Scratch, job: Job, bounds: Bounds, stop: &AtomicBool) -> Result<JobEnd> {
    let program = text::path(&job.invocation.program);
    let end = supervise(scratch, job, bounds, stop, drop)?;
    if end.exit.status != Termination::Code(0)
        && let Some(reason) = shortage::find(&printable(&scratch.printed(4096)?))
    {
        return Err(Error::Machine { program, reason });
    }
    Ok(end)
}

/// What a running job has used so far.
pub struct Watch {
    bounds: Bounds,
    cpu_at_start: Duration,
    cpu: Duration,
    slept: Duration,
    last_look: Instant,
    /// The most that all its processes were seen to hold at once.
    peak_memory: u64,
}

impl Watch {
    /// Starts to watch. A process that serves many cases has used `cpu_at_start` before this one.
    pub fn new(bounds: Bounds, cpu_at_start: Duration) -> Self {
        Self {
            bounds,
            cpu_at_start,
            cpu: cpu_at_start,
            slept: Duration::ZERO,
            last_look: Instant::now(),
            peak_memory: 0,
        }
    }

    /// Calls `wait`, which takes up to a [`TICK`], until it gives something or the job in `scratch`
    /// breaks its bounds.
    pub fn until<T>(
        &mut self,
        scratch: &Scratch,
        stop: &AtomicBool,
        wait: impl Fn() -> Option<T>,
    ) -> Result<Result<T, Breach>> {
        loop {
            let event = wait().map(Ok).or_else(|| self.look(scratch).map(Err));
            Error::if_stopped(stop)?;
            if let Some(event) = event {
                return Ok(event);
            }
        }
    }

    fn look(&mut self, scratch: &Scratch) -> Option<Breach> {
        let processes = scratch.keeper.processes();
        let cpu = processes.iter().map(|process| process.cpu).sum();
        let memory = processes.iter().map(|process| process.memory).sum();
        // A long gap means that we were suspended or starved, and saw nothing of it.
        let elapsed = self.last_look.elapsed().min(10 * TICK);
        self.last_look = Instant::now();
        if cpu <= self.cpu {
            self.slept += match processes.iter().map(os::activity).max() {
                Some(Activity::Asleep) => elapsed,
                // A slow disk is not the program's fault, but the wait must end some time.
                Some(Activity::Stalled) | None => elapsed / 20,
                Some(Activity::Runnable) => Duration::ZERO,
            };
        }
        self.cpu = self.cpu.max(cpu);
        self.peak_memory = self.peak_memory.max(memory);

        let too_much = Written::measure(scratch, &self.bounds, true).too_much;
        let breach = (self.bounds).breach(self.peak_memory, too_much, self.cpu - self.cpu_at_start);
        (breach.or_else(|| scratch.take_reported()))
            .or((self.slept > self.bounds.sleep).then_some(Breach::Sleep))
    }
}
