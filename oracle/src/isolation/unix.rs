//! Child processes on Unix, where a child is a fork and so can run any closure.

#![expect(unsafe_code, reason = "fork and shared memory have no safe form")]

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::os::unix::net::UnixStream;
use std::ptr::NonNull;
use std::time::Duration;

use nix::errno::Errno;
use nix::sys::mman::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, dup2_stderr, fork};

use super::heartbeat::{ChildActivity, Heartbeat};

/// An error if this system cannot isolate.
pub(crate) const SUPPORT: Result<(), &str> = Ok(());
/// How often the heartbeat is read.
const TICK: Duration = Duration::from_millis(2);

/// A [`Heartbeat`] in memory that stays shared after a fork.
struct SharedPage(NonNull<Heartbeat>);

impl SharedPage {
    const BYTES: NonZeroUsize = NonZeroUsize::new(size_of::<Heartbeat>()).unwrap();

    fn new() -> io::Result<Self> {
        let access = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
        // SAFETY: the system chooses the address, so no memory in use is replaced.
        let page = unsafe { mmap_anonymous(None, Self::BYTES, access, MapFlags::MAP_SHARED) }?;
        Ok(SharedPage(page.cast()))
    }

    fn heartbeat(&self) -> &Heartbeat {
        // SAFETY: the page is aligned, starts as zeros, which are valid atomics, and lasts as long
        // as `self`. Both processes use it through those atomics alone.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for SharedPage {
    fn drop(&mut self) {
        // SAFETY: `new` mapped these bytes, and every reference to them borrows `self`.
        let _ = unsafe { munmap(self.0.cast(), Self::BYTES.get()) };
    }
}

/// A child process. It is killed when dropped, unless it was seen to end.
struct Fork(Option<Pid>);

impl Fork {
    fn wait(&mut self, flags: Option<WaitPidFlag>) -> io::Result<Option<WaitStatus>> {
        let status = match waitpid(self.0, flags) {
            Ok(WaitStatus::StillAlive) | Err(Errno::EINTR) => return Ok(None),
            status => status,
        };
        self.0 = None;
        Ok(Some(status?))
    }
}

impl Drop for Fork {
    fn drop(&mut self) {
        while let Some(pid) = self.0 {
            let _ = kill(pid, Signal::SIGKILL);
            let _ = self.wait(None);
        }
    }
}

/// Runs `body`, which returns an exit status and must not panic, in a child process. Every few
/// milliseconds `keep_waiting` is told what the child is doing; if it returns false, the child is
/// killed and the result is `None`. Otherwise the result is how the child ended, such as
/// `status 0` or `SIGABRT`, and what it did last.
pub(super) fn run_child(
    stderr: &File,
    body: &mut dyn FnMut(&Heartbeat) -> i32,
    keep_waiting: &mut dyn FnMut(ChildActivity) -> bool,
) -> io::Result<Option<(String, ChildActivity)>> {
    let page = SharedPage::new()?;
    // Nothing is sent: the child's end closes when it ends, which wakes the parent at once.
    let (mut parent_end, child_end) = UnixStream::pair()?;
    parent_end.set_read_timeout(Some(TICK))?;
    // SAFETY: the child has this thread alone, on a private copy of the memory, and leaves by
    // `_exit` without returning. The C library keeps its allocator usable across a fork. A lock
    // that another thread held stays locked, so the data behind it is never seen half-changed: a
    // child that needs it stalls and is killed, and no hang is reported unless it repeats.
    let mut child = match unsafe { fork() }? {
        ForkResult::Parent { child } => Fork(Some(child)),
        ForkResult::Child => {
            prepare_child(stderr);
            let status = body(page.heartbeat());
            // SAFETY: this ends the process without the parent's destructors and exit handlers.
            unsafe { nix::libc::_exit(status) }
        }
    };
    drop(child_end);
    let exit = loop {
        let has_closed = matches!(parent_end.read(&mut [0]), Ok(0));
        // Another child may have inherited this child's end, and keep it open.
        match child.wait((!has_closed).then_some(WaitPidFlag::WNOHANG))? {
            Some(WaitStatus::Exited(_, code)) => break format!("status {code}"),
            Some(WaitStatus::Signaled(_, signal, _)) => break signal.to_string(),
            Some(other) => break format!("{other:?}"),
            None if keep_waiting(page.heartbeat().read()) => {}
            None => return Ok(None),
        }
    };
    Ok(Some((exit, page.heartbeat().read())))
}

fn prepare_child(stderr: &File) {
    // Shrinking crashes on purpose, many times, and an endless loop must not outlive the test.
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    #[cfg(target_os = "linux")]
    let _ = (
        nix::sys::prctl::set_dumpable(false),
        nix::sys::prctl::set_pdeathsig(Signal::SIGKILL),
    );
    let _ = dup2_stderr(stderr);
}
