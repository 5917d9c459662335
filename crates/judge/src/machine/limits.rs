//! Hard resource limits that are lower than a judge's.

use std::sync::OnceLock;

use bstr::ByteSlice;

use super::fresh::FreshRun;
use crate::error::Result;
use crate::job::shortage::memory_limit;
use crate::language::MIB;
use crate::os::{self, SignalKind, Termination};
use crate::run::{End, Launch};

/// Address space that a runtime may reserve beside its heap and stack, and never touch.
const RESERVE: u64 = 2048 * MIB;

const SMALL_STACK_OF_ITS_OWN: &str = "it ran out of stack, but here a program has only the stack \
    that it was linked with, which may be far below a judge's; give twincheck the source of a \
    compiled program, and in Python recurse in a thread after `threading.stack_size(250 << 20)`";

/// The hard limit that the run reached, or may have reached, before the problem's own.
pub fn reached(fresh: &FreshRun) -> Option<String> {
    let (run, bounds) = (&fresh.run, fresh.request.bounds);
    let signal = os::signal_kind(run.status);
    let hard = os::hard_limits();
    // Python and the JVM ignore the signal, and throw.
    let too_large =
        signal == Some(SignalKind::FileTooLarge) || run.stderr.contains_str("ile too large");
    if too_large && hard.file_size <= bounds.stdout.max(bounds.disk) {
        return Some(file_size(hard.file_size));
    }
    let crashed = matches!(run.end, End::Crashed(_));
    // The kernel counts in ticks, so its idea of the time used is a little off.
    if crashed && run.cpu.as_secs_f64() * 1.1 >= hard.cpu_seconds as f64 {
        let seconds = hard.cpu_seconds;
        return Some(format!(
            "`ulimit -t` ended it after {seconds} s, within its time limit; raise that limit"
        ));
    }
    let memory = bounds.limits.memory;
    let was_refused = run.end == End::MemoryLimit && run.peak_memory <= Some(memory);
    // What a program does with the null pointer from a failed allocation looks like any other crash.
    let room = match (was_refused, signal) {
        (true, _) => memory.saturating_mul(2).saturating_add(RESERVE),
        (_, Some(SignalKind::InvalidAccess)) if crashed => memory.saturating_mul(2),
        _ => return None,
    };
    let (option, size) = memory_limit().filter(|&(_, size)| size < room)?;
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
pub fn low_stack(fresh: &FreshRun, note: &OnceLock<String>) -> Result<Option<String>> {
    let (run, bounds) = (&fresh.run, fresh.request.bounds);
    let is_linked_here = matches!(fresh.request.launch, Launch::Native(_));
    if !is_linked_here && os::signal_kind(run.status) == Some(SignalKind::StackOverflow) {
        return Ok(Some(SMALL_STACK_OF_ITS_OWN.to_owned()));
    }
    let linked = os::CONVENTIONS.linked_stack.filter(|_| is_linked_here);
    let cap = linked.unwrap_or(os::hard_limits().stack);
    if cap >= bounds.limits.memory.min(bounds.stack.unwrap_or_default()) {
        return Ok(None);
    }
    let limit = format!(
        "this machine's hard limit on the stack is {} KB, far below a judge's; raise it with \
         `ulimit -Hs` (macOS cannot, nor WSL 1: use WSL 2)",
        cap >> 10
    );
    let signal = os::signal_kind(match run.status {
        Termination::Code(code) => Termination::Signal(os::signal_behind(code)),
        signal => signal,
    });
    let outgrew = match &run.end {
        // Rust names the thread, and only the first one's stack is bound by the hard limit.
        End::Crashed(how) if how.ends_with("(stack overflow)") => {
            run.stderr.contains_str("thread 'main'")
        }
        End::Crashed(_) if signal == Some(SignalKind::InvalidAccess) => {
            let traced = fresh.repeat(bounds, |job| job.traced = true)?;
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
