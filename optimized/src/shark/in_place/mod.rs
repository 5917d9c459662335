//! The engine that inverts its moves: one board, and a record of each fish's swap and turn.
//!
//! ```
//! use twincheck_optimized::shark::{Cells, Move, in_place::Sea};
//!
//! let mut cells = Cells::default();
//! cells[0][0] = (7, 5); // Faces down.
//! cells[0][1] = (4, 3); // Faces the shark, so it turns once and swims down and left.
//! let mut sea = Sea::enter(&cells, 0, 0);
//! let undo = sea.apply(Move::Swim);
//! assert_eq!(sea.cells()[1][0], (4, 4));
//! sea.undo(undo);
//! assert_eq!(sea.cells()[0][1], (4, 3));
//! assert_eq!(sea.derived(), sea.recount());
//! ```

mod copying;
mod derived;
mod swim;

#[doc(hidden)]
pub use copying::solve_by_copying;
pub use derived::Derived;
use swim::Swap;

use super::moves::Moves;
use super::search::{self, SearchableSea};
use super::tables::{CELLS, FISH, HEADINGS, LANDINGS, LONGEST_JUMP, SIDE};
use super::{Cells, Move};

/// The number in a cell without a fish.
const NOBODY: u8 = 0;

/// The length of an array by fish number. A power of two, so a remainder spares a bounds check.
const NUMBERS: usize = (FISH + 1).next_power_of_two();

/// As [`shark::solve`](super::solve), by the same search on this module's [`Sea`]. Never allocates.
///
/// # Panics
///
/// As [`Sea::enter`].
pub fn solve(cells: &Cells) -> u32 {
    search::best_score(&mut Sea::enter(cells, 0, 0))
}

/// As [`shark::best_line`](super::best_line), on this module's [`Sea`].
///
/// # Panics
///
/// As [`Sea::enter`].
pub fn best_line(cells: &Cells) -> (u32, Vec<Move>) {
    search::play_best(Sea::enter(cells, 0, 0))
}

/// A hunt in progress.
#[derive(Clone, Debug)]
pub struct Sea {
    /// The board: the number of the fish in each cell.
    fish_at: [u8; CELLS],
    /// By fish number. A fish that is eaten keeps its heading.
    headings: [u8; NUMBERS],
    shark_cell: u8,
    shark_heading: u8,
    fish_to_swim: bool,
    /// The sum of all numbers, eaten or not.
    total: u8,
    /// The index of the board, by fish number. Only the entries of living fish mean anything, so a
    /// swap with an empty cell may write to that of `NOBODY`, and needs no branch.
    cell_of: [u8; NUMBERS],
    /// Bit `n` is set while fish `n` lives.
    living: u32,
    score: u8,
}

/// What one move changed, for [`Sea::undo`] to reverse.
#[derive(Debug)]
pub struct Undo(MoveRecord);

