//! What is compared: an input, and what to do with it.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};
use twincheck_shrink::Rng;

const DEFAULT_STEPS: usize = 32;

/// An input, and how the two sides are compared on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case<I> {
    /// What both sides start from.
    pub input: I,
    /// What is compared.
    pub comparison: Comparison,
}

/// The ways to compare two sides.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comparison {
    /// The final answers given to [`Twins::answers`](crate::Twins::answers).
    Answers,
    /// Views and legal moves after each step. A step that is not legal where it stands is skipped.
    Script(Vec<Step>),
    /// A script made up on the way, so that any numbers give a legal one. A multiple of four
    /// undoes a move, if one stands; another number picks a move. At the end all moves are undone.
    Walk(Vec<u16>),
    /// Every line of play up to this many moves, each applied and undone.
    Tree(u32),
    /// The steps that a [`Test`](crate::Test) of [`Operations`](crate::Operations) makes up for one
    /// case. Unlike the others, it may stand for other steps in another release, so no test saves it.
    Seeded(WalkSeed),
}

/// What decides the steps of a [`Comparison::Seeded`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WalkSeed {
    pub(crate) seed: u64,
    pub(crate) index: u64,
    /// The number of steps, if the test has set one.
    pub(crate) steps: Option<usize>,
}

impl WalkSeed {
    /// A stream other than the one that made the case's input.
    pub(crate) fn rng(&self) -> Rng {
        Rng::new(!self.seed, self.index)
    }

    /// The numbers of a walk of ordinary length.
    pub(crate) fn choices(&self, rng: &mut Rng) -> Vec<u16> {
        let steps = self.steps.unwrap_or(DEFAULT_STEPS);
        (0..steps).map(|_| rng.bits() as u16).collect()
    }
}

/// One step of a script.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Step {
    /// Plays the move with this text. An index would change its meaning as the case shrinks.
    Apply(String),
    /// Takes back the latest move that still stands.
    Undo,
}

impl Step {
    /// The text of the move, or `undo`.
    pub(crate) fn name(&self) -> &str {
        match self {
            Step::Apply(name) => name,
            Step::Undo => "undo",
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Apply(name) => write!(f, "apply {name}"),
            Step::Undo => f.write_str("undo"),
        }
    }
}
