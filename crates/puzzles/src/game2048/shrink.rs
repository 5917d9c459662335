//! Smaller boards: a shorter side, then fewer tiles, then lower values.

use itertools::iproduct;
use twincheck_oracle::{Rng, Shrinker};
use twincheck_shrink::cuts;

use super::families::{ladder, neighbour};
use super::input::Board;
use super::sides::{Move, slide};

/// On a larger board only a row and a column with the same or mirrored index are cut together.
const EVERY_CUT_UP_TO: usize = 6;

pub fn stages(shrinker: Shrinker<Board>, patience: u64) -> Shrinker<Board> {
    shrinker
        .pass(cropped)
        .pass(fewer_tiles)
        .search(patience, smaller_or_near)
        .pass(lower_tiles)
}

fn without(board: &Board, row: usize, column: usize) -> Board {
    let past = |index: usize, cut: usize| index + usize::from(index >= cut);
    Board::from_fn(board.side - 1, |r, c| {
        board.at(past(r, row), past(c, column))
    })
}

/// Corners of half the side, then the board without one row and one column.
fn cropped(board: &Board) -> Vec<Board> {
    let (side, half) = (board.side, board.side.div_ceil(2));
    let corner = |(top, left): (usize, usize)| {
        Board::from_fn(half, |row, column| board.at(top + row, left + column))
    };
    let corners = iproduct!([0, side - half], [0, side - half]).map(corner);
    let cuts = iproduct!(0..side, 0..side).filter(|&(row, column)| {
        side <= EVERY_CUT_UP_TO || row == column || row + column + 1 == side
    });
    let boards = corners.chain(cuts.map(|(row, column)| without(board, row, column)));
    boards.filter(Board::is_valid).collect()
}

/// All tiles below some value, then ever shorter stretches of tiles, down to single ones.
fn fewer_tiles(board: &Board) -> impl Iterator<Item = Board> + use<> {
    let board = board.clone();
    let floors = (2..=board.largest().ilog2())
        .rev()
        .map(|exponent| 1 << exponent);
    let pruned: Vec<Board> = floors
        .map(|floor| board.map(|tile| if tile < floor { 0 } else { tile }))
        .collect();
    let filled = board.filled();
    let cleared = cuts(filled.len()).map(move |cut| {
        let mut board = board.clone();
        filled[cut].iter().for_each(|&cell| board.tiles[cell] = 0);
        board
    });
    pruned.into_iter().chain(cleared)
}

/// Deleting alone sticks: the smallest board is rarely a part of a larger one. So tiles also move,
/// merge and change, and small boards are made afresh.
fn smaller_or_near(board: &Board, rng: &mut Rng) -> Board {
    let (side, count) = (board.side, board.count());
    let next = match rng.range(0..=15) {
        0..=2 if side > 3 => ladder(rng.range(3..=(side - 1).min(5)), rng.range(4..=12), rng),
        0 if side == 3 => ladder(2, rng.range(2..=4), rng),
        3..=4 if side > 3 => squeezed(board, rng),
        0..=5 => ladder(side, (count - rng.range(0..=2).min(count - 1)).min(12), rng),
        6 => neighbour(&slide(board, *rng.pick(&Move::ALL)), rng),
        7..=10 => neighbour(board, rng),
        _ => (0..rng.range(2..=3)).fold(board.clone(), |board, _| neighbour(&board, rng)),
    };
    if next.is_valid() { next } else { board.clone() }
}

/// Cuts out a row and a column, and puts their tiles back wherever there is room.
fn squeezed(board: &Board, rng: &mut Rng) -> Board {
    let side = board.side;
    let (row, column) = (rng.range(0..=side - 1), rng.range(0..=side - 1));
    let mut smaller = without(board, row, column);
    let mut room: Vec<&mut u32> = smaller
        .tiles
        .iter_mut()
        .filter(|tile| **tile == 0)
        .collect();
    rng.shuffle(&mut room);
    let cut = (0..side * side).filter(|cell| cell / side == row || cell % side == column);
    for (cell, tile) in room
        .into_iter()
        .zip(cut.map(|cell| board.tiles[cell]).filter(|&tile| tile != 0))
    {
        *cell = tile;
    }
    smaller
}

/// Equal tiles must stay equal to merge, so all from some value up are halved together.
fn lower_tiles(board: &Board) -> Vec<Board> {
    let values = (2..=board.largest().ilog2()).map(|exponent| 1 << exponent);
    let from = values
        .clone()
        .map(|value| board.map(|tile| if tile >= value { tile / 2 } else { tile }));
    let only = values.map(|value| board.map(|tile| if tile == value { 2 } else { tile }));
    let one = (0..board.tiles.len())
        .filter(|&cell| board.tiles[cell] > 2)
        .map(|cell| {
            let mut board = board.clone();
            board.tiles[cell] = 2;
            board
        });
    let all = std::iter::once(board.map(|tile| tile.min(2)));
    all.chain(from).chain(only).chain(one).collect()
}
