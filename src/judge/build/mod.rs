//! From a source file or a command line to something that can be launched.

mod cache;
mod java;
mod native;
mod python;
mod recipe;
mod workshop;

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::launch::Launch;
use super::os::Invocation;
use super::scratch::Scratch;
use super::source::Source;
use super::warm::Warm;
use super::{Error, Language, text};
pub use recipe::Recipe;
use workshop::Workshop;

pub struct Built {
    pub launch: Launch,
    pub warm: Option<Warm>,
    pub notes: Vec<String>,
}

/// Builds `source` into `home`, which must outlive every run.
pub fn build(
    source: &Source,
    home: &Scratch,
    recipe: &Recipe,
    stop: &AtomicBool,
) -> Result<Built, Error> {
    let mut workshop = Workshop::new(home, recipe.cache.as_deref(), stop);
    let (launch, warm) = match source.language {
        Language::C | Language::Cpp => (native::build_c(source, &mut workshop)?, None),
        Language::Rust => (native::build_rust(source, &mut workshop)?, None),
        Language::Python => (python::build(source, &workshop)?, None),
        Language::Java => java::build(source, &mut workshop)?,
    };
    let mut notes = file_notes(source, &launch);
    notes.extend(workshop.notes);
    Ok(Built {
        launch,
        warm,
        notes,
    })
}

/// Looks a command up as a shell would.
pub fn command(argv: &[OsString]) -> Result<Launch, Error> {
    let (name, args) = argv
        .split_first()
        .filter(|(name, _)| !name.is_empty())
        .ok_or(Error::EmptyCommand)?;
    let directory = std::env::current_dir().map_err(|cause| Error::System {
        action: "find the current directory".to_owned(),
        cause,
    })?;
    let found = which::which(name).map_err(|_| not_runnable(Path::new(name)))?;
    let program = python::behind_shim(&found).unwrap_or_else(|| name.into());
    Ok(Launch::Command {
        invocation: Invocation::new(program).args(args),
        directory,
    })
}

fn not_runnable(name: &Path) -> Error {
    let program = text::path(name);
    let is_bare = name.components().count() == 1;
    let reason = if name.is_dir() {
        "it is a folder; name a program".to_owned()
    } else if is_bare && name.exists() {
        format!("it is not on PATH; for the file in this folder, write ./{program}")
    } else if is_bare {
        "it is not on PATH; check the spelling, and pass each argument as a word of its own"
            .to_owned()
    } else if name.exists() {
        "it is not executable; use chmod +x, or put its interpreter first".to_owned()
    } else {
        "there is no such file; check the path, or build it first".to_owned()
    };
    Error::Start { program, reason }
}

/// Warns of files that a judge would neither provide nor read.
fn file_notes(source: &Source, launch: &Launch) -> Vec<String> {
    // A name under `#ifndef ONLINE_JUDGE` is no trouble, and is missing from the executable.
    let executable = match (source.language, launch) {
        (Language::C | Language::Cpp, Launch::Native(invocation))
            if source.code.contains("#if") =>
        {
            std::fs::read(&invocation.program).ok()
        }
        _ => None,
    };
    let list = |names: &std::collections::BTreeSet<String>| {
        let live = names.iter().filter(|name| {
            let name = name.trim_start_matches("./").as_bytes();
            executable
                .as_ref()
                .is_none_or(|bytes| text::find(bytes, name).is_some())
        });
        let shown: Vec<_> = live.map(|name| text::printable(name.as_bytes())).collect();
        (!shown.is_empty()).then(|| shown.join(" and "))
    };
    let reads = list(&source.files.read).map(|names| {
        format!("the program reads {names}; it gets each input there, but a judge provides only standard input")
    });
    let writes = list(&source.files.written).map(|names| {
        format!("the program writes to {names}; only standard output counts, here as on a judge")
    });
    reads.into_iter().chain(writes).collect()
}
