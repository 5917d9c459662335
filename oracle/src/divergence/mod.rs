//! How two sides differ.

mod kind;
mod panel;

use std::fmt::{self, Debug, Display};

pub use kind::Kind;
use serde::{Deserialize, Serialize};
use twincheck_support::{join, side_by_side};

use crate::case::Step;

/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The trusted one: a [`Reference`](crate::Reference), a model, or the first function.
    Reference,
    /// The one under test: an [`Engine`](crate::Engine), a system, or the second function.
    Engine,
}

impl Side {
    pub(crate) const ALL: [Side; 2] = [Side::Reference, Side::Engine];
}

/// Which kinds of side the twins pair. It decides the words of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pairing {
    Functions,
    /// A model and a system.
    Operations,
    /// A reference and an engine.
    Moves,
}

/// The first difference found in a case. Its `Display` draws both sides next to each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    pub(crate) pairing: Pairing,
}

/// The result of comparing two sides. The divergence is boxed, so that agreeing costs one word.
pub(crate) type Agreement = Result<(), Box<Divergence>>;

impl Divergence {
    pub(crate) fn new(kind: Kind, expected: impl Display, actual: impl Display) -> Box<Self> {
        Box::new(Divergence {
            kind,
            path: Vec::new(),
            expected: expected.to_string(),
            actual: actual.to_string(),
            side: None,
            agreed: None,
            pairing: Pairing::Moves,
        })
    }

    /// As [`new`](Self::new), for values that are shown by `Debug`.
    pub(crate) fn of_values(kind: Kind, expected: &dyn Debug, actual: &dyn Debug) -> Box<Self> {
        Divergence::new(kind, format!("{expected:?}"), format!("{actual:?}"))
    }

    /// Adds the last view on which both sides agreed.
    pub(crate) fn after(mut self: Box<Self>, agreed: impl Display) -> Box<Self> {
        self.agreed = Some(agreed.to_string());
        self
    }

    /// Whether both count as the same failure, so that shrinking may replace one by the other.
    pub(crate) fn is_like(&self, other: &Divergence) -> bool {
        (self.kind, self.side) == (other.kind, other.side)
            && (self.kind != Kind::Invariant || self.expected == other.expected)
    }

    fn name_of(&self, side: Side) -> &'static str {
        let names = match self.pairing {
            Pairing::Functions => ["first function", "second function"],
            Pairing::Operations => ["model", "system"],
            Pairing::Moves => ["reference", "engine"],
        };
        names[side as usize]
    }

    /// The kind's phrase, with the side named.
    pub(crate) fn headline(&self) -> String {
        let phrase = self.kind.to_string();
        match self.side {
            Some(side) => phrase.replace("one side", &format!("the {}", self.name_of(side))),
            None if self.pairing == Pairing::Operations => phrase.replace("a move", "an operation"),
            None => phrase,
        }
    }

    /// The text of the input, unless that is `()`, and the drawing below it.
    pub(crate) fn with_input(&self, input: &str) -> String {
        match input {
            "()" => self.to_string(),
            _ => format!("input:\n{input}\n\n{self}"),
        }
    }
}

impl Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.pairing == Pairing::Operations && !self.path.is_empty() {
            let lines = self.path.iter().map(Step::name);
            writeln!(f, "operations:\n{}\n", join(lines, "\n"))?;
        } else if !self.path.is_empty() {
            writeln!(f, "steps: {}\n", join(&self.path, ", "))?;
        }
        let [reference, engine] = Side::ALL.map(|side| self.name_of(side));
        let (agreed_title, expected_title, actual_title) = match self.kind {
            Kind::Panic | Kind::Hang | Kind::Crash => {
                let side = self.side.map_or("test", |side| self.name_of(side));
                return write!(f, "the {side} {}", self.actual);
            }
            Kind::Invariant => {
                f.write_str(&self.actual)?;
                if let Some(view) = &self.agreed {
                    write!(f, "\n\nstate:\n{view}")?;
                }
                return Ok(());
            }
            Kind::Derived if self.pairing == Pairing::Moves => {
                ("state", "before the move", "after its undo")
            }
            Kind::Derived | Kind::Refusal => ("state", "before", "after"),
            Kind::Moves => ("state", reference, engine),
            _ => ("one step earlier", reference, engine),
        };
        // `Debug` puts a whole index or table on one line.
        let is_debug = self.kind == Kind::Derived || self.pairing != Pairing::Moves;
        let draw = |title, text, other| panel::draw(title, text, other, is_debug);
        let mut panels = Vec::from_iter(
            self.agreed
                .iter()
                .map(|view| draw(agreed_title, view, view)),
        );
        panels.push(draw(expected_title, &self.expected, &self.actual));
        panels.push(draw(actual_title, &self.actual, &self.expected));
        f.write_str(&side_by_side(&panels))
    }
}
