//! What a job may use.

use std::time::Duration;

use crate::language::{Limits, MIB};
use crate::os::Ceilings;

/// The most that a program may put in one file, or print when nobody knows how much is right.
pub const FILE_LIMIT: u64 = 256 * MIB;

/// What a program may always print, however short the right output is.
const LEAST_STDOUT: u64 = 64 * MIB;

/// The limits of the problem, and the further ones that keep a job from harming the machine.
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

    /// The bound that a job has broken by using so much. Of several, the first named here counts.
    pub fn breach(&self, memory: u64, wrote_too_much: bool, cpu: Duration) -> Option<Breach> {
        if memory > self.limits.memory {
            Some(Breach::Memory)
        } else if wrote_too_much {
            Some(Breach::Output)
        } else {
            (cpu > self.limits.cpu).then_some(Breach::Cpu)
        }
    }

    /// What the system enforces. Each is a little past its bound, so reaching it is a breach too.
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

/// The bound that a job broke.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    Cpu,
    Sleep,
    Memory,
    Output,
}
