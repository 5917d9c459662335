//! The system calls that have no safe form: starting a process, `wait4`, `ptrace` and `sigaction`.

#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr::null;
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::resource::setrlimit;
use nix::sys::signal::{SigHandler, SigSet, Signal};
use nix::unistd::{Pid, chdir, setpgid};

use super::rlimits::Rlimit;

/// The exit status of a child that could not become its program.
pub const NOT_STARTED: i32 = 127;

/// All that a new process needs, made ready beforehand because it may not allocate.
pub struct ChildSetup<'a> {
    pub program: CString,
    pub argv: Vec<CString>,
    pub environment: Vec<CString>,
    pub directory: CString,
    pub streams: [File; 3],
    pub rlimits: Vec<Rlimit>,
    /// Whether it stops for its parent at each signal.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub traced: bool,
    /// What it calls to have its files intercepted, and with which socket.
    pub intercept: Option<(Intercept, BorrowedFd<'a>)>,
    /// Where it writes its `errno`, as one byte, if it cannot become its program.
    pub errors: BorrowedFd<'a>,
}

type Intercept = fn(BorrowedFd) -> Result<(), Errno>;

type ChildArguments<'a> = (&'a ChildSetup<'a>, Vec<*const c_char>, Vec<*const c_char>);

/// Starts a process in a group of its own. On Linux it dies with its parent.
///
/// Only a process with one thread may call this, and its signal handlers must be harmless in a child.
pub fn spawn(setup: &ChildSetup) -> Result<Pid, Errno> {
    let pointers =
        |words: &[CString]| (words.iter().map(|word| word.as_ptr()).chain([null()])).collect();
    let start: ChildArguments = (setup, pointers(&setup.argv), pointers(&setup.environment));
    let start = (&raw const start).cast_mut().cast();
    // Sharing memory until `execve` spares the copy of the page tables, a third of a short run.
    #[cfg(target_os = "linux")]
    // SAFETY: CLONE_VFORK suspends us until the child has left our memory, so `start` and the stack
    // outlive its use of them. The stack is aligned, and far larger than `child_main` needs.
    let id = unsafe {
        let mut stack = std::mem::MaybeUninit::<[u128; 4096]>::uninit();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        libc::clone(child_main, stack.as_mut_ptr().add(1).cast(), flags, start)
    };
    #[cfg(not(target_os = "linux"))]
    // SAFETY: the child has its own copy of `start`, and only makes system calls.
    let id = match unsafe { libc::fork() } {
        0 => child_main(start),
        id => id,
    };
    Errno::result(id).map(Pid::from_raw)
}

/// The child's side of [`spawn`]. It neither allocates, locks nor returns.
extern "C" fn child_main(start: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes a live `ChildArguments`.
    let (setup, argv, environment) = unsafe { &*start.cast::<ChildArguments>() };
    let become_program = || {
        setpgid(Pid::from_raw(0), Pid::from_raw(0))?;
        chdir(setup.directory.as_c_str())?;
        if let Some((intercept, socket)) = setup.intercept {
            intercept(socket)?;
        }
        for (number, stream) in (0..).zip(&setup.streams) {
            // SAFETY: this process has its own table of descriptors, and no use for 0, 1 and 2.
            Errno::result(unsafe { libc::dup2(stream.as_raw_fd(), number) })?;
        }
        for &(resource, soft, hard) in &setup.rlimits {
            // A system that refuses a limit can still run the program under its default.
            let _ = setrlimit(resource, soft, hard);
        }
        #[cfg(target_os = "linux")]
        {
            nix::sys::prctl::set_pdeathsig(Signal::SIGKILL)?;
            if setup.traced {
                // SAFETY: this request takes no pointers. If it is refused, no signal is seen.
                unsafe { libc::ptrace(libc::PTRACE_TRACEME, 0, 0_usize, 0_usize) };
            }
        }
        SigSet::empty().thread_set_mask()?;
        // SAFETY: both arrays hold live C strings, and end with a null pointer.
        Errno::result(unsafe {
            libc::execve(setup.program.as_ptr(), argv.as_ptr(), environment.as_ptr())
        })
    };
    if let Err(errno) = become_program() {
        let _ = nix::unistd::write(setup.errors, &[errno as u8]);
    }
    // SAFETY: unlike `exit`, this runs none of the parent's handlers.
    unsafe { libc::_exit(NOT_STARTED) }
}

/// Lets a traced child go on from its stop at `signal`. For a SIGSEGV, `inspect` first gets the
/// address that it could not reach.
#[cfg(target_os = "linux")]
pub fn resume(child: Pid, signal: i32, inspect: impl FnOnce(u64)) {
    // SAFETY: all zeros is a valid `siginfo_t`, the first request writes one, and a SIGSEGV's holds
    // an address. The second request takes a number in place of a pointer.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        if signal == libc::SIGSEGV
            && libc::ptrace(libc::PTRACE_GETSIGINFO, child, 0_usize, &raw mut info) == 0
        {
            inspect(info.si_addr() as u64);
        }
        // Each `execve` raises a SIGTRAP that is meant for the tracer alone. The kernel's own code
        // for a trap instruction is positive.
        let is_ours = signal == libc::SIGTRAP
            && libc::ptrace(libc::PTRACE_GETSIGINFO, child, 0_usize, &raw mut info) == 0
            && info.si_code <= 0;
        let passed = if is_ours { 0 } else { signal as usize };
        libc::ptrace(libc::PTRACE_CONT, child, 0_usize, passed);
    }
}

/// A child that has ended, with what it and the children it waited for used.
pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// Collects the child `id`, or with `None` any child, if it has ended. Never blocks.
/// A traced child is also reported when it stops.
pub fn reap(id: Option<i32>) -> Result<Option<Reaped>, Errno> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    let found = unsafe { libc::wait4(id.unwrap_or(-1), &mut status, libc::WNOHANG, &mut usage) };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let unit = cfg_select! { target_vendor = "apple" => 1, _ => 1024 };
    Ok((Errno::result(found)? != 0).then(|| Reaped {
        status: ExitStatus::from_raw(status),
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * unit,
    }))
}

/// Gives every signal its default action, since "ignored" would be inherited by each program.
pub fn reset_signals() {
    for signal in Signal::iterator() {
        // SAFETY: the default action runs no code of ours.
        let _ = unsafe { nix::sys::signal::signal(signal, SigHandler::SigDfl) };
    }
}

/// Whether SIGHUP is ignored, as under `nohup`. Ask before installing any handler for it.
pub fn hangups_are_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
