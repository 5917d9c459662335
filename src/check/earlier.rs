//! Failures kept from earlier runs, so that the next run tries them first.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use twincheck_oracle::{Case, Comparison, Saved};

use super::Verdict;
use crate::cross::kept;
use crate::puzzles::Puzzle;
use crate::text::Format;

/// Other programs' failures are good inputs too, but must not crowd out the rest.
const MOST_OF_OTHER_PROGRAMS: usize = 16;

pub struct Earlier<I> {
    pub file: PathBuf,
    pub input: I,
    /// Whether it was this program that failed.
    pub is_own: bool,
}

pub fn saved<P: Puzzle>(input: &P::Input, verdict: Verdict, program: &str) -> Saved {
    Saved::new(&Case {
        input,
        comparison: Comparison::Answers,
    })
    .with_label("problem", P::FACTS.name)
    .with_label("program", program)
    .with_label("verdict", verdict.name())
}

/// The programs' failures in `folder`: first this program's, and the newest first.
/// A file that cannot be used is left alone, and `note` is told why.
pub fn load<P: Puzzle>(
    folder: &Path,
    program: &str,
    note: impl Fn(String),
) -> Vec<Earlier<P::Input>> {
    let skipping =
        |path: &Path, error: anyhow::Error| note(format!("skipping {}: {error:#}", path.display()));
    let mut files = Saved::files_in(folder)
        .map_err(|error| skipping(folder, error.into()))
        .unwrap_or_default();
    files.sort_by_cached_key(|file| {
        Reverse(
            fs::metadata(file)
                .and_then(|metadata| metadata.modified())
                .ok(),
        )
    });
    let read = |file: &PathBuf| -> Result<Option<Earlier<P::Input>>> {
        let saved = kept::read(file)?;
        let Some(failed) = saved.label("program") else {
            return Ok(None);
        };
        Ok(Some(Earlier {
            file: file.clone(),
            input: P::Input::parse(saved.input())?,
            is_own: failed == program,
        }))
    };
    let all = files
        .iter()
        .filter_map(|file| read(file).map_err(|error| skipping(file, error)).ok()?);
    let (mut earlier, mut others): (Vec<_>, Vec<_>) = all.partition(|earlier| earlier.is_own);
    others.retain(|other| earlier.iter().all(|own| own.input != other.input));
    earlier.extend(others.into_iter().take(MOST_OF_OTHER_PROGRAMS));
    earlier
}
