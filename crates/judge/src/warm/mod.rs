//! Runs a C, C++, Java, Kotlin or Python program many times without starting it anew each time.
//!
//! A warm run counts only when it ends in a way that its server models exactly, and well inside its
//! limits. In every other case the server is discarded, and the caller runs the input fresh.

mod forking;
pub mod jvm;
pub mod jvm_policy;
pub mod native;
pub mod python;
mod server;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;
use server::{Runtime, Server};

use crate::error::Result;
use crate::job::Written;
use crate::machine;
use crate::run::{Run, RunRequest};

/// How many more cases may need a fresh rerun than not, before warm runs are given up as a waste.
const WASTE_LIMIT: u64 = 8;

/// A server is replaced after this many cases, which bounds whatever they leave in it.
const LIFETIME_CASES: u32 = 20_000;

/// The warm servers of one program.
#[derive(Debug)]
pub struct Warm {
    runtime: Box<dyn Runtime>,
    /// The one that was used last comes last, and is taken first.
    idle: Mutex<Vec<Server>>,
    served: AtomicU64,
    declined: AtomicU64,
    /// Why warm runs were given up, once they have been.
    note: OnceLock<String>,
}

impl Warm {
    /// Starts no server yet.
    pub fn new(runtime: impl Runtime + 'static) -> Self {
        Self {
            runtime: Box::new(runtime),
            idle: Mutex::default(),
            served: AtomicU64::new(0),
            declined: AtomicU64::new(0),
            note: OnceLock::new(),
        }
    }

    /// The run, or `None` if the input has to be run fresh.
    pub fn run(&self, request: RunRequest) -> Result<Option<Run>> {
        let (Some(bounds), None) = (self.runtime.bounds(request), self.note.get()) else {
            return Ok(None);
        };
        let Some(server) = self.server(request)? else {
            return Ok(None);
        };
        let run = self.run_on(server, RunRequest { bounds, ..request })?;
        if run.is_some() {
            self.served.fetch_add(1, Relaxed);
        } else if self.declined.fetch_add(1, Relaxed) >= self.served.load(Relaxed) + WASTE_LIMIT {
            self.give_up("most of its cases are too heavy, or end too untidily, for a warm one");
        }
        Ok(run)
    }

    /// Tells the user why warm runs were given up, if that matters.
    pub fn note(&self) -> Option<&String> {
        self.note.get().filter(|_| self.runtime.is_slow_to_start())
    }

    /// Makes all later runs fresh.
    pub fn give_up(&self, reason: &str) {
        (self.note).get_or_init(|| fresh_note(self.runtime.name(), reason));
        // Ending a server takes a while, so it is done outside the lock.
        let servers = std::mem::take(&mut *self.idle.lock());
        drop(servers);
    }

    /// An idle server that suits `request`, or else a new one if it starts.
    fn server(&self, request: RunRequest) -> Result<Option<Server>> {
        let suits = |server: &Server| {
            server.memory == request.bounds.limits.memory && server.cases < LIFETIME_CASES
        };
        let idle = self.idle.lock().pop();
        if let Some(server) = idle.filter(suits) {
            return Ok(Some(server));
        }
        let started = Server::start(&*self.runtime, request)?;
        Ok(started.inspect_err(|reason| self.give_up(reason)).ok())
    }

    /// The run, if it counts. Only then may `server` be kept for another.
    fn run_on(&self, mut server: Server, request: RunRequest) -> Result<Option<Run>> {
        let makes_files = self.runtime.makes_files(&server);
        if makes_files || request.uses_files {
            request.reset_folder(&server.scratch)?;
        }
        let Some(end) = self.runtime.serve(&mut server, request)? else {
            return Ok(None);
        };
        if end.breach.is_none() {
            let written = Written::measure(&server.scratch, &request.bounds, makes_files);
            written.check_room(&server.scratch, end.exit.status)?;
            if written.too_much {
                return Ok(None);
            }
        }
        let mut run = request.gather(&server.scratch, end)?;
        // Only a fresh run can find out whether the machine is at fault.
        if machine::shortage(&run).is_some() {
            return Ok(None);
        }
        if end.breach.is_none() && self.note.get().is_none() {
            self.idle.lock().push(server);
        }
        (run.warm, run.peak_memory) = (true, None);
        Ok(Some(run))
    }
}

/// Tells the user why a program does not run warm.
pub fn fresh_note(runtime: &str, reason: &str) -> String {
    format!("each case runs in a fresh {runtime}, which is slower, because {reason}")
}
