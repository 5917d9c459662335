//! Sends and catches signals, and says what they mean.

use std::{io, thread};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::raw::hangups_are_ignored;
use crate::os::types::{Process, SignalKind, Termination};

/// Calls `handler`, on a thread of its own, for each Ctrl-C or request to terminate.
pub fn on_interrupt(mut handler: impl FnMut() + Send + 'static) -> io::Result<()> {
    // Under nohup, a run is meant to outlive its terminal.
    let hangup = (!hangups_are_ignored()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hangup))?;
    thread::Builder::new().spawn(move || signals.forever().for_each(|_| handler()))?;
    Ok(())
}

/// Stops a process where it is, to be looked at and then killed.
pub fn halt(process: &Process) {
    let _ = kill(Pid::from_raw(process.id), Signal::SIGSTOP);
}

/// Sends SIGABRT, which takes effect even if the process has been stopped. Says whether it was sent.
pub fn abort(process: &Process) -> bool {
    let send = |signal| kill(Pid::from_raw(process.id), signal).is_ok();
    let was_sent = send(Signal::SIGABRT);
    send(Signal::SIGCONT);
    was_sent
}

/// The signal that a shell reports with the exit status `code`, when one ends its last command.
pub fn signal_behind(code: i32) -> i32 {
    code - 128
}

/// The kind of signal that ended a process, if one did and its kind matters.
pub fn signal_kind(status: Termination) -> Option<SignalKind> {
    let Termination::Signal(number) = status else {
        return None;
    };
    match Signal::try_from(number).ok()? {
        Signal::SIGSEGV => Some(SignalKind::InvalidAccess),
        Signal::SIGXFSZ => Some(SignalKind::FileTooLarge),
        Signal::SIGKILL => Some(SignalKind::Kill),
        Signal::SIGHUP | Signal::SIGINT | Signal::SIGQUIT | Signal::SIGTERM => {
            Some(SignalKind::Interrupt)
        }
        _ => None,
    }
}

/// The signal's name and usual cause, such as `SIGSEGV (invalid memory access)`.
///
/// A `known_cause`, such as what the program said as it died, replaces the usual one.
pub fn describe_signal(number: i32, known_cause: Option<&str>) -> String {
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
    match known_cause.or(usual_cause) {
        Some(cause) => format!("{signal} ({cause})"),
        None => signal.to_string(),
    }
}
