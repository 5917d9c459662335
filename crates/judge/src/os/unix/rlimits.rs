//! The system's resource limits: those that a job gets, and those that nobody here can raise.

use std::io;
use std::sync::Once;

use nix::errno::Errno;
use nix::libc::{RLIM_INFINITY, rlim_t};
use nix::sys::resource::{Resource, getrlimit, setrlimit};

use crate::os::types::{Ceilings, HardLimits};

/// A resource, with its soft and hard limits.
pub type Rlimit = (Resource, rlim_t, rlim_t);

/// Turns core dumps off. Where they are piped to a collector, Linux ignores 0 but obeys 1.
const NO_CORE: u64 = cfg!(target_os = "linux") as u64;

/// The limit on all of a process's memory, or the nearest to it that the system has.
const ADDRESS_SPACE: Resource = cfg_select! {
    any(target_os = "freebsd", target_os = "netbsd", target_os = "openbsd") => Resource::RLIMIT_DATA,
    _ => Resource::RLIMIT_AS,
};

/// The usual limit. A higher one hurts programs that close every descriptor, or use an `fd_set`.
const OPEN_FILES: u64 = 1024;

/// The limits for a job. The user's soft limits give way, so that they decide no verdict.
pub fn for_job(ceilings: Ceilings) -> Vec<Rlimit> {
    let wanted = [
        (Resource::RLIMIT_CORE, Some(NO_CORE)),
        (Resource::RLIMIT_CPU, Some(ceilings.cpu_seconds)),
        (Resource::RLIMIT_FSIZE, Some(ceilings.file_size)),
        (Resource::RLIMIT_STACK, ceilings.stack),
        (Resource::RLIMIT_NOFILE, Some(OPEN_FILES)),
        (ADDRESS_SPACE, Some(u64::MAX)),
        (Resource::RLIMIT_DATA, Some(u64::MAX)),
    ];
    let changed = wanted.into_iter().filter_map(|(resource, wanted)| {
        let (current, hard) = getrlimit(resource).ok()?;
        let soft = hard.min(rlim_t::try_from(wanted?).unwrap_or(RLIM_INFINITY));
        (soft != current).then_some((resource, soft, hard))
    });
    changed.collect()
}

/// Lifts our own soft limits on files: every job holds a few open, and its input is one.
pub fn raise_own_limits() {
    static DONE: Once = Once::new();
    DONE.call_once(|| {
        // macOS refuses more than 10,240 open files, whatever its hard limit says.
        for (resource, wanted) in [
            (Resource::RLIMIT_NOFILE, 10_240),
            (Resource::RLIMIT_FSIZE, RLIM_INFINITY),
        ] {
            if let Ok((soft, hard)) = getrlimit(resource) {
                let _ = setrlimit(resource, soft.max(hard.min(wanted)), hard);
            }
        }
        // Writing past the hard limit must be an error that we can report, and not our death.
        let _ =
            signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    });
}

/// Our hard limits.
pub fn hard_limits() -> HardLimits {
    #[allow(clippy::useless_conversion)] // `rlim_t` differs between systems.
    let hard = |resource| match getrlimit(resource) {
        Ok((_, hard)) if hard != RLIM_INFINITY => hard.try_into().unwrap_or(u64::MAX),
        _ => u64::MAX,
    };
    HardLimits {
        stack: hard(Resource::RLIMIT_STACK),
        address_space: hard(ADDRESS_SPACE),
        data: hard(Resource::RLIMIT_DATA),
        file_size: hard(Resource::RLIMIT_FSIZE),
        cpu_seconds: hard(Resource::RLIMIT_CPU),
        open_files: hard(Resource::RLIMIT_NOFILE),
    }
}

/// What to do about `cause`, if it says that the system is short of a resource.
pub fn remedy_for(cause: &io::Error) -> Option<&'static str> {
    match Errno::from_raw(cause.raw_os_error()?) {
        Errno::EAGAIN => Some("raise `ulimit -u`, or lower --jobs"),
        Errno::ENOMEM => Some("free some memory, raise `ulimit -v`, or lower --jobs"),
        Errno::EFBIG => Some("raise `ulimit -f`"),
        Errno::ENFILE | Errno::EMFILE => Some("raise `ulimit -n`, or lower --jobs"),
        _ => None,
    }
}
