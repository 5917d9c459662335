//! Ways to make a board.

use arbitrary::Unstructured;
use twincheck_oracle::Rng;

use super::Game2048;
use super::input::{Board, LARGEST_SIDE, LARGEST_TILE};
use super::sides::Move;
use crate::{Family, Generating};

const LARGEST_EXPONENT: usize = LARGEST_TILE.ilog2() as usize;

pub const fn families<const MOVES: u32>() -> [Family<Board>; 7] {
    [
        Family {
            name: "uniform",
            weight: 1,
            make: |rng| uniform(rng.range(1..=LARGEST_SIDE), rng),
        },
        Family {
            name: "band",
            weight: 12,
            make: |rng| band(side(rng), rng),
        },
        Family {
            name: "ladder",
            weight: 10,
            make: |rng| ladder(side(rng), rng.range(2..=12), rng),
        },
        Family {
            name: "buried ladder",
            weight: 6,
            make: |rng| buried_ladder(side(rng), rng),
        },
        Family {
            name: "jammed",
            weight: 4,
            make: |rng| jammed(side(rng), rng),
        },
        Family {
            name: "long lines",
            weight: 1,
            make: long_lines,
        },
        Family {
            name: "mined",
            weight: 7,
            make: mined::<MOVES>,
        },
    ]
}

/// Every side occurs, but mostly small ones: a case costs in proportion to its area.
fn side(rng: &mut Rng) -> usize {
    match rng.range(0..=19) {
        0 => rng.range(1..=LARGEST_SIDE),
        1..=4 => rng.range(5..=10),
        _ => *rng.pick(&[2, 3, 3, 3, 4, 4, 4, 5]),
    }
}

fn with_a_tile(mut board: Board) -> Board {
    if board.largest() == 0 {
        board.tiles[0] = 2;
    }
    board
}

fn tile(exponent: usize) -> u32 {
    (1 << exponent) & !1
}

pub fn uniform(side: usize, rng: &mut Rng) -> Board {
    with_a_tile(Board::from_fn(side, |_, _| {
        tile(rng.range(0..=LARGEST_EXPONENT))
    }))
}

/// One to five adjacent powers of two, at any density.
fn band(side: usize, rng: &mut Rng) -> Board {
    let width = rng.range(1..=5);
    let (lowest, empties) = (
        rng.range(1..=LARGEST_EXPONENT + 1 - width),
        *rng.pick(&[0, 1, 2, 4, 12]),
    );
    with_a_tile(Board::from_fn(side, |_, _| {
        match rng.range(0..=width + empties - 1) {
            step if step < width => tile(lowest + step),
            _ => 0,
        }
    }))
}

/// The `count` pieces of one tile split again and again. Only a line that wastes none of them
/// builds it, so there are few best lines, and often a near miss.
fn pieces(count: usize, rng: &mut Rng) -> Vec<u32> {
    let mut pieces: Vec<u32> = vec![2 * LARGEST_TILE];
    while pieces.len() < count.max(2) {
        // Splitting the newest piece makes a chain, which needs a move for each link.
        let index = if rng.range(0..=1) == 0 {
            pieces.len() - 1
        } else {
            rng.range(0..=pieces.len() - 1)
        };
        if pieces[index] > 2 {
            pieces[index] /= 2;
            pieces.push(pieces[index]);
        }
    }
    pieces.truncate(count);
    pieces
}

/// Divides all tiles by the same power of two, drawn from those that keep them tiles.
fn lowered(board: &Board, rng: &mut Rng) -> Board {
    let lowest = board
        .tiles
        .iter()
        .filter(|&&tile| tile != 0)
        .min()
        .map_or(1, |tile| tile.ilog2());
    let shift = rng.range(0..=lowest as usize - 1);
    board.map(|tile| tile >> shift)
}

/// Up to `count` tiles on an empty board: pieces of one tile, and now and then a stray in the way.
pub fn ladder(side: usize, count: usize, rng: &mut Rng) -> Board {
    let count = count.clamp(1, side * side);
    let strays = (*rng.pick(&[0, 0, 0, 1, 1, 2, 3])).min(count.saturating_sub(2));
    let mut tiles = pieces(count - strays, rng);
    for _ in 0..strays {
        tiles.push((*rng.pick(&tiles) >> rng.range(0..=2)).max(2));
    }
    tiles.resize(side * side, 0);
    rng.shuffle(&mut tiles);
    lowered(&Board { side, tiles }, rng)
}

