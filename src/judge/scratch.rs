//! A temporary folder with a keeper: the place where one job runs at a time.
//!
//! It holds the three streams as files, and `work/`, which is the job's to write in.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

use super::os::{Exit, Invocation, Job, Keeper};
use super::watch::{Bounds, Breach, FILE_LIMIT, TICK, Watch, carry_on};
use super::{Error, text};

/// The most files that a job may make.
const FILE_COUNT_LIMIT: usize = 4096;

#[derive(Debug)]
pub struct Scratch {
    // Dropped first, so that nothing still writes to the folder when it is removed.
    keeper: Keeper,
    folder: TempDir,
}

/// How a job went.
#[derive(Clone, Copy, Debug)]
pub struct Account {
    pub exit: Exit,
    /// The limit that it broke, whether or not it had to be killed.
    pub breach: Option<Breach>,
}

impl Scratch {
    pub fn new() -> Result<Self, Error> {
        let parent = std::env::temp_dir();
        let folder = fs::canonicalize(&parent)
            .and_then(|parent| {
                tempfile::Builder::new()
                    .prefix("twincheck-")
                    .tempdir_in(parent)
            })
            .map_err(Error::temporary(&parent))?;
        let keeper = Keeper::new(folder.path()).map_err(Error::supervision)?;
        let scratch = Self { keeper, folder };
        fs::create_dir(scratch.work()).map_err(Error::temporary(&scratch.work()))?;
        Ok(scratch)
    }

    pub fn keeper(&self) -> &Keeper {
        &self.keeper
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn work(&self) -> PathBuf {
        self.path("work")
    }

    /// The files that stand for stdin, stdout and stderr.
    pub fn streams(&self) -> [PathBuf; 3] {
        ["stdin", "stdout", "stderr"].map(|name| self.path(name))
    }

    /// Puts `input` in stdin, and empties stdout and stderr.
    pub fn reset_streams(&self, input: &[u8]) -> Result<(), Error> {
        for (path, content) in self.streams().iter().zip([input, b"", b""]) {
            rewrite(path, content).map_err(Error::temporary(path))?;
        }
        Ok(())
    }

    /// Runs a job in `directory` until it ends or breaks its bounds.
    pub fn execute(
        &self,
        invocation: Invocation,
        directory: PathBuf,
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Account, Error> {
        carry_on(stop)?;
        let program = PathBuf::from(&invocation.program);
        let invocation = invocation.env("TMPDIR", self.work());
        let job = Job::new(invocation, directory, self.streams(), bounds.ceilings());
        self.keeper.start(job).map_err(Error::supervision)?;
        let mut watch = Watch::new(bounds, Duration::ZERO);
        let mut breach = None;
        let reply = loop {
            if let Some(reply) = self.keeper.wait(TICK).map_err(Error::supervision)? {
                break reply;
            }
            breach = watch.look(self);
            if breach.is_some() || carry_on(stop).is_err() {
                break self.keeper.kill().map_err(Error::supervision)?;
            }
        };
        carry_on(stop)?;
        let mut exit = reply.map_err(|reason| Error::Start {
            program: text::path(&program),
            reason,
        })?;
        exit.peak_memory = exit.peak_memory.max(watch.peak_memory);
        let breach = breach
            .or_else(|| (exit.peak_memory > bounds.limits.memory).then_some(Breach::Memory))
            .or_else(|| self.wrote_too_much(&bounds).then_some(Breach::Output))
            .or_else(|| (exit.cpu > bounds.limits.cpu).then_some(Breach::Cpu));
        Ok(Account { exit, breach })
    }

    /// Whether stdout is over its bound, or stderr or the job's files are over theirs.
    pub fn wrote_too_much(&self, bounds: &Bounds) -> bool {
        let disk = bounds.disk;
        let [_, stdout, stderr] = self.streams();
        let size = |path| fs::metadata(path).map_or(0, |metadata| metadata.len());
        size(stdout) > bounds.stdout || size(stderr) > disk || holds_more_than(self.work(), disk)
    }

    /// Puts `content` in the extra file with this `number`, and returns its path.
    pub fn lay(&self, number: usize, content: &[u8]) -> Result<PathBuf, Error> {
        let path = self.path(&number.to_string());
        rewrite(&path, content).map_err(Error::temporary(&path))?;
        Ok(path)
    }

    /// What the extra file with this `number` holds now.
    pub fn laid(&self, number: usize) -> Result<Vec<u8>, Error> {
        self.read(&number.to_string(), FILE_LIMIT, false)
    }

    /// The start of what the job printed.
    pub fn stdout(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.read("stdout", length, false)
    }

    pub fn stderr_start(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.read("stderr", length, false)
    }

    pub fn stderr_end(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.read("stderr", length, true)
    }

    fn read(&self, name: &str, length: u64, from_end: bool) -> Result<Vec<u8>, Error> {
        let path = self.path(name);
        let mut bytes = Vec::new();
        let mut read = || {
            let mut file = File::open(&path)?;
            if from_end {
                file.seek(SeekFrom::Start(
                    file.metadata()?.len().saturating_sub(length),
                ))?;
            }
            file.take(length).read_to_end(&mut bytes)
        };
        match read() {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(Error::temporary(&path)(cause))
            }
            _ => Ok(bytes),
        }
    }
}

/// Sets a file's content. Cutting a file to nothing makes ext4 flush it, so that is avoided.
fn rewrite(path: &Path, content: &[u8]) -> io::Result<()> {
    if content.is_empty() {
        match fs::metadata(path) {
            Ok(metadata) if metadata.len() == 0 => return Ok(()),
            Ok(_) => fs::remove_file(path)?,
            Err(_) => {}
        }
        return File::create_new(path).map(drop);
    }
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}

fn holds_more_than(folder: PathBuf, limit: u64) -> bool {
    let (mut bytes, mut count) = (0_u64, 0);
    let mut pending = vec![folder];
    while let Some(folder) = pending.pop() {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => pending.push(entry.path()),
                Ok(metadata) => bytes = bytes.saturating_add(metadata.len()),
                Err(_) => {}
            }
            count += 1;
            if bytes > limit || count > FILE_COUNT_LIMIT {
                return true;
            }
        }
    }
    false
}
