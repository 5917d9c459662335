//! Looks at running processes through `/proc`. Any of them may vanish between two reads.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use nix::time::clock_getcpuclockid;
use nix::unistd::{Pid, SysconfVar, sysconf};

use super::{Activity, Process};

static TICKS_A_SECOND: LazyLock<u64> = LazyLock::new(|| setting(SysconfVar::CLK_TCK, 100));
static PAGE_SIZE: LazyLock<u64> = LazyLock::new(|| setting(SysconfVar::PAGE_SIZE, 4096));
static KERNEL_LISTS_CHILDREN: LazyLock<bool> =
    LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

/// Everything below `root`, parents first, so that a child's time is never also in its parent's.
pub fn descendants(root: i32) -> Vec<Process> {
    let mut families = (!*KERNEL_LISTS_CHILDREN).then(all_families);
    let mut children_of = |id| match &mut families {
        Some(families) => families.remove(&id).unwrap_or_default(),
        None => listed_children(id),
    };
    let mut pending = children_of(root);
    let mut found = Vec::new();
    while let Some(id) = pending.pop() {
        if let Some(stat) = Stat::read(&format!("/proc/{id}/stat")) {
            found.push(Process {
                id,
                cpu: stat.cpu,
                memory: stat.memory,
            });
            pending.extend(children_of(id));
        }
    }
    found
}

pub fn activity(id: i32) -> Activity {
    numbered_entries(&format!("/proc/{id}/task"))
        .filter_map(|thread| Stat::read(&format!("/proc/{id}/task/{thread}/stat")))
        .map(|stat| stat.activity)
        .max()
        .unwrap_or(Activity::Asleep)
}

pub fn cpu_time(id: i32) -> Option<Duration> {
    Some(
        clock_getcpuclockid(Pid::from_raw(id))
            .ok()?
            .now()
            .ok()?
            .into(),
    )
}

fn listed_children(id: i32) -> Vec<i32> {
    let mut children = Vec::new();
    for thread in numbered_entries(&format!("/proc/{id}/task")) {
        let list =
            fs::read_to_string(format!("/proc/{id}/task/{thread}/children")).unwrap_or_default();
        children.extend(
            list.split_whitespace()
                .filter_map(|child| child.parse::<i32>().ok()),
        );
    }
    children
}

/// The children of every process on the machine: the slow way, for kernels without the lists.
fn all_families() -> HashMap<i32, Vec<i32>> {
    let mut families = HashMap::<_, Vec<_>>::new();
    for id in numbered_entries("/proc") {
        if let Some(stat) = Stat::read(&format!("/proc/{id}/stat")) {
            families.entry(stat.parent).or_default().push(id);
        }
    }
    families
}

fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn setting(name: SysconfVar, default: u64) -> u64 {
    sysconf(name)
        .ok()
        .flatten()
        .map_or(default, |value| value as u64)
}

struct Stat {
    activity: Activity,
    parent: i32,
    cpu: Duration,
    memory: u64,
}

impl Stat {
    fn read(path: &str) -> Option<Self> {
        let bytes = fs::read(path).ok()?;
        // The second field is a name in parentheses, which may hold any bytes.
        let name_end = bytes.iter().rposition(|&byte| byte == b')')?;
        let fields: Vec<_> = str::from_utf8(&bytes[name_end + 1..])
            .ok()?
            .split_whitespace()
            .collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3).copied();
        let count = |number| field(number)?.parse::<u64>().ok();
        let ticks = (14..=17).map(count).sum::<Option<u64>>()?;
        Some(Self {
            activity: match field(3)? {
                "R" => Activity::Runnable,
                "D" => Activity::Stalled,
                _ => Activity::Asleep,
            },
            parent: field(4)?.parse().ok()?,
            cpu: Duration::from_millis(ticks * 1000 / *TICKS_A_SECOND),
            memory: count(24)? * *PAGE_SIZE,
        })
    }
}
