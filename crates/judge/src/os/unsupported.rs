//! Stand-ins that let the crate compile where it cannot run programs. None can be constructed.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::Duration;

use super::{Caps, Job, Process, Reply};

#[derive(Debug)]
pub struct Keeper(());

impl Keeper {
    pub fn new(_folder: &Path) -> io::Result<Self> {
        unsupported()
    }

    pub fn start(&self, _job: Job) -> io::Result<()> {
        unsupported()
    }

    pub fn wait(&self, _timeout: Duration) -> io::Result<Option<Reply>> {
        unsupported()
    }

    pub fn kill(&self) -> io::Result<Reply> {
        unsupported()
    }

    pub fn processes(&self) -> Vec<Process> {
        Vec::new()
    }
}

#[derive(Debug)]
pub struct Channel(());

impl Channel {
    pub fn new(_requests: &Path, _replies: &Path) -> io::Result<Self> {
        unsupported()
    }

    pub fn send(&self, _bytes: &[u8]) -> io::Result<()> {
        unsupported()
    }

    pub fn receive(&self, _keeper: &Keeper, _timeout: Duration) -> io::Result<Option<Vec<u8>>> {
        unsupported()
    }
}

pub fn hangups_are_ignored() -> bool {
    false
}

pub fn caps() -> Caps {
    Caps::default()
}

pub fn file_in_memory() -> Option<(std::fs::File, std::path::PathBuf)> {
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

pub fn use_keeper(_executable: impl Into<std::path::PathBuf>) {}

pub fn describe_signal(number: i32, _last_words: Option<&str>) -> String {
    number.to_string()
}

pub fn make_executable(_path: &Path) -> io::Result<()> {
    unsupported()
}

fn unsupported<T>() -> io::Result<T> {
    Err(ErrorKind::Unsupported.into())
}
