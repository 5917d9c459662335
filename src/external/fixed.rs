//! A problem's fixed tests, and the answers that come with them.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use twincheck_store::LARGEST_FILE_MIB;
use twincheck_text::{decode, read_at_most};

use super::description::Description;
use super::validator::Validator;
use crate::input::{Input, Origin};
use crate::shell::shown;

/// A test this long was probably written to reach the limits.
const LONG: usize = 16 << 10;

/// From the shortest to the longest.
pub struct Tests(Vec<(Input, Option<Vec<u8>>)>);

impl Tests {
    /// Leaves out, with a note, those that the validator rejects.
    pub fn load(
        description: &Description,
        validator: Option<&Validator>,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut tests: Vec<(Input, Option<Vec<u8>>)> = Vec::new();
        for test in &description.tests {
            let bytes = read(&test.input)?;
            let name = shown(test.input.file_name().unwrap_or_default().as_ref());
            let admitted = match validator {
                Some(validator) => validator.admit(&bytes)?,
                None => Ok(bytes),
            };
            match admitted {
                Ok(bytes) => {
                    let input = Input {
                        at_limit: bytes.len() >= LONG,
                        ..Input::new(bytes, Origin::Test(name))
                    };
                    tests.push((input, test.answer.as_deref().map(read).transpose()?));
                }
                Err(why) => notes.push(format!(
                    "left out {name}, which the validator rejects: {why}"
                )),
            }
        }
        if description.output_only && tests.is_empty() {
            tests.push((
                Input::new([], Origin::Test("the empty input".to_owned())),
                None,
            ));
        }
        tests.sort_by_key(|(input, _)| input.bytes.len());
        Ok(Tests(tests))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        self.0.iter().map(|(input, _)| input)
    }

    /// The input and the answer of each test that has one.
    pub fn answered(&self) -> impl Iterator<Item = (&Input, &[u8])> {
        (self.0.iter()).filter_map(|(input, answer)| Some((input, answer.as_deref()?)))
    }

    pub fn answer(&self, input: &Input) -> Option<&[u8]> {
        let (_, answer) = self
            .answered()
            .find(|(test, _)| test.bytes == input.bytes)?;
        Some(answer)
    }
}

/// A file that an editor has saved in its own way reads as the clean one does.
fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = File::open(path).and_then(|file| read_at_most(file, LARGEST_FILE_MIB));
    let bytes = bytes.with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(if has_editor_marks(&bytes) {
        decode(&bytes).map_or(bytes, String::into_bytes)
    } else {
        bytes
    })
}

/// Whether a file has a byte-order mark, UTF-16 or carriage returns, none of which a judge's has.
fn has_editor_marks(bytes: &[u8]) -> bool {
    bytes.starts_with("\u{feff}".as_bytes()) || bytes.contains(&0) || bytes.contains(&b'\r')
}
