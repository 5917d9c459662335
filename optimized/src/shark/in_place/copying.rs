//! The same sea and search, with a copy for each move in place of `undo`.

use super::Sea;
use crate::copies::Copies;
use crate::shark::moves::Moves;
use crate::shark::search::{self, SearchableSea};
use crate::shark::{Cells, Move};

/// Sixteen swims and fifteen jumps.
const LONGEST_HUNT: usize = 31;

/// [`solve`](super::solve) by copying, for the benchmarks.
pub fn solve_by_copying(cells: &Cells) -> u32 {
    search::best_score(&mut Copies::new(Sea::enter(cells, 0, 0), LONGEST_HUNT))
}

impl SearchableSea for Copies<Sea> {
    type Undo = ();

    #[inline]
    fn moves(&self) -> Moves {
        SearchableSea::moves(self.top())
    }

    #[inline(always)]
    fn apply(&mut self, step: Move) {
        self.push().apply(step);
    }

    #[inline(always)]
    fn undo(&mut self, (): ()) {
        self.pop();
    }

    #[inline]
    fn score(&self) -> u32 {
        self.top().score()
    }

    #[inline]
    fn faces_edge(&self) -> bool {
        self.top().faces_edge()
    }
}
