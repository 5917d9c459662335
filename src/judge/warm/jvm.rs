//! One warm JVM.

use std::ffi::OsString;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::judge::Feed;
use crate::judge::launch::{furnish, heap_flags};
use crate::judge::os::{Ceilings, Channel, Invocation, Job, Process, Status};
use crate::judge::scratch::Scratch;
use crate::judge::source::Files;
use crate::judge::watch::{Bounds, TICK, Watch, carry_on};
use crate::judge::{Error, Limits, MIB, Run};

/// What a fresh JVM may spend on starting and on library code that is not yet compiled.
const COLD_START: Duration = Duration::from_millis(300);

/// With less memory than this, the JVM's own needs decide the verdict.
const LEAST_MEMORY: u64 = 128 * MIB;

/// A JVM is replaced after this many cases, which bounds whatever they leave in it.
const LIFETIME_CASES: u32 = 20_000;

const FLAGS: [&str; 3] = [
    // Each case's code is new, so the optimizing compiler never pays for itself.
    "-XX:TieredStopAtLevel=1",
    // With every core busy, a short case would be over before a background compiler got to it.
    "-Xbatch",
    // The heap is smaller than a fresh one, so the program must never see it run out.
    "-XX:+ExitOnOutOfMemoryError",
];

/// What a warm case may use: so little that it would surely fit `limits` when fresh.
pub fn bounds(limits: Limits, feed: Feed) -> Option<Bounds> {
    let cpu = limits.cpu.checked_sub(COLD_START)? / 4;
    let bounds = Bounds::for_program(Limits { cpu, ..limits }, feed.expected_output);
    (limits.memory >= LEAST_MEMORY).then_some(Bounds {
        sleep: bounds.sleep / 4,
        ..bounds
    })
}

#[derive(Debug)]
pub struct Jvm {
    scratch: Scratch,
    channel: Channel,
    processes: Vec<Process>,
    /// The limit that its heap and stacks were sized for.
    memory: u64,
    cases: u32,
}

impl Jvm {
    /// Starts a JVM, and waits until it is ready. `None` means that it never was.
    pub fn start(
        java: &Invocation,
        harness: &[OsString],
        files: &Files,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, Error> {
        let scratch = Scratch::new()?;
        let directory = furnish(&scratch, files, b"")?;
        scratch.reset_streams(b"")?;
        let (requests, replies) = (scratch.path("requests"), scratch.path("replies"));
        let Ok(channel) = Channel::new(&requests, &replies) else {
            return Ok(None);
        };
        let invocation = java
            .clone()
            .args(FLAGS)
            .args(heap_flags(
                limits.memory.min(256 * MIB) / 4,
                limits.memory / 4,
            ))
            .arg(format!("-Xss{}m", (limits.memory / 8 / MIB).min(64)))
            .args(harness)
            .args(scratch.streams());
        let bounds = Bounds::for_program(
            Limits {
                cpu: Duration::from_secs(10),
                ..limits
            },
            None,
        );
        let ceilings = Ceilings {
            cpu_seconds: u32::MAX.into(),
            ..bounds.ceilings()
        };
        let job = Job::new(
            invocation,
            directory,
            [requests, replies, "/dev/null".into()],
            ceilings,
        );
        scratch.keeper().start(job).map_err(Error::supervision)?;

        let mut jvm = Self {
            scratch,
            channel,
            processes: Vec::new(),
            memory: limits.memory,
            cases: 0,
        };
        let greeting = jvm.listen(Watch::new(bounds, Duration::ZERO), stop)?;
        jvm.processes = jvm.scratch.keeper().processes();
        Ok((greeting.as_deref() == Some(b"ready")).then_some(jvm))
    }

    pub fn can_serve(&self, limits: Limits) -> bool {
        self.memory == limits.memory && self.cases < LIFETIME_CASES
    }

    /// Runs one case. After `None`, or an error, this JVM must be dropped.
    pub fn run(
        &mut self,
        files: &Files,
        feed: Feed,
        bounds: Bounds,
        stop: &AtomicBool,
    ) -> Result<Option<Run>, Error> {
        self.cases += 1;
        furnish(&self.scratch, files, feed.stdin)?;
        feed.lay(&self.scratch, Invocation::default())?;
        let cpu_at_start = self.cpu();
        self.channel.send(b"\n").map_err(Error::supervision)?;
        let reply = self.listen(Watch::new(bounds, cpu_at_start), stop)?;
        let cpu = self.cpu().saturating_sub(cpu_at_start);
        let Some([b'e', b'x', b'i', b't', code]) = reply.as_deref() else {
            return Ok(None);
        };
        if cpu > bounds.limits.cpu || self.scratch.wrote_too_much(&bounds) {
            return Ok(None);
        }
        let ending = (Status::Code((*code).into()), None);
        let run = Run::gather(&self.scratch, feed, &bounds, ending, |stderr| stderr)?;
        Ok(Some(Run { cpu, ..run }))
    }

    /// The harness's next message, unless the JVM dies or breaks its bounds first.
    fn listen(&self, mut watch: Watch, stop: &AtomicBool) -> Result<Option<Vec<u8>>, Error> {
        loop {
            let heard = self.channel.receive(self.scratch.keeper(), TICK);
            carry_on(stop)?;
            match heard {
                Ok(None) if watch.look(&self.scratch).is_none() => {}
                heard => return Ok(heard.ok().flatten()),
            }
        }
    }

    fn cpu(&self) -> Duration {
        self.processes.iter().filter_map(Process::cpu_now).sum()
    }
}
