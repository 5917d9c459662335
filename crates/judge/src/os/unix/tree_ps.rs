//! Looks at running processes through `ps`, on systems without Linux's `/proc`.

use std::process::Command;
use std::time::Duration;

use crate::os::types::{Activity, Process};

/// Everything below `root`. Orphans are missed, since they are not handed to the keeper here.
pub fn descendants(root: i32) -> Vec<Process> {
    let mut rows = table(&["-A"]);
    let mut pending = vec![root];
    let mut found = Vec::new();
    while let Some(id) = pending.pop() {
        for row in rows.extract_if(.., |row| row.parent == id) {
            pending.push(row.process.id);
            found.push(row.process);
        }
    }
    found
}

/// What `process` is doing now.
pub fn activity(process: &Process) -> Activity {
    row(process.id).map_or(Activity::Asleep, |row| row.activity)
}

pub fn cpu_time(process: &Process) -> Option<Duration> {
    row(process.id).map(|row| row.process.cpu)
}

pub fn kills_for_memory() -> Option<u64> {
    None
}

struct PsLine {
    process: Process,
    parent: i32,
    activity: Activity,
}

fn row(id: i32) -> Option<PsLine> {
    table(&["-p", &id.to_string()]).pop()
}

/// The processes that these options of `ps` select. Any `ps` is left out, since a keeper's own
/// would count as a part of its job.
fn table(selection: &[&str]) -> Vec<PsLine> {
    let mut command = Command::new("/bin/ps");
    for column in ["pid=", "ppid=", "rss=", "time=", "state=", "ucomm="] {
        command.args(["-o", column]);
    }
    command.args(selection).env("LC_ALL", "C");
    let output = command.output().map(|output| output.stdout);
    let text = String::from_utf8_lossy(output.as_deref().unwrap_or_default());
    let others = text
        .lines()
        .filter(|line| !line.trim_end().ends_with(" ps"));
    others.filter_map(parse).collect()
}

fn parse(line: &str) -> Option<PsLine> {
    let [id, parent, kibibytes, time, state, ..] = line.split_whitespace().collect::<Vec<_>>()[..]
    else {
        return None;
    };
    let seconds = time.split(':').try_fold(0.0, |sum, part| {
        Some(sum * 60.0 + part.parse::<f64>().ok()?)
    })?;
    Some(PsLine {
        process: Process {
            id: id.parse().ok()?,
            cpu: Duration::try_from_secs_f64(seconds).ok()?,
            memory: kibibytes.parse::<u64>().ok()? * 1024,
        },
        parent: parent.parse().ok()?,
        activity: match state.chars().next()? {
            'R' => Activity::Runnable,
            'D' | 'U' => Activity::Stalled,
            _ => Activity::Asleep,
        },
    })
}

/// `ps` does not tell it.
pub fn peak_memory(_id: i32) -> Option<u64> {
    None
}
