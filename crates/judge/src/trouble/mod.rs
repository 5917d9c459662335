//! Tells trouble with the machine or a runtime from a fault of the program's.
//!
//! Each check gives the cause and the remedy, which become an [`Error`] in place of a verdict.

mod complaints;
mod limits;

use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::OnceLock;

pub use complaints::{FULL_DISK, refusal};

use super::os::{self, Invocation, Termination};
use super::scratch::Account;
use super::watch::Bounds;
use super::{End, Error, MIB, Run, stderr, text};

/// SIGHUP, SIGINT, SIGQUIT, SIGKILL and SIGTERM, which no bug raises, by their number on every Unix.
const SENT_SIGNALS: [i32; 5] = [1, 2, 3, 9, 15];

/// A fresh run that has ended, and the means to question it.
pub struct Incident<'a> {
    pub run: &'a Run,
    pub invocation: &'a Invocation,
    pub bounds: Bounds,
    /// The text of the program, or `None` for a command.
    pub source: Option<&'a str>,
    /// Runs an invocation on the same input, traced or not, and gives its account and all it printed.
    pub rerun: &'a dyn Fn(Invocation, Bounds, bool) -> Result<(Account, Vec<u8>), Error>,
}

/// What has been learned from the earlier runs of one program.
#[derive(Debug, Default)]
pub struct Inquiry {
    runtime_starts: OnceLock<()>,
    note: OnceLock<String>,
}

impl Inquiry {
    /// Why the run is not to be held against the program, if it is not.
    pub fn excuse(&self, incident: &Incident) -> Result<Option<String>, Error> {
        let Incident { run, .. } = incident;
        if run.end == End::Finished {
            // A runtime may exit with 0 when a thread cannot start.
            return Ok(complaints::shortage(run));
        }
        let checks: [&dyn Fn() -> Result<Option<String>, Error>; 5] = [
            &|| Ok(limits::reached(incident)),
            &|| Ok(complaints::shortage(run).or_else(|| complaints::never_started(incident))),
            &|| killed(incident),
            &|| self.broken_runtime(incident),
            &|| limits::low_stack(incident, &self.note),
        ];
        checks
            .iter()
            .find_map(|check| check().transpose())
            .transpose()
    }

    pub fn note(&self) -> Option<String> {
        self.note.get().cloned()
    }

    /// A runtime that cannot even do nothing, with the same options, is at fault whatever it says.
    fn broken_runtime(&self, incident: &Incident) -> Result<Option<String>, Error> {
        let Some(idle) = idle(incident.invocation) else {
            return Ok(None);
        };
        if self.runtime_starts.get().is_some() || incident.run.status == Termination::Signal(9) {
            return Ok(None);
        }
        let mut bounds = incident.bounds;
        bounds.limits.cpu = std::time::Duration::from_secs(10);
        let (account, printed) = (incident.rerun)(idle, bounds, false)?;
        if account.exit.status == Termination::Code(0) || account.breach.is_some() {
            let _ = self.runtime_starts.set(());
            return Ok(None);
        }
        Ok(Some(format!(
            "{} fails even with nothing to run; {}\n{}",
            text::path(incident.invocation.program.as_ref()),
            limits::remedy("repair it, or correct its options"),
            quote(&printed)
        )))
    }
}

/// Whether a warm run complains of the machine, which only a fresh one can look into.
pub fn is_suspected(run: &Run) -> bool {
    complaints::shortage(run).is_some()
}

/// The same runtime, with the same options, told to do nothing.
fn idle(invocation: &Invocation) -> Option<Invocation> {
    let name = Path::new(&invocation.program).file_name()?.to_str()?;
    let (options, nothing): (&[&str], &[&str]) =
        match name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.') {
            "python" | "pypy" => (&[], &["-c", "pass"]),
            "java" => (&["-X", "-D"], &["-version"]),
            "node" | "nodejs" => (&["--stack", "--max"], &["-e", "0"]),
            _ => return None,
        };
    let is_kept = |arg: &&std::ffi::OsString| {
        let arg = arg.to_string_lossy();
        options.iter().any(|start| arg.starts_with(start)) && (name == "java" || arg.contains('='))
    };
    let args = invocation
        .args
        .iter()
        .take_while(is_kept)
        .cloned()
        .collect();
    Some(
        Invocation {
            args,
            ..invocation.clone()
        }
        .args(nothing),
    )
}

/// A signal is the program's own only if its text could send one, and it does so every time.
fn killed(incident: &Incident) -> Result<Option<String>, Error> {
    let Incident { run, source, .. } = incident;
    let signal = match (&run.end, run.status) {
        (End::Crashed(_), Termination::Signal(signal)) => signal,
        // So a shell reports the signal that ended its last command.
        (End::Crashed(_), Termination::Code(code)) if source.is_none() => code - 128,
        _ => return Ok(None),
    };
    if !SENT_SIGNALS.contains(&signal) {
        return Ok(None);
    }
    let mut is_own = source.is_none_or(|text| {
        let text = text.to_lowercase();
        text.contains("kill") || text.contains("raise(") || text.contains("raise_signal")
    });
    let kills = os::kills_for_memory();
    for _ in 0..2 {
        is_own = is_own && {
            let (again, _) = (incident.rerun)(incident.invocation.clone(), incident.bounds, false)?;
            again.exit.status == run.status && os::kills_for_memory() == kills
        };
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

fn quote(printed: &[u8]) -> String {
    text::head(text::printable(&stderr::excerpt(printed)).trim(), 8)
}

/// The system's refusal to start a program or give us a resource, with its remedy.
pub fn advice(cause: &io::Error) -> String {
    let remedy = match cause.kind() {
        ErrorKind::NotFound => "check that it exists, and so does the interpreter on its #! line",
        ErrorKind::PermissionDenied => {
            "check that it is executable; if it was built here, set TMPDIR to a folder that is not \
             mounted noexec"
        }
        _ => return scarcity(cause).unwrap_or_else(|| cause.to_string()),
    };
    format!("{cause}; {remedy}")
}

/// For `map_err`: our own failure to work with the temporary file at `path`.
pub fn with_file(path: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| match scarcity(&cause) {
        Some(advice) => Error::System {
            action: "keep the program's input and output".to_owned(),
            cause: io::Error::new(cause.kind(), advice),
        },
        None => Error::temporary(path)(cause),
    }
}

/// For `map_err`: our own failure to start or reach a keeper.
pub fn with_keeper(cause: io::Error) -> Error {
    let advised = scarcity(&cause).map(|advice| io::Error::new(cause.kind(), advice));
    Error::supervision(advised.unwrap_or(cause))
}

fn scarcity(cause: &io::Error) -> Option<String> {
    let remedy = match (cause.kind(), cause.raw_os_error()) {
        (ErrorKind::WouldBlock, _) => "raise `ulimit -u`, or lower --jobs",
        (ErrorKind::OutOfMemory, _) => "free some memory, raise `ulimit -v`, or lower --jobs",
        (ErrorKind::FileTooLarge, _) => "raise `ulimit -f`",
        // ENFILE and EMFILE, which have no kind.
        (_, Some(23 | 24)) => "raise `ulimit -n`, or lower --jobs",
        _ => return None,
    };
    Some(format!("{cause}; {remedy}"))
}
