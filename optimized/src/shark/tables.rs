//! The geometry of the sea, worked out at compile time.
//!
//! A cell is `4 * row + column`, and a heading is the puzzle's direction minus one.

pub const SIDE: usize = 4;
pub const CELLS: usize = SIDE * SIDE;
pub const HEADINGS: usize = 8;
pub const LONGEST_JUMP: usize = SIDE - 1;

/// One extra cell, which stands for everywhere outside the sea. Eaten fish are kept there and swim
/// on the spot, and jumps over the edge land there and find no fish, so neither needs a branch.
pub const OUTSIDE: u8 = CELLS as u8;

/// The change of row and column for each heading.
const OFFSETS: [(isize, isize); HEADINGS] = [
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
];

/// Where a fish swims to, and its heading once it has turned.
#[derive(Clone, Copy)]
#[repr(align(2))]
pub struct Stroke {
    pub cell: u8,
    pub heading: u8,
}

/// The stroke of a fish, by the shark's cell, the fish's heading and the fish's cell.
pub static STROKES: [[[Stroke; 32]; HEADINGS]; CELLS] = {
    let idle = Stroke {
        cell: OUTSIDE,
        heading: 0,
    };
    let mut table = [[[idle; 32]; HEADINGS]; CELLS];
    let mut i = 0;
    while i < CELLS * HEADINGS * CELLS {
        let (shark, heading, cell) = (i / CELLS / HEADINGS, i / CELLS % HEADINGS, i % CELLS);
        table[shark][heading][cell] = stroke(shark, heading, cell);
        i += 1;
    }
    table
};

/// Where jumps of one, two and three cells land, by the shark's cell and heading.
pub static LANDINGS: [[[u8; LONGEST_JUMP]; HEADINGS]; CELLS] = {
    let mut table = [[[OUTSIDE; LONGEST_JUMP]; HEADINGS]; CELLS];
    let mut i = 0;
    while i < CELLS * HEADINGS {
        let (cell, heading) = (i / HEADINGS, i % HEADINGS);
        table[cell][heading] = [
            ahead(cell, heading, 1),
            ahead(cell, heading, 2),
            ahead(cell, heading, 3),
        ];
        i += 1;
    }
    table
};

/// Even a corner has three neighbours, and the shark blocks only one, so the turning ends.
const fn stroke(shark: usize, heading: usize, from: usize) -> Stroke {
    let cell = ahead(from, heading, 1);
    if cell == OUTSIDE || cell as usize == shark {
        stroke(shark, (heading + 1) % HEADINGS, from)
    } else {
        Stroke {
            cell,
            heading: heading as u8,
        }
    }
}

const fn ahead(cell: usize, heading: usize, distance: isize) -> u8 {
    let (down, right) = OFFSETS[heading];
    let row = (cell / SIDE).wrapping_add_signed(down * distance);
    let column = (cell % SIDE).wrapping_add_signed(right * distance);
    if row < SIDE && column < SIDE {
        (row * SIDE + column) as u8
    } else {
        OUTSIDE
    }
}
