//! Holds a job at each system call that names a file, so that we can put the file in place first.
//! It is also held when it exits, which is the last moment at which its memory can be measured.

use std::ffi::{CStr, OsStr, c_int, c_long};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::fcntl::{OFlag, open};
use nix::libc::{self, seccomp_notif, sock_filter};
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use nix::sys::stat::Mode;
use parking_lot::Mutex;

use super::seccomp::{self, Listener};
use super::tree;
use crate::os::types::{Access, FileAnswer, FileHandler};

/// Which argument of a call is a path.
#[derive(Clone, Copy)]
enum PathAt {
    /// This one, relative to the current directory.
    Plain(usize),
    /// The one after this one, which is the descriptor of the folder that it is relative to.
    After(usize),
}

/// Each path that a call takes, and what is done to it. With `None` the call opens it, and its
/// flags say what for.
#[rustfmt::skip]
static CALLS: LazyLock<Vec<(c_long, PathAt, Option<Access>)>> = LazyLock::new(|| {
    use {Access::*, PathAt::*, libc::*};
    let mut calls = vec![
        (SYS_openat,     After(0), None),
        (SYS_newfstatat, After(0), Some(Look)),
        (SYS_statx,      After(0), Some(Look)),
        (SYS_faccessat,  After(0), Some(Look)),
        (SYS_faccessat2, After(0), Some(Look)),
        (SYS_readlinkat, After(0), Some(Look)),
        (SYS_chdir,      Plain(0), Some(Look)),
        (SYS_execve,     Plain(0), Some(Execute)),
        (SYS_mkdirat,    After(0), Some(Make)),
        (SYS_mknodat,    After(0), Some(Make)),
        (SYS_symlinkat,  After(1), Some(Make)),
        (SYS_linkat,     After(0), Some(Change)),
        (SYS_linkat,     After(2), Some(Make)),
        (SYS_unlinkat,   After(0), Some(Change)),
        (SYS_truncate,   Plain(0), Some(Change)),
        (SYS_renameat2,  After(0), Some(Change)),
        (SYS_renameat2,  After(2), Some(Replace)),
    ];
    #[cfg(target_arch = "x86_64")]
    calls.extend([
        (SYS_open,       Plain(0), None),
        (SYS_creat,      Plain(0), None),
        (SYS_stat,       Plain(0), Some(Look)),
        (SYS_lstat,      Plain(0), Some(Look)),
        (SYS_access,     Plain(0), Some(Look)),
        (SYS_readlink,   Plain(0), Some(Look)),
        (SYS_mkdir,      Plain(0), Some(Make)),
        (SYS_symlink,    Plain(1), Some(Make)),
        (SYS_link,       Plain(0), Some(Change)),
        (SYS_link,       Plain(1), Some(Make)),
        (SYS_unlink,     Plain(0), Some(Change)),
        (SYS_rmdir,      Plain(0), Some(Change)),
        (SYS_rename,     Plain(0), Some(Change)),
        (SYS_rename,     Plain(1), Some(Replace)),
        (SYS_renameat,   After(0), Some(Change)),
        (SYS_renameat,   After(2), Some(Replace)),
    ]);
    calls
});

static FILTER: LazyLock<Vec<sock_filter>> = LazyLock::new(|| {
    // The C library also uses these two to ask about a file that is already open.
    let by_name = [libc::SYS_newfstatat, libc::SYS_statx];
    let mut always = Vec::from_iter(CALLS.iter().map(|&(number, ..)| number));
    always.retain(|number| !by_name.contains(number));
    always.dedup();
    always.push(libc::SYS_exit_group);
    seccomp::filter(&always, &by_name)
});

/// Whether this kernel, and any container around us, lets a job's calls be held and answered.
pub fn can_intercept() -> bool {
    static WORKS: LazyLock<bool> = LazyLock::new(|| {
        // A filter lasts as long as its thread. No call is held, so the answer must find none.
        let attempt = || {
            let listener = Listener::install(&seccomp::filter(&[], &[]));
            listener.is_ok_and(|it| it.answer_with(0, it.as_fd(), 0) == Err(Errno::ENOENT))
        };
        let thread = std::thread::Builder::new().spawn(attempt);
        thread.is_ok_and(|thread| thread.join().unwrap_or(false))
    });
    *WORKS
}

/// What a new process calls to have its calls held, with the socket that leads to its
/// [`Interceptor`]. The call does not allocate.
pub fn starter() -> fn(BorrowedFd) -> Result<(), Errno> {
    LazyLock::force(&FILTER);
    |socket| Listener::install(&FILTER)?.send(socket)
}

/// Answers the calls of one keeper's jobs.
#[derive(Debug, Default)]
pub struct Interceptor {
    listener: Mutex<Option<Listener>>,
    peak_memory: AtomicU64,
}

impl Interceptor {
    /// The peak of the largest process that has exited since this was last asked, or else 0.
    pub fn take_peak_memory(&self) -> u64 {
        self.peak_memory.swap(0, Relaxed)
    }

