//! The fish: where they are, how they swim, and how a swim is taken back.

use super::Bug;
use crate::shark::input::{DIRECTIONS, FISH, Sea, ahead};

pub const EMPTY: usize = 0;
pub const SHARK: usize = FISH + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fish {
    pub cell: usize,
    pub direction: usize,
    pub alive: bool,
}

#[derive(Clone, Copy, Default)]
pub struct School {
    /// A fish's number, [`EMPTY`] or [`SHARK`].
    pub grid: [usize; FISH],
    /// By number. The entries for [`EMPTY`] and [`SHARK`] are never alive.
    pub fish: [Fish; SHARK + 1],
}

/// One fish's swim, with the direction that it had before.
#[derive(Clone, Copy)]
pub struct FishSwap {
    from: u8,
    to: u8,
    direction: u8,
}

/// By the fish's number, less one.
pub type SwimRecord = [Option<FishSwap>; FISH];

impl School {
    pub fn new(sea: &Sea) -> Self {
        let mut school = School::default();
        for (cell, &(number, direction)) in sea.0.as_flattened().iter().enumerate() {
            school.grid[cell] = usize::from(number);
            school.fish[usize::from(number)] = Fish {
                cell,
                direction: usize::from(direction) - 1,
                alive: true,
            };
        }
        school
    }

    pub fn swim(&mut self, bug: Bug) -> SwimRecord {
        let last = if bug == Bug::LastFishRests {
            FISH - 1
        } else {
            FISH
        };
        let mut record: SwimRecord = [None; FISH];
        for number in 1..=last {
            if self.fish[number].alive {
                record[number - 1] = self.swim_one(number, bug);
            }
        }
        record
    }

    fn swim_one(&mut self, number: usize, bug: Bug) -> Option<FishSwap> {
        let Fish {
            cell: from,
            direction,
            ..
        } = self.fish[number];
        let turn = if bug == Bug::TurnsClockwise {
            DIRECTIONS - 1
        } else {
            1
        };
        let (heading, to) = (0..DIRECTIONS).find_map(|turns| {
            let heading = (direction + turns * turn) % DIRECTIONS;
            let to = ahead(from, heading, 1)?;
            (self.grid[to] != SHARK).then_some((heading, to))
        })?;
        self.place(self.grid[to], from);
        self.place(number, to);
        self.fish[number].direction = heading;
        Some(FishSwap {
            from: from as u8,
            to: to as u8,
            direction: direction as u8,
        })
    }

    pub fn unswim(&mut self, record: &SwimRecord, bug: Bug) {
        for step in 0..FISH {
            let number = if bug == Bug::UndoInSwimOrder {
                step + 1
            } else {
                FISH - step
            };
            let Some(swap) = record[number - 1] else {
                continue;
            };
            let (from, to) = (usize::from(swap.from), usize::from(swap.to));
            self.grid.swap(from, to);
            if bug != Bug::IndexNotRestored {
                self.place(self.grid[from], from);
                self.place(self.grid[to], to);
            }
            if bug != Bug::DirectionsNotRestored {
                self.fish[number].direction = usize::from(swap.direction);
            }
        }
    }

    fn place(&mut self, number: usize, cell: usize) {
        self.grid[cell] = number;
        self.fish[number].cell = cell;
    }
}
