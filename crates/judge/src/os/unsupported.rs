//! The back end that lets the crate compile where it cannot run programs.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::types::*;

pub const SUPPORTED: bool = false;

pub const CONVENTIONS: Conventions = Conventions {
    path_separator: ";",
    device_folders: &[],
    stub_folder: None,
    gnu_linker: false,
    fork_server: None,
};

#[derive(Debug)]
pub struct Keeper(());

impl Keeper {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        unsupported()
    }

    pub fn can_intercept() -> bool {
        false
    }

    pub fn start(&self, _job: Job) -> io::Result<()> {
        unsupported()
    }

    pub fn wait(&self, _timeout: Duration, _files: FileHandler) -> io::Result<Option<Reply>> {
        unsupported()
    }

    pub fn kill(&self, _files: FileHandler) -> io::Result<Reply> {
        unsupported()
    }

    pub fn processes(&self) -> Vec<Process> {
        Vec::new()
    }
}

#[derive(Debug)]
pub struct Channel(());

impl Channel {
    pub fn new(_folder: &Path) -> io::Result<(Self, [OsString; 3])> {
        unsupported()
    }

    pub fn send(&self, _bytes: &[u8]) -> io::Result<()> {
        unsupported()
    }

    pub fn receive(
        &self,
        _keeper: &Keeper,
        _timeout: Duration,
        _files: FileHandler,
    ) -> io::Result<Option<Vec<u8>>> {
        unsupported()
    }
}

#[derive(Debug)]
pub struct Pipes(());

#[derive(Debug)]
pub struct JobEnds {
    pub paths: [OsString; 2],
}

impl Pipes {
    pub fn new(_folder: &Path) -> io::Result<(Self, JobEnds)> {
        unsupported()
    }

    pub fn receive(&self, _buffer: &mut [u8]) -> io::Result<usize> {
        unsupported()
    }

    pub fn send(&self, _bytes: &[u8]) -> io::Result<usize> {
        unsupported()
    }

    pub fn is_drained(&self) -> bool {
        true
    }

    pub fn close_input(&mut self) {}

    pub fn waits(&self, _processes: &[Process]) -> Waits {
        Waits::default()
    }

    pub fn wait<'a>(
        _speakers: impl Iterator<Item = &'a Self>,
        _listeners: impl Iterator<Item = &'a Self>,
        _timeout: Duration,
    ) -> io::Result<()> {
        unsupported()
    }
}

pub fn on_interrupt(handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

pub fn hard_limits() -> HardLimits {
    HardLimits::default()
}

pub fn file_in_memory() -> Option<(File, PathBuf)> {
    None
}

pub fn activity(_process: &Process) -> Activity {
    Activity::Asleep
}

pub fn cpu_time(_process: &Process) -> Option<Duration> {
    None
}

pub fn halt(_process: &Process) {}

pub fn abort(_process: &Process) {}

pub fn is_deep_in_recursion(_process: &Process) -> bool {
    false
}

pub fn kills_for_memory() -> Option<u64> {
    None
}

pub fn serve_if_keeper() {}

pub fn use_keeper(_executable: impl Into<PathBuf>) {}

pub fn describe_signal(number: i32, _known_cause: Option<&str>) -> String {
    number.to_string()
}

pub fn signal_behind(code: i32) -> i32 {
    code
}

pub fn signal_kind(_status: Termination) -> Option<SignalKind> {
    None
}

pub fn remedy_for(_cause: &io::Error) -> Option<&'static str> {
    None
}

pub fn change_time(_file: &Metadata) -> Option<(i64, i64)> {
    None
}

pub fn create_private_folder(_folder: &Path, _ours: &Path) -> io::Result<()> {
    unsupported()
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    unsupported()
}

fn unsupported<T>() -> io::Result<T> {
    Err(ErrorKind::Unsupported.into())
}
