//! What a run came to.

use std::time::Duration;

use super::os::{self, Status};
use super::stderr;
use super::watch::Breach;

/// A program that has printed this much when its time runs out is blamed for the printing.
/// Otherwise a loop that flushes each line would get either verdict, by the speed of the disk.
const FLOOD: usize = 64 << 10;

/// One run of a program on one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// What it printed, up to 16 MiB.
    pub stdout: Vec<u8>,
    /// The last few KiB of stderr. Long stack traces are shortened, so that the exception shows.
    pub stderr_tail: Vec<u8>,
    /// User and system time, children included. A warm run does not pay for starting the JVM.
    pub cpu: Duration,
    /// Peak resident memory in bytes, or `None` for a warm run.
    pub peak_memory: Option<u64>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// It exited with status 0, within its limits.
    Finished,
    /// It failed, as in `signal SIGSEGV (invalid memory access)` or `exit status 1 (IndexError)`.
    Crashed(String),
    /// It took too long.
    TimeLimit {
        /// It was sleeping or blocked, and not computing.
        asleep: bool,
    },
    /// It held too much memory, or died asking for more.
    MemoryLimit,
    /// It wrote too much to stdout, stderr or files.
    OutputLimit,
}

impl End {
    /// A broken limit comes first, since a crash is then often its consequence.
    pub(super) fn decide(
        status: Status,
        breach: Option<Breach>,
        stdout: &[u8],
        stderr: &[u8],
    ) -> Self {
        let last_words = || stderr::last_words(stderr);
        match (breach, status) {
            (Some(Breach::Memory), _) => Self::MemoryLimit,
            (Some(Breach::Output), _) | (_, Status::FileTooLarge) => Self::OutputLimit,
            (Some(Breach::Cpu), _) if stdout.len() >= FLOOD => Self::OutputLimit,
            (Some(Breach::Cpu), _) => Self::TimeLimit { asleep: false },
            (Some(Breach::Sleep), _) => Self::TimeLimit { asleep: true },
            // The JVM exits with 0 when any thread but the first dies.
            (None, _) if stderr::java_thread_ran_out_of_memory(stderr) => Self::MemoryLimit,
            (None, Status::Code(0)) => Self::Finished,
            (None, _) if last_words().is_some_and(|words| stderr::means_out_of_memory(&words)) => {
                Self::MemoryLimit
            }
            (None, Status::Code(code)) => Self::Crashed(match last_words() {
                Some(words) => format!("exit status {code} ({words})"),
                None => format!("exit status {code}"),
            }),
            (None, Status::Signal(signal)) => Self::Crashed(format!(
                "signal {}",
                os::describe_signal(signal, last_words().as_deref())
            )),
        }
    }
}
