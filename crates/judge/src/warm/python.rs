//! Warm Python: our side of `server.py`.
//!
//! It greets us with whether one process serves many cases, and with the microseconds and bytes
//! that it took to start. It answers a case with the exit status, the microseconds that all its
//! processes have used so far, and the peak of its memory.

use std::time::Duration;

use super::server::{Response, Runtime, Server};
use crate::error::Result;
use crate::job::{Bounds, Breach, JobEnd, Scratch};
use crate::language::MIB;
use crate::os::{Invocation, Termination};
use crate::run::{RunRequest, Script};

/// With less than these, the interpreter's own needs decide the verdict.
const LEAST_CPU: Duration = Duration::from_millis(300);
const LEAST_MEMORY: u64 = 64 * MIB;

#[derive(Debug)]
pub struct WarmPython(pub Script);

impl Runtime for WarmPython {
    fn name(&self) -> &'static str {
        "interpreter"
    }

    /// Code runs as fast warm as fresh, so a case may have all of its limits.
    fn bounds(&self, request: RunRequest) -> Option<Bounds> {
        let limits = request.bounds.limits;
        (limits.cpu >= LEAST_CPU && limits.memory >= LEAST_MEMORY).then_some(request.bounds)
    }

    fn invocation(&self, request: RunRequest, scratch: &Scratch) -> Result<Invocation> {
        let server = scratch.write("server.py", include_bytes!("server.py"))?;
        scratch.write("policy.py", include_bytes!("policy.py"))?;
        let prelude = self.0.prelude.as_deref().unwrap_or_default();
        scratch.write("prelude.py", prelude.as_bytes())?;
        let script = request.directory(scratch).join(self.0.name);
        Ok((self.0.interpreter.clone()).args([server, scratch.path("."), script]))
    }

    fn serve(&self, server: &mut Server, request: RunRequest) -> Result<Option<JobEnd>> {
        let [_, start_micros, start_bytes] = server.greeting[..] else {
            return Ok(None);
        };
        let limits = request.bounds.limits;
        let start_cost = Duration::from_micros(start_micros);
        let before = server.spent.max(start_cost);
        server.spent = before;
        Ok(match server.ask(request)? {
            Response::Numbers(numbers) if let [code, micros, peak] = numbers[..] => {
                server.spent = Duration::from_micros(micros);
                let cpu = server.spent.saturating_sub(before);
                // Near a limit, what a fresh process pays to start could tip the verdict.
                let is_near = cpu + start_cost > limits.cpu / 8 * 7
                    || peak + start_bytes > limits.memory / 8 * 7;
                (!is_near).then_some(JobEnd::new(Termination::Code(code as i32), cpu, None))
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

    /// `policy.py` lets one process serve many cases only if the script writes no file.
    fn makes_files(&self, server: &Server) -> bool {
        server.greeting.first() != Some(&1)
    }
}
