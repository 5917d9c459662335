//! Chooses inputs by what their best play looks like. Knows puzzles only through [`Puzzle`].
//!
//! [`Puzzle`]: crate::Puzzle

mod mined;
mod stream;

pub use mined::Mined;
pub use stream::{OPENING, Origin, Stream, from_families, samples, weighted};
