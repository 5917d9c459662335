//! The hash of the in-place board: the sum of each exponent times the keys of its row and column.
//!
//! It is linear, so a move changes it by the hash of the differences that the move makes.

use super::row::{TileRow, WIDTH};

/// Arbitrary odd numbers, for the board's rows and for its columns.
static KEYS: [[u32; WIDTH]; 2] = {
    let (mut keys, mut state, mut i) = ([[0; WIDTH]; 2], 1_u64, 0);
    while i < 2 * WIDTH {
        state = state.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
        keys[i / WIDTH][i % WIDTH] = (state >> 32) as u32 | 1;
        i += 1;
    }
    keys
};

/// A hash that is being summed over a grid of `N` columns, which does not depend on how it lies.
pub struct Sum<const N: usize> {
    by_column: [u32; N],
    transposed: bool,
}

impl<const N: usize> Sum<N> {
    #[inline(always)]
    pub fn new(transposed: bool) -> Self {
        Self {
            by_column: [0; N],
            transposed,
        }
    }

    /// Adds the row `at` of the grid. Its cells are signed, as they may be differences.
    #[inline(always)]
    pub fn add(&mut self, at: usize, row: &TileRow) {
        let key = KEYS[usize::from(self.transposed)][at];
        for column in 0..N {
            let term = key.wrapping_mul(row.0[column] as i8 as u32);
            self.by_column[column] = self.by_column[column].wrapping_add(term);
        }
    }

    #[inline(always)]
    pub fn total(&self) -> u32 {
        let keys = &KEYS[usize::from(!self.transposed)];
        (0..N).fold(0, |total, column| {
            total.wrapping_add(self.by_column[column].wrapping_mul(keys[column]))
        })
    }
}
