//! Starts a keeper, and gives it jobs. `serve.rs` is the other end.

use std::io;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::time::Duration;

use super::spawn::KEEPER_FOLDER;
use super::wire::{self, Instruction};
use super::{rlimits, serve, tree};
use crate::os::types::{Job, Process, Reply};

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
}

impl Keeper {
    /// Starts a keeper, which takes over the duty of removing `folder`.
    pub fn new(folder: &Path) -> io::Result<Self> {
        let executable = EXECUTABLE.get().ok_or_else(|| {
            io::Error::other("neither judge::serve_if_keeper nor judge::use_keeper was called")
        })?;
        rlimits::raise_own_limits();
        let (socket, theirs) = UnixStream::pair()?;
        let process = Command::new(executable)
            .arg0("twincheck")
            .arg("--keeper")
            .env(KEEPER_FOLDER, folder)
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { process, socket })
    }

    /// Starts a job. The reply to the one before must have been collected.
    pub fn start(&self, job: Job) -> io::Result<()> {
        wire::send(&self.socket, &Instruction::Start(job.into())).map_err(lost)
    }

    /// The reply to the job, if it ends within `timeout`.
    pub fn wait(&self, timeout: Duration) -> io::Result<Option<Reply>> {
        let [ended] = wire::readable([self.socket.as_fd()], timeout)?;
        ended
            .then(|| wire::receive(&self.socket).map_err(lost))
            .transpose()
    }

    /// Ends the job now, and collects its reply.
    pub fn kill(&self) -> io::Result<Reply> {
        wire::send(&self.socket, &Instruction::Kill)
            .and_then(|()| wire::receive(&self.socket))
            .map_err(lost)
    }

    /// Every process of the job.
    pub fn processes(&self) -> Vec<Process> {
        tree::descendants(self.process.id() as i32)
    }

    /// Becomes readable when the job has ended.
    pub(super) fn ended(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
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
