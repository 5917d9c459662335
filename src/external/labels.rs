//! Where an input came from, as it is saved with a failure.

use std::fs;
use std::path::PathBuf;

use sha2::{Digest, Sha256};

use crate::check::problem::{Input, Labels};

/// The name of a fixed test.
pub const TEST: &str = "test";
/// How the generator's random numbers were chosen: `PLAIN`, `BACKWARDS`, or some way of steering.
pub const DRAWS: &str = "draws";
pub const PLAIN: &str = "plain";
/// The generator is the validator.
pub const BACKWARDS: &str = "backwards";
/// `user` for a file of the user's, `edits` for text that was edited to shrink it.
const SOURCE: &str = "made-by";
/// `validator` if the validator made the first failing input, and no generator made this one.
const FINDER: &str = "found-by";
/// A digest of the programs that made inputs at the time.
const MAKERS: &str = "makers";

pub fn get<'a>(labels: &'a Labels, key: &str) -> Option<&'a str> {
    let (_, value) = labels.iter().find(|(name, _)| name == key)?;
    Some(value)
}

pub fn with(mut input: Input, key: &str, value: &str) -> Input {
    input.labels.retain(|(name, _)| name != key);
    input.labels.push((key.to_owned(), value.to_owned()));
    input
}

pub fn given(bytes: Vec<u8>) -> Input {
    with(Input::new(bytes), SOURCE, "user")
}

pub fn edited(bytes: &[u8]) -> Input {
    with(Input::new(bytes), SOURCE, "edits")
}

/// Marks an input of the search if the validator made it.
pub fn found(input: Input) -> Input {
    match get(&input.labels, DRAWS) {
        Some(BACKWARDS) => with(input, FINDER, "validator"),
        _ => input,
    }
}

/// Passes that mark from a failure's `first` input to a smaller one, unless a generator made it.
pub fn heir(smaller: Input, first: &Labels) -> Input {
    let is_generated = get(&smaller.labels, DRAWS).is_some_and(|draws| draws != BACKWARDS);
    match get(first, FINDER) {
        Some(finder) if !is_generated => with(smaller, FINDER, finder),
        _ => smaller,
    }
}

pub fn is_validators_alone(labels: &Labels) -> bool {
    get(labels, FINDER).is_some()
}

/// Whether a person chose this very input, which is then worth a long wait.
pub fn is_chosen(labels: &Labels) -> bool {
    get(labels, SOURCE) == Some("user") || get(labels, TEST).is_some()
}

/// Whether twincheck had a hand in the input. No helper is blamed for failing on such a one.
pub fn is_contrived(labels: &Labels) -> bool {
    get(labels, SOURCE) == Some("edits") || get(labels, DRAWS).is_some_and(|draws| draws != PLAIN)
}

/// The command or the file that gives the input.
pub fn origin(labels: &Labels) -> Option<&str> {
    let made = || get(labels, "generator-command").or(get(labels, "generator"));
    get(labels, TEST).or_else(made)
}

/// Tells whether the programs that make inputs are still the same. People overwrite `gen.py` for
/// their next problem, where an old input means nothing.
pub struct Makers(String);

impl Makers {
    pub fn new<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Self {
        // One that cannot be read does not build either, which is a better error.
        let mut digests: Vec<_> = paths
            .map(|path| Sha256::digest(fs::read(path).unwrap_or_default()))
            .collect();
        digests.sort();
        let digest = Sha256::digest(digests.concat());
        Makers(
            digest[..8]
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect(),
        )
    }

    pub fn stamp(&self, input: Input) -> Input {
        with(input, MAKERS, &self.0)
    }

    pub fn made(&self, labels: &Labels) -> bool {
        get(labels, MAKERS) == Some(&self.0)
    }
}
