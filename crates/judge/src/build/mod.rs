//! From a source file or a command line to something that can be launched.

mod c;
mod cache;
mod classes;
mod complaint;
mod dependency;
mod go;
mod java;
mod jdk;
mod kotlin;
mod node;
mod python;
mod recipe;
mod rust;
mod tool;
mod workshop;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

pub use recipe::Recipe;
use workshop::Workshop;

use super::launch::Launch;
use super::os::Invocation;
use super::scratch::Scratch;
use super::source::Source;
use super::warm::Warm;
use super::{Error, Language, text};

pub struct Built {
    pub launch: Launch,
    pub warm: Option<Warm>,
    pub notes: Vec<String>,
    /// The user's own files that the source includes.
    pub headers: Vec<PathBuf>,
    /// A hash of all that went into the build.
    pub fingerprint: String,
}

/// Builds `source` into `home`, which must outlive every run.
pub fn build(
    source: &mut Source,
    home: &Scratch,
    recipe: &Recipe,
    stop: &AtomicBool,
) -> Result<Built, Error> {
    let mut workshop = Workshop::new(home, recipe.cache.as_deref(), stop);
    let shop = &mut workshop;
    let (launch, warm) = match source.language {
        Language::C | Language::Cpp => {
            (Launch::Native(c::build(source, recipe, false, shop)?), None)
        }
        Language::Go => (go::build(source, shop)?, None),
        Language::Java => java::build(source, shop)?,
        Language::JavaScript => (node::build(source, shop)?, None),
        Language::Kotlin => kotlin::build(source, shop)?,
        Language::Python | Language::PyPy => (python::build(source, recipe, shop)?, None),
        Language::Rust => (rust::build(source, shop)?, None),
    };
    Ok(Built {
        launch,
        warm,
        notes: workshop.notes,
        headers: workshop.headers,
        fingerprint: workshop.fingerprint.name(),
    })
}

/// Builds a C or C++ `source` into `home`, with checks for undefined behaviour.
pub fn sanitized(
    source: &Source,
    home: &Scratch,
    recipe: &Recipe,
    stop: &AtomicBool,
) -> Result<Invocation, Error> {
    let mut workshop = Workshop::new(home, recipe.cache.as_deref(), stop);
    c::build(source, recipe, true, &mut workshop)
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
