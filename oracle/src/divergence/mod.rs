//! How two sides differ.

mod kind;
mod panel;

use std::fmt::{self, Display};

pub use kind::Kind;
use panel::Panel;
use twincheck_support::join;

use crate::case::Step;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The trusted one: a [`Reference`](crate::Reference), a model, or the first function.
    Reference,
    /// The one under test: an [`Engine`](crate::Engine), a system, or the second function.
    Engine,
}

impl Side {
    pub(crate) const ALL: [Side; 2] = [Side::Reference, Side::Engine];
}

/// How the twins were made, which decides the words of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Functions,
    Operations,
    Moves,
}

/// The first difference found in a case. Its `Display` draws both sides next to each other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// What differs.
    pub kind: Kind,
    /// The steps taken; the sides part at the last one. For a tree, only the failing line.
    pub path: Vec<Step>,
    /// The reference's view, moves or answer; for [`Kind::Derived`] and [`Kind::Refusal`], the
    /// state before the move; for [`Kind::Invariant`], its name.
    pub expected: String,
    /// The engine's counterpart, or what is known of a panic, a hang or a crash.
    pub actual: String,
    /// The side that panicked, hung or crashed.
    pub side: Option<Side>,
    /// The last view on which both sides agreed.
    agreed: Option<String>,
    pub(crate) way: Way,
}

/// A divergence on its way from one process to another. `None` in the path is an undo.
type Packed = (
    usize,
    Option<usize>,
    Vec<Option<String>>,
    [String; 2],
    Option<String>,
);

impl Divergence {
    pub(crate) fn new(kind: Kind, expected: impl Display, actual: impl Display) -> Self {
        Divergence {
            kind,
            path: Vec::new(),
            expected: expected.to_string(),
            actual: actual.to_string(),
            side: None,
            agreed: None,
            way: Way::Moves,
        }
    }

    pub(crate) fn panic(side: Side, message: String) -> Self {
        Divergence {
            side: Some(side),
            ..Divergence::new(Kind::Panic, "no panic", message)
        }
    }

    pub(crate) fn after(mut self, agreed: impl Display) -> Self {
        self.agreed = Some(agreed.to_string());
        self
    }

    /// Whether shrinking may take one for the other.
    pub(crate) fn is_like(&self, other: &Divergence) -> bool {
        (self.kind, self.side) == (other.kind, other.side)
            && (self.kind != Kind::Invariant || self.expected == other.expected)
    }

    fn name_of(&self, side: Side) -> &'static str {
        let names = match self.way {
            Way::Functions => ["first function", "second function"],
            Way::Operations => ["model", "system"],
            Way::Moves => ["reference", "engine"],
        };
        names[side as usize]
    }

    /// The kind's phrase, with the side named.
    pub(crate) fn headline(&self) -> String {
        let phrase = self.kind.to_string();
        match self.side {
            Some(side) => phrase.replace("one side", &format!("the {}", self.name_of(side))),
            None if self.way == Way::Operations => phrase.replace("a move", "an operation"),
            None => phrase,
        }
    }

    /// The drawing, below the text of its input.
    pub(crate) fn on(&self, input: &str) -> String {
        match input {
            "()" => self.to_string(),
            _ => format!("input:\n{input}\n\n{self}"),
        }
    }

    pub(crate) fn pack(self) -> Packed {
        let name = |step| match step {
            Step::Apply(name) => Some(name),
            Step::Undo => None,
        };
        let path = self.path.into_iter().map(name).collect();
        let side = self.side.map(|side| side as usize);
        (
            self.kind as usize,
            side,
            path,
            [self.expected, self.actual],
            self.agreed,
        )
    }

    pub(crate) fn unpack((kind, side, path, [expected, actual], agreed): Packed) -> Self {
        let step = |name: Option<String>| name.map_or(Step::Undo, Step::Apply);
        Divergence {
            path: path.into_iter().map(step).collect(),
            side: side.map(|side| Side::ALL[side]),
            agreed,
            ..Divergence::new(Kind::ALL[kind], expected, actual)
        }
    }
}

impl Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.way == Way::Operations && !self.path.is_empty() {
            let lines = self.path.iter().map(|step| match step {
                Step::Apply(call) => call,
                Step::Undo => "undo",
            });
            writeln!(f, "operations:\n{}\n", join(lines, "\n"))?;
        } else if !self.path.is_empty() {
            writeln!(f, "steps: {}\n", join(&self.path, ", "))?;
        }
        let [reference, engine] = Side::ALL.map(|side| self.name_of(side));
        let (agreed, expected, actual) = match self.kind {
            Kind::Panic | Kind::Hang | Kind::Crash => {
                let side = self.side.map_or("test", |side| self.name_of(side));
                return write!(f, "the {side} {}", self.actual);
            }
            Kind::Invariant => {
                f.write_str(&self.actual)?;
                return self
                    .agreed
                    .iter()
                    .try_for_each(|view| write!(f, "\n\nstate:\n{view}"));
            }
            Kind::Derived if self.way == Way::Moves => {
                ("state", "before the move", "after its undo")
            }
            Kind::Derived | Kind::Refusal => ("state", "before", "after"),
            Kind::Moves => ("state", reference, engine),
            _ => ("one step earlier", reference, engine),
        };
        let mut panels: Vec<Panel> = Vec::new();
        panels.extend(self.agreed.as_ref().map(|view| Panel::plain(agreed, view)));
        panels.push(Panel::marked(expected, &self.expected, &self.actual));
        panels.push(Panel::marked(actual, &self.actual, &self.expected));
        if self.kind == Kind::Derived || self.way != Way::Moves {
            // `Debug` puts a whole index or table on one line.
            panels = panels.into_iter().map(Panel::excerpt).collect();
        }
        f.write_str(&panel::side_by_side(&panels))
    }
}
