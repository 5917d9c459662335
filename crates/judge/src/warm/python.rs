//! Warm Python: our side of `server.py`.
//!
//! The first number of its greeting says whether one process serves many cases.

use std::time::Duration;

use super::forking;
use super::server::{Runtime, Server};
use crate::error::Result;
use crate::job::{Bounds, JobEnd, Scratch};
use crate::language::MIB;
use crate::os::Invocation;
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
        forking::serve(server, request)
    }

    /// `policy.py` lets one process serve many cases only if the script writes no file.
    fn makes_files(&self, server: &Server) -> bool {
        server.greeting.first() != Some(&1)
    }
}
