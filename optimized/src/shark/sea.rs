//! The state of a hunt.

use super::tables::{LANDINGS, OUTSIDE, SIDE, STROKES};
use super::{Cells, Move};

/// A hunt in progress.
#[derive(Clone, Debug)]
pub struct Sea(Derived);

/// What [`Sea::undo`] needs to take one move back.
#[derive(Debug)]
pub struct Undo(Derived);

/// A snapshot of the bookkeeping that [`Sea::undo`] restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    fish_at: [u8; 32],
    cell_of: [u8; 32],
    heading_of: [u8; 32],
    shark_cell: u8,
    shark_heading: u8,
    score: u8,
    fish_to_swim: bool,
}

impl Sea {
    /// The shark enters at `row` and `column`, eats the fish there and takes its direction.
    /// Other cells may be empty. The fish are to swim.
    ///
    /// # Panics
    ///
    /// If that cell is outside the sea or has no fish. May panic if a number or a direction is out
    /// of range, or a number is repeated.
    #[inline]
    pub fn enter(cells: &Cells, row: usize, column: usize) -> Self {
        assert!(cells[row][column].0 != 0, "the shark must enter on a fish");
        let mut sea = Self(Derived {
            fish_at: [0; 32],
            cell_of: [OUTSIDE; 32],
            heading_of: [0; 32],
            shark_cell: 0,
            shark_heading: 0,
            score: 0,
            fish_to_swim: true,
        });
        for (cell, &(fish, direction)) in cells.as_flattened().iter().enumerate() {
            sea.0.fish_at[cell] = fish;
            sea.0.cell_of[usize::from(fish)] = cell as u8;
            sea.0.heading_of[usize::from(fish)] = direction.wrapping_sub(1);
        }
        sea.eat((row * SIDE + column) as u8);
        sea
    }

    /// The living fish. The shark's cell is `(0, 0)`, like an empty one.
    pub fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        for (cell, &fish) in cells.as_flattened_mut().iter_mut().zip(&self.0.fish_at) {
            if fish != 0 {
                *cell = (fish, self.0.heading_of[usize::from(fish)] + 1);
            }
        }
        cells
    }

    /// The shark's row, column and direction.
    pub fn shark(&self) -> (usize, usize, u8) {
        let cell = usize::from(self.0.shark_cell);
        (cell / SIDE, cell % SIDE, self.0.shark_heading + 1)
    }

    /// The sum of the numbers eaten.
    #[inline]
    pub fn score(&self) -> u32 {
        self.0.score.into()
    }

    /// `Swim` alone when the fish are to swim, even if none lives. Otherwise the legal jumps,
    /// shortest first; if there is none, the hunt is over.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let mut set = 1u32;
        if !self.0.fish_to_swim {
            set = 0;
            for (i, cell) in self.landings().into_iter().enumerate() {
                set |= u32::from(self.0.fish_at[usize::from(cell) % 32] != 0) << (i + 1);
            }
        }
        std::iter::from_fn(move || {
            let lowest = set.trailing_zeros() as u8;
            set &= set.checked_sub(1)?;
            Some(if lowest == 0 {
                Move::Swim
            } else {
                Move::Jump(lowest)
            })
        })
    }

    /// Plays a move.
    ///
    /// # Panics
    ///
    /// May panic if the move is not one of [`moves`](Self::moves).
    #[inline]
    pub fn apply(&mut self, step: Move) -> Undo {
        let undo = Undo(self.0);
        match step {
            Move::Swim => self.swim(),
            Move::Jump(distance) => self.eat(self.landings()[usize::from(distance) - 1]),
        }
        undo
    }

    /// Takes back the latest move that still stands, which `undo` must have come from.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        self.0 = undo.0;
    }

    /// The indexes between fish and cells, the shark, the score and whose turn it is.
    pub fn derived(&self) -> Derived {
        self.0
    }

    #[inline]
    pub(super) fn faces_edge(&self) -> bool {
        self.landings()[0] == OUTSIDE
    }

    #[inline]
    fn landings(&self) -> [u8; 3] {
        LANDINGS[usize::from(self.0.shark_cell) % 16][usize::from(self.0.shark_heading) % 8]
    }

    #[inline]
    fn eat(&mut self, cell: u8) {
        let sea = &mut self.0;
        let fish = std::mem::take(&mut sea.fish_at[usize::from(cell) % 32]);
        sea.cell_of[usize::from(fish) % 32] = OUTSIDE;
        sea.shark_cell = cell;
        sea.shark_heading = sea.heading_of[usize::from(fish) % 32];
        sea.score += fish;
        sea.fish_to_swim = true;
    }

    #[inline]
    fn swim(&mut self) {
        let sea = &mut self.0;
        let strokes = &STROKES[usize::from(sea.shark_cell)];
        for fish in 1..17 {
            let from = sea.cell_of[fish];
            let stroke = strokes[usize::from(sea.heading_of[fish]) % 8][usize::from(from) % 32];
            let other = sea.fish_at[usize::from(stroke.cell) % 32];
            sea.fish_at[usize::from(stroke.cell) % 32] = fish as u8;
            sea.fish_at[usize::from(from) % 32] = other;
            sea.cell_of[usize::from(other) % 32] = from;
            sea.cell_of[fish] = stroke.cell;
            sea.heading_of[fish] = stroke.heading;
        }
        sea.fish_to_swim = false;
    }
}
