//! The state of a game, as a stack of boards.
//!
//! A kernel slides one way only, towards row 0. So the grid is transposed or flipped until the move
//! points that way, and is left like that; flags say how it lies. A slide writes its result above
//! the old grid on a stack, which leaves `undo` nothing to copy.

use super::kernel::Kernel;
use super::routines::Routines;
use super::row::{SlideFacts, TileRow};
use super::searchable::SearchableBoard;
use super::{Move, exponent, table, value};

/// A board in play. It keeps the board before each move so far, so `undo` inverts nothing;
/// [`in_place::Board`](super::in_place::Board) does.
///
/// ```
/// use twincheck_optimized::game2048::{Board, Kernel, Move};
///
/// let mut board = Board::new(2, &[2, 2, 4, 0], Kernel::Fastest);
/// let undo = board.apply(Move::Right);
/// assert_eq!(board.tiles(), [0, 4, 0, 4]);
/// board.undo(undo);
/// assert_eq!(board.tiles(), [2, 2, 4, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct Board {
    routines: &'static Routines,
    side: usize,
    /// A frame for the start and for each move so far: a grid, then room for its transpose.
    stack: Vec<TileRow>,
    /// Whether the top frame's transpose is filled in. It is made on demand, once for both moves.
    has_transpose: bool,
    now: Derived,
}

/// What [`Board::undo`] needs to take one move back.
#[derive(Debug)]
pub struct Undo {
    before: Derived,
    had_transpose: bool,
}

/// A snapshot of the bookkeeping that [`Board::undo`] restores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Derived {
    /// Where the top frame starts on the stack.
    top: usize,
    /// The rows of the grid are the columns of the board.
    transposed: bool,
    /// The board's rows, and its columns, are stored last first.
    reversed: [bool; 2],
    facts: SlideFacts,
}

impl Board {
    /// Sets up a board from its values, row by row, with 0 for an empty cell.
    ///
    /// # Panics
    ///
    /// If `side` is not 1 to 20, or there are not `side * side` values. May panic, now or later, if
    /// a value is neither 0 nor a power of two from 2 to 2<sup>20</sup>.
    pub fn new(side: usize, tiles: &[u32], kernel: Kernel) -> Self {
        Self::with_room(side, tiles, kernel, 1)
    }

    /// The values, row by row, with 0 for an empty cell.
    pub fn tiles(&self) -> Vec<u32> {
        let (side, grid) = (self.side, self.grid());
        let mut tiles = vec![0; side * side];
        for (i, values) in tiles.chunks_exact_mut(side).enumerate() {
            let i = if self.now.reversed[0] {
                side - 1 - i
            } else {
                i
            };
            if self.now.transposed {
                values
                    .iter_mut()
                    .zip(grid)
                    .for_each(|(to, row)| *to = value(row.0[i]));
            } else {
                values
                    .iter_mut()
                    .zip(&grid[i].0)
                    .for_each(|(to, &tile)| *to = value(tile));
            }
            if self.now.reversed[1] {
                values.reverse();
            }
        }
        tiles
    }

    /// The value of the largest tile, or 0 on an empty board.
    pub fn largest(&self) -> u32 {
        value(self.now.facts.largest)
    }

    /// Always `Up`, `Down`, `Left` and `Right`, even those that would move nothing.
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        Move::ALL.into_iter()
    }

    /// Slides all tiles. The board keeps up to 1,280 bytes for each move so far, and allocates
    /// only when it goes deeper than it has been.
    #[inline]
    pub fn apply(&mut self, step: Move) -> Undo {
        let (height, horizontal) = (self.routines.height, step.is_horizontal());
        let source = self.orient(horizontal);
        let undo = Undo {
            before: self.now,
            had_transpose: self.has_transpose,
        };
        let top = self.now.top + 2 * height;
        if top == self.stack.len() {
            self.stack.resize(top + 2 * height, TileRow::default());
        }
        let (below, above) = self.stack.split_at_mut(top);
        let reversed = &mut self.now.reversed[usize::from(horizontal)];
        // A flip puts the padding rows first, where they are gaps like any other and close up.
        let flip = std::mem::replace(reversed, step.is_towards_last()) != step.is_towards_last();
        self.now.facts = (self.routines.slide)(&below[source..], above, flip);
        self.now.top = top;
        self.now.transposed = horizontal;
        self.has_transpose = false;
        undo
    }

    /// Takes back the latest move not yet undone, which `undo` must have come from.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        self.now = undo.before;
        self.has_transpose = undo.had_transpose;
    }

    /// The height of the stack, how the grid lies, and what the latest slide found out.
    pub fn derived(&self) -> Derived {
        self.now
    }

    /// The tiles as they are stored: after a move, packed towards row 0.
    pub(super) fn grid(&self) -> &[TileRow] {
        &self.stack[self.now.top..][..self.side]
    }

    /// Where on the stack the tiles lie with an axis of the board running down the columns.
    #[inline]
    fn orient(&mut self, horizontal: bool) -> usize {
        if horizontal == self.now.transposed {
            return self.now.top;
        }
        let start = self.now.top + self.routines.height;
        if !self.has_transpose {
            let (below, above) = self.stack.split_at_mut(start);
            (self.routines.transpose)(&below[self.now.top..], above);
            self.has_transpose = true;
        }
        start
    }
}

impl SearchableBoard for Board {
    type Undo = Undo;

    #[inline]
    fn with_room(side: usize, tiles: &[u32], kernel: Kernel, moves: u32) -> Self {
        let routines = kernel.routines(side, tiles);
        let frame = 2 * routines.height;
        let mut stack = Vec::with_capacity(frame * (moves as usize + 1));
        stack.resize(frame, TileRow::default());
        let mut now = Derived::default();
        for (row, values) in stack.iter_mut().zip(tiles.chunks_exact(side)) {
            for (cell, &value) in row.0.iter_mut().zip(values) {
                *cell = exponent(value);
                now.facts.largest = now.facts.largest.max(*cell);
            }
        }
        Self {
            routines,
            side,
            stack,
            has_transpose: false,
            now,
        }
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
        self.now.facts.largest
    }

    fn count(&self, tile: u8) -> u32 {
        (self.routines.count)(&self.stack[self.now.top..], tile)
    }

    #[inline]
    fn pairs(&mut self, step: Move, tile: u8) -> u32 {
        let start = self.orient(step.is_horizontal());
        (self.routines.pairs)(&self.stack[start..], tile)
    }

    fn facts(&self, _: &Undo) -> SlideFacts {
        self.now.facts
    }

    fn is_settled(&self) -> bool {
        (self.routines.is_settled)(&self.stack[self.now.top..])
    }

    #[inline]
    fn stood_still(&self, undo: &Undo) -> bool {
        let (before, now) = (&undo.before, &self.now);
        if now.facts.merged {
            return false;
        }
        let turned = usize::from(before.transposed != now.transposed);
        let source = &self.stack[before.top + turned * self.routines.height..][..self.side];
        if before.reversed == now.reversed {
            source == self.grid()
        } else {
            source.iter().rev().eq(self.grid())
        }
    }

    fn hash(&self, _: &Undo) -> u64 {
        table::hash(self.grid())
    }

    fn rows_from_wall(&self, _: &Undo) -> impl Iterator<Item = &TileRow> + Clone {
        self.grid().iter()
    }
}
