//! `--watch`: a round on each save.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::round::Request;
use crate::cli::Status;
use crate::cli::progress::{STOP, is_interrupted};
use crate::cli::terminal::{self, note};
use crate::shell::quoted_path;

/// Looking needs nothing of the file system, so it also works where change events do not arrive,
/// as on a Windows drive under WSL.
const LOOK_EVERY: Duration = Duration::from_millis(100);

type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    let metadata = fs::metadata(file).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Files, each as it was when the round began.
#[derive(Default)]
struct Watched(Mutex<BTreeMap<PathBuf, Stamp>>);

impl Watched {
    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Stamp>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn add(&self, files: Vec<PathBuf>) {
        for file in files {
            self.files()
                .entry(file)
                .or_insert_with_key(|file| stamp(file));
        }
    }

    /// Waits for a file to change, and for the editor to finish writing. `None` after Ctrl-C.
    fn next_save(&self) -> Option<PathBuf> {
        let mut saved: Option<PathBuf> = None;
        while !is_interrupted() {
            thread::sleep(LOOK_EVERY);
            let mut is_quiet = true;
            for (file, old) in self.files().iter_mut() {
                let new = stamp(file);
                if std::mem::replace(old, new) != new {
                    (saved, is_quiet) = (Some(file.clone()), false);
                    STOP.store(true, SeqCst);
                }
            }
            if is_quiet && saved.is_some() {
                return saved;
            }
        }
        None
    }
}

pub fn watch(request: &Request) -> Result<Status> {
    let watched = Watched::default();
    loop {
        let saved = thread::scope(|scope| {
            let saved = scope.spawn(|| watched.next_save());
            let status = request.round(&|files| watched.add(files));
            if !STOP.load(SeqCst) {
                status.unwrap_or_else(|error| {
                    terminal::error(&error);
                    Status::NoDifference
                });
                note("watching for the next save; Ctrl-C ends it");
            }
            saved.join().ok().flatten()
        });
        STOP.store(false, SeqCst);
        match saved.filter(|_| !is_interrupted()) {
            Some(file) => note(format!("{} was saved; running again", quoted_path(file))),
            None => return Ok(Status::Interrupted),
        }
    }
}
