//! What a run came to.

use std::time::Duration;

use super::os::{self, Termination};
use super::scratch::Scratch;
use super::watch::{Bounds, Breach};
use super::{Error, Feed, Flaw, stderr};

/// A program that has printed this much more than twice the right output when its time runs out is
/// blamed for the printing. Otherwise a loop that flushes each line would get either verdict, by the speed of the disk.
const FLOOD: usize = 64 << 10;

/// One run of a program on one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// How its first process ended. One that we had to stop shows the signal that did it.
    pub status: Termination,
    /// What it printed, up to the limit.
    pub stdout: Vec<u8>,
    /// The first and last few KiB of stderr. Long lines and stack traces are shortened.
    pub stderr: Vec<u8>,
    /// What it wrote to each of [`Feed::collect`].
    pub collected: Vec<Vec<u8>>,
    /// User and system time, children included. A warm run does not pay for starting the JVM.
    pub cpu: Duration,
    /// Peak resident memory in bytes, or `None` for a warm run.
    pub peak_memory: Option<u64>,
    /// Whether it reused a process that had already started.
    pub warm: bool,
    /// Whether it read any of its standard input, where that can be told.
    pub read_stdin: Option<bool>,
    /// Much more of stderr, in which to look for an exception.
    pub(super) transcript: Vec<u8>,
    /// The recursion that it was found in when it had to be stopped.
    pub(super) recursion: Option<Flaw>,
}

impl Run {
    /// Gathers what a run has left in `scratch`.
    pub(super) fn gather(
        scratch: &Scratch,
        feed: Feed,
        bounds: &Bounds,
        (status, breach): (Termination, Option<Breach>),
        as_shown: impl Fn(Vec<u8>) -> Vec<u8>,
    ) -> Result<Self, Error> {
        let stdout = scratch.stdout(bounds.stdout)?;
        let transcript = as_shown(stderr::transcript(&scratch.stderr)?);
        let stderr = stderr::excerpt(&transcript);
        let flooded = (feed.expected_output).is_some_and(|right| stdout.len() >= 2 * right + FLOOD);
        Ok(Self {
            end: End::decide(status, breach, flooded, &stderr, &transcript),
            status,
            stdout,
            stderr,
            collected: feed.collected(scratch)?,
            cpu: Duration::ZERO,
            peak_memory: None,
            warm: true,
            read_stdin: scratch.stdin.was_read(),
            transcript,
            recursion: None,
        })
    }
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
        status: Termination,
        breach: Option<Breach>,
        flooded: bool,
        stderr: &[u8],
        transcript: &[u8],
    ) -> Self {
        let last_words = std::cell::LazyCell::new(|| stderr::last_words(transcript));
        match (breach, status) {
            (Some(Breach::Memory), _) => Self::MemoryLimit,
            (Some(Breach::Output), _) | (_, Termination::FILE_TOO_LARGE) => Self::OutputLimit,
            (Some(Breach::Cpu), _) if flooded => Self::OutputLimit,
            (Some(Breach::Cpu), _) => Self::TimeLimit { asleep: false },
            (Some(Breach::Sleep), _) => Self::TimeLimit { asleep: true },
            (None, _) if stderr::thread_ran_out_of_memory(stderr) => Self::MemoryLimit,
            (None, Termination::Code(0)) => Self::Finished,
            (None, _)
                if last_words
                    .as_deref()
                    .is_some_and(stderr::means_out_of_memory) =>
            {
                Self::MemoryLimit
            }
            (None, Termination::Code(code)) => Self::Crashed(match &*last_words {
                Some(words) => format!("exit status {code} ({words})"),
                None => format!("exit status {code}"),
            }),
            (None, Termination::Signal(signal)) => Self::Crashed(format!(
                "signal {}",
                os::describe_signal(signal, last_words.as_deref())
            )),
        }
    }
}
