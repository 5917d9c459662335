//! Two players take cards from either end of a row, each maximising their own sum (BOJ 11062).
//!
//! [`solve`] and [`best_line`] merge neighbouring cards in O(N) time, and play no move. [`search()`] and
//! [`search_line`] play and take back moves on a [`Game`], in O(N²).
//!
//! ```
//! use twincheck_optimized::cards;
//!
//! assert_eq!(cards::solve(&[1, 2, 5, 2]), 6);
//! assert_eq!(cards::search(&[1, 2, 5, 2]), 6);
//! ```

mod copying;
mod game;
mod linear;
mod search;

#[doc(hidden)]
pub use copying::{search_by_copying, search_by_snapshots};
pub use game::{Derived, Game, Move, Undo};
pub use linear::{best_line, solve};
pub use search::{search, search_line};
