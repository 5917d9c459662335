//! The bookkeeping of a sea, as the moves update it and as a recount gives it.

use super::{NOBODY, Sea};
use crate::shark::tables::FISH;

/// What a [`Sea`] updates move by move, although it follows from the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    /// The cell of each living fish, by its number less one.
    fish_cells: [Option<u8>; FISH],
    score: u8,
}

impl Sea {
    /// The index of the fish and the score, as the moves have updated them.
    pub fn derived(&self) -> Derived {
        let cell = |fish: usize| (self.living >> fish & 1 != 0).then_some(self.cell_of[fish]);
        Derived {
            fish_cells: std::array::from_fn(|i| cell(i + 1)),
            score: self.score,
        }
    }

    /// What [`derived`](Self::derived) must equal, worked out afresh from the board.
    pub fn recount(&self) -> Derived {
        let (mut fish_cells, mut score) = ([None; FISH], self.total);
        for (cell, fish) in (0..).zip(self.fish_at) {
            if fish != NOBODY {
                fish_cells[usize::from(fish) - 1] = Some(cell);
                // A board that has gone wrong should give a mismatch, not an overflow.
                score = score.wrapping_sub(fish);
            }
        }
        Derived { fish_cells, score }
    }
}
