//! Tells the programs in a folder from its other files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use twincheck_judge::Language;

use crate::shell::{is_executable, shown};

/// The files in `folder`, and the links to files, by name.
pub fn files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    // A broken link stays, so that a missing checker is an error and not a silent change of rules.
    paths.retain(|path| !path.is_dir());
    paths.sort();
    Ok(paths)
}

/// A file's name up to its last dot, in lower case.
pub fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().to_lowercase()
}

/// Whether the name says that it is slow on purpose.
pub fn is_brute(path: &Path) -> bool {
    ["brute", "naive", "slow"]
        .iter()
        .any(|word| stem(path).contains(word))
}

/// Whether the extension is that of a language. One that is unsupported gets its error later.
pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some() || path.extension().is_some_and(|extension| extension == "cs")
}

/// Keeps the programs among `paths`. An executable beside its own source is an old build of it.
pub fn programs(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let (mut sources, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|path| is_source(path));
    let stems: Vec<String> = sources.iter().map(|path| stem(path)).collect();
    // The name counts too, because on some file systems every file is marked executable.
    let named_so = |path: &Path| {
        path.extension()
            .is_none_or(|end| end == "exe" || end == "sh")
    };
    let stands_alone =
        |path: &PathBuf| named_so(path) && is_executable(path) && !stems.contains(&stem(path));
    sources.extend(others.into_iter().filter(stands_alone));
    sources
}

/// The only one of `found`, if there is any.
pub fn at_most_one(found: Vec<PathBuf>, role: &str, remedy: &str) -> Result<Option<PathBuf>> {
    if found.len() > 1 {
        let names: Vec<String> = found.iter().map(|path| shown(path)).collect();
        bail!("{} could each be the {role}: {remedy}", names.join(" and "));
    }
    Ok(found.into_iter().next())
}

pub fn starts_slowly(path: &Path) -> bool {
    !matches!(
        Language::of(path),
        Some(Language::C | Language::Cpp | Language::Rust)
    )
}
