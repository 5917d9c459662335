//! A shark hunts sixteen swimming fish in a 4×4 sea (BOJ 19236).
//!
//! The [`Sea`] here takes a move back by restoring a copy of its three words. The one in [`in_place`]
//! inverts the move instead, and is slower. One search runs on both.
//!
//! ```
//! use twincheck_optimized::shark;
//!
//! let cells = [
//!     [(7, 6), (2, 3), (15, 6), (9, 8)],
//!     [(3, 1), (1, 8), (14, 7), (10, 1)],
//!     [(6, 1), (13, 6), (4, 3), (11, 4)],
//!     [(16, 1), (8, 7), (5, 2), (12, 2)],
//! ];
//! assert_eq!(shark::solve(&cells), 33);
//! ```

pub mod in_place;
mod moves;
mod nibbles;
mod sea;
mod search;
mod tables;

pub use sea::{Derived, Sea, Undo};
pub use search::{best_line, solve};

/// The sea by row and column, as `(fish number, direction)`; `(0, 0)` is a cell without a fish.
///
/// Fish are numbered 1 to 16. Directions run anticlockwise from 1, which is up, to 8.
pub type Cells = [[(u8, u8); 4]; 4];

/// Half of a round. The two kinds alternate, `Swim` first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Every living fish swims one cell, lowest number first.
    Swim,
    /// The shark moves this many cells, 1 to 3, and eats the fish there.
    Jump(u8),
}
