//! Signals, and their words.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use super::Process;

/// Stops a process where it is, to be looked at and then killed.
pub fn halt(process: &Process) {
    let _ = kill(Pid::from_raw(process.id), Signal::SIGSTOP);
}

/// Sends SIGABRT, which takes effect even if the process has been stopped.
pub fn abort(process: &Process) {
    for signal in [Signal::SIGABRT, Signal::SIGCONT] {
        let _ = kill(Pid::from_raw(process.id), signal);
    }
}

/// The signal's name and usual cause, such as `SIGSEGV (invalid memory access)`.
///
/// What the program said as it died, its `last_words`, replaces the usual cause.
pub fn describe_signal(number: i32, last_words: Option<&str>) -> String {
    let Ok(signal) = Signal::try_from(number) else {
        return number.to_string();
    };
    let usual_cause = match signal {
        Signal::SIGSEGV | Signal::SIGBUS => Some("invalid memory access"),
        Signal::SIGFPE => Some("arithmetic error, such as division by zero"),
        Signal::SIGABRT => Some("aborted"),
        Signal::SIGILL | Signal::SIGTRAP => Some("illegal instruction, often a missing return"),
        Signal::SIGKILL => Some("killed"),
        _ => None,
    };
    match last_words.or(usual_cause) {
        Some(cause) => format!("{signal} ({cause})"),
        None => signal.to_string(),
    }
}
