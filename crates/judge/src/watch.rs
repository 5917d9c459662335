//! Decides when a running job has used too much.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::os::{Activity, Ceilings, Process};
use super::scratch::Scratch;
use super::{Error, Limits, MIB};

/// How long a wait lasts before the job is looked at. One that ends sooner is never looked at.
pub const TICK: Duration = Duration::from_millis(10);

/// The most that a program may put in one file, or print when nobody knows how much is right.
pub const FILE_LIMIT: u64 = 256 * MIB;

/// What a program may always print, however short the right output is.
const LEAST_STDOUT: u64 = 64 * MIB;

/// What a job may use.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub limits: Limits,
    /// Wall time in which it neither runs nor wants to.
    pub sleep: Duration,
    /// Bytes on stderr, and bytes in all its files together.
    pub disk: u64,
    /// Bytes on stdout.
    pub stdout: u64,
    /// Bytes of stack, or `None` for as many as we have.
    pub stack: Option<u64>,
}

impl Bounds {
    pub fn for_program(limits: Limits, expected_output: Option<usize>) -> Self {
        let sleep = limits
            .cpu
            .clamp(Duration::from_secs(1), Duration::from_secs(3));
        Self {
            limits,
            sleep,
            disk: 64 * MIB,
            stdout: expected_output
                .map_or(FILE_LIMIT, |length| LEAST_STDOUT.max(2 * length as u64)),
            // Every new thread reserves this much address space too.
            stack: Some(limits.memory.saturating_add(64 * MIB).min(2048 * MIB)),
        }
    }

    /// Hard bounds a little beyond the bounds, so that reaching one also breaks the bounds.
    pub fn ceilings(&self) -> Ceilings {
        let memory = self.limits.memory.saturating_add(64 * MIB);
        Ceilings {
            cpu_seconds: self.limits.cpu.as_secs().min(u32::MAX.into()) + 2,
            memory,
            stack: self.stack,
            file_size: self.disk.max(self.stdout).max(FILE_LIMIT) + 1,
        }
    }
}

/// The part of a bounds that was broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Cpu,
    Sleep,
    Memory,
    Output,
}

/// The running account of one job.
pub struct Watch {
    bounds: Bounds,
    cpu_at_start: Duration,
    cpu: Duration,
    slept: Duration,
    last_look: Instant,
    /// The most that all its processes were seen to hold at once.
    pub peak_memory: u64,
}

impl Watch {
    /// Starts an account. A process that serves many cases has used `cpu_at_start` before this one.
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

    /// Looks at the job in `scratch`, once a tick.
    pub fn look(&mut self, scratch: &Scratch) -> Option<Breach> {
        let processes = scratch.keeper().processes();
        let cpu = processes.iter().map(|process| process.cpu).sum();
        let memory = processes.iter().map(|process| process.memory).sum();
        // A long gap means that we were suspended or starved, and saw nothing of it.
        let elapsed = self.last_look.elapsed().min(10 * TICK);
        self.last_look = Instant::now();
        if cpu <= self.cpu {
            self.slept += match processes.iter().map(Process::activity).max() {
                Some(Activity::Asleep) => elapsed,
                // A slow disk is not the program's fault, but the wait must end some time.
                Some(Activity::Stalled) | None => elapsed / 20,
                Some(Activity::Runnable) => Duration::ZERO,
            };
        }
        self.cpu = self.cpu.max(cpu);
        self.peak_memory = self.peak_memory.max(memory);

        if self.peak_memory > self.bounds.limits.memory {
            Some(Breach::Memory)
        } else if scratch.wrote_too_much(&self.bounds) {
            Some(Breach::Output)
        } else if self.cpu - self.cpu_at_start > self.bounds.limits.cpu {
            Some(Breach::Cpu)
        } else if self.slept > self.bounds.sleep {
            Some(Breach::Sleep)
        } else {
            None
        }
    }
}

/// Fails if the caller has asked us to stop.
pub fn carry_on(stop: &AtomicBool) -> Result<(), Error> {
    if stop.load(Ordering::Relaxed) {
        Err(Error::Interrupted)
    } else {
        Ok(())
    }
}
