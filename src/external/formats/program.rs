//! Programs that are more than one file as it stands: a folder of sources, or a solution to which
//! the judge adds files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;
use twincheck_judge::Language;

use super::files::stem;
use crate::external::building::has_scripts;
use crate::external::cache::{self, Files};
use crate::external::description::{Description, Entry};
use crate::external::role::Role;

/// If the role's path is a folder of sources, makes it the main one, and adds the others.
pub fn with_sources(mut role: Role) -> Role {
    if role.path.is_dir() && !has_scripts(&role.path) {
        let files = Vec::from_iter(cache::files_below(&role.path));
        role = of_files(role, files);
    }
    role
}

/// The role, with the main one of `files` as its path.
pub fn of_files(mut role: Role, mut files: Vec<PathBuf>) -> Role {
    let entry = Regex::new(r"\bmain\s*\(|__main__").expect("the pattern is valid");
    let rank = |path: &PathBuf| {
        let is_script = path.extension().is_some_and(|end| end == "ctd");
        let text = (is_script || Language::of(path).is_some())
            .then(|| fs::read(path).unwrap_or_default())?;
        let has_entry = entry.is_match(&String::from_utf8_lossy(&text));
        Some((stem(path).trim_matches('_') != "main", !has_entry))
    };
    let ranked = files
        .iter()
        .enumerate()
        .filter_map(|(at, path)| Some((rank(path)?, at)));
    if let Some((_, main)) = ranked.min() {
        role.path = files.remove(main);
        role.recipe.more_sources = files;
    }
    role
}

/// The user's solution. One of the package's own is built as the package says.
pub fn users(description: &Description, source: &Path) -> Result<Role> {
    let real = fs::canonicalize(source).ok();
    let is_it = |entry: &&Entry| {
        let own = description
            .package
            .as_ref()
            .map(|root| root.join(&entry.role.name));
        own.is_some_and(|own| real.is_some() && fs::canonicalize(own).ok() == real)
    };
    if let Some(entry) = description.entries.iter().find(is_it) {
        return Ok(entry.role.clone());
    }
    let recipe = description.solution_recipe.clone();
    submission(
        description,
        Role {
            recipe,
            ..Role::new(source.to_owned())
        },
    )
}

/// A solution, as the problem's judge would build and run it.
pub fn submission(description: &Description, role: Role) -> Result<Role> {
    let language = Language::of(&with_sources(role.clone()).path);
    let files_for =
        |wanted: Option<Language>| description.included.iter().find(|(of, _)| *of == wanted);
    let mut role = match files_for(language).or_else(|| files_for(None)) {
        Some((_, included)) => {
            let mut files: Files = cache::read_files(&role.path)?;
            files.extend(cache::read_files(included)?);
            let path = cache::copy(files, |_| Ok(()))?;
            with_sources(Role { path, ..role })
        }
        None => with_sources(role),
    };
    if description.runs_pypy && language == Some(Language::Python) && !needs_cpython(&role.path) {
        role.set_dialect("pypy3");
    }
    Ok(role)
}

/// Whether it is in Python 2, or uses a library that PyPy seldom has.
fn needs_cpython(source: &Path) -> bool {
    let text = String::from_utf8_lossy(&fs::read(source).unwrap_or_default()).into_owned();
    ["python2", "numpy", "scipy"]
        .iter()
        .any(|word| text.contains(word))
}
