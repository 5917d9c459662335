//! Runs a Java, Kotlin or Python program many times without starting its runtime each time.
//!
//! A warm run counts only when it ends in a way that its server models exactly, and well inside its
//! limits. In every other case the server is discarded, and the caller runs the input fresh.

mod jvm;
mod policy;
mod python;
mod server;

use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use jvm::Jvm;
pub use policy::adapt;
use python::Python;
use server::Server;

use super::launch::Launch;
use super::os::Invocation;
use super::pool::Pool;
use super::source::Files;
use super::{Error, Feed, Limits, Run, trouble};

/// The source of the class that serves cases inside the JVM.
pub const HARNESS: &str = include_str!("Harness.java");

/// How many more cases may need a fresh rerun than not, before warm runs are given up as a waste.
const WASTE_LIMIT: u64 = 8;

/// A server is replaced after this many cases, which bounds whatever they leave in it.
const LIFETIME_CASES: u32 = 20_000;

/// The warm servers of one program.
#[derive(Debug)]
pub struct Warm {
    runtime: Runtime,
    servers: Pool<Server>,
    served: AtomicU64,
    declined: AtomicU64,
    given_up: OnceLock<String>,
}

#[derive(Debug)]
enum Runtime {
    Jvm(Jvm),
    Python(Python),
}

/// A run that is asked for.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub launch: &'a Launch,
    pub files: &'a Files,
    pub feed: Feed<'a>,
    pub limits: Limits,
}

/// A server that is ready, or why there will be none.
type Started = Result<Server, String>;

impl Warm {
    /// Stores the `adapted` classes beside the compiled harness in `folder`. Starts no JVM yet.
    pub fn new(
        java: Invocation,
        folder: &Path,
        main_class: &str,
        adapted: &[(String, Vec<u8>)],
    ) -> Result<Self, Error> {
        let mut bundle = Vec::new();
        for field in adapted
            .iter()
            .flat_map(|(name, bytes)| [name.as_bytes(), bytes])
        {
            bundle.extend((field.len() as u32).to_be_bytes());
            bundle.extend(field);
        }
        let path = folder.join("program");
        fs::write(&path, bundle).map_err(Error::temporary(&path))?;
        Ok(Self::serving(Runtime::Jvm(Jvm {
            java,
            folder: folder.to_owned(),
            harness: ["twincheck.Harness".into(), path.into(), main_class.into()],
        })))
    }

    /// Warm runs of a Python script, if that is what `launch` starts. Starts no interpreter yet.
    pub fn python(launch: &Launch) -> Option<Self> {
        let Launch::Python { script, prelude } = launch else {
            return None;
        };
        Some(Self::serving(Runtime::Python(Python {
            interpreter: script.invocation.clone(),
            script: script.name,
            prelude: prelude.clone().unwrap_or_default(),
        })))
    }

    fn serving(runtime: Runtime) -> Self {
        Self {
            runtime,
            servers: Pool::new(),
            served: AtomicU64::new(0),
            declined: AtomicU64::new(0),
            given_up: OnceLock::new(),
        }
    }

    /// The run, or `None` if the input has to be run fresh.
    pub fn run(&self, case: Case, stop: &AtomicBool) -> Result<Option<Run>, Error> {
        let bounds = match self.runtime {
            Runtime::Jvm(_) => jvm::bounds(case),
            Runtime::Python(_) => python::bounds(case),
        };
        let Some(bounds) = bounds.filter(|_| self.given_up.get().is_none()) else {
            return Ok(None);
        };
        let Some(server) = self.server(case, stop)? else {
            return Ok(None);
        };
        let served = match self.runtime {
            Runtime::Jvm(_) => jvm::run(server, case, bounds, stop)?,
            Runtime::Python(_) => python::run(server, case, bounds, stop)?,
        };
        let Some((run, server)) = served.filter(|(run, _)| !trouble::is_suspected(run)) else {
            if self.declined.fetch_add(1, Relaxed) >= self.served.load(Relaxed) + WASTE_LIMIT {
                self.give_up(
                    "most of its cases are too heavy, or end too untidily, for a warm one",
                );
            }
            return Ok(None);
        };
        self.served.fetch_add(1, Relaxed);
        if let Some(server) = server.filter(|_| self.given_up.get().is_none()) {
            self.servers.give_back(server);
        }
        Ok(Some(run))
    }

    fn server(&self, case: Case, stop: &AtomicBool) -> Result<Option<Server>, Error> {
        let fits =
            |server: &Server| server.memory == case.limits.memory && server.cases < LIFETIME_CASES;
        let started = match (self.servers.take().filter(fits), &self.runtime) {
            (Some(server), _) => Ok(server),
            (None, Runtime::Jvm(jvm)) => jvm.start(case, stop)?,
            (None, Runtime::Python(python)) => python.start(case, stop)?,
        };
        Ok(started.inspect_err(|reason| self.give_up(reason)).ok())
    }

    /// Makes all later runs fresh.
    pub fn give_up(&self, reason: &str) {
        self.given_up.get_or_init(|| match self.runtime {
            Runtime::Jvm(_) => fresh_note(reason),
            Runtime::Python(_) => note("interpreter", reason),
        });
        self.servers.clear();
    }

    pub fn note(&self) -> Option<String> {
        self.given_up.get().cloned()
    }
}

pub fn fresh_note(reason: &str) -> String {
    note("JVM", reason)
}

fn note(runtime: &str, reason: &str) -> String {
    format!("each case runs in a fresh {runtime}, which is slower, because {reason}")
}
