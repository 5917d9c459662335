//! The twincheck puzzles written for speed.
//!
//! Each puzzle has an in-place engine, whose `undo` inverts a move, and a faster solver:
//!
//! | Solver | State | How a move is taken back | What makes it fast |
//! |---|---|---|---|
//! | [`shark::in_place::solve`] | [`shark::in_place::Sea`] | Inverts each fish's swap and turn | An index of the fish, and a table of every turn |
//! | [`shark::solve`] | [`shark::Sea`] | Restores a copy of its three words | A packed sea, and the same table |
//! | [`cards::search`] | [`cards::Game`] | Returns the card | A memo, which makes it O(N²) |
//! | [`cards::solve`] | None | It plays no move | Merging cards, which is O(N) |
//! | [`game2048::in_place::solve`] | [`game2048::in_place::Board`] | Splits the merges and reopens the gaps | Sliding all columns at once, and pruning |
//! | [`game2048::solve`] | [`game2048::Board`] | Drops the top of a stack of boards | The same, with nothing to invert |
//!
//! Every state has the same four methods, and each search reserves its memory before it runs:
//!
//! - `moves` lists the legal moves.
//! - `apply` plays one and returns a token.
//! - `undo` takes the token and restores the state. Tokens go back to the state that issued them,
//!   newest first, from any depth.
//! - `derived` is a snapshot of the state's bookkeeping, which `undo` restores exactly.
//!
//! The three in-place states also have `recount`, which works that bookkeeping out afresh. It must
//! always equal `derived`.
//!
//! ```
//! use twincheck_optimized::cards::{Game, Move};
//!
//! let mut game = Game::new(&[1, 2, 5, 2]);
//! let before = game.derived();
//! let undo = game.apply(Move::Right);
//! assert_eq!(game.cards(), [1, 2, 5]);
//! game.undo(undo);
//! assert_eq!(game.derived(), before);
//! assert_eq!(game.recount(), before);
//! ```
//!
//! Inputs are plain numbers and are assumed valid. An invalid one may panic or give a meaningless
//! answer, but is never a matter of memory safety.

pub mod cards;
mod copies;
pub mod game2048;
pub mod shark;
