//! The geometry of the sea, worked out at compile time.
//!
//! A cell is `4 * row + column`, and a heading is the puzzle's direction minus one.

pub const SIDE: usize = 4;
pub const CELLS: usize = SIDE * SIDE;
pub const FISH: usize = 16;
pub const HEADINGS: usize = 8;
pub const LONGEST_JUMP: usize = SIDE - 1;

/// The change of row and column for each heading.
#[rustfmt::skip]
const OFFSETS: [(isize, isize); HEADINGS] =
    [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)];

/// Where a fish swims to, and its heading once it has turned.
#[derive(Clone, Copy)]
pub struct FishStep {
    pub cell: u8,
    pub heading: u8,
}

/// The step of a fish, by the shark's cell, the fish's heading and the fish's cell.
pub static FISH_STEPS: [[[FishStep; CELLS]; HEADINGS]; CELLS] = {
    let mut table = [[[step(0, 0, 0); CELLS]; HEADINGS]; CELLS];
    let mut i = 0;
    while i < CELLS * HEADINGS * CELLS {
        let (shark, heading, cell) = (i / CELLS / HEADINGS, i / CELLS % HEADINGS, i % CELLS);
        table[shark][heading][cell] = step(shark, heading, cell);
        i += 1;
    }
    table
};

/// Where jumps of one, two and three cells land, by the shark's cell and heading. A jump that
/// would leave the sea is listed with the shark's own cell.
pub static LANDINGS: [[[u8; LONGEST_JUMP]; HEADINGS]; CELLS] = {
    let mut table = [[[0; LONGEST_JUMP]; HEADINGS]; CELLS];
    let mut i = 0;
    while i < CELLS * HEADINGS * LONGEST_JUMP {
        let (cell, heading, jump) = (i % CELLS, i / CELLS % HEADINGS, i / CELLS / HEADINGS);
        table[cell][heading][jump] = ahead(cell, heading, jump as isize + 1) as u8;
        i += 1;
    }
    table
};

/// A fish in the shark's cell has been eaten, and stays. Any other turns until it can swim, which
/// it will: even a corner has three neighbours, and the shark blocks only one.
const fn step(shark: usize, heading: usize, from: usize) -> FishStep {
    let to = if from == shark {
        from
    } else {
        ahead(from, heading, 1)
    };
    if from != shark && (to == from || to == shark) {
        return step(shark, (heading + 1) % HEADINGS, from);
    }
    FishStep {
        cell: to as u8,
        heading: heading as u8,
    }
}

/// The cell `distance` ahead, or `cell` itself if that is outside the sea.
const fn ahead(cell: usize, heading: usize, distance: isize) -> usize {
    let (down, right) = OFFSETS[heading];
    let row = (cell / SIDE).wrapping_add_signed(down * distance);
    let column = (cell % SIDE).wrapping_add_signed(right * distance);
    if row < SIDE && column < SIDE {
        row * SIDE + column
    } else {
        cell
    }
}
