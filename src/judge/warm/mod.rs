//! Runs a Java program many times in one JVM, with a new class loader for each case.
//!
//! A warm run counts only when it ends in a way that `Harness.java` models exactly, and far inside
//! its limits. In every other case the JVM is discarded, and the caller runs the input fresh.

mod jvm;
mod policy;

use std::fs;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use policy::adapt;

use super::os::Invocation;
use super::pool::Pool;
use super::source::Files;
use super::{Error, Feed, Limits, Run};
use jvm::Jvm;

/// The source of the class that serves cases inside the JVM.
pub const HARNESS: &str = include_str!("Harness.java");

/// How many more cases may need a fresh rerun than not, before warm runs are given up as a waste.
const PATIENCE: u64 = 8;

/// The warm JVMs of one program.
#[derive(Debug)]
pub struct Warm {
    java: Invocation,
    /// The words that follow the JVM's options.
    harness: Vec<std::ffi::OsString>,
    jvms: Pool<Jvm>,
    served: AtomicU64,
    declined: AtomicU64,
    given_up: OnceLock<&'static str>,
}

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
        let harness = [
            "-cp".into(),
            folder.into(),
            "twincheck.Harness".into(),
            path.into(),
            main_class.into(),
        ];
        Ok(Self {
            java,
            harness: harness.into(),
            jvms: Pool::new(),
            served: AtomicU64::new(0),
            declined: AtomicU64::new(0),
            given_up: OnceLock::new(),
        })
    }

    /// The run, or `None` if the input has to be run fresh.
    pub fn run(
        &self,
        files: &Files,
        feed: Feed,
        limits: Limits,
        stop: &AtomicBool,
    ) -> Result<Option<Run>, Error> {
        let Some(bounds) = jvm::bounds(limits, feed).filter(|_| self.given_up.get().is_none())
        else {
            return Ok(None);
        };
        let pooled = self.jvms.take().filter(|jvm| jvm.can_serve(limits));
        let mut jvm = match pooled {
            Some(jvm) => jvm,
            None => match Jvm::start(&self.java, &self.harness, files, limits, stop)? {
                Some(jvm) => jvm,
                None => {
                    self.give_up("the warm JVM did not start");
                    return Ok(None);
                }
            },
        };
        let run = jvm.run(files, feed, bounds, stop)?;
        if run.is_some() {
            self.served.fetch_add(1, Relaxed);
            if self.given_up.get().is_none() {
                self.jvms.give_back(jvm);
            }
        } else if self.declined.fetch_add(1, Relaxed) >= self.served.load(Relaxed) + PATIENCE {
            self.give_up("most of its cases are too heavy, or end too untidily, for a warm JVM");
        }
        Ok(run)
    }

    /// Makes all later runs fresh.
    pub fn give_up(&self, reason: &'static str) {
        let _ = self.given_up.set(reason);
        self.jvms.clear();
    }

    pub fn note(&self) -> Option<String> {
        self.given_up.get().map(|reason| fresh_note(reason))
    }
}

pub fn fresh_note(reason: &str) -> String {
    format!("each case runs in a fresh JVM, which is slower, because {reason}")
}
