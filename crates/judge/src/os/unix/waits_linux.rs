//! Finds out what a job's threads are waiting for, from the system call that each of them is in.

use std::ffi::c_long;
use std::fs::{self, File, Metadata};
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};
use std::path::Path;

use nix::libc;
use procfs::process::Stat;

use super::tree;
use crate::os::types::{Process, Waits};

/// How the names of the JVM's own threads begin. They wake on timers, and run none of the program.
const HOUSEKEEPING: [&str; 9] = [
    "VM ",
    "C1 Compiler",
    "C2 Compiler",
    "Common-Cleaner",
    "G1 ",
    "GC Thread",
    "Monitor Deflati",
    "Service Thread",
    "Sweeper thread",
];

/// A timer that is this long never ends within a run. Go's runtime always has one of a minute.
const ENDLESS_SECONDS: i64 = 30;

/// What `processes` are waiting for, where `input` is the pipe that they read.
pub fn of(processes: &[Process], input: Option<&Metadata>) -> Waits {
    let mut all = Waits::default();
    for process in processes {
        for stat in tree::threads(process.id).flat_map(|thread| thread.stat()) {
            let waits = of_thread(process.id, &stat, input);
            all.for_input |= waits.for_input;
            all.may_wake |= waits.may_wake;
        }
    }
    all
}

fn of_thread(process: i32, thread: &Stat, input: Option<&Metadata>) -> Waits {
    let waits = |for_input, may_wake| Waits {
        for_input,
        may_wake,
    };
    match thread.state {
        'S' if HOUSEKEEPING.iter().any(|it| thread.comm.starts_with(it)) => {
            return waits(false, false);
        }
        'S' => {}
        state => return waits(false, state != 'Z'),
    }
    let folder = format!("/proc/{process}/task/{}", thread.pid);
    let folder = Path::new(&folder);
    let Ok(line) = fs::read_to_string(folder.join("syscall")) else {
        // If the thread is still there, this system hides its calls, and it may be in any.
        return waits(folder.join("cwd").exists(), true);
    };
    let Some((call, args)) = parse(&line) else {
        return waits(false, true);
    };
    let epoll_has_input = || {
        let watched = fs::read_to_string(folder.join(format!("fdinfo/{}", args[0])));
        (watched.ok().zip(input))
            .is_some_and(|(watched, input)| watched.contains(&format!(" ino:{:x} ", input.ino())))
    };
    let is_timeout = |millis: u64| millis as i32 >= 0;
    match call {
        libc::SYS_read | libc::SYS_readv | libc::SYS_splice => {
            match fs::metadata(folder.join(format!("fd/{}", args[0]))) {
                Ok(file) if file.file_type().is_fifo() => {
                    let is_same = |it: &Metadata| (it.dev(), it.ino()) == (file.dev(), file.ino());
                    waits(input.is_some_and(is_same), false)
                }
                _ => waits(false, true),
            }
        }
        libc::SYS_futex => waits(false, args[3] != 0 && !is_endless(folder, args)),
        libc::SYS_wait4 | libc::SYS_waitid => waits(false, false),
        libc::SYS_epoll_pwait => waits(epoll_has_input(), is_timeout(args[3])),
        libc::SYS_ppoll => waits(args[1] > 0, args[2] != 0),
        libc::SYS_pselect6 => waits(args[0] > 0, args[4] != 0),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_epoll_wait => waits(epoll_has_input(), is_timeout(args[3])),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_poll => waits(args[1] > 0, is_timeout(args[2])),
        #[cfg(target_arch = "x86_64")]
        libc::SYS_select => waits(args[0] > 0, args[4] != 0),
        _ => waits(false, true),
    }
}

/// The number and the arguments in a thread's `syscall` file, unless the thread has just woken.
fn parse(line: &str) -> Option<(c_long, [u64; 6])> {
    let mut words = line.split_whitespace();
    let call = words.next()?.parse().ok()?;
    let args = words.map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    let args: Vec<u64> = args.take(6).collect::<Option<_>>()?;
    Some((call, args.try_into().ok()?))
}

/// Whether a call of `futex` has a relative timeout of [`ENDLESS_SECONDS`] or more.
fn is_endless(thread: &Path, args: [u64; 6]) -> bool {
    let mut seconds = [0; 8];
    args[1] as i32 & libc::FUTEX_CMD_MASK == libc::FUTEX_WAIT
        && (File::open(thread.join("mem")))
            .and_then(|memory| memory.read_exact_at(&mut seconds, args[3]))
            .is_ok()
        && i64::from_ne_bytes(seconds) >= ENDLESS_SECONDS
}
