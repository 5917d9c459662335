//! A folder's fixed tests, and the answers that come with them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::labels::{self, TEST};
use super::parts::{Parts, shown};
use super::validator::Validator;
use crate::check::problem::Input;

/// The most that an input or an answer may hold.
pub const LARGEST: usize = 256 << 20;
/// A test this long was probably written to reach the limits.
const LONG: usize = 16 << 10;

/// From the shortest to the longest.
#[derive(Default)]
pub struct Tests(Vec<(Input, Option<Vec<u8>>)>);

impl Tests {
    /// Leaves out, with a note, those that the validator rejects.
    pub fn load(
        parts: &Parts,
        validator: Option<&Validator>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut tests = Vec::new();
        for test in &parts.tests {
            let mut bytes = read(&test.path)?;
            let name = shown(test.path.file_name().unwrap_or_default().as_ref());
            if let Some(validator) = validator {
                match validator.admit(&bytes)? {
                    Ok(admitted) => bytes = admitted,
                    Err(why) => {
                        notes.push(format!(
                            "left out {name}, which the validator rejects: {why}"
                        ));
                        continue;
                    }
                }
            }
            let input = Input {
                at_limit: bytes.len() >= LONG,
                ..Input::new(bytes)
            };
            let answer = test.answer.as_deref().map(read).transpose()?;
            tests.push((labels::with(input, TEST, &name), answer));
        }
        if parts.output_only && tests.is_empty() {
            tests.push((
                labels::with(Input::default(), TEST, "the empty input"),
                None,
            ));
        }
        tests.sort_by_key(|(input, _)| input.bytes.len());
        Ok(Tests(tests))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.0.iter().map(|(input, _)| input)
    }

    /// The name, the input and the answer of each test that has one.
    pub fn answered(&self) -> impl Iterator<Item = (&str, &Input, &[u8])> {
        let tests = self.0.iter();
        tests.filter_map(|(input, answer)| {
            Some((labels::get(&input.labels, TEST)?, input, answer.as_deref()?))
        })
    }

    pub fn answer(&self, input: &Input) -> Option<&[u8]> {
        let (.., answer) = self
            .answered()
            .find(|(_, test, _)| test.bytes == input.bytes)?;
        Some(answer)
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    let read = || {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(LARGEST as u64 + 1)
            .read_to_end(&mut bytes)?;
        ensure!(
            bytes.len() <= LARGEST,
            "it is larger than the limit of {} MiB",
            LARGEST >> 20
        );
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", shown(path)))
}
