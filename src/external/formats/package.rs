//! What the readers of contest packages share.

use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use twincheck_text::{decode_lossy, read_at_most};

use super::files::starts_slowly;
use crate::check::Verdict;
use crate::external::description::{Description, Entry, KnownSolution};
use crate::external::role::Role;
use crate::shell::shown;

const LARGEST_SETTINGS_MIB: u64 = 4;

/// The folder of a contest package.
pub struct Package {
    pub root: PathBuf,
    /// The root, with no links in it.
    real: PathBuf,
    name: String,
}

impl Package {
    /// `given` is what the user named: the same folder, or the zip that it came from.
    pub fn open(root: &Path, given: &Path) -> Result<Self> {
        let given = fs::canonicalize(given)?;
        let name = if given.is_dir() {
            given.file_name()
        } else {
            given.file_stem()
        };
        Ok(Package {
            root: root.to_owned(),
            real: fs::canonicalize(root)?,
            name: name.unwrap_or_default().to_string_lossy().into_owned(),
        })
    }

    /// A description with no parts yet.
    pub fn describe(&self) -> Description {
        Description {
            package: Some(self.real.clone()),
            has_allowances: false,
            without_inputs: format!("the package {} has no tests and no generators", self.name),
            ..Description::new(&self.name)
        }
    }

    /// The file that a setting names. It need not exist, but must not lie outside the package.
    pub fn path(&self, setting: &str) -> Result<PathBuf> {
        let path = self.root.join(below(setting)?);
        let is_inside = fs::canonicalize(&path).map_or(true, |real| real.starts_with(&self.real));
        ensure!(
            is_inside,
            "{setting} is a link that leads outside the package"
        );
        Ok(path)
    }

    /// What reports call one of its files.
    pub fn name_of(&self, path: &Path) -> String {
        let parts = path.strip_prefix(&self.root).unwrap_or(path).iter();
        Vec::from_iter(parts.map(|part| shown(part.as_ref()))).join("/")
    }

    pub fn role(&self, path: PathBuf) -> Role {
        Role {
            name: self.name_of(&path),
            ..Role::new(path)
        }
    }

    /// Gives the text of a file of settings to `parse`. A file that is not there reads as empty.
    pub fn settings<T>(&self, path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let read = || match path.is_file() {
            true => parse(&decode_lossy(&read_at_most(
                File::open(path)?,
                LARGEST_SETTINGS_MIB,
            )?)),
            false => parse(""),
        };
        read().with_context(|| self.name_of(path))
    }
}

/// A path that stays below the folder that it starts from, on every system.
pub fn below(setting: &str) -> Result<PathBuf> {
    let mut path = PathBuf::new();
    for part in Path::new(&setting.replace('\\', "/")).components() {
        match part {
            Component::Normal(name) if !name.as_encoded_bytes().ends_with(b":") => path.push(name),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => bail!("the path {setting} leads outside the package"),
        }
    }
    Ok(path)
}

pub fn seconds(amount: f64, key: &str) -> Result<Duration> {
    ensure!(
        (0.001..=3600.0).contains(&amount),
        "{key} must be from 0.001 to 3600 seconds"
    );
    Ok(Duration::from_secs_f64(amount))
}

/// The solutions that are never wrong, the best one to trust first. It runs on every case, so it
/// should start quickly. `main` made the answers.
pub fn known_solutions(entries: &[Entry], main: Option<&str>) -> Vec<KnownSolution> {
    let is_right = |entry: &&Entry| {
        entry
            .expected
            .permitted
            .iter()
            .all(|it| *it == Verdict::TimeLimit)
    };
    let known =
        |entry: &Entry| KnownSolution::new(entry.role.clone(), entry.expected.is_accepted());
    let mut solutions = Vec::from_iter(entries.iter().filter(is_right).map(known));
    solutions.sort_by_key(|KnownSolution { role, is_fast, .. }| {
        let is_main = main.is_some_and(|main| Path::new(&role.name).ends_with(main));
        (!is_fast, starts_slowly(&role.path), !is_main)
    });
    solutions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_of_a_path_leads_upwards() {
        assert_eq!(below(r"./a\b/../c").unwrap(), Path::new("a").join("c"));
        for path in [
            "..",
            "a/../../b",
            "/etc/passwd",
            r"..\b",
            r"C:\b",
            r"\\host\b",
        ] {
            assert!(below(path).is_err(), "{path}");
        }
    }
}
