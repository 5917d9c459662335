//! Hard resource limits that are lower than a judge's.

use std::sync::OnceLock;

use super::Incident;
use crate::os::{self, Termination};
use crate::{End, Error, MIB, text};

const SIGSEGV: i32 = 11;

/// Address space that a runtime may reserve beside its heap and stack, and never touch.
const RESERVE: u64 = 2048 * MIB;

/// The limit that the run reached, or may have, sooner than the one that it was given.
pub fn reached(Incident { run, bounds, .. }: &Incident) -> Option<String> {
    let caps = os::caps();
    // Python and the JVM ignore the signal, and throw.
    let too_large = run.status == Termination::FILE_TOO_LARGE
        || text::find(&run.stderr, b"ile too large").is_some();
    if too_large && caps.file_size <= bounds.stdout.max(bounds.disk) {
        return Some(file_size(caps.file_size));
    }
    let crashed = matches!(run.end, End::Crashed(_));
    // The kernel counts in ticks, so its idea of the time used is a little off.
    if crashed && run.cpu.as_secs_f64() * 1.1 >= caps.cpu_seconds as f64 {
        let seconds = caps.cpu_seconds;
        return Some(format!(
            "`ulimit -t` ended it after {seconds} s, within its time limit; raise that limit"
        ));
    }
    let memory = bounds.limits.memory;
    let was_refused = run.end == End::MemoryLimit && run.peak_memory <= Some(memory);
    // What a program does with the null pointer from a failed allocation looks like any other crash.
    let room = match (was_refused, run.status) {
        (true, _) => memory.saturating_mul(2).saturating_add(RESERVE),
        (_, Termination::Signal(SIGSEGV)) if crashed => memory.saturating_mul(2),
        _ => return None,
    };
    let (option, size) = memory_cap().filter(|&(_, size)| size < room)?;
    Some(format!(
        "it failed under `ulimit {option}`, which allows {} MB of address space, too little to \
         tell whether it would fail on a judge; raise that limit",
        size / MIB
    ))
}

pub fn file_size(bytes: u64) -> String {
    format!("`ulimit -f` cut off what it wrote at {bytes} bytes; raise that limit")
}

/// Whether the run died for want of stack that a judge would have given it.
pub fn low_stack(incident: &Incident, note: &OnceLock<String>) -> Result<Option<String>, Error> {
    let Incident { run, bounds, .. } = incident;
    let cap = os::caps().stack;
    if cap >= bounds.limits.memory.min(bounds.stack.unwrap_or_default()) {
        return Ok(None);
    }
    let limit = format!(
        "this machine's hard limit on the stack is {} KB, far below a judge's; raise it with \
         `ulimit -Hs` (WSL 1 cannot: use WSL 2)",
        cap >> 10
    );
    let outgrew = match (&run.end, run.status) {
        (End::Crashed(how), _) if how.ends_with("(stack overflow)") => {
            text::find(&run.stderr, b"thread 'main'").is_some()
        }
        (End::Crashed(_), Termination::Signal(SIGSEGV) | Termination::Code(139)) => {
            let (traced, _) = (incident.rerun)(incident.invocation.clone(), *bounds, true)?;
            let _ = note.set(format!(
                "a crash may not be the program's fault, since {limit}"
            ));
            // Without the address, the sign is that it held enough memory to have filled the stack.
            (traced.exit.outgrew_stack).unwrap_or(run.peak_memory >= Some(cap))
        }
        _ => false,
    };
    Ok(outgrew.then(|| {
        format!(
            "it ran out of stack, and {limit}\nUntil then, deep recursion and large local arrays \
             cannot be told from endless recursion."
        )
    }))
}

/// `usual`, after the limits that are in force and may be the real cause.
pub fn remedy(usual: &str) -> String {
    let caps = os::caps();
    let memory =
        memory_cap().map(|(option, size)| format!("`ulimit {option}` (now {} MB)", size / MIB));
    let files = (caps.open_files < 256).then(|| format!("`ulimit -n` (now {})", caps.open_files));
    let stack =
        (caps.stack < 8 * MIB).then(|| format!("`ulimit -s` (now {} KB)", caps.stack >> 10));
    let limits: Vec<_> = [memory, files, stack].into_iter().flatten().collect();
    match limits.as_slice() {
        [] => usual.to_owned(),
        _ => format!("raise {}, or else {usual}", limits.join(" and ")),
    }
}

fn memory_cap() -> Option<(&'static str, u64)> {
    let caps = os::caps();
    let both = [("-v", caps.address_space), ("-d", caps.data)];
    both.into_iter()
        .filter(|&(_, size)| size != u64::MAX)
        .min_by_key(|&(_, size)| size)
}
