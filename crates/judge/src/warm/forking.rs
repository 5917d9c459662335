//! A case on a server that runs it in a child process, and measures that.
//!
//! The server greets us with a number of its own, and with the microseconds and bytes that it took
//! to start. It answers a case with its status, the microseconds that all its processes have used so
//! far, and the peak of its memory.

use std::time::Duration;

use super::server::{Response, Server};
use crate::error::Result;
use crate::job::{Breach, JobEnd};
use crate::os::{self, SignalKind, Termination};
use crate::run::RunRequest;

/// A status from this up is that of a signal, whose number is the difference.
const SIGNALLED: u64 = 256;

/// See [`Runtime::serve`](super::server::Runtime::serve).
pub fn serve(server: &mut Server, request: RunRequest) -> Result<Option<JobEnd>> {
    let [_, start_micros, start_bytes] = server.greeting[..] else {
        return Ok(None);
    };
    let limits = request.bounds.limits;
    let start_cost = Duration::from_micros(start_micros);
    let before = server.spent.max(start_cost);
    server.spent = before;
    Ok(match server.ask(request)? {
        Response::Numbers(numbers) if let [status, micros, peak] = numbers[..] => {
            server.spent = Duration::from_micros(micros);
            let cpu = server.spent.saturating_sub(before);
            let status = match status.checked_sub(SIGNALLED) {
                Some(signal) => Termination::Signal(signal as i32),
                None => Termination::Code(status as i32),
            };
            // Near a limit, what a fresh process pays to start could tip the verdict.
            let is_near =
                cpu + start_cost > limits.cpu / 8 * 7 || peak + start_bytes > limits.memory / 8 * 7;
            // Any other kind of signal may have come from the machine.
            let is_own = matches!(
                os::signal_kind(status),
                None | Some(SignalKind::InvalidAccess)
            );
            (is_own && !is_near).then_some(JobEnd::new(status, cpu, None))
        }
        // A fresh run would only take as long again to break the same limit.
        Response::Breach(breach)
            if breach != Breach::Memory
                && let Ok(Ok(killed)) = server.scratch.kill() =>
        {
            let cpu = killed.cpu.saturating_sub(before);
            Some(JobEnd::new(killed.status, cpu, Some(breach)))
        }
        _ => None,
    })
}
