//! What went wrong inside a program, and on which of its lines.

use std::fmt;

use crate::text;

/// An uncaught exception, a panic or a sanitizer's finding. Its texts are safe to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// One line, such as `IndexError: list index out of range`.
    pub message: String,
    /// The innermost frame in the user's own file, if there is one.
    pub place: Option<SourceLine>,
    /// Whether the program's calls went too deep.
    pub stack_overflow: bool,
}

/// A line of the user's source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// The path as the user gave it.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// What stands there, without its indentation.
    pub code: String,
}

impl SourceLine {
    /// Line number `line` of `source`, which is the text of `file`, if it has so many.
    pub fn new(file: &str, source: &str, line: usize) -> Option<Self> {
        let code = source.lines().nth(line.checked_sub(1)?)?;
        Some(Self {
            file: file.to_owned(),
            line,
            code: text::head(code.trim(), 1),
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(SourceLine { file, line, .. }) = &self.place {
            write!(formatter, "{file}:{line}: ")?;
        }
        formatter.write_str(&self.message)
    }
}
