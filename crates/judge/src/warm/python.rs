//! Warm Python: our side of `server.py`.
//!
//! It greets us with whether one process serves many cases, and with the microseconds and bytes
//! that it took to start. It answers a case with the exit status, the microseconds that all its
//! processes have used so far, and the peak of its memory.

use std::time::Duration;

use super::server::{Response, Runtime, Server};
use crate::error::Error;
use crate::job::bounds::{Bounds, Breach};
use crate::job::scratch::Scratch;
use crate::job::watch::JobEnd;
use crate::language::MIB;
use crate::os::{Exit, Invocation, Termination};
use crate::run::request::RunRequest;

/// With less than these, the interpreter's own needs decide the verdict.
const LEAST_CPU: Duration = Duration::from_millis(300);
const LEAST_MEMORY: u64 = 64 * MIB;

#[derive(Debug)]
pub struct WarmPython {
    /// The interpreter and its options.
    pub interpreter: Invocation,
    /// The name of the script in its folder.
    pub script: &'static str,
    pub prelude: String,
}

impl Runtime for WarmPython {
    fn name(&self) -> &'static str {
        "interpreter"
    }

    /// Code runs as fast warm as fresh, so a case may have all of its limits.
    fn bounds(&self, request: RunRequest) -> Option<Bounds> {
        let limits = request.limits;
        (limits.cpu >= LEAST_CPU && limits.memory >= LEAST_MEMORY).then(|| request.bounds())
    }

    fn invocation(&self, request: RunRequest, scratch: &Scratch) -> Result<Invocation, Error> {
        let server = scratch.write("server.py", include_bytes!("server.py"))?;
        scratch.write("policy.py", include_bytes!("policy.py"))?;
        scratch.write("prelude.py", self.prelude.as_bytes())?;
        let script = request.directory(scratch).join(self.script);
        Ok((self.interpreter.clone()).args([server, scratch.path("."), script]))
    }

    fn serve(
        &self,
        server: &mut Server,
        request: RunRequest,
        bounds: Bounds,
    ) -> Result<Option<JobEnd>, Error> {
        let [_, start_micros, start_bytes] = server.greeting[..] else {
            return Ok(None);
        };
        let start_cost = Duration::from_micros(start_micros);
        let before = server.spent.max(start_cost);
        server.spent = before;
        Ok(match server.ask(request, bounds)? {
            Response::Numbers(numbers) if let [code, micros, peak] = numbers[..] => {
                server.spent = Duration::from_micros(micros);
                let cpu = server.spent.saturating_sub(before);
                // Near a limit, what a fresh process pays to start could tip the verdict.
                let is_near = cpu + start_cost > bounds.limits.cpu / 8 * 7
                    || peak + start_bytes > bounds.limits.memory / 8 * 7;
                let exit = Exit::new(Termination::Code(code as i32), cpu);
                (!is_near).then_some(JobEnd { exit, breach: None })
            }
            // A fresh run would only take as long again to break the same limit.
            Response::Breach(breach)
                if breach != Breach::Memory
                    && let Ok(Ok(killed)) = server.scratch.keeper.kill() =>
            {
                let exit = Exit::new(killed.status, killed.cpu.saturating_sub(before));
                let breach = Some(breach);
                Some(JobEnd { exit, breach })
            }
            _ => None,
        })
    }

    /// `policy.py` lets one process serve many cases only if the script writes no file.
    fn makes_files(&self, server: &Server) -> bool {
        server.greeting.first() != Some(&1)
    }
}
