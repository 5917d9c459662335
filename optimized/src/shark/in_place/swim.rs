//! The fish's move, and its inverse.

use super::{Sea, by_cell, by_number};
use crate::shark::tables::{FISH, FISH_STEPS, HEADINGS};

/// A fish made `turns` turns of 45°, then changed places with whatever was ahead.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swap {
    from: u8,
    to: u8,
    turns: u8,
}

impl Sea {
    #[inline(always)]
    pub(super) fn swim(&mut self) -> [Swap; FISH] {
        let steps = &FISH_STEPS[by_cell(self.shark_cell)];
        let mut swaps = [Swap::default(); FISH];
        let mut waiting = self.living;
        while waiting != 0 {
            let fish = waiting.trailing_zeros() as u8;
            waiting &= waiting - 1;
            let (from, heading) = (
                self.cell_of[by_number(fish)],
                self.headings[by_number(fish)],
            );
            let step = steps[usize::from(heading) % HEADINGS][by_cell(from)];
            let (to, turns) = (step.cell, turned_back(step.heading, heading));
            self.headings[by_number(fish)] = step.heading;
            self.put(self.fish_at[by_cell(to)], from);
            self.put(fish, to);
            swaps[usize::from(fish - 1) % FISH] = Swap { from, to, turns };
        }
        swaps
    }

    /// A later fish may have displaced an earlier one, so the highest number goes back first.
    #[inline(always)]
    pub(super) fn swim_back(&mut self, swaps: &[Swap; FISH]) {
        let mut waiting = self.living;
        while waiting != 0 {
            let fish = waiting.ilog2() as u8;
            waiting ^= 1 << fish;
            let Swap { from, to, turns } = swaps[usize::from(fish - 1) % FISH];
            self.put(self.fish_at[by_cell(from)], to);
            self.put(fish, from);
            let heading = &mut self.headings[by_number(fish)];
            *heading = turned_back(*heading, turns);
        }
    }
}

#[inline]
fn turned_back(heading: u8, turns: u8) -> u8 {
    heading.wrapping_sub(turns) % HEADINGS as u8
}
