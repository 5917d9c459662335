//! A warm JVM: our side of `Harness.java`, which gives each case a new class loader.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::server::Server;
use super::{Case, Started};
use crate::launch::{Launch, furnish, heap_flags};
use crate::os::{Invocation, Process, Termination};
use crate::scratch::Scratch;
use crate::watch::Bounds;
use crate::{Error, Limits, MIB, Run};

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
pub struct Jvm {
    pub java: Invocation,
    /// Where the compiled harness is.
    pub folder: PathBuf,
    /// The words that follow the JVM's options.
    pub harness: [OsString; 3],
}

/// What a warm case may use: so little that it would surely fit its limits when fresh.
pub fn bounds(Case { limits, feed, .. }: Case) -> Option<Bounds> {
    let cpu = limits.cpu.checked_sub(COLD_START)? / 4;
    let bounds = Bounds::for_program(Limits { cpu, ..limits }, feed.expected_output);
    // A JVM cannot change its environment.
    (limits.memory >= LEAST_MEMORY && feed.vars.is_empty()).then_some(Bounds {
        sleep: bounds.sleep / 4,
        ..bounds
    })
}

impl Jvm {
    pub fn start(
        &self,
        Case {
            launch,
            files,
            limits,
            ..
        }: Case,
        stop: &AtomicBool,
    ) -> Result<Started, Error> {
        let scratch = Scratch::new()?;
        let directory = furnish(&scratch, files, b"")?;
        // The program's own class path has the library of its language.
        let mut class_path = OsString::from(&self.folder);
        if let Launch::Java { classes, .. } = launch {
            class_path.extend([":".as_ref(), classes.as_os_str()]);
        }
        let invocation = (self.java.clone().args(FLAGS))
            .args(heap_flags(
                limits.memory.min(256 * MIB) / 4,
                limits.memory / 4,
            ))
            .arg(format!("-Xss{}m", (limits.memory / 8 / MIB).min(64)))
            .arg("-cp")
            .arg(class_path)
            .args(&self.harness);
        let started = Server::start(scratch, invocation, directory, limits, stop)?;
        Ok(started.map_err(|_| "the warm JVM did not start".to_owned()))
    }
}

/// The run and the server, if the run counts.
pub fn run(
    mut server: Server,
    Case { files, feed, .. }: Case,
    bounds: Bounds,
    stop: &AtomicBool,
) -> Result<Option<(Run, Option<Server>)>, Error> {
    let spent = |server: &Server| -> Duration {
        server.processes.iter().filter_map(Process::cpu_now).sum()
    };
    furnish(&server.scratch, files, feed.stdin)?;
    server.spent = spent(&server);
    let reply = server.ask(feed, bounds, stop)?.numbers("exit");
    let cpu = spent(&server).saturating_sub(server.spent);
    let Some(&[code]) = reply.as_deref() else {
        return Ok(None);
    };
    let status = Termination::Code(code as i32);
    if cpu > bounds.limits.cpu || server.scratch.audit(&bounds, status, true)? {
        return Ok(None);
    }
    let run = Run::gather(&server.scratch, feed, &bounds, (status, None), |stderr| {
        stderr
    })?;
    Ok(Some((Run { cpu, ..run }, Some(server))))
}
