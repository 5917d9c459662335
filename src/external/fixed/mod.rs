//! A problem's fixed tests, and the answers that come with them. A contest's tests may take
//! gigabytes, so the long ones stay on disk until they are run.

mod printed;

use std::fs::{self, File};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use twincheck_judge::Recipe;
use twincheck_store::LARGEST_FILE_MIB;
use twincheck_text::{decode, read_at_most};

use super::description::{Content, Description, FixedTest, TestInput, TestKind};
use super::validator::Validators;
use crate::input::{GroupName, Input, Origin};
use crate::shell::shown;

/// A test this long was probably written to reach the limits.
pub const LONG: usize = 16 << 10;

/// From the shortest to the longest.
#[derive(Clone, Default)]
pub struct Tests(pub Vec<Test>);

#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub groups: Vec<GroupName>,
    pub kind: TestKind,
    pub length: usize,
    input: Content,
    answer: Option<Content>,
}

impl Tests {
    /// Leaves out, with a note, those that cannot be generated and those that the validator rejects.
    pub fn load(
        description: &Description,
        validators: &Validators,
        shared: &Recipe,
        notes: &mut Vec<String>,
        stop: &'static AtomicBool,
    ) -> Result<Self> {
        let mut listed = description.tests.clone();
        if description.output_only && listed.is_empty() {
            let (name, empty) = ("the empty input", TestInput::Stored(Content::text("")));
            listed.push(FixedTest::new(
                name.to_owned(),
                empty,
                None,
                TestKind::Collected,
            ));
        }
        let contents = printed::contents(&listed, shared, notes, stop)?;
        let mut tests: Vec<Test> = Vec::new();
        for (test, content) in listed.into_iter().zip(contents) {
            let Some(mut input) = content else { continue };
            if test.kind != TestKind::Official {
                match validators.admit(&read(&input)?, description.group(""))? {
                    Ok(bytes) => input = Content::Bytes(bytes.into()),
                    Err(objection) => {
                        let (name, why) = (test.name, objection.reason);
                        notes.push(format!(
                            "left out {name}, which the validator rejects: {why}"
                        ));
                        continue;
                    }
                }
            }
            tests.push(Test {
                length: length(&input)?,
                name: test.name,
                groups: test.groups,
                kind: test.kind,
                input,
                answer: test.answer,
            });
        }
        tests.sort_by_key(|test| test.length);
        Ok(Tests(tests))
    }

    /// The test that this input is: by its name, or by its text if that is in memory.
    pub fn find(&self, input: &Input) -> Option<&Test> {
        self.0
            .iter()
            .find(|test| match (&input.origin, &test.input) {
                (_, Content::Bytes(bytes)) if *bytes == input.bytes => true,
                (Origin::Test(name), Content::File(_)) => *name == test.name,
                _ => false,
            })
    }

    pub fn has_answer(&self, input: &Input) -> bool {
        self.find(input).is_some_and(Test::has_answer)
    }
}

impl Test {
    pub fn input(&self) -> Result<Input> {
        Ok(Input {
            at_limit: self.length >= LONG,
            group: self.groups.first().cloned().unwrap_or_default(),
            ..Input::new(read(&self.input)?, Origin::Test(self.name.clone()))
        })
    }

    pub fn has_answer(&self) -> bool {
        self.answer.is_some()
    }

    pub fn answer(&self) -> Result<Option<Arc<[u8]>>> {
        self.answer.as_ref().map(read).transpose()
    }
}

fn length(content: &Content) -> Result<usize> {
    Ok(match content {
        Content::Bytes(bytes) => bytes.len(),
        Content::File(path) => {
            let file =
                fs::metadata(path).with_context(|| format!("cannot read {}", shown(path)))?;
            file.len() as usize
        }
    })
}

/// A file that an editor has saved in its own way reads as the clean one does.
fn read(content: &Content) -> Result<Arc<[u8]>> {
    let path = match content {
        Content::Bytes(bytes) => return Ok(Arc::clone(bytes)),
        Content::File(path) => path,
    };
    let bytes = File::open(path).and_then(|file| read_at_most(file, LARGEST_FILE_MIB));
    let bytes = bytes.with_context(|| format!("cannot read {}", shown(path)))?;
    Ok(match has_editor_marks(&bytes) {
        true => decode(&bytes).map_or(bytes, String::into_bytes).into(),
        false => bytes.into(),
    })
}

/// Whether a file has a byte-order mark, UTF-16 or carriage returns, none of which a judge's has.
fn has_editor_marks(bytes: &[u8]) -> bool {
    bytes.starts_with("\u{feff}".as_bytes()) || bytes.contains(&0) || bytes.contains(&b'\r')
}
