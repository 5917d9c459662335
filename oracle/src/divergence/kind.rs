//! What can differ.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

/// The kinds of difference. Shrinking never changes the kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// An operation returned different values.
    Return,
    /// An invariant does not hold.
    Invariant,
    /// An operation returned an error, but changed the state.
    Refusal,
    /// One side did not return in time. Only [isolated](crate::Twins::isolated) twins find this.
    Hang,
    /// One side overflowed the stack, aborted or exited. Only isolated twins find this.
    Crash,
}

impl Kind {
    /// Whether it would end the process in which it happens.
    pub(crate) fn is_fatal(self) -> bool {
        matches!(self, Kind::Hang | Kind::Crash)
    }

    /// One lower-case word, for machines: `"undo"`, `"answer"`.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    /// The name, and a phrase for people.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Kind::Start => ("start", "the states differ before any move"),
            Kind::Moves => ("moves", "the legal moves differ"),
            Kind::Apply => ("apply", "the states differ after a move"),
            Kind::Undo => ("undo", "undo does not restore the state"),
            Kind::Derived => ("derived", "undo does not restore the derived state"),
            Kind::Answer => ("answer", "the answers differ"),
            Kind::Panic => ("panic", "one side panics"),
            Kind::Return => ("return", "an operation returns different values"),
            Kind::Invariant => ("invariant", "an invariant does not hold"),
            Kind::Refusal => ("refusal", "a refused operation changes the state"),
            Kind::Hang => ("hang", "one side hangs"),
            Kind::Crash => ("crash", "one side crashes"),
        }
    }
}

/// A phrase for people.
impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words().1)
    }
}
