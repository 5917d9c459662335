//! Chooses inputs by what their best play looks like. Knows puzzles only through [`Puzzle`].
//!
//! [`Puzzle`]: crate::Puzzle

mod mined;
mod sequence;

pub use mined::Mined;
pub use sequence::{InputKind, InputSequence, OPENING, from_families, samples, weighted};
