//! What the search and its pruning rules ask of a board.

use super::row::{SlideFacts, TileRow};
use super::{Kernel, Move};

/// A board that can be searched. Tiles are given as exponents.
pub trait SearchableBoard {
    type Undo;

    /// A board that can play `moves` moves without allocating.
    fn with_room(side: usize, tiles: &[u32], kernel: Kernel, moves: u32) -> Self;
    fn apply(&mut self, step: Move) -> Self::Undo;
    fn undo(&mut self, undo: Self::Undo);
    fn largest_exponent(&self) -> u8;
    /// The number of tiles with the exponent `tile`.
    fn count(&self, tile: u8) -> u32;
    /// How many pairs of the exponent `tile` a move, or its opposite, would merge.
    fn pairs(&mut self, step: Move, tile: u8) -> u32;

    // The rest are about the move that was just played and returned `undo`. They must be asked
    // before `pairs`, which may turn the grid.

    /// What the slide found out as it went.
    fn facts(&self, undo: &Self::Undo) -> SlideFacts;
    /// Whether repeating the move would merge nothing.
    fn is_settled(&self) -> bool;
    /// Whether the move left every tile where it was.
    fn stood_still(&self, undo: &Self::Undo) -> bool;
    /// A hash of the board, for the table, which reads its high half.
    fn hash(&self, undo: &Self::Undo) -> u64;
    /// The board or a mirror image of it, turned so that the move went towards the first row. Two
    /// boards that give the same rows thus have the same repeat, which the pruning relies on.
    fn rows_from_wall(&self, undo: &Self::Undo) -> impl Iterator<Item = &TileRow> + Clone;
}
