//! The bookkeeping of a board, as the moves update it and as a recount gives it.

use std::collections::BTreeMap;
use std::fmt;

use super::Board;
use crate::game2048::reversible::EXPONENTS;
use crate::game2048::row::LONGEST;
use crate::game2048::{hash, value};

/// What a [`Board`] updates move by move, although it follows from the tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Derived {
    /// The number of tiles of each exponent.
    counts: [u16; EXPONENTS],
    largest: u8,
    hash: u32,
}

/// Shows tiles by their values, and leaves out the counts that are zero.
impl fmt::Debug for Derived {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: BTreeMap<u32, u16> = (0..)
            .zip(self.counts)
            .filter(|&(_, count)| count != 0)
            .map(|(tile, count)| (value(tile), count))
            .collect();
        formatter
            .debug_struct("Derived")
            .field("counts", &counts)
            .field("largest", &value(self.largest))
            .field("hash", &self.hash)
            .finish()
    }
}

impl Board {
    /// The tile counts, the largest tile and a hash, as the moves have updated them.
    pub fn derived(&self) -> Derived {
        Derived {
            counts: self.grid.counts,
            largest: self.largest,
            hash: self.grid.hash,
        }
    }

    /// What [`derived`](Self::derived) must equal, worked out afresh from the tiles.
    #[inline]
    pub fn recount(&self) -> Derived {
        let (mut counts, mut largest) = ([0; EXPONENTS], 0);
        let mut hash = hash::Sum::<LONGEST>::new(self.grid.transposed);
        for (at, row) in self.grid.rows[..self.side].iter().enumerate() {
            hash.add(at, row);
            for &tile in &row.0[..self.side] {
                counts[usize::from(tile) % EXPONENTS] += 1;
                largest = largest.max(tile);
            }
        }
        counts[0] = 0;
        Derived {
            counts,
            largest,
            hash: hash.total(),
        }
    }

    /// Sets up the bookkeeping of a new board.
    #[inline]
    pub(super) fn start_counting(&mut self) {
        let Derived {
            counts,
            largest,
            hash,
        } = self.recount();
        (self.grid.counts, self.largest, self.grid.hash) = (counts, largest, hash);
    }
}
