//! The transposition table: grids that the search has entered, and with how many moves left.

use super::row::{TileRow, WIDTH};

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
pub struct TranspositionTable {
    side: usize,
    slots: Vec<Slot>,
    /// Reserved at once but written only as slots come into use, so it never needs clearing.
    rows: Vec<TileRow>,
}

impl TranspositionTable {
    /// A table for the grids, of `side` rows, that `levels` moves lead to. With no level, it
    /// allocates nothing and must not be visited.
    pub fn new(side: usize, levels: u32) -> Self {
        let slots = match levels {
            0 => 0,
            _ => {
                1 << levels
                    .saturating_mul(2)
                    .min((BUDGET / (side * WIDTH)).ilog2())
            }
        };
        Self {
            side,
            slots: vec![Slot::default(); slots],
            rows: Vec::with_capacity(slots * side),
        }
    }

    /// Records a visit with at least one move left. False if the grid is known with as many or more.
    pub fn visit<'a>(
        &mut self,
        hash: u64,
        grid: impl Iterator<Item = &'a TileRow> + Clone,
        remaining: u32,
    ) -> bool {
        let index = (hash >> 32) as usize & (self.slots.len() - 1);
        let slot = &mut self.slots[index];
        if slot.remaining == 0 {
            slot.start = self.rows.len() as u32;
            self.rows.extend(grid);
        } else {
            let known = &mut self.rows[slot.start as usize..][..self.side];
            if slot.remaining >= remaining && known.iter().eq(grid.clone()) {
                return false;
            }
            known.iter_mut().zip(grid).for_each(|(to, row)| *to = *row);
        }
        slot.remaining = remaining;
        true
    }
}

/// Stirs a word into a hash, whose high half is the good one.
pub fn mix(hash: u64, word: u64) -> u64 {
    /// 2^64 divided by the golden ratio.
    const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
    (hash.rotate_left(29) ^ word).wrapping_mul(ODD)
}

/// A hash of a grid, for a board that keeps none.
pub fn hash(grid: &[TileRow]) -> u64 {
    let mut lanes = [0; 3];
    for row in grid {
        for (lane, word) in lanes.iter_mut().zip(row.0.as_chunks().0) {
            *lane = mix(*lane, u64::from_le_bytes(*word));
        }
    }
    lanes.into_iter().fold(0, mix)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Visits a different grid for each `number`.
    fn visit(table: &mut TranspositionTable, number: usize, remaining: u32) -> bool {
        let mut grid = [TileRow::default(); 20];
        grid[number % 20].0[number / 20 % 20] = 1 + (number / 400) as u8;
        table.visit(hash(&grid), grid.iter(), remaining)
    }

    #[test]
    fn a_grid_is_searched_again_only_with_more_moves() {
        let mut table = TranspositionTable::new(20, 1);
        let visits = [3, 3, 2, 4, 4].map(|remaining| visit(&mut table, 0, remaining));
        assert_eq!(visits, [true, false, false, true, false]);
    }

    #[test]
    fn a_collision_is_never_taken_for_a_visit() {
        let mut table = TranspositionTable::new(20, 1);
        let reserved = table.rows.capacity();
        for number in 0..1000 {
            assert!(visit(&mut table, number, 1));
            assert!(!visit(&mut table, number, 1));
        }
        assert_eq!(table.rows.len(), table.slots.len() * 20);
        assert_eq!(table.rows.capacity(), reserved);
    }

    #[test]
    fn similar_grids_spread_over_the_slots() {
        let mut table = TranspositionTable::new(20, 6);
        for number in 0..1000 {
            visit(&mut table, number, 1);
        }
        assert!(table.rows.len() > 800 * 20);
    }

    #[test]
    fn the_deepest_table_keeps_to_its_budget() {
        for side in 1..=20 {
            let bytes =
                TranspositionTable::new(side, u32::MAX).rows.capacity() * size_of::<TileRow>();
            assert!((8_000_000..17_000_000).contains(&bytes));
        }
    }
}
