//! A problem's fixed tests, and the groups that they are in.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::external::compare::Comparison;
use crate::external::role::Role;
use crate::input::GroupName;

/// A test that is the same every time.
#[derive(Clone, Debug)]
pub struct FixedTest {
    /// No other test of the problem has it.
    pub name: String,
    pub input: TestInput,
    pub answer: Option<Content>,
    /// Its input is judged, and shrunk, as one of the first of these.
    pub groups: Vec<GroupName>,
    pub kind: TestKind,
}

#[derive(Clone, Debug)]
pub enum TestInput {
    Stored(Content),
    /// What this program prints, with the arguments as they stand.
    Printed(Box<Role>),
}

#[derive(Clone, Debug)]
pub enum Content {
    File(PathBuf),
    Bytes(Arc<[u8]>),
}

/// What is asked of a test before it is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestKind {
    /// Nothing, since the contest's judge uses it.
    Official,
    /// The validator must accept it. That goes for the kinds below too.
    Collected,
    /// It is from the statement, so a trusted solution that fails it is wrong.
    Sample,
    /// It may be left over from the user's own runs, so the trusted solution must bear it out.
    Unconfirmed,
}

/// Tests that are validated and graded alike.
#[derive(Clone, Debug, Default)]
pub struct Group {
    pub name: GroupName,
    /// The subtask that it counts towards, in a problem that gives points.
    pub subtask: Option<String>,
    /// More arguments for the validator with that name, or for all of them.
    pub validator_flags: Vec<(Option<String>, Vec<String>)>,
    /// More arguments for the checkers or the interactor.
    pub checker_flags: Vec<String>,
    /// How outputs are compared if there is no checker.
    pub comparison: Comparison,
}

impl FixedTest {
    pub fn new(name: String, input: TestInput, answer: Option<Content>, kind: TestKind) -> Self {
        FixedTest {
            name,
            input,
            answer,
            groups: Vec::new(),
            kind,
        }
    }

    pub fn in_files(name: String, input: PathBuf, answer: Option<PathBuf>, kind: TestKind) -> Self {
        let input = TestInput::Stored(Content::File(input));
        FixedTest::new(name, input, answer.map(Content::File), kind)
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let input = match &self.input {
            TestInput::Stored(content) => Some(content),
            TestInput::Printed(_) => None,
        };
        (input.into_iter().chain(&self.answer)).filter_map(|content| match content {
            Content::File(path) => Some(path.as_path()),
            Content::Bytes(_) => None,
        })
    }
}

impl Content {
    pub fn text(text: &str) -> Self {
        Content::Bytes(text.as_bytes().into())
    }
}
