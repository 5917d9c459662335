//! Looks for runaway recursion in a run that has broken a limit and is about to be killed.

use std::path::Path;

use bstr::ByteSlice;

use super::request::RunRequest;
use crate::crash::{Flaw, StackTrace};
use crate::job::{Breach, Scratch, TICK};
use crate::language::Language;
use crate::os::{self, Process};

/// The recursion that the job in `scratch` is caught in, if any. It was started as `program`.
pub fn find(
    request: RunRequest,
    scratch: &Scratch,
    program: &Path,
    breach: Breach,
) -> Option<Flaw> {
    let spent = match breach {
        Breach::Cpu => "time",
        Breach::Memory => "memory",
        Breach::Sleep | Breach::Output => return None,
    };
    let processes = scratch.keeper.processes();
    let largest = processes.iter().max_by_key(|process| process.memory)?;
    let on_the_stack = os::is_deep_in_recursion(largest);

    let name = program.file_name()?.to_string_lossy();
    let is_go = request
        .source
        .is_some_and(|source| source.language == Language::Go);
    let is_python = name.starts_with("python") && (on_the_stack || breach == Breach::Memory);
    let dump = (is_go || is_python)
        .then(|| dump(scratch, largest))
        .flatten();
    let dump = request.with_users_name(scratch, dump.unwrap_or_default());
    let has = |sign: &str| dump.contains_str(sign);
    let flaw = StackTrace::find(&dump).map(|trace| trace.flaw(request.source));
    let is_cut_short = flaw.as_ref().is_some_and(|flaw| flaw.stack_overflow);
    // Python keeps its calls on the heap, and Go spends most of its time moving a stack that grows.
    let depth = if on_the_stack || has("runtime.copystack") {
        "deep"
    } else if is_cut_short || has(" frames elided...") {
        "over 100 calls deep"
    } else {
        return None;
    };
    Some(Flaw {
        message: format!("{spent} ran out {depth} in recursion"),
        place: flaw.and_then(|flaw| flaw.place),
        stack_overflow: true,
    })
}

/// The calls that a runtime lists when it is aborted. They are no part of the program's stderr.
fn dump(scratch: &Scratch, process: &Process) -> Option<Vec<u8>> {
    let printed = scratch.stderr.length();
    os::abort(process).then_some(())?;
    let is_gone = |_| {
        std::thread::sleep(TICK / 2);
        scratch.keeper.processes().is_empty()
    };
    if !(0..200).any(is_gone) {
        os::halt(process);
    }
    let dump = scratch.stderr.read(printed, 64 << 10).ok();
    scratch.stderr.truncate(printed).ok()?;
    dump
}
