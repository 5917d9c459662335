//! The command's saved cases, and the folders that hold them.
//!
//! Format 1 is the oracle's, and holds an input as text that an editor may reflow. Format 2 holds
//! it byte for byte, for a problem whose rules of layout are unknown.
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

mod companions;

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use twincheck_oracle::Saved;
use twincheck_support::case_file::{self, CaseFile, EXTENSION};
use twincheck_text::{decode, decode_lossy, read_at_most};

pub use companions::{relocate, remove, saved_answer};

/// Failures go here, below the current folder, in a folder for each problem.
pub const RECENT: &str = ".twincheck";
/// In the source tree, the cases that every `cargo test` replays first.
pub const KEPT: &str = "snapshots/cases";
/// No input or saved case is larger.
pub const LARGEST_FILE_MIB: u64 = 256;

/// The format of a [`Verbatim`] case, which is the newest.
const VERBATIM_FORMAT: u32 = 2;

/// A case whose input is kept byte for byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verbatim {
    pub labels: Vec<(String, String)>,
    pub input: Vec<u8>,
}

/// A saved case of either format.
#[derive(Clone, Debug)]
pub enum Stored {
    Text(Saved),
    Bytes(Verbatim),
}

impl Stored {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let version = case_file::version(bytes).and_then(|version| version.parse().ok());
        if version < Some(VERBATIM_FORMAT) {
            // An editor may have saved text in any encoding.
            return Ok(Stored::Text(decode(bytes)?.parse()?));
        }
        let CaseFile { labels, input, .. } = case_file::read(bytes, VERBATIM_FORMAT)?;
        Ok(Stored::Bytes(Verbatim { labels, input }))
    }

    pub fn read(file: &Path) -> Result<Self> {
        Self::parse(&read_at_most(File::open(file)?, LARGEST_FILE_MIB)?)
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        match self {
            Stored::Text(saved) => saved.label(key),
            Stored::Bytes(verbatim) => case_file::find_label(&verbatim.labels, key),
        }
    }

    /// How a program failed. Nothing vouches for a steered input, so that is only called unusual.
    pub fn verdict(&self) -> Option<&str> {
        match self.label("origin") {
            Some("steered") => Some("unusual-input"),
            _ => self.label("verdict"),
        }
    }

    pub fn input(&self) -> &[u8] {
        match self {
            Stored::Text(saved) => saved.input().as_bytes(),
            Stored::Bytes(verbatim) => &verbatim.input,
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        match self {
            Stored::Text(saved) => saved.to_string().into_bytes(),
            Stored::Bytes(Verbatim { labels, input }) => {
                let header = case_file::header(VERBATIM_FORMAT, labels);
                let start = format!("{header}input {}\n", input.len());
                [start.as_bytes(), input, b"\nend\n"].concat()
            }
        }
    }

    /// Writes `file`, whole or not at all. A file that a person has changed is left as it is.
    pub fn write(&self, file: &Path) -> io::Result<()> {
        // A file that would be written again byte for byte has no edits to lose.
        let is_unedited = |old: &[u8]| Self::parse(old).is_ok_and(|case| case.to_bytes() == old);
        match fs::read(file) {
            Ok(old) if is_unedited(&old) => twincheck_support::write_over(file, self.to_bytes()),
            Ok(old) if Self::parse(&old).is_ok_and(|case| case.input() == self.input()) => Ok(()),
            _ => {
                file.parent().map_or(Ok(()), fs::create_dir_all)?;
                twincheck_support::write_new(file, self.to_bytes())
            }
        }
    }
}

/// Whether a file is meant as a saved case, in whatever encoding.
pub fn is_case(bytes: &[u8]) -> bool {
    const START_BYTES: usize = 64 << 10;
    let start = decode_lossy(&bytes[..bytes.len().min(START_BYTES)]);
    case_file::version(start.replace('\r', "\n").as_bytes()).is_some()
}

/// Where the recent failures of `problem` are saved.
pub fn folder_of(problem: &str) -> PathBuf {
    Path::new(RECENT).join(problem)
}

/// Sixteen hexadecimal digits that stand for the parts.
pub fn digest(parts: impl IntoIterator<Item: AsRef<[u8]>>) -> String {
    let mut hash = Sha256::new();
    for part in parts {
        hash.update((part.as_ref().len() as u64).to_le_bytes());
        hash.update(part);
    }
    let start = hash.finalize().into_iter().take(8);
    start.map(|byte| format!("{byte:02x}")).collect()
}

/// The file called `name` in `folder`.
pub fn file_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.{EXTENSION}"))
}

/// The bare input that lies beside a program's failure, to be fed to it or to a debugger.
pub fn input_beside(case: &Path) -> PathBuf {
    case.with_extension("in")
}

/// The expected output that lies beside an outside problem's case and its bare input.
pub fn answer_beside(case: &Path) -> PathBuf {
    case.with_extension("out")
}

/// The cases anywhere below a folder, sorted. Links to folders are not followed, and a missing
/// folder has none. A file stands for itself, unless it is the input or the answer beside a case.
pub fn files_under(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_file() {
        let case = path.with_extension(EXTENSION);
        let is_beside = path == input_beside(&case) || path == answer_beside(&case);
        let is_of_case = is_beside && case.is_file();
        return Ok(vec![if is_of_case { case } else { path.to_owned() }]);
    }
    let context = || format!("cannot read {}", path.display());
    let mut files = Saved::files_in(path).with_context(context)?;
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(files_under(&entry.path()).unwrap_or_default());
        }
    }
    files.sort();
    Ok(files)
}
