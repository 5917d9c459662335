//! From a source file or a command line to something that can be launched.

mod builder;
mod c;
mod cache;
mod classes;
mod dependency;
mod diagnostics;
mod go;
mod java;
mod jdk;
mod kotlin;
mod node;
mod python;
mod python2;
mod rust;
mod tool;

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use builder::Builder;
pub use builder::Built;
pub use cache::{cache_folder, mark_used};

use crate::error::{Error, Result};
use crate::job::Scratch;
use crate::language::Language;
use crate::os::Invocation;
use crate::recipe::Recipe;
use crate::run::Launch;
use crate::source::SourceFile;
use crate::text;

/// Builds `source` into `home`, which must outlive every run.
pub fn build(
    source: &SourceFile,
    recipe: &Recipe,
    home: &Scratch,
    stop: &AtomicBool,
) -> Result<(Launch, Built)> {
    let mut builder = Builder::new(source, recipe, home, stop);
    let launch = match source.language {
        Language::C | Language::Cpp => c::build(&mut builder),
        Language::Go => go::build(&mut builder),
        Language::Java => java::build(&mut builder),
        Language::JavaScript => node::build(&mut builder),
        Language::Kotlin => kotlin::build(&mut builder),
        Language::Python | Language::PyPy => python::build(&mut builder),
        Language::Python2 => python2::build(&mut builder),
        Language::Rust => rust::build(&mut builder),
    };
    Ok((launch?, builder.built))
}

/// Looks a command up as a shell would.
pub fn command(argv: &[OsString]) -> Result<Launch> {
    let (name, args) = argv
        .split_first()
        .filter(|(name, _)| !name.is_empty())
        .ok_or(Error::EmptyCommand)?;
    let directory = std::env::current_dir()
        .map_err(|cause| Error::system("find the current directory", cause))?;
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
