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

const EMPTY: u32 = 0;
const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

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
#[derive(Clone, Debug, PartialEq, Eq)]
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
        let side = self.side;
        let mut tiles = vec![EMPTY; side * side];
        for lane in 0..side {
            let mut sliding = (0..side)
                .map(|distance| self.tiles[self.index(wall, lane, distance)])
                .filter(|&tile| tile != EMPTY)
                .peekable();
            // Tiles land nearest the wall first, each alone or with an equal one
            // right behind it. What has landed is final, so nothing merges twice.
            let mut landed = 0;
            while let Some(tile) = sliding.next() {
                tiles[self.index(wall, lane, landed)] = match sliding.next_if_eq(&tile) {
                    Some(twin) => tile + twin,
                    None => tile,
                };
                landed += 1;
            }
        }
        Board { side, tiles }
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

    /// The cell `distance` from `wall` in `lane`, the row or column that runs into it.
    fn index(&self, wall: Move, lane: usize, distance: usize) -> usize {
        let last = self.side - 1;
        let (row, column) = match wall {
            Move::Up => (distance, lane),
            Move::Down => (last - distance, lane),
            Move::Left => (lane, distance),
            Move::Right => (lane, last - distance),
        };
        row * self.side + column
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
