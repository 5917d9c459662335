//! The state of a hunt, in three words.
//!
//! Fish `i + 1` has nibble `i` of one word for its cell and of another for its heading. A fish that
//! is eaten, or was never there, is kept in the shark's cell. No living fish enters that cell and
//! the table of steps leaves its fish alone, so a swim treats all sixteen alike, without a branch.

use std::hint::select_unpredictable;

use super::moves::Moves;
use super::nibbles::{Marks, Nibbles};
use super::search::SearchableSea;
use super::tables::{CELLS, FISH, FISH_STEPS, HEADINGS, LANDINGS, LONGEST_JUMP, SIDE};
use super::{Cells, Move};

/// A hunt in progress, packed into three words.
///
/// ```
/// use twincheck_optimized::shark::{Cells, Move, Sea};
///
/// let mut cells = Cells::default();
/// cells[0][0] = (7, 5); // Faces down.
/// cells[2][1] = (4, 3); // Faces left, and will swim below the shark.
/// let mut sea = Sea::enter(&cells, 0, 0);
/// sea.apply(Move::Swim);
/// assert!(sea.moves().eq([Move::Jump(2)]));
/// let undo = sea.apply(Move::Jump(2));
/// assert_eq!((sea.shark(), sea.score()), ((2, 0, 3), 11));
/// sea.undo(undo);
/// assert_eq!(sea.score(), 7);
/// ```
#[derive(Clone, Debug)]
pub struct Sea(Derived);

/// A copy of the whole state before a move, which is so small that this is cheaper than a record
/// of the changes. [`in_place`](super::in_place) keeps such a record.
#[derive(Debug)]
pub struct Undo(Derived);

/// A snapshot of the bookkeeping that [`Sea::undo`] restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    fish_cells: Nibbles,
    fish_headings: Nibbles,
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
        let (eaten, direction) = cells[row][column];
        assert!(eaten != 0, "the shark must enter on a fish");
        let shark_cell = (row * SIDE + column) as u8;
        let (mut fish_cells, mut fish_headings) = (Nibbles::all(shark_cell), Nibbles::default());
        for (cell, &(fish, direction)) in (0..).zip(cells.as_flattened()) {
            if fish != 0 {
                let mark = Marks::NONE.with(usize::from(fish) - 1);
                fish_cells.exchange(mark, shark_cell, cell);
                fish_headings.exchange(mark, 0, direction - 1);
            }
        }
        Self(Derived {
            fish_cells,
            fish_headings,
            shark_cell,
            shark_heading: direction - 1,
            score: eaten,
            fish_to_swim: true,
        })
    }

    /// The living fish. The shark's cell is `(0, 0)`, like an empty one.
    pub fn cells(&self) -> Cells {
        let mut cells = Cells::default();
        let flat = cells.as_flattened_mut();
        for i in 0..FISH {
            let cell = usize::from(self.0.fish_cells.get(i));
            flat[cell] = (i as u8 + 1, self.0.fish_headings.get(i) + 1);
        }
        flat[usize::from(self.0.shark_cell)] = (0, 0);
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
        SearchableSea::moves(self)
    }

    /// Plays a move.
    ///
    /// # Panics
    ///
    /// May panic if the move is not one of [`moves`](Self::moves).
    #[inline(always)]
    pub fn apply(&mut self, step: Move) -> Undo {
        let undo = Undo(self.0);
        match step {
            Move::Swim => self.swim(),
            Move::Jump(distance) => self.eat(self.landings()[usize::from(distance) - 1]),
        }
        undo
    }

    /// Takes back the latest move not yet undone, by restoring the copy in its `undo`.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        self.0 = undo.0;
    }

    /// The cell and heading of each fish and of the shark, the score, and whose turn it is.
    pub fn derived(&self) -> Derived {
        self.0
    }

    /// The remainders change nothing; here and in `swim` they spare the bounds checks.
    #[inline]
    fn landings(&self) -> &'static [u8; LONGEST_JUMP] {
        let by_heading = &LANDINGS[usize::from(self.0.shark_cell) % CELLS];
        &by_heading[usize::from(self.0.shark_heading) % HEADINGS]
    }

    #[inline]
    fn eat(&mut self, cell: u8) {
        let sea = &mut self.0;
        let prey = sea.fish_cells.find(cell).first();
        let eaten = sea.fish_cells.find(sea.shark_cell);
        sea.fish_cells.exchange(eaten, sea.shark_cell, cell);
        sea.shark_cell = cell;
        sea.shark_heading = sea.fish_headings.get(prey);
        sea.score += prey as u8 + 1;
        sea.fish_to_swim = true;
    }

    #[inline(always)]
    fn swim(&mut self) {
        let sea = &mut self.0;
        let steps = &FISH_STEPS[usize::from(sea.shark_cell) % CELLS];
        let (mut cells, mut headings) = (sea.fish_cells, Nibbles::default());
        let mut from = cells.get(0);
        for i in 0..FISH {
            let heading = usize::from(sea.fish_headings.get(i)) % HEADINGS;
            let step = steps[heading][usize::from(from)];
            let next = cells.get((i + 1) % FISH);
            cells.exchange(cells.find(step.cell).with(i), from, step.cell);
            headings.exchange(Marks::NONE.with(i), 0, step.heading);
            // Reading the next fish's cell early and correcting it here lets its look-up overlap
            // this fish's exchange.
            from = select_unpredictable(next == step.cell, from, next);
        }
        (sea.fish_cells, sea.fish_headings, sea.fish_to_swim) = (cells, headings, false);
    }
}

impl SearchableSea for Sea {
    type Undo = Undo;

    #[inline]
    fn moves(&self) -> Moves {
        let has_prey =
            |cell| (cell != self.0.shark_cell) & !self.0.fish_cells.find(cell).is_empty();
        Moves::new(self.0.fish_to_swim, self.landings(), has_prey)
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
        self.landings()[0] == self.0.shark_cell
    }
}
