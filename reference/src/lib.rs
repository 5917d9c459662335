//! The twincheck puzzles written plainly: every move returns a new state.
//!
//! Each module has a state whose `moves` lists what may be played and whose
//! `next` plays it, a `solve` that gives the answer, and a `best_line` that
//! also shows how to reach it. No search prunes.
//!
//! Inputs are plain numbers and are assumed valid. The `# Panics` sections name
//! the mistakes that are caught; any other gives a meaningless answer.

pub mod cards;
pub mod game2048;
pub mod shark;
