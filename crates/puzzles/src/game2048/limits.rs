//! Boards that reach each limit exactly.

use twincheck_oracle::Rng;

use super::families::uniform;
use super::input::{Board, LARGEST_SIDE, LARGEST_TILE};

pub fn limits() -> Vec<Board> {
    const LAST: usize = LARGEST_SIDE - 1;
    let full = |side: usize, tile: u32| Board::from_fn(side, |_, _| tile);
    // No move changes it, and its largest tile is in the very last cell.
    let locked = |side: usize| {
        let tile = |row: usize, column: usize| match row.min(column) + 1 {
            nearest if nearest == side => LARGEST_TILE,
            _ => 2 << ((row + column) % 2),
        };
        Board::from_fn(side, tile)
    };
    let corners = |row: usize, column: usize| {
        2 * u32::from(row.is_multiple_of(LAST) && column.is_multiple_of(LAST))
    };
    // A full row that ends in a chain of merges, which five moves are too few to finish.
    let chain = |row: usize, column: usize| match (row, LAST - column) {
        (0, from_end @ 0..8) => [16, 8, 4, 4, 32, 64, 128, 256][from_end],
        (0, from_end) => 2 << (from_end % 2),
        _ => 0,
    };
    vec![
        full(1, 2),
        full(1, LARGEST_TILE),
        full(2, LARGEST_TILE),
        Board::from_fn(2, |row, column| 2 * u32::from(row + column == 2)),
        locked(2),
        locked(3),
        locked(3).symmetry(3),
        // The smallest board that gives the largest five-move answer, and the largest board.
        full(8, LARGEST_TILE),
        full(LARGEST_SIDE, LARGEST_TILE),
        locked(LARGEST_SIDE),
        // Tiles that must cross the whole board.
        Board::from_fn(LARGEST_SIDE, corners),
        Board::from_fn(LARGEST_SIDE, chain),
        uniform(LARGEST_SIDE, &mut Rng::new(0, 0)),
    ]
}
