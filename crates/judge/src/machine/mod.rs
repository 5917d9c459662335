//! Tells a failure of the machine or a runtime from a fault of the program's.
//!
//! Each check gives the cause and the remedy, which become an [`Error`] in place of a verdict.

mod fresh;
mod limits;
mod messages;

use std::ffi::OsString;
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

pub use fresh::FreshRun;
pub use messages::shortage;

use crate::error::{Error, Result};
use crate::job::shortage::{quote, remedy};
use crate::language::MIB;
use crate::os::{self, Invocation, SignalKind, Termination};
use crate::run::{End, Run};
use crate::text;

/// The checks, with what they have learned from the earlier runs of one program.
#[derive(Debug, Default)]
pub struct MachineChecks {
    runtime_starts: OnceLock<()>,
    /// A warning for the user about the crashes that did count.
    pub note: OnceLock<String>,
}

impl MachineChecks {
    /// The result of a run, or an error if the run is not to be held against the program.
    pub fn accept(&self, fresh: FreshRun) -> Result<Run> {
        let Some(reason) = self.find_failure(&fresh)? else {
            return Ok(fresh.run);
        };
        let program = match fresh.request.source {
            Some(source) => source.shown_name.clone(),
            None => text::path(fresh.invocation.program),
        };
        let reason = reason.trim_end().to_owned();
        Err(Error::Machine { program, reason })
    }

    fn find_failure(&self, fresh: &FreshRun) -> Result<Option<String>> {
        if fresh.run.end == End::Finished {
            // A runtime may exit with 0 when a thread cannot start.
            return Ok(shortage(&fresh.run));
        }
        // The checks that have to repeat the run come last.
        (limits::reached(fresh).or_else(|| shortage(&fresh.run)))
            .or_else(|| messages::never_started(fresh))
            .map(Ok)
            .or_else(|| killed_from_outside(fresh).transpose())
            .or_else(|| self.broken_runtime(fresh).transpose())
            .or_else(|| limits::low_stack(fresh, &self.note).transpose())
            .transpose()
    }

    /// A runtime that fails with the same options and nothing to run is at fault, whatever it says.
    fn broken_runtime(&self, fresh: &FreshRun) -> Result<Option<String>> {
        let was_killed = os::signal_kind(fresh.run.status) == Some(SignalKind::Kill);
        let is_in_doubt = self.runtime_starts.get().is_none() && !was_killed;
        let Some(args) = idle_arguments(&fresh.invocation).filter(|_| is_in_doubt) else {
            return Ok(None);
        };
        let mut bounds = fresh.request.bounds;
        bounds.limits.cpu = Duration::from_secs(10);
        let end = fresh.repeat(bounds, |job| job.invocation.args = args)?;
        if end.exit.status == Termination::Code(0) || end.breach.is_some() {
            let _ = self.runtime_starts.set(());
            return Ok(None);
        }
        Ok(Some(format!(
            "{} fails even with nothing to run; {}\n{}",
            text::path(&fresh.invocation.program),
            remedy("repair it, or correct its options"),
            quote(fresh.scratch.printed(4096)?)
        )))
    }
}

/// Arguments that give the runtime of `invocation` the same options, and nothing to do.
fn idle_arguments(invocation: &Invocation) -> Option<Vec<OsString>> {
    let name = Path::new(&invocation.program).file_name()?.to_str()?;
    let name = name.trim_end_matches(".exe");
    let (options, nothing): (&[&str], &[&str]) =
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" | "py" | "pypy" => (&[], &["-c", "pass"]),
            "java" => (&["-X", "-D"], &["-version"]),
            "node" | "nodejs" => (&["--stack", "--max"], &["-e", "0"]),
            _ => return None,
        };
    let is_kept = |arg: &&OsString| {
        let arg = arg.to_string_lossy();
        options.iter().any(|start| arg.starts_with(start)) && (name == "java" || arg.contains('='))
    };
    let kept = invocation.args.iter().take_while(is_kept).cloned();
    Some(kept.chain(nothing.iter().map(Into::into)).collect())
}

/// A signal that no bug raises is the program's own doing only if its text could send one, and it
/// dies that way every time.
fn killed_from_outside(fresh: &FreshRun) -> Result<Option<String>> {
    let (run, source) = (&fresh.run, fresh.request.source);
    let signal = match (&run.end, run.status) {
        (End::Crashed(_), Termination::Signal(signal)) => signal,
        (End::Crashed(_), Termination::Code(code)) if source.is_none() => os::signal_behind(code),
        _ => return Ok(None),
    };
    let kind = os::signal_kind(Termination::Signal(signal));
    if !matches!(kind, Some(SignalKind::Kill | SignalKind::Interrupt)) {
        return Ok(None);
    }
    let mut is_own = source.is_none_or(|source| {
        let text = source.text.to_lowercase();
        text.contains("kill") || text.contains("raise(") || text.contains("raise_signal")
    });
    let kills = os::kills_for_memory();
    for _ in 0..2 {
        is_own = is_own
            && fresh.repeat(fresh.request.bounds, |_| {})?.exit.status == run.status
            && os::kills_for_memory() == kills;
    }
    Ok((!is_own).then(|| {
        format!(
            "it was ended from outside by {}, while holding {} MB; if the machine ran out of \
             memory, free some or lower --jobs, and run again",
            os::describe_signal(signal, None),
            run.peak_memory.unwrap_or_default() / MIB
        )
    }))
}
