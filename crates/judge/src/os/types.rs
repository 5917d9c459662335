//! The plain data that the rest of the crate and every back end share.

// No back end has a use for all of it.
#![allow(dead_code)]

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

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
}

/// One process to start. The paths are absolute.
#[derive(Debug, Serialize, Deserialize)]
pub struct Job {
    pub invocation: Invocation,
    pub directory: OsString,
    /// The existing files or named pipes that are its stdin, stdout and stderr.
    pub streams: [OsString; 3],
    pub ceilings: Ceilings,
    /// Whether to find out [`Exit::outgrew_stack`], which slows the job down.
    pub traced: bool,
    /// Whether each call that names a file waits for a [`FileHandler`]. That slows the job down,
    /// and also makes a small [`Exit::peak_memory`] known.
    pub intercepted: bool,
}

/// What a system call is about to do to a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Ask whether it exists, or what it is.
    Look,
    /// Open it to read, or to list it if it is a folder.
    Read,
    Execute,
    /// Open it to read and write, if it exists.
    Update,
    /// Open it to write, keeping what it holds.
    Extend,
    /// Write it anew.
    Replace,
    /// Make a folder or a link there.
    Make,
    /// Remove, move or shorten it.
    Change,
}

/// What becomes of a call that names a file.
pub enum FileAnswer {
    Proceed,
    /// A call that opens the file gets this one instead. Any other succeeds and does nothing.
    Divert(PathBuf),
}

/// Is told of a call before it is made. The path is absolute, and may hold `..`.
pub type FileHandler<'a> = &'a dyn Fn(&Path, Access) -> FileAnswer;

/// Limits that the back end enforces, even while we are suspended. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ceilings {
    pub cpu_seconds: u64,
    pub memory: u64,
    pub stack: Option<u64>,
    pub file_size: u64,
}

/// The hard limits that we were started under, which no job can pass. `u64::MAX` stands for none.
#[derive(Clone, Copy, Debug)]
pub struct HardLimits {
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
    /// It exited with this status.
    Code(i32),
    /// The system ended it, for the reason that has this number there.
    Signal(i32),
}

/// What a [`Termination::Signal`] means, where that matters to a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SignalKind {
    /// The process touched memory that it does not have.
    InvalidAccess,
    /// It ran out of stack, on a system that tells this from another invalid access.
    StackOverflow,
    /// It wrote past its limit on the size of a file.
    FileTooLarge,
    /// It was killed outright, as we do at a limit and the system does for want of memory.
    Kill,
    /// It was asked to end, as by Ctrl-C. No bug raises such a signal.
    Interrupt,
}

/// How a job ended and what it used, once all of its processes are gone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Exit {
    pub status: Termination,
    pub cpu: Duration,
    /// The peak of the largest process, in bytes. It may be 0 if that was only a few megabytes.
    pub peak_memory: u64,
    /// Whether a traced job's invalid access was where a stack of [`Ceilings::stack`] bytes would be.
    pub outgrew_stack: Option<bool>,
    /// Whether it read any of its stdin, if the back end can tell.
    pub read_stdin: Option<bool>,
}

impl Exit {
    /// An exit of which only the status and the time are known.
    pub fn new(status: Termination, cpu: Duration) -> Self {
        Self {
            status,
            cpu,
            peak_memory: 0,
            outgrew_stack: None,
            read_stdin: None,
        }
    }
}

/// The keeper's one answer to a job: how it ended, or why it could not start.
pub type Reply = Result<Exit, String>;

/// A running process, as last seen.
#[derive(Clone, Copy, Debug)]
pub struct Process {
    pub(super) id: i32,
    /// Its own time, and that of the children it has waited for.
    pub cpu: Duration,
    /// Resident bytes.
    pub memory: u64,
}

/// What a process is doing, from the least busy to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Asleep,
    /// Waiting for a disk, or for our answer to an intercepted call.
    Stalled,
    /// Running, or waiting only for a core.
    Runnable,
}

/// What the threads of a job are waiting for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Waits {
    /// One of them is blocked in reading stdin, as far as can be told.
    pub for_input: bool,
    /// One of them may go on without any input, as after a sleep.
    pub may_wake: bool,
}

/// What compilers and paths are like on a system.
pub struct Conventions {
    /// What stands between the entries of Java's class path.
    pub path_separator: &'static str,
    /// Folders whose entries are devices or views of a process, and not files.
    pub device_folders: &'static [&'static str],
    /// The variables that name the folder for temporary files.
    pub temporary_variables: &'static [&'static str],
    /// A folder whose compilers and interpreters are stubs, which start the real ones.
    pub stub_folder: Option<&'static str>,
    /// The name of a folder on PATH whose programs may do nothing but offer to install a tool.
    pub installer_folder: Option<&'static str>,
    /// The commands for Python 3, from the best to the worst.
    pub python_names: &'static [&'static str],
    /// What makes C and C++ behave as they do on a judge.
    pub c_flags: &'static [&'static str],
    /// The bytes of stack to ask the linker for with `-stack_size`, where no limit can give them.
    pub linked_stack: Option<u64>,
    /// Whether the linker takes GNU's options, such as `-static`, `-no-pie` and `--wrap`.
    pub gnu_linker: bool,
    /// C code that lets a static program fork itself for each case. Without it, all runs of C and
    /// C++ are fresh.
    pub fork_server: Option<&'static str>,
    /// A locale that always exists, and that uses UTF-8.
    pub utf8_locale: &'static str,
    /// Whether a process can fork, as warm Python does.
    pub can_fork: bool,
    /// Whether a program that prints LF writes CRLF.
    pub prints_crlf: bool,
    /// Whether compilers can open a file whose name has any letters.
    pub tools_take_unicode: bool,
    /// What a [`Termination::Signal`] is called.
    pub signal_noun: &'static str,
}
