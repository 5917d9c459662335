//! Looks at running processes through `/proc`. Any of them may vanish between two reads.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use nix::time::clock_getcpuclockid;
use nix::unistd::Pid;
use procfs::process::{self, Task};

use crate::os::types::{Activity, Process};

static KERNEL_LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// Everything below `root`, parents first, so that a child's time is never also in its parent's.
pub fn descendants(root: i32) -> Vec<Process> {
    // Without the kernel's lists, every process on the machine has to be asked for its parent.
    let all: Option<Vec<_>> = (!*KERNEL_LISTS_CHILDREN).then(|| {
        let all = process::all_processes().into_iter().flatten().flatten();
        all.flat_map(|process| process.stat()).collect()
    });
    let children = |id| -> Vec<i32> {
        match &all {
            Some(all) => (all.iter().filter(|stat| stat.ppid == id))
                .map(|stat| stat.pid)
                .collect(),
            None => (threads(id).flat_map(|thread| thread.children()).flatten())
                .map(u32::cast_signed)
                .collect(),
        }
    };
    let stat = |id| process::Process::new(id).and_then(|process| process.stat());
    // Until it has become its program, a new process is in the memory of `root`.
    let layout = |stat: &process::Stat| (stat.endcode, stat.startstack);
    let root_layout = stat(root).ok().as_ref().map(layout);
    let mut pending = children(root);
    let mut found = Vec::new();
    while let Some(id) = pending.pop() {
        if let Ok(stat) = stat(id) {
            let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
            let cpu = Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
            let has_started = Some(layout(&stat)) != root_layout;
            let memory = if has_started {
                stat.rss * procfs::page_size()
            } else {
                0
            };
            found.push(Process { id, cpu, memory });
            pending.extend(children(id));
        }
    }
    found
}

/// The most that the process `id` has held since it became its present program.
pub fn peak_memory(id: i32) -> Option<u64> {
    // Parsing every field would take a good part of a short run.
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<u64>().ok()? << 10)
}

/// What the busiest thread of `process` is doing now.
pub fn activity(process: &Process) -> Activity {
    let stats = threads(process.id).flat_map(|thread| thread.stat());
    let activities = stats.map(|stat| match stat.state {
        'R' => Activity::Runnable,
        'D' => Activity::Stalled,
        'S' if is_held(process.id, stat.pid) => Activity::Stalled,
        _ => Activity::Asleep,
    });
    activities.max().unwrap_or(Activity::Asleep)
}

/// Whether a thread is waiting for us to answer an intercepted call.
fn is_held(process: i32, thread: i32) -> bool {
    let place = std::fs::read_to_string(format!("/proc/{process}/task/{thread}/wchan"));
    place.is_ok_and(|function| function.contains("seccomp"))
}

/// The CPU time of `process` itself, as finely as the system tells it.
pub fn cpu_time(process: &Process) -> Option<Duration> {
    let clock = clock_getcpuclockid(Pid::from_raw(process.id)).ok()?;
    Some(clock.now().ok()?.into())
}

/// How many processes the kernel has killed for want of memory.
pub fn kills_for_memory() -> Option<u64> {
    Some(*procfs::vmstat().ok()?.get("oom_kill")? as u64)
}

pub fn threads(id: i32) -> impl Iterator<Item = Task> {
    let threads = process::Process::new(id).and_then(|process| process.tasks());
    threads.into_iter().flatten().flatten()
}
