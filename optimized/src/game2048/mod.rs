//! The largest tile that a few moves of 2048 can make, with no new tiles (BOJ 12100 and 12094).
//!
//! A board has a side of 1 to 20 and is given row by row. Each value is 0, for an empty cell, or a
//! power of two from 2 to 2<sup>20</sup>.
//!
//! The [`Board`] here keeps a stack of boards, one for each move so far. The one in [`in_place`]
//! has one board and inverts each move, and is slower. Both slide with the same vector code, and
//! one search, with one set of pruning rules, runs on both.
//!
//! ```
//! use twincheck_optimized::game2048::{Kernel, solve};
//!
//! assert_eq!(solve(3, &[2, 2, 2, 4, 4, 4, 8, 8, 8], 5, Kernel::Fastest), 16);
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod board;
mod columns;
mod hash;
pub mod in_place;
mod kernel;
mod portable;
mod prune;
mod reversible;
mod routines;
mod row;
mod search;
mod searchable;
mod table;
#[cfg(test)]
mod tests;

pub use board::{Board, Derived, Undo};
pub use kernel::Kernel;
use search::Remember;
#[doc(hidden)]
pub use search::Traffic;

/// The largest tile that at most `moves` moves can make.
///
/// Any number of moves is allowed. The time is exponential in it at worst, but the search ends as
/// soon as the sum of the tiles allows nothing larger or no new board can be reached. It does not
/// recurse, and takes under 20 MB for its table and under 2 kB for each move that it looks ahead.
///
/// # Panics
///
/// As [`Board::new`].
pub fn solve(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> u32 {
    solve_counted(side, tiles, moves, kernel).0
}

/// The answer of [`solve`], and a shortest line that reaches it. The line is empty if the board
/// already has that tile.
///
/// ```
/// use twincheck_optimized::game2048::{Kernel, Move, best_line};
///
/// let (largest, line) = best_line(2, &[2, 2, 4, 0], 5, Kernel::Fastest);
/// assert_eq!((largest, line), (8, vec![Move::Left, Move::Up]));
/// ```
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

/// [`solve_counted`] for tests of the table, which is otherwise used only from eight moves up. Here
/// it is used from two, and has at most 64 slots, too few for a search much deeper than ten moves.
#[doc(hidden)]
pub fn solve_with_table(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Traffic) {
    search::solve::<Board>(side, tiles, moves, kernel, Remember::ALWAYS)
}

/// The wall that all tiles slide towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Move {
    /// In order of discriminant.
    const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    fn is_horizontal(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    fn is_towards_last(self) -> bool {
        matches!(self, Self::Down | Self::Right)
    }
}

/// The exponent of the largest power of two up to `value`; 0 for an empty cell.
fn exponent(value: u32) -> u8 {
    value.max(1).ilog2() as u8
}

/// The value of a tile from its exponent; 0 for an empty cell.
fn value(exponent: u8) -> u32 {
    (1 << exponent) & !1
}
