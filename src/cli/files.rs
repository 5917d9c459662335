//! Reads inputs, and writes files so that none is ever left half written.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use twincheck_oracle::Saved;

use super::terminal::note;
use crate::puzzles::Puzzle;
use crate::text::{Format, decode, read_bounded};

/// Saved cases and cached builds go here, below the current folder.
pub const STATE_FOLDER: &str = ".twincheck";

pub fn case_folder<P: Puzzle>() -> PathBuf {
    Path::new(STATE_FOLDER).join(P::FACTS.name)
}

/// The input in a file or a saved case; with no file or with `-`, on stdin.
pub fn read_input<P: Puzzle>(file: Option<&Path>) -> Result<P::Input> {
    let file = file.filter(|&file| file != "-");
    if file.is_none() && io::stdin().is_terminal() {
        note("reading the input from the keyboard; end it with Ctrl-D");
    }
    let read = || -> Result<P::Input> {
        let bytes = file.map_or_else(
            || read_bounded(io::stdin()),
            |file| read_bounded(File::open(file)?),
        )?;
        let text = decode(&bytes)?;
        if text.trim_start().starts_with("twincheck-case") {
            return P::Input::parse(text.parse::<Saved>()?.input())
                .context("in the saved case's input");
        }
        let mut notes: Vec<String> = Vec::new();
        let input = P::Input::parse_noting(&text, &mut notes);
        notes.into_iter().for_each(note);
        Ok(input?)
    };
    read().with_context(|| file.map_or("stdin".to_owned(), |file| file.display().to_string()))
}

/// Saves a case below the current folder. Failing to is worth a note, but not the result.
pub fn save<P: Puzzle>(saved: &Saved) -> Option<PathBuf> {
    let folder = case_folder::<P>();
    let unsaved = |error: &io::Error| {
        note(format!(
            "cannot save the case in {}: {error}; here it is:\n{saved}",
            folder.display()
        ))
    };
    saved.write_in(&folder).inspect_err(unsaved).ok()
}

pub fn write_atomically(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(content.as_ref())?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
