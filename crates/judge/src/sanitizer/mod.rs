//! Finds undefined behaviour in C and C++, by running a build that checks for it.

mod array;
mod reads;
mod report;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::launch::furnish;
use super::os::{Invocation, Termination};
use super::pool::Pool;
use super::scratch::Scratch;
use super::source::{Files, Source};
use super::watch::{Bounds, carry_on};
use super::{End, Error, Feed, Flaw, Language, Limits, MIB, Recipe, Run, build, environment, text};

/// Only checks for what changes answers. The others, such as that of `1 << 31` or of a
/// variable-length array of no elements, stop programs that are right on every judge.
pub const FLAGS: [&str; 10] = [
    "-Og",
    "-g1",
    "-fsanitize=address,bounds,builtin,null,return,unreachable",
    "-fsanitize=integer-divide-by-zero,shift-exponent,signed-integer-overflow",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-U_FORTIFY_SOURCE",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    // Older runtimes crash at random where Linux places a program anywhere in a wide range.
    if cfg!(target_os = "linux") {
        "-no-pie"
    } else {
        "-pipe"
    },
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
pub struct Sanitized {
    source: Source,
    files: Files,
    executable: Invocation,
    scratches: Pool<Scratch>,
    _home: Scratch,
}

impl Sanitized {
    /// Builds `source` with the sanitizers, or gives `None` if it is in another language.
    ///
    /// [`Error::NoSanitizer`] says nothing against the program, and is meant to be shown as a note.
    pub fn build(source: &Path, recipe: &Recipe, stop: &AtomicBool) -> Result<Option<Self>, Error> {
        carry_on(stop)?;
        let (source, files) = Source::read(source, recipe)?;
        if !matches!(source.language, Language::C | Language::Cpp) {
            return Ok(None);
        }
        let home = Scratch::new()?;
        // Apple's linker cannot reroute calls.
        let checked = cfg!(target_os = "linux").then(|| reads::checked(recipe));
        let recipe = checked.as_ref().unwrap_or(recipe);
        let executable = match build::sanitized(&source, &home, recipe, stop) {
            Err(Error::Compile { file, message }) => {
                let signs = ["asan", "ubsan", "clang_rt", "sanitize"];
                let reason = if signs.iter().any(|sign| message.contains(sign)) {
                    "the compiler's sanitizers are missing; install libasan and libubsan for GCC, \
                     or compiler-rt for Clang"
                        .to_owned()
                } else {
                    let error = message.lines().find(|line| line.contains("error"));
                    format!(
                        "that build fails: {}",
                        text::head(error.unwrap_or(&message), 1)
                    )
                };
                return Err(Error::NoSanitizer { file, reason });
            }
            built => built?,
        };
        Ok(Some(Self {
            source,
            files,
            executable: environment::standard(executable, false)
                .env("ASAN_OPTIONS", format!("{OPTIONS}:{ADDRESS_OPTIONS}"))
                .env("UBSAN_OPTIONS", OPTIONS),
            scratches: Pool::new(),
            _home: home,
        }))
    }

    /// The first flaw that a run on `feed` meets. The program's ordinary `limits` are widened for
    /// the cost of the checks, and a run that outlasts even those has shown no flaw.
    ///
    /// Calls take more stack here, so believe a `stack_overflow` only if the ordinary run failed.
    pub fn flaw(
        &self,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Flaw>, Error> {
        let cpu = (limits.cpu.saturating_mul(3)).saturating_add(Duration::from_secs(3));
        self.early_flaw(feed, Limits { cpu, ..limits }, stop)
    }

    /// As [`flaw`](Self::flaw) with no extra time, for a run that is not expected to end.
    pub fn early_flaw(
        &self,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Flaw>, Error> {
        let attempt = |files: &Files| self.run(files, feed, limits, stop);
        let run = match self.files.settle(feed.stdin, attempt)? {
            Some(run) => run,
            None => attempt(&self.files)?,
        };
        if run.end == End::Finished {
            return Ok(None);
        }
        let stderr = String::from_utf8_lossy(&run.stderr);
        if let Some(reason) = report::failure_to_start(&stderr) {
            let file = self.source.shown_name.clone();
            return Err(Error::NoSanitizer { file, reason });
        }
        Ok(report::flaw(&stderr, &self.source).filter(|_| run.status == STOPPED))
    }

    /// A run whose `stderr` is not shortened.
    fn run(
        &self,
        files: &Files,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Run, Error> {
        let stack = limits.memory.saturating_mul(2).clamp(64 * MIB, 1024 * MIB);
        // Endless recursion has to reach the end of the stack before the limit on memory.
        let wide = Limits {
            cpu: limits.cpu,
            memory: limits
                .memory
                .saturating_mul(3)
                .saturating_add(stack + 512 * MIB),
        };
        let bounds = Bounds {
            stack: Some(stack),
            ..Bounds::for_program(wide, feed.expected_output)
        };
        let scratch = self.scratches.take().map_or_else(Scratch::new, Ok)?;
        let directory = furnish(&scratch, files, feed.stdin)?;
        let invocation = feed.lay(&scratch, self.executable.clone())?;
        let account = scratch.execute(invocation, directory, bounds, stop)?;
        let ending = (account.exit.status, account.breach);
        let run = Run {
            stderr: scratch.stderr_end(REPORT_BYTES)?,
            ..Run::gather(&scratch, feed, &bounds, ending, |stderr| stderr)?
        };
        if run.end != End::OutputLimit {
            self.scratches.give_back(scratch);
        }
        Ok(run)
    }
}
