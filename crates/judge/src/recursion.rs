//! Looks for runaway recursion in a run that has broken a limit and is about to be killed.

use std::path::Path;

use super::exception::Thrown;
use super::os::{self, Invocation, Process};
use super::scratch::Scratch;
use super::source::Source;
use super::watch::{Breach, TICK};
use super::{Flaw, Language, text};

pub fn find(
    scratch: &Scratch,
    breach: Breach,
    invocation: &Invocation,
    source: Option<&Source>,
    as_shown: impl Fn(Vec<u8>) -> Vec<u8>,
) -> Option<Flaw> {
    let spent = match breach {
        Breach::Cpu => "time",
        Breach::Memory => "memory",
        Breach::Sleep | Breach::Output => return None,
    };
    let processes = scratch.keeper().processes();
    let largest = processes.iter().max_by_key(|process| process.memory)?;
    let on_the_stack = os::is_deep_in_recursion(largest);

    let name = Path::new(&invocation.program)
        .file_name()?
        .to_string_lossy();
    let is_go = source.is_some_and(|source| source.language == Language::Go);
    let is_python = name.starts_with("python") && (on_the_stack || breach == Breach::Memory);
    let dump = (is_go || is_python)
        .then(|| dump(scratch, largest))
        .flatten();
    let dump = as_shown(dump.unwrap_or_default());
    let has = |sign: &str| text::find(&dump, sign.as_bytes()).is_some();
    // Python keeps its calls on the heap, and Go spends most of its time moving a stack that grows.
    let depth = if on_the_stack || has("runtime.copystack") {
        "deep"
    } else if has("\n  ...\n") || has(" frames elided...") {
        "over 100 calls deep"
    } else {
        return None;
    };
    Some(Flaw {
        message: format!("{spent} ran out {depth} in recursion"),
        place: Thrown::find(&dump).and_then(|thrown| thrown.flaw(source).place),
        stack_overflow: true,
    })
}

/// The calls that a runtime lists when it is aborted. They are no part of the program's stderr.
fn dump(scratch: &Scratch, process: &Process) -> Option<Vec<u8>> {
    let printed = scratch.stderr.length();
    os::abort(process);
    let is_gone = |_| {
        std::thread::sleep(TICK / 2);
        scratch.keeper().processes().is_empty()
    };
    if !(0..200).any(is_gone) {
        os::halt(process);
    }
    let dump = scratch.stderr.read(printed, 64 << 10).ok();
    scratch.stderr.cut(printed).ok()?;
    dump
}