    /// Answers calls until a source can be read or is closed, and says which. Each job announces
    /// itself on the socket `arrivals`.
    pub fn serve_until_readable<const N: usize>(
        &self,
        sources: [BorrowedFd; N],
        arrivals: BorrowedFd,
        timeout: Duration,
        handler: FileHandler,
    ) -> io::Result<[bool; N]> {
        let (deadline, mut listener) = (Instant::now() + timeout, self.listener.lock());
        loop {
            let all =
                (sources.into_iter().chain([arrivals])).chain(listener.iter().map(AsFd::as_fd));
            let mut polled =
                Vec::from_iter(all.map(|source| PollFd::new(source, PollFlags::POLLIN)));
            let left = deadline.saturating_duration_since(Instant::now());
            let millis = PollTimeout::try_from(left.as_micros().div_ceil(1000));
            match poll(&mut polled, millis.unwrap_or(PollTimeout::MAX)) {
                Err(Errno::EINTR) => return Ok([false; N]),
                result => result?,
            };
            let events = Vec::from_iter(polled.iter().map(PollFd::revents));
            let is_ready = |at: usize| events[at] != Some(PollFlags::empty());
            match &*listener {
                _ if is_ready(N) => *listener = Some(Listener::receive(arrivals)?),
                Some(listener) if events[N + 1] == Some(PollFlags::POLLIN) => {
                    // This fails if the caller has been killed or interrupted, and wants no answer.
                    let _ = listener
                        .next_call()
                        .and_then(|call| self.serve(listener, &call, handler));
                }
                // The last process of its job has ended.
                Some(_) if is_ready(N + 1) => *listener = None,
                _ => {}
            }
            let ready = std::array::from_fn(is_ready);
            if ready.contains(&true) || Instant::now() >= deadline {
                return Ok(ready);
            }
        }
    }

    /// Answers one call.
    fn serve(
        &self,
        listener: &Listener,
        call: &seccomp_notif,
        handler: FileHandler,
    ) -> Result<(), Errno> {
        if libc::SYS_exit_group == call.data.nr.into() {
            let peak = tree::peak_memory(call.pid.cast_signed());
            self.peak_memory.fetch_max(peak.unwrap_or(0), Relaxed);
        }
        let mut result = None;
        for &(_, place, access) in CALLS.iter().filter(|row| row.0 == call.data.nr.into()) {
            let (folder, at) = match place {
                PathAt::Plain(at) => (libc::AT_FDCWD, at),
                PathAt::After(at) => (call.data.args[at] as c_int, at + 1),
            };
            let Some(path) = read_path(call, folder, call.data.args[at]) else {
                continue;
            };
            let flags = match c_long::from(call.data.nr) {
                #[cfg(target_arch = "x86_64")]
                libc::SYS_creat => OFlag::O_WRONLY | OFlag::O_CREAT | OFlag::O_TRUNC,
                _ => OFlag::from_bits_retain(call.data.args[at + 1] as c_int),
            };
            match handler(&path, access.unwrap_or_else(|| access_of(flags))) {
                FileAnswer::Proceed => {}
                FileAnswer::Divert(_) if access.is_some() => result = Some(Ok(())),
                FileAnswer::Divert(other) => {
                    let opened = open(
                        &other,
                        flags | OFlag::O_CLOEXEC,
                        Mode::S_IRUSR | Mode::S_IWUSR,
                    );
                    let give =
                        |file: OwnedFd| listener.answer_with(call.id, file.as_fd(), flags.bits());
                    match opened.and_then(give) {
                        Ok(()) => return Ok(()),
                        failure => result = Some(failure),
                    }
                }
            }
        }
        listener.answer(call.id, result)
    }
}

fn access_of(flags: OFlag) -> Access {
    let mode = flags & OFlag::O_ACCMODE;
    if flags.contains(OFlag::O_PATH) || flags.contains(OFlag::O_TMPFILE) {
        Access::Look
    } else if flags.intersects(OFlag::O_TRUNC | OFlag::O_EXCL) {
        Access::Replace
    } else if flags.contains(OFlag::O_CREAT) || mode == OFlag::O_WRONLY {
        Access::Extend
    } else if mode == OFlag::O_RDWR {
        Access::Update
    } else {
        Access::Read
    }
}

/// The path at `address` in the caller's memory, joined to the `folder` that it is relative to.
fn read_path(call: &seccomp_notif, folder: c_int, address: u64) -> Option<PathBuf> {
    let mut bytes = [0; libc::PATH_MAX as usize];
    let memory = File::open(format!("/proc/{}/mem", call.pid)).ok()?;
    let length = memory.read_at(&mut bytes, address).ok()?;
    let name = CStr::from_bytes_until_nul(&bytes[..length]).ok()?;
    let path = Path::new(OsStr::from_bytes(name.to_bytes()));
    let link = match folder {
        _ if name.is_empty() => return None,
        _ if path.is_absolute() => return Some(path.to_owned()),
        libc::AT_FDCWD => format!("/proc/{}/cwd", call.pid),
        _ => format!("/proc/{}/fd/{folder}", call.pid),
    };
    Some(fs::read_link(link).ok()?.join(path))
}
