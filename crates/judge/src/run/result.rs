//! The result of a run, and how its end is named.

use std::path::PathBuf;
use std::time::Duration;

use crate::crash::{Flaw, stderr};
use crate::files::FileLog;
use crate::job::{Breach, JobEnd};
use crate::os::{self, SignalKind, Termination};

/// A program whose time runs out after it has printed this much more than twice the right output
/// has broken the output limit. Otherwise the speed of the disk would choose between two verdicts.
const FLOOD: usize = 64 << 10;

/// One run of a program on one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// How its first process ended. One that we had to stop shows the signal that did it.
    pub status: Termination,
    /// What it printed, or wrote to the file that is taken as its output, up to the limit.
    pub stdout: Vec<u8>,
    /// The first and last few KiB of stderr. Long lines and stack traces are shortened.
    pub stderr: Vec<u8>,
    /// What it wrote to each of [`Feed::collect`](crate::Feed::collect).
    pub collected: Vec<Vec<u8>>,
    /// User and system time, children included. A warm run does not pay for starting.
    pub cpu: Duration,
    /// Peak resident memory in bytes. It is `None` for a warm run, and may be so for a peak of a few
    /// megabytes, unless a source was run [fresh](crate::Start::Fresh) and exited.
    pub peak_memory: Option<u64>,
    /// Whether it reused a process that had already started.
    pub warm: bool,
    /// Whether it read any of its input, on stdin or in a file, where that can be told.
    pub read_stdin: Option<bool>,
    /// Much more of stderr, in which to look for an exception.
    pub(crate) long_stderr: Vec<u8>,
    pub(crate) files: FileLog,
    /// The file that `stdout` was taken from.
    pub(crate) output_file: Option<PathBuf>,
    /// The recursion that it was found in when it had to be stopped.
    pub(crate) recursion: Option<Flaw>,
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
    /// `excess` is how many bytes it printed beyond twice the right output.
    pub(super) fn decide(end: JobEnd, excess: usize, stderr: &[u8], long_stderr: &[u8]) -> Self {
        let status = end.exit.status;
        match end.breach {
            Some(Breach::Memory) => Self::MemoryLimit,
            Some(Breach::Output) => Self::OutputLimit,
            _ if os::signal_kind(status) == Some(SignalKind::FileTooLarge) => Self::OutputLimit,
            Some(Breach::Cpu) if excess >= FLOOD => Self::OutputLimit,
            Some(Breach::Cpu) => Self::TimeLimit { asleep: false },
            Some(Breach::Sleep) => Self::TimeLimit { asleep: true },
            None if stderr::thread_ran_out_of_memory(stderr) => Self::MemoryLimit,
            None if status == Termination::Code(0) => Self::Finished,
            None => Self::of_crash(status, stderr::cause_of_death(long_stderr).as_deref()),
        }
    }

    fn of_crash(status: Termination, cause: Option<&str>) -> Self {
        Self::Crashed(match (status, cause) {
            (_, Some(cause)) if stderr::means_out_of_memory(cause) => return Self::MemoryLimit,
            (Termination::Code(code), Some(cause)) => format!("exit status {code} ({cause})"),
            (Termination::Code(code), None) => format!("exit status {code}"),
            (Termination::Signal(signal), _) => {
                let noun = os::CONVENTIONS.signal_noun;
                format!("{noun} {}", os::describe_signal(signal, cause))
            }
        })
    }
}
