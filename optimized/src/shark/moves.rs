//! The legal moves of a hunt, as a set of bits.

use super::Move;
use super::tables::LONGEST_JUMP;

/// Bit 0 is the swim, and any other bit is the jump of that length.
pub struct Moves(u32);

impl Moves {
    /// The swim if it is the fish's turn, and otherwise each jump whose landing has prey.
    #[inline]
    pub fn new(
        fish_to_swim: bool,
        landings: &[u8; LONGEST_JUMP],
        has_prey: impl Fn(u8) -> bool,
    ) -> Self {
        let mut set = u32::from(fish_to_swim);
        if !fish_to_swim {
            for (distance, &cell) in (1..).zip(landings) {
                set |= u32::from(has_prey(cell)) << distance;
            }
        }
        Self(set)
    }
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let lowest = self.0.trailing_zeros() as u8;
        self.0 &= self.0.checked_sub(1)?;
        Some(match lowest {
            0 => Move::Swim,
            distance => Move::Jump(distance),
        })
    }
}
