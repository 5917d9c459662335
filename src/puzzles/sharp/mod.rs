//! Chooses inputs by what their best play looks like. Knows puzzles only through [`Puzzle`].
//!
//! [`Puzzle`]: crate::puzzles::Puzzle

mod mined;
pub mod mining;
mod stream;

use std::collections::BTreeSet;

pub use mined::Mined;
pub use stream::{OPENING, Origin, Stream, from_families, samples, selected, weighted};

/// The events that are in every one of the sets.
pub fn in_all(sets: impl Iterator<Item = BTreeSet<String>>) -> Vec<String> {
    sets.reduce(|common, set| &common & &set)
        .into_iter()
        .flatten()
        .collect()
}
