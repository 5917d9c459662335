//! Two players take cards from either end of a row, each maximising their own sum (BOJ 11062).
//!
//! ```
//! use twincheck_optimized::cards;
//!
//! assert_eq!(cards::solve(&[1, 2, 5, 2]), 6);
//! assert_eq!(cards::search(&[1, 2, 5, 2]), 6);
//! ```

mod fuse;
mod game;
mod search;

pub use fuse::{best_line, solve};
pub use game::{Derived, Game, Move, Undo};
pub use search::search;
