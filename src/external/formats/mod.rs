//! The ways in which a problem may lie on disk. Each reader says which file plays which role, and
//! builds or runs nothing.

mod archive;
pub mod beside;
mod files;
pub mod folder;
mod kattis;
mod library_checker;
mod metadata;
mod names;
mod package;
mod polygon;
pub mod program;
mod samples;
mod yaml;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
pub use archive::is_zip;
use package::Package;
use walkdir::WalkDir;

use super::Description;
use crate::shell::shown;

type Reader = fn(&Package) -> Result<Description>;

/// Each format of a contest package, by a file that it has at its top.
const FORMATS: [(&str, Reader); 4] = [
    ("problem.xml", polygon::read),
    ("info.toml", library_checker::read),
    ("problem.yaml", kattis::read),
    ("domjudge-problem.ini", kattis::read),
];

/// The problem in a folder or a zip, of whichever format.
pub fn read(path: &Path) -> Result<Description> {
    let unusable = || format!("cannot use the package {}", shown(path));
    if archive::is_zip(path) {
        return read_zip(path).with_context(unusable);
    }
    match reader(path).filter(|_| !folder::has_solution(path)) {
        Some(read) => Package::open(path, path)
            .and_then(|package| read(&package))
            .with_context(unusable),
        None => folder::read(path).map_err(|unfit| match find(path).first() {
            Some(below) if below != path => {
                anyhow!(
                    "{} is no problem, but holds some: name one, such as {}",
                    shown(path),
                    shown(below)
                )
            }
            _ => unfit,
        }),
    }
}

fn read_zip(zip: &Path) -> Result<Description> {
    let unpacked = archive::unpack(zip)?;
    let mut found = find(&unpacked);
    found.retain(|path| path.is_dir());
    match (&found[..], found.first().and_then(|folder| reader(folder))) {
        ([folder], Some(read)) => read(&Package::open(folder, zip)?),
        ([_, _, ..], _) => bail!("it holds {} problems; unpack it first", found.len()),
        _ => bail!("it has no problem.xml, problem.yaml or info.toml"),
    }
}

fn reader(folder: &Path) -> Option<Reader> {
    let format = FORMATS.iter().find(|(file, _)| folder.join(file).is_file());
    format.map(|&(_, read)| read)
}

/// The problems at or below `path`, in the order of their paths.
pub fn find(path: &Path) -> Vec<PathBuf> {
    let marks = FORMATS.map(|(file, _)| file);
    let mut found: Vec<PathBuf> = Vec::new();
    let mut walk = WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    while let Some(entry) = walk.next() {
        let Ok(entry) = entry else { continue };
        let (path, is_named) = (entry.path(), entry.depth() == 0);
        let is_hidden = !is_named && entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_problem = match entry.file_type().is_dir() {
            _ if is_hidden => false,
            true => reader(path).is_some() || folder::has_solution(path),
            // A zip beside a folder of its name is an export of that folder.
            false if archive::is_zip(path) => {
                is_named || !path.with_extension("").is_dir() && archive::holds_any(path, &marks)
            }
            false => false,
        };
        found.extend(is_problem.then(|| path.to_owned()));
        if entry.file_type().is_dir() && (is_problem || is_hidden) {
            walk.skip_current_dir();
        }
    }
    found
}
