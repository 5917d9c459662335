//! The largest tile that a few moves of 2048 can make, with no new tiles (BOJ 12100 and 12094).
//!
//! A board has a side of 1 to 20 and is given row by row. Each value is 0, for an empty cell, or a
//! power of two from 2 to 2<sup>20</sup>.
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
mod kernel;
mod portable;
mod prune;
mod search;
mod table;
#[cfg(test)]
mod tests;

pub use board::{Board, Derived, Undo};
pub use kernel::Kernel;
pub use search::{best_line, solve};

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
