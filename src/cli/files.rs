//! Reads the inputs that the user names, and saves what `cross` finds.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use twincheck_oracle::Saved;
use twincheck_puzzles::Puzzle;
use twincheck_store::{self as store, LARGEST_FILE_MIB, Stored};
use twincheck_text::read_at_most;

use super::terminal::note;

/// The input in a file or a saved case; with no file or with `-`, on stdin. `reader` may add notes.
pub fn read<I>(
    file: Option<&Path>,
    reader: impl Fn(&[u8], &mut Vec<String>) -> Result<I>,
) -> Result<I> {
    let (name, bytes) = match file.filter(|&file| file != "-") {
        Some(file) => {
            let bytes = File::open(file).and_then(|file| read_at_most(file, LARGEST_FILE_MIB));
            (file.display().to_string(), bytes)
        }
        None => {
            if io::stdin().is_terminal() {
                note("reading the input from the keyboard; end it with Ctrl-D");
            }
            (
                "stdin".to_owned(),
                read_at_most(io::stdin(), LARGEST_FILE_MIB),
            )
        }
    };
    parse(&bytes.with_context(|| name.clone())?, &name, reader)
}

/// As [`read`], for the bytes of the file called `name`.
pub fn parse<I>(
    bytes: &[u8],
    name: &str,
    reader: impl Fn(&[u8], &mut Vec<String>) -> Result<I>,
) -> Result<I> {
    let mut notes: Vec<String> = Vec::new();
    let input = if store::is_case(bytes) {
        let inside =
            |case: Stored| reader(case.input(), &mut notes).context("in the saved case's input");
        Stored::parse(bytes).and_then(inside)
    } else {
        reader(bytes, &mut notes)
    };
    notes.into_iter().for_each(note);
    input.with_context(|| name.to_owned())
}

pub fn read_input<P: Puzzle>(file: Option<&Path>) -> Result<P::Input> {
    read(file, crate::builtin::read::<P>)
}

/// Saves a case below the current folder. Failing to is worth a note, but not the result.
pub fn save<P: Puzzle>(saved: &Saved) -> Option<PathBuf> {
    let folder = store::folder_of(P::FACTS.name);
    let unsaved = |error: &io::Error| {
        note(format!(
            "cannot save the case in {}: {error}; here it is:\n{saved}",
            folder.display()
        ))
    };
    saved.write_in(&folder).inspect_err(unsaved).ok()
}
