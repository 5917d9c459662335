//! How two sides differ.

use std::fmt::{self, Display};

use crate::case::Step;
use crate::panel::{self, Panel};
use crate::shared::join;

/// The kinds of difference. Shrinking never changes the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// The views differ before any move.
    Start,
    /// The legal moves differ.
    Moves,
    /// The views differ after a move.
    Apply,
    /// An undo did not restore the view.
    Undo,
    /// An undo restored the view, but not the derived state.
    Derived,
    /// The final answers differ.
    Answer,
    /// One side panicked.
    Panic,
}

impl Kind {
    /// One lower-case word, for machines: `"undo"`, `"answer"`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Kind::Start => ("start", "the states differ before any move"),
            Kind::Moves => ("moves", "the legal moves differ"),
            Kind::Apply => ("apply", "the states differ after a move"),
            Kind::Undo => ("undo", "undo does not restore the state"),
            Kind::Derived => ("derived", "undo does not restore the derived state"),
            Kind::Answer => ("answer", "the answers differ"),
            Kind::Panic => ("panic", "one side panics"),
        }
    }
}

/// A phrase for people.
impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().1)
    }
}

/// The first difference found in a case. Its `Display` draws both sides next to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// What differs.
    pub kind: Kind,
    /// The steps taken; the sides part at the last one. For a tree, only the failing line.
    pub path: Vec<Step>,
    /// The reference's view, moves or answer; for [`Kind::Derived`], the state before the move.
    pub expected: String,
    /// The engine's counterpart, or the panic's place and message.
    pub actual: String,
    /// The last view on which both sides agreed.
    agreed: Option<String>,
}

impl Divergence {
    pub(crate) fn new(kind: Kind, expected: impl Display, actual: impl Display) -> Self {
        Divergence {
            kind,
            path: Vec::new(),
            expected: expected.to_string(),
            actual: actual.to_string(),
            agreed: None,
        }
    }

    pub(crate) fn after(mut self, agreed: impl Display) -> Self {
        self.agreed = Some(agreed.to_string());
        self
    }
}

impl Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            writeln!(f, "steps: {}\n", join(&self.path, ", "))?;
        }
        if self.kind == Kind::Panic {
            return f.write_str(&self.actual);
        }
        let (agreed, expected, actual) = match self.kind {
            Kind::Derived => ("state", "before the move", "after its undo"),
            Kind::Moves => ("state", "reference", "engine"),
            _ => ("one step earlier", "reference", "engine"),
        };
        let mut panels: Vec<Panel> = Vec::new();
        panels.extend(self.agreed.as_ref().map(|view| Panel::plain(agreed, view)));
        panels.push(Panel::marked(expected, &self.expected, &self.actual));
        panels.push(Panel::marked(actual, &self.actual, &self.expected));
        if self.kind == Kind::Derived {
            // `Debug` puts a whole index or table on one line.
            panels = panels.into_iter().map(Panel::excerpt).collect();
        }
        f.write_str(&panel::side_by_side(&panels))
    }
}
