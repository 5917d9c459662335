//! The twincheck puzzles written for speed: one state, changed by apply and undo.
//!
//! | Module | State | What makes it fast |
//! |---|---|---|
//! | [`shark`] | [`shark::Sea`] | A packed sea, and a table of every turn a fish can make |
//! | [`cards`] | [`cards::Game`] | Fusing cards, which solves a game in linear time |
//! | [`game2048`] | [`game2048::Board`] | Sliding all columns at once, and pruning |
//!
//! Every state has the same four methods, and the searches run on them:
//!
//! - `moves` lists the legal moves.
//! - `apply` plays one in place and returns a token.
//! - `undo` takes the token and restores the state. Tokens go back to the state that issued them,
//!   newest first, from any depth.
//! - `derived` is a snapshot of the state's bookkeeping, which `undo` restores exactly.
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
//! ```
//!
//! Inputs are plain numbers and are assumed valid. An invalid one may panic or give a meaningless
//! answer, but is never a matter of memory safety.

pub mod cards;
pub mod game2048;
pub mod shark;