#[derive(Debug)]
enum MoveRecord {
    /// What each living fish did, by its number less one.
    Swim([Swap; FISH]),
    /// Where the shark was and how it faced, and the fish that it ate.
    Jump { from: u8, heading: u8, prey: u8 },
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
        assert!(
            cells[row][column].0 != NOBODY,
            "the shark must enter on a fish"
        );
        let mut sea = Self {
            fish_at: [NOBODY; CELLS],
            headings: [0; NUMBERS],
            shark_cell: 0,
            shark_heading: 0,
            fish_to_swim: true,
            total: 0,
            cell_of: [0; NUMBERS],
            living: 0,
            score: 0,
        };
        for (cell, &(fish, direction)) in (0..).zip(cells.as_flattened()) {
            if fish != NOBODY {
                sea.put(fish, cell);
                sea.headings[by_number(fish)] = direction - 1;
                sea.living |= 1 << fish;
                sea.total += fish;
            }
        }
        sea.eat((row * SIDE + column) as u8);
        sea
    }

    /// The living fish. The shark's cell is `(0, 0)`, like an empty one.
    pub fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        for (cell, fish) in cells.as_flattened_mut().iter_mut().zip(self.fish_at) {
            if fish != NOBODY {
                *cell = (fish, self.headings[by_number(fish)] + 1);
            }
        }
        cells
    }

    /// The shark's row, column and direction.
    pub fn shark(&self) -> (usize, usize, u8) {
        let cell = usize::from(self.shark_cell);
        (cell / SIDE, cell % SIDE, self.shark_heading + 1)
    }

    /// The sum of the numbers eaten.
    #[inline]
    pub fn score(&self) -> u32 {
        self.score.into()
    }

    /// `Swim` alone when the fish are to swim, even if none lives. Otherwise the legal jumps,
    /// shortest first; if there is none, the hunt is over.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        SearchableSea::moves(self)
    }

    /// Plays a move.
    ///
    /// # Panics
    ///
    /// May panic if the move is not one of [`moves`](Self::moves).
    #[inline(always)]
    pub fn apply(&mut self, step: Move) -> Undo {
        self.fish_to_swim = step != Move::Swim;
        Undo(match step {
            Move::Swim => MoveRecord::Swim(self.swim()),
            Move::Jump(distance) => MoveRecord::Jump {
                from: self.shark_cell,
                heading: self.shark_heading,
                prey: self.eat(self.landings()[usize::from(distance) - 1]),
            },
        })
    }

    /// Takes back the latest move not yet undone, which `undo` must have come from.
    #[inline(always)]
    pub fn undo(&mut self, undo: Undo) {
        self.fish_to_swim = !self.fish_to_swim;
        match undo.0 {
            MoveRecord::Swim(ref swaps) => self.swim_back(swaps),
            MoveRecord::Jump {
                from,
                heading,
                prey,
            } => {
                self.put(prey, self.shark_cell);
                self.living |= 1 << prey;
                self.score -= prey;
                (self.shark_cell, self.shark_heading) = (from, heading);
            }
        }
    }

    #[inline]
    fn landings(&self) -> &'static [u8; LONGEST_JUMP] {
        &LANDINGS[by_cell(self.shark_cell)][usize::from(self.shark_heading) % HEADINGS]
    }

    #[inline]
    fn put(&mut self, fish: u8, cell: u8) {
        self.fish_at[by_cell(cell)] = fish;
        self.cell_of[by_number(fish)] = cell;
    }

    /// Moves the shark to `cell`, and returns the fish that was there.
    #[inline]
    fn eat(&mut self, cell: u8) -> u8 {
        let prey = std::mem::replace(&mut self.fish_at[by_cell(cell)], NOBODY);
        self.living &= !(1 << prey);
        self.score += prey;
        (self.shark_cell, self.shark_heading) = (cell, self.headings[by_number(prey)]);
        prey
    }
}

impl SearchableSea for Sea {
    type Undo = Undo;

    #[inline]
    fn moves(&self) -> Moves {
        // A jump out of the sea is listed with the shark's own cell, which has no fish.
        let has_prey = |cell| self.fish_at[by_cell(cell)] != NOBODY;
        Moves::new(self.fish_to_swim, self.landings(), has_prey)
    }

    #[inline(always)]
    fn apply(&mut self, step: Move) -> Undo {
        self.apply(step)
    }

    #[inline(always)]
    fn undo(&mut self, undo: Undo) {
        self.undo(undo);
    }

    #[inline]
    fn score(&self) -> u32 {
        self.score()
    }

    #[inline]
    fn faces_edge(&self) -> bool {
        self.landings()[0] == self.shark_cell
    }
}

#[inline]
fn by_cell(cell: u8) -> usize {
    usize::from(cell) % CELLS
}

#[inline]
fn by_number(fish: u8) -> usize {
    usize::from(fish) % NUMBERS
}
