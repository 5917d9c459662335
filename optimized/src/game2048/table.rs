//! The transposition table: grids that the search has entered, and with how many moves left.

use super::kernel::{Row, WIDTH};

/// The most memory that the stored grids may take.
const BUDGET: usize = 16 << 20;

#[derive(Clone, Copy, Default)]
struct Slot {
    /// Where the grid starts in `rows`.
    start: u32,
    /// Zero in a slot that is unused.
    remaining: u32,
}

/// A hash picks the slot, and a newcomer evicts what is there. Whole grids are compared, so a
/// collision costs time and never changes an answer.
pub struct Table {
    slots: Vec<Slot>,
    /// Reserved at once but written only as slots come into use, so it never needs clearing.
    rows: Vec<Row>,
}

impl Table {
    /// A table of up to `2^bits` grids with `side` rows each.
    pub fn new(side: usize, bits: u32) -> Self {
        let slots = 1 << bits.min((BUDGET / (side * WIDTH)).ilog2());
        Self {
            slots: vec![Slot::default(); slots],
            rows: Vec::with_capacity(slots * side),
        }
    }

    /// Records a visit with at least one move left. False if the grid is known with as many or more.
    pub fn visit(&mut self, grid: &[Row], remaining: u32) -> bool {
        let index = hash(grid) & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.remaining == 0 {
            slot.start = self.rows.len() as u32;
            self.rows.extend_from_slice(grid);
        } else {
            let known = &mut self.rows[slot.start as usize..][..grid.len()];
            if slot.remaining >= remaining && known == grid {
                return false;
            }
            known.copy_from_slice(grid);
        }
        slot.remaining = remaining;
        true
    }
}

fn hash(grid: &[Row]) -> usize {
    /// 2^64 divided by the golden ratio.
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(ODD);
    let mut lanes = [0; 3];
    for row in grid {
        for (lane, word) in lanes.iter_mut().zip(row.0.as_chunks().0) {
            *lane = mix(*lane, u64::from_le_bytes(*word));
        }
    }
    (lanes.into_iter().fold(0, mix) >> 32) as usize
}
