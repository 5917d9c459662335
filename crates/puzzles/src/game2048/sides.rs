//! The moves of 2048, and the reference that plays them.

use std::fmt::{self, Display};

use twincheck_optimized::game2048::{self as optimized, Kernel};
use twincheck_oracle::Reference;
use twincheck_reference::game2048 as reference;

use super::input::Board;
use crate::Play;
use crate::engines::convert_moves;

/// All four are always legal, even when nothing would move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Up,
    Down,
    Left,
    Right,
}

impl Move {
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The cells of row or column number `lane`, from the wall that the tiles slide to.
    pub fn lane(self, side: usize, lane: usize) -> impl Iterator<Item = usize> + Clone {
        (0..side).map(move |distance| match self {
            Move::Up => distance * side + lane,
            Move::Down => (side - 1 - distance) * side + lane,
            Move::Left => lane * side + distance,
            Move::Right => lane * side + side - 1 - distance,
        })
    }
}

convert_moves!(reference, [Up, Down, Left, Right]);
convert_moves!(optimized, [Up, Down, Left, Right]);

impl Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["up", "down", "left", "right"][*self as usize])
    }
}

/// A board in play, which prints as a drawing and not as an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View(pub Board);

/// The reference's state, as the oracle plays it.
pub struct ReferenceBoard(pub reference::Board);

impl ReferenceBoard {
    pub fn new(board: &Board) -> Self {
        ReferenceBoard(reference::Board::new(board.side, &board.tiles))
    }
}

/// The board after a move, by the reference.
pub fn slide(board: &Board, mv: Move) -> Board {
    ReferenceBoard::new(board).next(&mv).view().0
}

/// The cells of `after` whose tiles were made by merges: going out from the wall, a tile either
/// equals the next one that was there before, or has used up two.
pub fn merged_cells(before: &Board, mv: Move, after: &Board) -> Vec<usize> {
    let mut merged: Vec<usize> = Vec::new();
    for lane in (0..before.side).map(|lane| mv.lane(before.side, lane)) {
        let mut old = lane
            .clone()
            .map(|cell| before.tiles[cell])
            .filter(|&tile| tile != 0);
        for cell in lane {
            if old.next().is_some_and(|tile| tile != after.tiles[cell]) {
                old.next();
                merged.push(cell);
            }
        }
    }
    merged
}

/// The optimized side's answer.
pub fn solve(board: &Board, moves: u32) -> u32 {
    optimized::solve(board.side, &board.tiles, moves, Kernel::Fastest)
}

/// The reference's answer, and a shortest line to it.
pub fn best_play(board: &Board, moves: u32) -> Play {
    let (tile, line) = reference::best_line_memoised(board.side, &board.tiles, moves);
    Play::new(tile, line.into_iter().map(Move::from))
}
