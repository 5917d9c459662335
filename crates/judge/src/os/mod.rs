//! Everything that depends on the operating system.
//!
//! Programs are not our children. Each is started by a *keeper*: a second copy of this executable
//! that goes no further than [`serve_if_keeper`], and serves one [`Job`] at a time over a socket. That buys three things:
//!
//! - A child's peak memory starts from its parent's size, and a keeper is tiny.
//! - A keeper adopts orphans, so whatever a program leaves behind is its descendant and nobody
//!   else's, even after `setsid`.
//! - When the socket closes, even because we were killed, the keeper kills its descendants and
//!   removes its folder.

// Where nothing can run, the descriptions of runs go unused.
#![cfg_attr(not(unix), allow(dead_code))]

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[cfg(unix)]
use super::trouble::advice;

#[cfg(unix)]
mod caps;
#[cfg(unix)]
mod files;
#[cfg(unix)]
mod keeper;
#[cfg(unix)]
mod raw;
#[cfg(unix)]
mod serve;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod spawn;
#[cfg(unix)]
mod stack;
#[cfg(unix)]
#[cfg_attr(target_os = "linux", path = "tree_linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "tree_other.rs")]
mod tree;
#[cfg(not(unix))]
mod unsupported;
#[cfg(unix)]
mod wire;

#[cfg(not(unix))]
pub use unsupported::*;
#[cfg(unix)]
pub use {
    caps::caps,
    files::{Channel, file_in_memory, make_executable},
    keeper::{Keeper, serve_if_keeper, use_keeper},
    raw::hangups_are_ignored,
    signals::{abort, describe_signal, halt},
    stack::{is_deep_in_recursion, kills_for_memory},
};

/// Whether programs can be run here at all.
pub const SUPPORTED: bool = cfg!(unix);

/// An executable with its arguments, and its changes to our environment.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Invocation {
    pub program: OsString,
    pub args: Vec<OsString>,
    /// Variables to set, or with `None` to remove.
    pub env: Vec<(String, Option<OsString>)>,
}

impl Invocation {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self {
            program: program.into(),
            ..Self::default()
        }
    }

    pub fn arg(self, arg: impl Into<OsString>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &str, value: impl Into<OsString>) -> Self {
        self.env.push((name.to_owned(), Some(value.into())));
        self
    }

    pub fn without_env(mut self, names: &[&str]) -> Self {
        self.env
            .extend(names.iter().map(|&name| (name.to_owned(), None)));
        self
    }

    /// The last word on each variable.
    pub fn changes(&self) -> BTreeMap<&str, Option<&OsStr>> {
        let changes = self.env.iter();
        changes
            .map(|(name, value)| (name.as_str(), value.as_deref()))
            .collect()
    }
}

/// One process to start. The paths are absolute, and the three streams exist already.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub invocation: Invocation,
    pub directory: OsString,
    pub streams: [OsString; 3],
    pub ceilings: Ceilings,
    /// Whether to find out [`Exit::outgrew_stack`], which slows the job down.
    pub traced: bool,
}

impl Job {
    pub fn new(
        invocation: Invocation,
        directory: PathBuf,
        streams: [PathBuf; 3],
        ceilings: Ceilings,
    ) -> Self {
        Self {
            invocation,
            directory: directory.into(),
            streams: streams.map(Into::into),
            ceilings,
            traced: false,
        }
    }
}

/// Bounds that hold even while we are suspended and cannot watch. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ceilings {
    pub cpu_seconds: u64,
    pub memory: u64,
    pub stack: Option<u64>,
    pub file_size: u64,
}

/// The hard limits that we were started under, which no job can pass. `u64::MAX` stands for none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Caps {
    pub stack: u64,
    pub address_space: u64,
    pub data: u64,
    pub file_size: u64,
    pub cpu_seconds: u64,
    pub open_files: u64,
}

/// How the first process of a job ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    Code(i32),
    Signal(i32),
}

impl Termination {
    /// It wrote past its limit on the size of a file. The number is the same on every Unix.
    pub(crate) const FILE_TOO_LARGE: Self = Self::Signal(25);
}

/// The account of a job, all of whose processes are gone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Exit {
    pub status: Termination,
    pub cpu: Duration,
    /// The peak of the largest process, in bytes.
    pub peak_memory: u64,
    /// For a traced job that got a SIGSEGV: whether [`Ceilings::stack`] would have held the address.
    pub outgrew_stack: Option<bool>,
}

/// The keeper's one answer to a job: its account, or why it could not start.
pub type Reply = Result<Exit, String>;

/// A running process, as last seen.
#[derive(Clone, Copy, Debug)]
pub struct Process {
    id: i32,
    /// Its own time, and that of the children it has waited for.
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// What a process is doing, from the least busy to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Asleep,
    /// In an uninterruptible wait, usually for a disk.
    Stalled,
    /// Running, or waiting only for a core.
    Runnable,
}

impl Process {
    /// What the busiest of its threads is doing now.
    pub fn activity(&self) -> Activity {
        cfg_select! {
            unix => tree::activity(self.id),
            _ => Activity::Asleep,
        }
    }

    /// Its own CPU time now, as finely as the system tells it.
    pub fn cpu_now(&self) -> Option<Duration> {
        cfg_select! {
            unix => tree::cpu_time(self.id),
            _ => None,
        }
    }
}
