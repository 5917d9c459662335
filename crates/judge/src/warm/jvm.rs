//! A warm JVM: our side of `Harness.java`, which gives each case a new class loader.

use std::path::PathBuf;
use std::time::Duration;

use super::server::{Response, Runtime, Server};
use crate::error::Result;
use crate::job::{Bounds, JobEnd, Scratch};
use crate::language::{Limits, MIB};
use crate::os::{self, Invocation, Termination};
use crate::run::{JavaProgram, RunRequest, heap_flags};

/// The source of the class that serves cases inside the JVM.
pub const HARNESS: &str = include_str!("Harness.java");

/// What a fresh JVM may spend on starting and on library code that is not yet compiled.
const COLD_START: Duration = Duration::from_millis(300);

/// With less memory than this, the JVM's own needs decide the verdict.
const LEAST_MEMORY: u64 = 128 * MIB;

const FLAGS: [&str; 3] = [
    // Each case's code is new, so the optimizing compiler never pays for itself.
    "-XX:TieredStopAtLevel=1",
    // With every core busy, a short case would be over before a background compiler got to it.
    "-Xbatch",
    // The heap is smaller than a fresh one, so the program must never see it run out.
    "-XX:+ExitOnOutOfMemoryError",
];

#[derive(Debug)]
pub struct WarmJvm {
    pub program: JavaProgram,
    /// The folder of the compiled harness.
    pub harness: PathBuf,
    /// The program's classes, as the harness reads them.
    pub bundle: Vec<u8>,
}

impl Runtime for WarmJvm {
    fn name(&self) -> &'static str {
        "JVM"
    }

    /// A warm case may use so little that it would surely fit its limits when fresh.
    fn bounds(&self, request: RunRequest) -> Option<Bounds> {
        let (limits, feed) = (request.bounds.limits, request.feed);
        let cpu = limits.cpu.checked_sub(COLD_START)? / 4;
        let mut bounds = Bounds::for_program(Limits { cpu, ..limits }, feed.expected_output);
        bounds.sleep /= 4;
        // A JVM cannot change its environment.
        (limits.memory >= LEAST_MEMORY && feed.vars.is_empty()).then_some(bounds)
    }

    fn invocation(&self, request: RunRequest, scratch: &Scratch) -> Result<Invocation> {
        let memory = request.bounds.limits.memory;
        // The program's own class path has the library of its language.
        let mut class_path = self.harness.clone().into_os_string();
        class_path.push(os::CONVENTIONS.path_separator);
        class_path.push(&self.program.class_path);
        Ok((self.program.java.clone().args(FLAGS))
            .args(heap_flags(memory.min(256 * MIB) / 4, memory / 4))
            .arg(format!("-Xss{}m", (memory / 8 / MIB).min(64)))
            .arg("-cp")
            .arg(class_path)
            .arg("twincheck.Harness")
            .arg(scratch.write("bundle", &self.bundle)?)
            .arg(&self.program.main_class))
    }

    fn serve(&self, server: &mut Server, request: RunRequest) -> Result<Option<JobEnd>> {
        let spent = |server: &Server| -> Duration {
            server.processes.iter().filter_map(os::cpu_time).sum()
        };
        // Asking can take a process of its own, so the end of one case stands for the next one's start.
        if server.cases == 0 {
            server.spent = spent(server);
        }
        let (before, response) = (server.spent, server.ask(request)?);
        server.spent = spent(server).max(before);
        let cpu = server.spent - before;
        let Response::Numbers(numbers) = response else {
            return Ok(None);
        };
        let code = numbers.first().filter(|_| cpu <= request.bounds.limits.cpu);
        Ok(code.map(|&code| JobEnd::new(Termination::Code(code as i32), cpu, None)))
    }
}
