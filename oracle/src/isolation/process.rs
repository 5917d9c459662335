//! Runs a function in a copy of this process, and survives whatever it does.

#![expect(unsafe_code, reason = "fork and shared memory have no safe form")]

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::num::NonZeroUsize;
use std::os::unix::net::UnixStream;
use std::ptr::NonNull;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::sys::mman::{MapFlags, ProtFlags, mmap_anonymous, munmap};
use nix::sys::resource::{Resource, setrlimit};
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{ForkResult, Pid, dup2_stderr, fork};

use super::{Death, Ended, Limit, Pulse};
use crate::divergence::Kind;
use crate::panics;

/// How often the pulse is read.
const TICK: Duration = Duration::from_millis(2);
/// A crash is reported with this much of the end of standard error.
const LAST_BYTES: u64 = 1_000;

/// A [`Pulse`] in memory that stays shared after a fork.
struct Mapping(NonNull<Pulse>);

impl Mapping {
    const BYTES: NonZeroUsize = NonZeroUsize::new(size_of::<Pulse>()).unwrap();

    fn new() -> io::Result<Self> {
        let access = ProtFlags::PROT_READ | ProtFlags::PROT_WRITE;
        // SAFETY: the system chooses the address, so no memory in use is replaced.
        let page = unsafe { mmap_anonymous(None, Self::BYTES, access, MapFlags::MAP_SHARED) }?;
        Ok(Mapping(page.cast()))
    }

    fn pulse(&self) -> &Pulse {
        // SAFETY: the page is aligned, starts as zeros, which are valid atomics, and lasts as long
        // as `self`. Both processes use it through those atomics alone.
        unsafe { self.0.as_ref() }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: `new` mapped these bytes, and every reference to them borrows `self`.
        let _ = unsafe { munmap(self.0.cast(), Self::BYTES.get()) };
    }
}

/// Killed when dropped, unless it was seen to end.
struct Child(Option<Pid>);

impl Child {
    fn wait(&mut self, flags: Option<WaitPidFlag>) -> io::Result<Option<WaitStatus>> {
        let status = match waitpid(self.0, flags) {
            Ok(WaitStatus::StillAlive) | Err(Errno::EINTR) => return Ok(None),
            status => status,
        };
        self.0 = None;
        Ok(Some(status?))
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        while let Some(pid) = self.0 {
            let _ = kill(pid, Signal::SIGKILL);
            let _ = self.wait(None);
        }
    }
}

pub(super) fn run(
    limit: Limit,
    abandon: &dyn Fn() -> bool,
    body: &mut dyn FnMut(&Pulse) -> String,
) -> io::Result<Ended<String>> {
    let mapping = Mapping::new()?;
    let pulse = mapping.pulse();
    let (mut result, mut errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    // Nothing is sent: the child's end closes when it ends, which wakes the parent at once.
    let (mut alarm, held) = UnixStream::pair()?;
    alarm.set_read_timeout(Some(TICK))?;
    panics::install_hook();
    // SAFETY: the child has this thread alone, on a private copy of the memory, and leaves by
    // `_exit` without returning. The C library keeps its allocator usable across a fork. A lock
    // that another thread held stays locked, so the data behind it is never seen half-changed: a
    // child that needs it stalls and is killed, and no hang is reported unless it repeats.
    let mut child = match unsafe { fork() }? {
        ForkResult::Parent { child } => Child(Some(child)),
        ForkResult::Child => live(&mut || body(pulse), &result, &errors),
    };
    drop(held);
    let (mut seen, mut still, mut glance) = (pulse.read(), Duration::ZERO, Instant::now());
    let status = loop {
        let has_closed = matches!(alarm.read(&mut [0]), Ok(0));
        // A sibling may have inherited the child's end, and keep it open.
        if let Some(status) = child.wait((!has_closed).then_some(WaitPidFlag::WNOHANG))? {
            break status;
        }
        if abandon() {
            return Ok(Ended::Abandoned);
        }
        // Time for which this process was held up too is not the child's doing.
        still += glance.elapsed().min(10 * TICK);
        glance = Instant::now();
        if pulse.read() != seen {
            (seen, still) = (pulse.read(), Duration::ZERO);
        } else if still >= limit.of_call(seen.1) {
            let detail = format!("did not return within {:?}", limit.whole);
            return Ok(Ended::Died(Death::new(Kind::Hang, detail, seen)));
        }
    };
    let text = read_end(&mut result, u64::MAX)?;
    let how = match status {
        WaitStatus::Exited(_, 0) if !text.is_empty() => return Ok(Ended::Returned(text)),
        WaitStatus::Exited(_, code) => format!("ended the process with status {code}"),
        WaitStatus::Signaled(_, signal, _) => format!("ended the process with {signal}"),
        other => format!("ended the process: {other:?}"),
    };
    let detail = match read_end(&mut errors, LAST_BYTES)?.trim() {
        "" => how,
        last if last.contains("has overflowed its stack") => "overflowed the stack".to_owned(),
        last => format!("{how}, after printing:\n{last}"),
    };
    Ok(Ended::Died(Death::new(Kind::Crash, detail, pulse.read())))
}

/// The whole life of the child.
fn live(body: &mut dyn FnMut() -> String, mut result: &File, mut errors: &File) -> ! {
    // Shrinking crashes on purpose, many times, and an endless loop must not outlive the test.
    let _ = setrlimit(Resource::RLIMIT_CORE, 0, 0);
    #[cfg(target_os = "linux")]
    let _ = (
        nix::sys::prctl::set_dumpable(false),
        nix::sys::prctl::set_pdeathsig(Signal::SIGKILL),
    );
    let _ = dup2_stderr(errors);
    let written = match panics::catch(body) {
        Ok(text) => result.write_all(text.as_bytes()).is_ok(),
        Err(message) => {
            let _ = errors.write_all(message.as_bytes());
            false
        }
    };
    // SAFETY: ends the process without running the destructors and exit handlers of the parent.
    unsafe { nix::libc::_exit(i32::from(!written)) }
}

fn read_end(file: &mut File, most: u64) -> io::Result<String> {
    let start = file.metadata()?.len().saturating_sub(most);
    file.seek(io::SeekFrom::Start(start))?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
