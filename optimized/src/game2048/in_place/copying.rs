//! The same board and search, with a copy for each move in place of `undo`.

use super::{Board, Undo};
use crate::copies::Copies;
use crate::game2048::row::{SlideFacts, TileRow};
use crate::game2048::search::{self, Remember, Traffic};
use crate::game2048::searchable::SearchableBoard;
use crate::game2048::{Kernel, Move};

/// [`solve_counted`](super::solve_counted) by copying, for the benchmarks.
pub fn solve_by_copying(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Traffic) {
    search::solve::<Copies<Board>>(side, tiles, moves, kernel, Remember::WHEN_IT_PAYS)
}

impl SearchableBoard for Copies<Board> {
    /// The record of a slide is still made, since the tile counts and the pruning rules read it.
    type Undo = Undo;

    #[inline]
    fn with_room(side: usize, tiles: &[u32], kernel: Kernel, moves: u32) -> Self {
        Self::new(Board::new(side, tiles, kernel), moves as usize)
    }

    #[inline]
    fn apply(&mut self, step: Move) -> Undo {
        self.push().apply(step)
    }

    #[inline]
    fn undo(&mut self, _: Undo) {
        self.pop();
    }

    fn largest_exponent(&self) -> u8 {
        self.top().largest_exponent()
    }

    fn count(&self, tile: u8) -> u32 {
        self.top().count(tile)
    }

    #[inline]
    fn pairs(&mut self, step: Move, tile: u8) -> u32 {
        self.top_mut().pairs(step, tile)
    }

    fn facts(&self, undo: &Undo) -> SlideFacts {
        self.top().facts(undo)
    }

    fn is_settled(&self) -> bool {
        self.top().is_settled()
    }

    #[inline]
    fn stood_still(&self, undo: &Undo) -> bool {
        self.top().stood_still(undo)
    }

    fn hash(&self, undo: &Undo) -> u64 {
        self.top().hash(undo)
    }

    fn rows_from_wall(&self, undo: &Undo) -> impl Iterator<Item = &TileRow> + Clone {
        self.top().rows_from_wall(undo)
    }
}
