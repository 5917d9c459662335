//! Tells the saved cases of a test that is gone from those of another test in the same folder.
//!
//! The other test may be in another binary, or be made by a macro, so neither the harness nor a
//! search for `fn` can say whether it exists. A name is gone if the source lacks one of its words.

use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs};

/// Those of the `names` that are not in the source of the package under test. There are none if
/// the test was not started by cargo, which says where the package is.
pub(super) fn gone<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<&'a str> {
    let Some(package) = env::var_os("CARGO_MANIFEST_DIR") else {
        return Vec::new();
    };
    let mut missing = names.clone().flat_map(words).collect();
    strike_out(Path::new(&package), &mut missing);
    names
        .filter(|name| words(name).any(|word| missing.contains(word)))
        .collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter(|word| !word.is_empty())
}

/// Removes from `missing` the words of the Rust files below `folder`.
fn strike_out(folder: &Path, missing: &mut BTreeSet<&str>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if missing.is_empty() {
            return;
        }
        let (path, name) = (entry.path(), entry.file_name());
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            if name != "target" && !name.as_encoded_bytes().starts_with(b".") {
                strike_out(&path, missing);
            }
        } else if path.extension() == Some("rs".as_ref()) {
            for word in words(&fs::read_to_string(&path).unwrap_or_default()) {
                missing.remove(word);
            }
        }
    }
}
