//! Starts a keeper, and gives it jobs. `serve.rs` is the other end.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::{UnixDatagram, UnixStream};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use super::intercept::{self, Interceptor};
use super::spawn::KEEPER_FOLDER;
use super::wire::{self, Instruction};
use super::{rlimits, serve, tree};
use crate::os::types::{FileHandler, Job, Process, Reply};

static EXECUTABLE: OnceLock<PathBuf> = OnceLock::new();

/// Call this first in `main`. In a keeper it never returns. In any other process it makes this
/// executable the one that keepers are started from.
pub fn serve_if_keeper() {
    if let Some(folder) = std::env::var_os(KEEPER_FOLDER) {
        serve::serve(folder.as_ref());
    }
    if cfg!(target_os = "linux") {
        // Unlike the path it points to, this still works after an upgrade replaces the file.
        use_keeper("/proc/self/exe");
    } else if let Ok(own) = std::env::current_exe() {
        use_keeper(own);
    }
}

/// Names an executable that calls [`serve_if_keeper`], for a process that cannot, such as a test.
/// Only the first call counts.
pub fn use_keeper(executable: impl Into<PathBuf>) {
    EXECUTABLE.get_or_init(|| executable.into());
}

/// A process that runs jobs for us, one at a time. Dropping it ends them and removes its folder.
#[derive(Debug)]
pub struct Keeper {
    process: Child,
    socket: UnixStream,
    /// Where an intercepted job announces itself, and what answers its calls, until we are dropped.
    interception: Option<(UnixDatagram, Interceptor)>,
}

impl Keeper {
    /// Starts a keeper, which takes over the duty of removing `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let executable = EXECUTABLE.get().ok_or_else(|| {
            io::Error::other("neither judge::serve_if_keeper nor judge::use_keeper was called")
        })?;
        rlimits::raise_own_limits();
        let (socket, theirs) = UnixStream::pair()?;
        let (arrivals, announcer) = UnixDatagram::pair()?;
        let process = Command::new(executable)
            .arg0("twincheck")
            .arg("--keeper")
            .env(KEEPER_FOLDER, folder)
            .stdin(OwnedFd::from(theirs))
            .stdout(OwnedFd::from(announcer))
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self {
            process,
            socket,
            interception: Some((arrivals, Interceptor::default())),
        })
    }

    /// Whether a job can be [`intercepted`](Job::intercepted) on this machine.
    pub fn can_intercept() -> bool {
        intercept::can_intercept()
    }

    /// Starts a job. The reply to the one before must have been collected.
    pub fn start(&self, job: Job) -> io::Result<()> {
        wire::send(&self.socket, &Instruction::Start(job.into())).map_err(lost)
    }

    /// The reply to the job, if it ends within `timeout`.
    pub fn wait(&self, timeout: Duration, files: FileHandler) -> io::Result<Option<Reply>> {
        let [ended] = self.readable([self.ended()], timeout, files)?;
        if !ended {
            return Ok(None);
        }
        let mut reply: Reply = wire::receive(&self.socket).map_err(lost)?;
        if let (Ok(exit), Some((_, interceptor))) = (&mut reply, &self.interception) {
            exit.peak_memory = exit.peak_memory.max(interceptor.take_peak_memory());
        }
        Ok(Some(reply))
    }

    /// Ends the job now, and collects its reply.
    pub fn kill(&self, files: FileHandler) -> io::Result<Reply> {
        wire::send(&self.socket, &Instruction::Kill).map_err(lost)?;
        loop {
            if let Some(reply) = self.wait(Duration::from_secs(1), files)? {
                return Ok(reply);
            }
        }
    }

    /// Every process of the job.
    pub fn processes(&self) -> Vec<Process> {
        tree::descendants(self.process.id() as i32)
    }

    /// As [`wire::readable`], and meanwhile passes the job's calls to `files`.
    pub(super) fn readable<const N: usize>(
        &self,
        sources: [BorrowedFd; N],
        timeout: Duration,
        files: FileHandler,
    ) -> io::Result<[bool; N]> {
        let (arrivals, interceptor) = self
            .interception
            .as_ref()
            .ok_or(io::ErrorKind::BrokenPipe)?;
        interceptor.serve_until_readable(sources, arrivals.as_fd(), timeout, files)
    }

    /// Becomes readable when the job has ended.
    pub(super) fn ended(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        // The keeper cannot end while a job that it is starting waits for our answer.
        self.interception = None;
        let _ = self.process.wait();
    }
}

fn lost(cause: io::Error) -> io::Error {
    io::Error::new(
        cause.kind(),
        format!(
            "its parent process was killed from outside, or ran out of memory ({cause}); run again"
        ),
    )
}
