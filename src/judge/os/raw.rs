//! The only unsafe code: a hook between `fork` and `exec`, and `wait4`.

#![allow(unsafe_code)]

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use nix::errno::Errno;
use nix::libc;
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::unistd::setsid;

use super::Ceilings;

/// Makes `command` start in a session of its own, under `ceilings`, and die with its parent.
pub fn confine(command: &mut Command, ceilings: Ceilings) {
    let hook = move || {
        setsid()?;
        #[cfg(target_os = "linux")]
        nix::sys::prctl::set_pdeathsig(nix::sys::signal::SIGKILL)?;
        for (resource, wanted) in [
            (Resource::RLIMIT_CORE, Some(0)),
            (Resource::RLIMIT_CPU, Some(ceilings.cpu_seconds)),
            (Resource::RLIMIT_STACK, ceilings.stack),
            (Resource::RLIMIT_FSIZE, Some(ceilings.file_size)),
        ] {
            let Some(wanted) = wanted else { continue };
            let (_, hard) = getrlimit(resource)?;
            // A system that refuses a limit can still run the program under its default.
            let _ = setrlimit(resource, hard.min(wanted as libc::rlim_t), hard);
        }
        Ok(())
    };
    // SAFETY: the hook makes plain system calls on copied numbers. It neither allocates nor locks.
    unsafe { command.pre_exec(hook) };
}

/// A child that has ended, with what it and the children it waited for used.
pub struct Reaped {
    pub status: ExitStatus,
    pub cpu: Duration,
    pub peak_memory: u64,
}

/// Collects the child `id`, or with `None` any child, if it has ended. Never blocks.
pub fn reap(id: Option<i32>) -> Result<Option<Reaped>, Errno> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live locals of the types that `wait4` writes.
    let found = unsafe { libc::wait4(id.unwrap_or(-1), &mut status, libc::WNOHANG, &mut usage) };
    let duration = |time: libc::timeval| {
        Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
    };
    let unit = if cfg!(target_vendor = "apple") {
        1
    } else {
        1024
    };
    Ok((Errno::result(found)? != 0).then(|| Reaped {
        status: ExitStatus::from_raw(status),
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_memory: usage.ru_maxrss as u64 * unit,
    }))
}

/// Whether SIGHUP is ignored, as under `nohup`. Ask before installing any handler for it.
pub fn hangups_are_ignored() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only writes it.
    unsafe {
        let mut current: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
