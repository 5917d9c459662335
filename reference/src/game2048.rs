//! 2048 without new tiles: how large a tile can a few moves build? (BOJ 12100, 12094)
//!
//! ```
//! use twincheck_reference::game2048::{self, Board, Move};
//!
//! let tiles = [2, 2, 2, 4, 4, 4, 8, 8, 8];
//! let board = Board::new(3, &tiles).next(Move::Right);
//! assert_eq!(board.tiles(), [0, 2, 4, 0, 4, 8, 0, 8, 16]);
//! assert_eq!(game2048::solve(3, &tiles, 5), 16);
//! ```

use std::collections::{HashSet, VecDeque};

const EMPTY: u32 = 0;
const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];
/// This near the end, playing every line costs no more than remembering boards.
const LAST_MOVES: u32 = 2;
/// So many of the largest boards take about 30 MB.
const MOST_REMEMBERED: usize = 10_000;

/// The wall that all tiles slide towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

/// A square board of tiles.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    side: usize,
    tiles: Vec<u32>,
}

impl Board {
    /// A board from its values, row by row: 0 for an empty cell, otherwise a
    /// power of two up to 2<sup>20</sup>.
    ///
    /// # Panics
    ///
    /// If there are not `side * side` values.
    pub fn new(side: usize, tiles: &[u32]) -> Board {
        assert_eq!(tiles.len(), side * side, "a board has side * side cells");
        let tiles = tiles.to_vec();
        Board { side, tiles }
    }

    /// Always `Up`, `Down`, `Left`, `Right`: a move need not change the board.
    pub fn moves(&self) -> Vec<Move> {
        MOVES.to_vec()
    }

    /// The board after every tile slides towards `wall`.
    pub fn next(&self, wall: Move) -> Board {
        let (side, last) = (self.side, self.side.saturating_sub(1));
        match wall {
            Move::Up => self.slide(|column, distance| distance * side + column),
            Move::Down => self.slide(|column, distance| (last - distance) * side + column),
            Move::Left => self.slide(|row, distance| row * side + distance),
            Move::Right => self.slide(|row, distance| row * side + (last - distance)),
        }
    }

    /// The number of rows, and of columns.
    pub fn side(&self) -> usize {
        self.side
    }

    /// The values row by row, with 0 for an empty cell.
    pub fn tiles(&self) -> &[u32] {
        &self.tiles
    }

    /// The largest tile, or 0 if there is none.
    pub fn largest(&self) -> u32 {
        self.tiles.iter().copied().max().unwrap_or(EMPTY)
    }

    /// `cell` gives the index of a cell from its lane, the row or column that runs into the wall,
    /// and its distance from that wall.
    fn slide(&self, cell: impl Fn(usize, usize) -> usize) -> Board {
        let side = self.side;
        let mut tiles = vec![EMPTY; side * side];
        for lane in 0..side {
            // Tiles land nearest the wall first. `single` is the latest to land, unless that one
            // came from a merge: nothing merges twice.
            let (mut landed, mut single) = (0, None);
            for distance in 0..side {
                let tile = self.tiles[cell(lane, distance)];
                if single == Some(tile) {
                    tiles[cell(lane, landed - 1)] = tile + tile;
                    single = None;
                } else if tile != EMPTY {
                    tiles[cell(lane, landed)] = tile;
                    single = Some(tile);
                    landed += 1;
                }
            }
        }
        Board { side, tiles }
    }
}

/// The largest tile that up to `moves` moves can build, found by playing all
/// 4<sup>`moves`</sup> lines.
///
/// # Panics
///
/// As [`Board::new`] does.
pub fn solve(side: usize, tiles: &[u32], moves: u32) -> u32 {
    largest_within(&Board::new(side, tiles), moves)
}

/// The answer of [`solve`] and a shortest line that builds it. The line is
/// empty if that tile is on the board from the start.
///
/// # Panics
///
/// As [`Board::new`] does.
pub fn best_line(side: usize, tiles: &[u32], moves: u32) -> (u32, Vec<Move>) {
    best_line_within(&Board::new(side, tiles), moves)
}

/// As [`best_line`], but a board that several lines lead to is searched only once. That makes ten
/// moves on a small board over a hundred times as quick, and gains little on a large one.
///
/// # Panics
///
/// As [`Board::new`] does.
pub fn best_line_memoised(side: usize, tiles: &[u32], moves: u32) -> (u32, Vec<Move>) {
    let start = Board::new(side, tiles);
    let (mut best_tile, mut best_line) = (start.largest(), Vec::new());
    let mut seen = HashSet::from([start.clone()]);
    // Shorter lines come first, so a board is first seen when the most moves are left.
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((board, line)) = queue.pop_front() {
        let left = moves - line.len() as u32;
        let is_last = left <= LAST_MOVES || seen.len() >= MOST_REMEMBERED;
        let (tile, rest) = best_line_within(&board, if is_last { left } else { 0 });
        let shorter = line.len() + rest.len() < best_line.len();
        if tile > best_tile || (tile == best_tile && shorter) {
            (best_tile, best_line) = (tile, [line.as_slice(), &rest].concat());
        }
        for wall in MOVES.into_iter().filter(|_| !is_last) {
            let next = board.next(wall);
            if seen.insert(next.clone()) {
                queue.push_back((next, [line.as_slice(), &[wall]].concat()));
            }
        }
    }
    (best_tile, best_line)
}

fn largest_within(board: &Board, moves: u32) -> u32 {
    // Tiles never shrink, so stopping early gains nothing.
    if moves == 0 {
        return board.largest();
    }
    MOVES
        .into_iter()
        .map(|wall| largest_within(&board.next(wall), moves - 1))
        .fold(EMPTY, u32::max)
}

fn best_line_within(board: &Board, moves: u32) -> (u32, Vec<Move>) {
    let (mut best_tile, mut best_line) = (board.largest(), Vec::new());
    if moves > 0 {
        for wall in MOVES {
            let (tile, rest) = best_line_within(&board.next(wall), moves - 1);
            let shorter = 1 + rest.len() < best_line.len();
            if tile > best_tile || (tile == best_tile && shorter) {
                best_tile = tile;
                best_line = [wall].into_iter().chain(rest).collect();
            }
        }
    }
    (best_tile, best_line)
}
