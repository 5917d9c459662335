//! Recognizes what a job says when the system has refused it a process, a file or memory.

use crate::crash::stderr;
use crate::language::MIB;
use crate::{os, text};

/// What runtimes say when the system refuses them something, and the remedy. Where the case of the
/// first letter varies, that letter is left out.
const SHORTAGES: [(&[&str], &str); 3] = [
    (
        &[
            "can't start new thread",
            "unable to create native thread",
            "unable to create new native thread",
            "failed to create new OS thread",
            "failed to spawn thread",
            "pthread_create failed",
            "esource temporarily unavailable",
            "Cannot fork",
            "Out of system resources",
        ],
        "raise `ulimit -u`, lower --jobs, or have it ask for a smaller stack",
    ),
    (
        &[
            "insufficient memory for the Java Runtime",
            "failed to reserve page summary memory",
            "Failed to reserve virtual memory",
            "Could not reserve enough space",
            "virtual memory exhausted",
            "failed to map segment from shared object",
        ],
        "free some memory, or lower --jobs",
    ),
    (
        &["oo many open files in system"],
        "close other programs, or lower --jobs",
    ),
];

/// The remedy, if what a program or a compiler `said` shows that the system refused it something.
pub fn find(said: &str) -> Option<String> {
    let hard = os::hard_limits();
    let files =
        (hard.open_files < 1024).then_some((&["oo many open files"][..], "raise `ulimit -n`"));
    let mut shortages = SHORTAGES.into_iter().chain(files);
    shortages.find_map(|(signs, usual)| {
        let line = said
            .lines()
            .find(|line| signs.iter().any(|sign| line.contains(sign)))?;
        let (remedy, line) = (remedy(usual), quote(line));
        Some(format!(
            "the system is short of a resource; {remedy}\n{line}"
        ))
    })
}

/// The `usual` remedy, preceded by any hard limit that is low enough to be the real cause.
pub fn remedy(usual: &str) -> String {
    let hard = os::hard_limits();
    let memory =
        memory_limit().map(|(option, size)| format!("`ulimit {option}` (now {} MB)", size / MIB));
    let files = (hard.open_files < 256).then(|| format!("`ulimit -n` (now {})", hard.open_files));
    let stack =
        (hard.stack < 8 * MIB).then(|| format!("`ulimit -s` (now {} KB)", hard.stack >> 10));
    let limits: Vec<_> = [memory, files, stack].into_iter().flatten().collect();
    match limits.as_slice() {
        [] => usual.to_owned(),
        _ => format!("raise {}, or else {usual}", limits.join(" and ")),
    }
}

/// The lowest hard limit on memory, if there is one: its option of `ulimit`, and its bytes.
pub fn memory_limit() -> Option<(&'static str, u64)> {
    let hard = os::hard_limits();
    let both = [("-v", hard.address_space), ("-d", hard.data)];
    both.into_iter()
        .filter(|&(_, size)| size != u64::MAX)
        .min_by_key(|&(_, size)| size)
}

/// A few lines of what a job `printed`, to stand below a remedy.
pub fn quote(printed: impl AsRef<[u8]>) -> String {
    text::head(stderr::excerpt(printed.as_ref()).trim_ascii(), 8)
}
