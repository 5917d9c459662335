//! A temporary folder with a keeper: the place where one job runs at a time.
//!
//! It has the job's three streams, and `work/`, which is the job's to write in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tempfile::TempDir;

use super::os::{Exit, Invocation, Job, Keeper, Termination};
use super::stream::Stream;
use super::watch::{Bounds, Breach, TICK, Watch, carry_on};
use super::{Error, text, trouble};

/// The most files that can be collected from one run.
const COLLECTED: usize = 4;

#[derive(Debug)]
pub struct Scratch {
    // Dropped first, so that nothing still writes to the folder when it is removed.
    keeper: Keeper,
    folder: TempDir,
    pub stdin: Stream,
    pub stdout: Stream,
    pub stderr: Stream,
    collected: [OnceLock<Stream>; COLLECTED],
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
            .map_err(trouble::with_file(&parent))?;
        let keeper = Keeper::new(folder.path()).map_err(trouble::with_keeper)?;
        let stream = |name| Stream::new(folder.path().join(name));
        let scratch = Self {
            stdin: stream("stdin")?,
            stdout: stream("stdout")?,
            stderr: stream("stderr")?,
            collected: Default::default(),
            keeper,
            folder,
        };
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
        [&self.stdin, &self.stdout, &self.stderr].map(|stream| stream.path.clone())
    }

    /// Puts `input` in stdin, and empties stdout and stderr.
    pub fn reset_streams(&self, input: &[u8]) -> Result<(), Error> {
        self.stdin.fill(input)?;
        self.stdin.mark_unread();
        self.stdout.cut(0)?;
        self.stderr.cut(0)
    }

    pub fn job(&self, invocation: Invocation, directory: PathBuf, bounds: Bounds) -> Job {
        let invocation = invocation.env("TMPDIR", self.work());
        Job::new(invocation, directory, self.streams(), bounds.ceilings())
    }

    /// Runs a tool in `directory` until it ends or breaks its bounds.
    pub fn execute(
        &self,
        invocation: Invocation,
        directory: PathBuf,
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Account, Error> {
        let program = text::path(invocation.program.as_ref());
        let account =
            self.supervise(self.job(invocation, directory, bounds), bounds, stop, drop)?;
        if account.exit.status != Termination::Code(0) {
            let said = [self.stdout(4096)?, self.stderr_start(4096)?].concat();
            if let Some(reason) = trouble::refusal(&text::printable(&said)) {
                return Err(Error::Machine { program, reason });
            }
        }
        Ok(account)
    }

    /// Runs `job`. If it has to be stopped, `at_breach` gets a last look at it.
    pub fn supervise(
        &self,
        job: Job,
        bounds: Bounds,
        stop: &AtomicBool,
        mut at_breach: impl FnMut(Breach),
    ) -> Result<Account, Error> {
        carry_on(stop)?;
        let program = PathBuf::from(&job.invocation.program);
        // A keeper that has only just started shares our group, and so our Ctrl-C.
        let lost = |cause| {
            carry_on(stop)
                .err()
                .unwrap_or_else(|| trouble::with_keeper(cause))
        };
        self.keeper.start(job).map_err(lost)?;
        let mut watch = Watch::new(bounds, Duration::ZERO);
        let mut breach = None;
        let reply = loop {
            if let Some(reply) = self.keeper.wait(TICK).map_err(lost)? {
                break reply;
            }
            breach = watch.look(self);
            if breach.is_some() || carry_on(stop).is_err() {
                breach.into_iter().for_each(&mut at_breach);
                break self.keeper.kill().map_err(lost)?;
            }
        };
        carry_on(stop)?;
        let mut exit = reply.map_err(|reason| Error::Start {
            program: text::path(&program),
            reason,
        })?;
        exit.peak_memory = exit.peak_memory.max(watch.peak_memory);
        let overflowed = self.audit(&bounds, exit.status, true)?;
        let breach = breach
            .or_else(|| (exit.peak_memory > bounds.limits.memory).then_some(Breach::Memory))
            .or_else(|| overflowed.then_some(Breach::Output))
            .or_else(|| (exit.cpu > bounds.limits.cpu).then_some(Breach::Cpu));
        Ok(Account { exit, breach })
    }

    /// Puts `content` in the file to read with this `number`, and returns its path.
    pub fn lay(&self, number: usize, content: &[u8]) -> Result<PathBuf, Error> {
        let path = self.path(&format!("laid-{number}"));
        rewrite(&path, content).map_err(trouble::with_file(&path))?;
        Ok(path)
    }

    /// The file to collect with this `number`.
    pub fn collected(&self, number: usize) -> Result<&Stream, Error> {
        let too_many = || Error::supervision(io::Error::other("too many files to collect"));
        let place = self.collected.get(number).ok_or_else(too_many)?;
        if let Some(stream) = place.get() {
            return Ok(stream);
        }
        let stream = Stream::new(self.path(&format!("collected-{number}")))?;
        Ok(place.get_or_init(|| stream))
    }

    /// The start of what the job printed.
    pub fn stdout(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.stdout.read(0, length)
    }

    pub fn stderr_start(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.stderr.read(0, length)
    }

    pub fn stderr_end(&self, length: u64) -> Result<Vec<u8>, Error> {
        self.stderr
            .read(self.stderr.length().saturating_sub(length), length)
    }
}

/// Sets a file's content. Emptying it first would make ext4 flush it.
fn rewrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
