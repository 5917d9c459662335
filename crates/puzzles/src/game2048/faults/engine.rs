//! A board that is played and taken back in place.

use twincheck_oracle::Engine;

use super::Bug;
use super::lane::{self, SlideEffect};
use crate::game2048::input::{Board, LARGEST_SIDE};
use crate::game2048::sides::{Move, ReferenceBoard, View};

pub struct FaultyBoard {
    bug: Bug,
    pub board: Board,
    pub largest: u32,
    /// The tiles before each move not yet undone, end to end.
    saved: Vec<u32>,
    /// The lane being slid, with room for one cell too many.
    lane: [u32; LARGEST_SIDE + 1],
}

pub struct Undo {
    largest: u32,
    pub effect: SlideEffect,
}

impl FaultyBoard {
    pub fn new(board: &Board, bug: Bug) -> Self {
        FaultyBoard {
            bug,
            board: board.clone(),
            largest: board.largest(),
            saved: Vec::new(),
            lane: [0; LARGEST_SIDE + 1],
        }
    }

    fn slide(&mut self, wall: Move) -> SlideEffect {
        let (side, tiles) = (self.board.side, &mut self.board.tiles[..]);
        // The cell at the wall in lane 0, the step to the next lane, and the step along a lane.
        let (corner, across, along) = match wall {
            Move::Up => (0, 1, side),
            Move::Down => (side * (side - 1), 1, side.wrapping_neg()),
            Move::Left => (0, side, 1),
            Move::Right => (side - 1, side, 1_usize.wrapping_neg()),
        };
        let length = match self.bug {
            Bug::ReadsPastBoard {
                wall: faulty,
                side: only,
            } if wall == faulty && only.is_none_or(|only| only == side) => side + 1,
            _ => side,
        };
        let watched = match self.bug {
            Bug::ChangeMissesLastLane => side - 1,
            _ => side,
        };
        let lane = &mut self.lane[..length];
        let mut effect = SlideEffect::default();
        for index in 0..side {
            let start = corner + index * across;
            let cell = |distance: usize| start.wrapping_add(distance.wrapping_mul(along));
            for (distance, tile) in lane.iter_mut().enumerate() {
                *tile = tiles.get(cell(distance)).copied().unwrap_or(0);
            }
            // Most lanes are empty on the large boards that shrinking tries.
            if lane.iter().all(|&tile| tile == 0) {
                continue;
            }
            lane::slide(lane, wall, self.bug, &mut effect);
            let mut changed = false;
            for (distance, &tile) in lane[..side].iter().enumerate() {
                changed |= std::mem::replace(&mut tiles[cell(distance)], tile) != tile;
            }
            effect.changed |= changed && index < watched;
        }
        effect
    }
}

impl Engine<ReferenceBoard> for FaultyBoard {
    type Undo = Undo;
    type Derived = u32;

    fn moves(&self) -> Vec<Move> {
        Move::ALL.to_vec()
    }

    fn apply(&mut self, &mv: &Move) -> Undo {
        if self.bug == Bug::SharedBackup {
            self.saved.clear();
        }
        self.saved.extend_from_slice(&self.board.tiles);
        let (largest, effect) = (self.largest, self.slide(mv));
        self.largest = largest.max(effect.made);
        Undo { largest, effect }
    }

    fn undo(&mut self, undo: Undo) {
        let cells = self.board.tiles.len();
        let latest = self.saved.len() - cells;
        match self.bug {
            Bug::SharedBackup => self.board.tiles.copy_from_slice(&self.saved),
            Bug::UndoOldestFirst => {
                self.board.tiles.copy_from_slice(&self.saved[..cells]);
                self.saved.drain(..cells);
            }
            _ => {
                self.board.tiles.copy_from_slice(&self.saved[latest..]);
                self.saved.truncate(latest);
            }
        }
        if self.bug != Bug::LargestNotRestored {
            self.largest = undo.largest;
        }
    }

    fn view(&self) -> View {
        View(self.board.clone())
    }

    fn derived(&self) -> u32 {
        self.largest
    }
}