/// The pieces of one tile near each other, among smaller tiles that get in their way.
fn buried_ladder(side: usize, rng: &mut Rng) -> Board {
    let patch = ladder(
        rng.range(1..=side.min(5)).max(side.min(3)),
        rng.range(3..=9),
        rng,
    );
    let ceiling = patch.largest().ilog2() as usize;
    let empties = *rng.pick(&[0, 1, 3, 9]);
    let mut corner = || {
        *[0, side - patch.side]
            .get(rng.range(0..=2))
            .unwrap_or(&((side - patch.side) / 2))
    };
    let (top, left) = (corner(), corner());
    Board::from_fn(side, |row, column| {
        let (row, column) = (row.wrapping_sub(top), column.wrapping_sub(left));
        match row.max(column) < patch.side {
            true if patch.at(row, column) != 0 => patch.at(row, column),
            _ if rng.range(0..=empties) == 0 => tile(rng.range(1..=ceiling.max(3) - 1)),
            _ => 0,
        }
    })
}

/// A full board with no equal neighbours, then a few cells changed. Most moves do nothing, and
/// some only merge.
fn jammed(side: usize, rng: &mut Rng) -> Board {
    let width = rng.range(3..=6);
    let lowest = rng.range(1..=LARGEST_EXPONENT + 1 - width);
    let draw = |rng: &mut Rng| tile(lowest + rng.range(0..=width - 1));
    let mut board = Board {
        side,
        tiles: Vec::with_capacity(side * side),
    };
    while board.tiles.len() < side * side {
        let (cell, tile) = (board.tiles.len(), draw(rng));
        let clashes = |back: usize| cell >= back && board.tiles[cell - back] == tile;
        if !clashes(1) && !clashes(side) {
            board.tiles.push(tile);
        }
    }
    for _ in 0..rng.range(0..=3) {
        let cell = rng.range(0..=side * side - 1);
        board.tiles[cell] = if rng.range(0..=4) == 0 { 0 } else { draw(rng) };
    }
    with_a_tile(board)
}

/// Some full lines on a large and otherwise empty board. Each merges in one short stretch alone,
/// often at an end, so that tiles merge as far from the wall as they can.
fn long_lines(rng: &mut Rng) -> Board {
    let side = LARGEST_SIDE - *rng.pick(&[0, 0, 0, 0, 0, 1, 1, 2, 3, 4]);
    let mut board = Board::from_fn(side, |_, _| 0);
    for _ in 0..rng.range(2..=8) {
        let mut line: Vec<u32> = (0..side).map(|cell| tile(1 + cell % 2)).collect();
        let mut stretch = pieces(rng.range(2..=6), rng);
        if rng.range(0..=1) == 0 {
            stretch.sort_unstable();
        }
        let last = side - stretch.len();
        let start = if rng.range(0..=3) > 0 {
            last
        } else {
            rng.range(0..=last)
        };
        line[start..][..stretch.len()].copy_from_slice(&stretch);
        let cells = rng.pick(&Move::ALL).lane(side, rng.range(0..=side - 1));
        cells
            .zip(line)
            .for_each(|(cell, tile)| board.tiles[cell] = tile);
    }
    board
}

/// A mined board, turned or mirrored, and often changed a little. The earlier ones are smaller.
fn mined<const MOVES: u32>(rng: &mut Rng) -> Board {
    let boards = &Game2048::<MOVES>::mined().covering;
    let last = rng.range(0..=boards.len() - 1);
    let board = rng.pick(&boards[..=last]).symmetry(rng.range(0..=7));
    if rng.range(0..=3) == 0 {
        lowered(&board, rng)
    } else {
        neighbour(&board, rng)
    }
}

/// A board of the same side with one or two cells changed.
pub fn neighbour(board: &Board, rng: &mut Rng) -> Board {
    let mut next = board.clone();
    let filled = board.filled();
    let (one, twin, anywhere) = (
        *rng.pick(&filled),
        *rng.pick(&filled),
        rng.range(0..=board.tiles.len() - 1),
    );
    let tiles = &mut next.tiles;
    match rng.range(0..=9) {
        0 => tiles[one] = 0,
        1 => tiles[one] *= 2,
        2 => tiles[one] /= 2,
        3 => tiles[anywhere] = tiles[one],
        4 => (tiles[one], tiles[anywhere]) = (tiles[one] / 2, tiles[one] / 2),
        5 => (tiles[one], tiles[twin]) = (0, 2 * tiles[twin]),
        _ => tiles.swap(one, anywhere),
    }
    if next.is_valid() { next } else { board.clone() }
}

pub fn from_bytes(largest_side: usize, bytes: &mut Unstructured) -> arbitrary::Result<Board> {
    let side = usize::from(bytes.int_in_range(1..=largest_side as u8)?);
    let highest = bytes.int_in_range(1..=LARGEST_EXPONENT as u8)?;
    let tiles = (0..side * side).map(|_| Ok(tile(bytes.int_in_range(0..=highest)?.into())));
    Ok(with_a_tile(Board {
        side,
        tiles: tiles.collect::<arbitrary::Result<_>>()?,
    }))
}
