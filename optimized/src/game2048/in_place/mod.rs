//! The engine that inverts its moves: one board, and a record of which cells of each line were
//! filled and which merged.
//!
//! ```
//! use twincheck_optimized::game2048::{Kernel, Move, in_place::Board};
//!
//! let mut board = Board::new(2, &[2, 2, 4, 0], Kernel::Fastest);
//! let undo = board.apply(Move::Right);
//! assert_eq!(board.tiles(), [0, 4, 0, 4]);
//! board.undo(undo);
//! assert_eq!(board.tiles(), [2, 2, 4, 0]);
//! assert_eq!(board.derived(), board.recount());
//! ```

mod copying;
mod derived;

#[doc(hidden)]
pub use copying::solve_by_copying;
pub use derived::Derived;

use super::reversible::{EXPONENTS, Grid, SlideRecord, Wall};
use super::routines::Routines;
use super::row::{SlideFacts, TileRow};
use super::search::{self, Remember, Traffic};
use super::searchable::SearchableBoard;
use super::{Kernel, Move, exponent, table, value};

/// As [`game2048::solve`](super::solve), by the same search on this module's [`Board`].
///
/// # Panics
///
/// As [`Board::new`].
pub fn solve(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> u32 {
    solve_counted(side, tiles, moves, kernel).0
}

/// As [`game2048::best_line`](super::best_line), on this module's [`Board`].
///
/// # Panics
///
/// As [`Board::new`].
pub fn best_line(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Vec<Move>) {
    search::best_line::<Board>(side, tiles, moves, kernel)
}

/// [`solve`], and how much work it did.
#[doc(hidden)]
pub fn solve_counted(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Traffic) {
    search::solve::<Board>(side, tiles, moves, kernel, Remember::WHEN_IT_PAYS)
}

/// As [`game2048::solve_with_table`](super::solve_with_table), on this module's [`Board`].
#[doc(hidden)]
pub fn solve_with_table(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Traffic) {
    search::solve::<Board>(side, tiles, moves, kernel, Remember::ALWAYS)
}

/// A board in play. It never allocates, however many moves are played.
#[derive(Clone, Debug)]
pub struct Board {
    routines: &'static Routines,
    side: usize,
    grid: Grid,
    /// The exponent of the largest tile.
    largest: u8,
}

/// What one move changed, for [`Board::undo`] to reverse. It holds two bits for each cell and the
/// change in the hash, and no tile.
#[derive(Debug)]
pub struct Undo {
    step: Move,
    record: SlideRecord,
    /// For the pruning rules.
    facts: SlideFacts,
}

impl Board {
    /// Sets up a board from its values, row by row, with 0 for an empty cell.
    ///
    /// # Panics
    ///
    /// As [`game2048::Board::new`](super::Board::new).
    #[inline]
    pub fn new(side: usize, tiles: &[u32], kernel: Kernel) -> Self {
        let mut board = Self {
            routines: kernel.routines(side, tiles),
            side,
            grid: Grid::default(),
            largest: 0,
        };
        for (row, values) in board.grid.rows.iter_mut().zip(tiles.chunks_exact(side)) {
            for (cell, &value) in row.0.iter_mut().zip(values) {
                *cell = exponent(value);
            }
        }
        board.start_counting();
        board
    }

    /// The values, row by row, with 0 for an empty cell.
    pub fn tiles(&self) -> Vec<u32> {
        let mut tiles = Vec::with_capacity(self.side * self.side);
        let rows = &self.grid.rows[..self.side];
        for (i, row) in rows.iter().enumerate() {
            if self.grid.transposed {
                tiles.extend(rows.iter().map(|column| value(column.0[i])));
            } else {
                tiles.extend(row.0[..self.side].iter().map(|&tile| value(tile)));
            }
        }
        tiles
    }

    /// The value of the largest tile, or 0 on an empty board.
    pub fn largest(&self) -> u32 {
        value(self.largest)
    }

    /// Always `Up`, `Down`, `Left` and `Right`, even those that would move nothing.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        Move::ALL.into_iter()
    }

    /// Slides all tiles.
    #[inline]
    pub fn apply(&mut self, step: Move) -> Undo {
        self.orient(step);
        let (wall, mut record) = (self.wall(step), SlideRecord::default());
        let facts = (self.routines.slide_in_place)(&mut self.grid, wall, &mut record);
        self.largest = facts.largest;
        Undo {
            step,
            record,
            facts,
        }
    }

    /// Takes back the latest move not yet undone, which `undo` must have come from.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        self.orient(undo.step);
        let wall = self.wall(undo.step);
        (self.routines.slide_back)(&mut self.grid, wall, &undo.record);
        // A move at most doubles the largest tile.
        if undo.facts.merged && self.count(self.largest) == 0 {
            self.largest -= 1;
        }
    }

    /// Turns the grid so that the axis of `step` runs down its columns.
    #[inline]
    fn orient(&mut self, step: Move) {
        if self.grid.transposed != step.is_horizontal() {
            (self.routines.transpose_in_place)(&mut self.grid.rows);
            self.grid.transposed = !self.grid.transposed;
        }
    }

    #[inline]
    fn wall(&self, step: Move) -> Wall {
        Wall::new(self.side, step.is_towards_last())
    }
}

impl SearchableBoard for Board {
    type Undo = Undo;

    #[inline]
    fn with_room(side: usize, tiles: &[u32], kernel: Kernel, _: u32) -> Self {
        Self::new(side, tiles, kernel)
    }

    #[inline]
    fn apply(&mut self, step: Move) -> Undo {
        self.apply(step)
    }

    #[inline]
    fn undo(&mut self, undo: Undo) {
        self.undo(undo);
    }

    fn largest_exponent(&self) -> u8 {
        self.largest
    }

    fn count(&self, tile: u8) -> u32 {
        self.grid.counts[usize::from(tile) % EXPONENTS].into()
    }

    #[inline]
    fn pairs(&mut self, step: Move, tile: u8) -> u32 {
        if self.count(tile) < 2 {
            return 0;
        }
        self.orient(step);
        (self.routines.pairs)(&self.grid.rows, tile)
    }

    fn facts(&self, undo: &Undo) -> SlideFacts {
        undo.facts
    }

    fn is_settled(&self) -> bool {
        (self.routines.is_settled)(&self.grid.rows)
    }

    #[inline]
    fn stood_still(&self, undo: &Undo) -> bool {
        !undo.facts.merged && !undo.record.had_gap()
    }

    fn hash(&self, undo: &Undo) -> u64 {
        table::mix(undo.step as u64, self.grid.hash.into())
    }

    fn rows_from_wall(&self, undo: &Undo) -> impl Iterator<Item = &TileRow> + Clone {
        let wall = self.wall(undo.step);
        (0..self.side).map(move |i| &self.grid.rows[wall.row(i)])
    }
}
