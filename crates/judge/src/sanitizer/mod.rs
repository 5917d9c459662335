//! Finds undefined behaviour in C and C++, by running a build that checks for it.

mod array;
mod reads;
mod report;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::crash::Flaw;
use crate::error::{Error, Result};
use crate::job::{Scratch, execute};
use crate::language::{Language, Limits, MIB};
use crate::os::{self, Termination};
use crate::program::Program;
use crate::recipe::Recipe;
use crate::run::{End, Feed, Run, RunRequest, Start};
use crate::source::SourceFile;
use crate::text;

/// These check only for what changes answers. Other checks, such as those of `1 << 31` or of a
/// variable-length array of no elements, stop programs that are right on every judge.
const FLAGS: [&str; 9] = [
    "-Og",
    "-g1",
    "-fsanitize=address,bounds,builtin,null,return,unreachable",
    "-fsanitize=integer-divide-by-zero,shift-exponent,signed-integer-overflow",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-U_FORTIFY_SOURCE",
    "-D_GLIBCXX_ASSERTIONS",
    // In its other modes, libc++ stops a program without saying why.
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

/// The exit status of a program that a check has stopped, as in [`OPTIONS`].
const STOPPED: Termination = Termination::Code(86);
const OPTIONS: &str = "exitcode=86:color=never:print_stacktrace=1:allow_addr2line=1:\
    handle_abort=1:handle_sigill=1:handle_sigtrap=1:print_legend=0";
const ADDRESS_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    detect_stack_use_after_return=0:verify_asan_link_order=0:malloc_context_size=10:\
    quarantine_size_mb=16";

/// How much of the end of stderr is examined: room for a trace of 256 long names.
const REPORT_BYTES: u64 = MIB;

/// A C or C++ program that stops at its first undefined behaviour.
#[derive(Debug)]
pub struct Sanitized(Program);

impl Sanitized {
    /// Builds `source` with the sanitizers, or gives `None` if it is in another language.
    ///
    /// [`Error::NoSanitizer`] says nothing against the program, and is meant to be shown as a note.
    pub fn build(source: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Option<Self>> {
        Error::if_stopped(stop)?;
        let source = SourceFile::read(source, recipe)?;
        if !matches!(source.language, Language::C | Language::Cpp) {
            return Ok(None);
        }
        let mut recipe = recipe.clone();
        // Apple's linker has neither of these options.
        if os::CONVENTIONS.gnu_linker {
            reads::add_checks(&mut recipe);
            // Older runtimes crash at random where Linux places a program anywhere in a wide range.
            recipe.flags.push("-no-pie".to_owned());
        }
        recipe.flags.extend(FLAGS.map(str::to_owned));
        let program = Program::of_source(source, &recipe, stop).map_err(not_the_programs_fault)?;
        Ok(Some(Self(program)))
    }

    /// The first flaw that a run on `feed` meets. The program's ordinary `limits` are widened for
    /// the cost of the checks, and a run that outlasts even those has shown no flaw.
    ///
    /// Calls take more stack here, so believe a `stack_overflow` only if the ordinary run failed.
    pub fn flaw(&self, feed: Feed, limits: Limits, stop: &AtomicBool) -> Result<Option<Flaw>> {
        let cpu = (limits.cpu.saturating_mul(3)).saturating_add(Duration::from_secs(3));
        self.early_flaw(feed, Limits { cpu, ..limits }, stop)
    }

    /// As [`flaw`](Self::flaw) with no extra time, for a run that is not expected to end.
    pub fn early_flaw(
        &self,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Flaw>> {
        let run = (self.0).run_with(feed, limits, Start::Fresh, stop, run)?;
        let Some(source) = self.0.source.as_ref().filter(|_| run.end != End::Finished) else {
            return Ok(None);
        };
        let stderr = String::from_utf8_lossy(&run.stderr);
        if let Some(reason) = report::failure_to_start(&stderr) {
            let file = source.shown_name.clone();
            return Err(Error::NoSanitizer { file, reason });
        }
        Ok(report::flaw(&stderr, source).filter(|_| run.status == STOPPED))
    }
}

/// A run with room for the checks, whose `stderr` is not shortened.
fn run(mut request: RunRequest, scratch: &Scratch) -> Result<Run> {
    let memory = request.bounds.limits.memory;
    let stack = memory.saturating_mul(2).clamp(64 * MIB, 1024 * MIB);
    let bounds = &mut request.bounds;
    bounds.stack = Some(stack);
    // Endless recursion has to reach the end of the stack before the limit on memory.
    bounds.limits.memory = memory.saturating_mul(3).saturating_add(stack + 512 * MIB);
    let mut job = request.prepare(scratch)?;
    job.invocation = (job.invocation)
        .env("ASAN_OPTIONS", format!("{OPTIONS}:{ADDRESS_OPTIONS}"))
        .env("UBSAN_OPTIONS", OPTIONS);
    let end = execute(scratch, job, request.bounds, request.stop)?;
    let mut run = request.gather(scratch, end)?;
    run.stderr = scratch.stderr.tail(REPORT_BYTES)?;
    Ok(run)
}

/// The source compiles without the sanitizers, so a compile error here is theirs.
fn not_the_programs_fault(error: Error) -> Error {
    let Error::Compile { file, message } = error else {
        return error;
    };
    let signs = ["asan", "ubsan", "clang_rt", "sanitize"];
    let reason = if signs.iter().any(|sign| message.contains(sign)) {
        "the compiler's sanitizers are missing; install libasan and libubsan for GCC, \
         or compiler-rt for Clang (MinGW's GCC has none)"
            .to_owned()
    } else {
        let line = message.lines().find(|line| line.contains("error"));
        format!(
            "that build fails: {}",
            text::head(line.unwrap_or(&message), 1)
        )
    };
    Error::NoSanitizer { file, reason }
}
