//! Finds the user's copy of `testlib.h`. None is shipped.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

const HEADER: &str = "testlib.h";

/// The folder that holds it: beside or above one of `sources`, or else on the include path.
pub fn folder<'a>(sources: impl Iterator<Item = &'a PathBuf>) -> Option<PathBuf> {
    // A link may have the header beside either of its ends.
    let ends = |source| [std::path::absolute(source), fs::canonicalize(source)];
    let sources: Vec<PathBuf> = sources.flat_map(ends).flatten().collect();
    let within = |folder: &Path| {
        [
            folder.to_owned(),
            folder.join("third_party/testlib"),
            folder.join("testlib"),
        ]
    };
    let above = sources
        .iter()
        .flat_map(|source| source.ancestors().skip(1))
        .flat_map(within);
    let variables = ["CPATH", "CPLUS_INCLUDE_PATH"]
        .into_iter()
        .filter_map(env::var_os);
    let listed = variables.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>());
    let usual = [
        ".",
        "/usr/local/include",
        "/opt/homebrew/include",
        "/usr/include",
    ]
    .map(PathBuf::from);
    let found = above
        .chain(listed)
        .chain(usual)
        .find(|folder| folder.join(HEADER).is_file());
    dunce::canonicalize(found?).ok()
}

/// Adds what to do, if the error is that the header is missing.
pub fn explain(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(twincheck_judge::Error::MissingHeader { file, header, .. }) if header == HEADER => {
            anyhow::anyhow!(
                "{file} needs {HEADER}, which is not beside it, in a folder above it, in third_party/testlib \
             or on the include path. Get it from https://github.com/MikeMirzayanov/testlib and put it \
             in one of those places."
            )
        }
        _ => error,
    }
}
