//! Moves and removes a case together with the input and the answer beside it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use twincheck_support::write_new;
use twincheck_text::read_at_most;

use crate::{LARGEST_FILE_MIB, Stored, answer_beside, input_beside};

fn read(file: &Path) -> Option<Vec<u8>> {
    let file = file.is_file().then(|| File::open(file))?.ok()?;
    read_at_most(file, LARGEST_FILE_MIB).ok()
}

/// Whether the bare input is a mere copy of the case's. Otherwise it is the user's own file, and so
/// is the answer beside it.
fn has_own_input(case: &Path) -> bool {
    let both = read(&input_beside(case)).zip(Stored::read(case).ok());
    both.is_some_and(|(bare, case)| bare.trim_ascii_end() == case.input().trim_ascii_end())
}

/// The expected output of a case, if one was saved with it.
pub fn saved_answer(case: &Path) -> Option<Vec<u8>> {
    read(&answer_beside(case)).filter(|_| has_own_input(case))
}

fn with_companions(case: &Path) -> [PathBuf; 3] {
    [case.to_owned(), input_beside(case), answer_beside(case)]
}

/// The case, its input and its answer, as far as they exist and belong to it.
fn own_files(case: &Path) -> Vec<PathBuf> {
    let companions = match has_own_input(case) {
        true => 1 + usize::from(answer_beside(case).is_file()),
        false => 0,
    };
    with_companions(case)[..=companions].to_vec()
}

/// Moves a case with its input and answer. If another file is in the way, nothing is changed.
pub fn relocate(from: &Path, to: &Path) -> Result<()> {
    if fs::canonicalize(from).is_ok_and(|from| fs::canonicalize(to).is_ok_and(|to| to == from)) {
        return Ok(());
    }
    let files = own_files(from);
    let mut copies: Vec<(PathBuf, Vec<u8>)> = Vec::new();
    for (index, new) in with_companions(to).into_iter().enumerate() {
        let content =
            |old: &PathBuf| fs::read(old).with_context(|| format!("cannot read {}", old.display()));
        match (files.get(index).map(content).transpose()?, new.exists()) {
            (Some(bytes), false) => copies.push((new, bytes)),
            (Some(bytes), true) if read(&new).as_ref() == Some(&bytes) => {}
            (None, false) => {}
            (None, true) if to.exists() => {}
            // Even a file that nothing would replace is in the way: it would pass for the case's own.
            (_, true) => bail!("{} exists already; choose another name", new.display()),
        }
    }
    for (new, bytes) in copies {
        write_new(&new, bytes).with_context(|| format!("cannot write {}", new.display()))?;
    }
    remove_all(&files)
}

/// Removes a case with its input and answer.
pub fn remove(case: &Path) -> Result<()> {
    remove_all(&own_files(case))
}

fn remove_all(files: &[PathBuf]) -> Result<()> {
    files.iter().try_for_each(|file| {
        fs::remove_file(file).with_context(|| format!("cannot remove {}", file.display()))
    })
}
