//! The baseline at ten moves, written as accepted solutions usually are: a scalar depth-first search
//! that skips still moves, and prunes when the largest tile cannot win by doubling at every move.

use twincheck_puzzles::game2048::input::{Board, LARGEST_SIDE};

type Grid = [u32; LARGEST_SIDE * LARGEST_SIDE];

pub fn solve(board: &Board, moves: u32) -> u32 {
    let mut grid: Grid = [0; _];
    grid[..board.tiles.len()].copy_from_slice(&board.tiles);
    let mut best = 0;
    search(
        &grid,
        board.side as isize,
        board.largest(),
        moves,
        &mut best,
    );
    best
}

fn search(grid: &Grid, side: isize, largest: u32, moves: u32, best: &mut u32) {
    *best = largest.max(*best);
    let last = side - 1;
    // Each direction's first cell, step to the next lane, and step away from the wall.
    for (first, across, away) in [
        (0, 1, side),
        (last * side, 1, -side),
        (0, side, 1),
        (last, side, -1),
    ] {
        if largest << moves <= *best {
            return;
        }
        let (mut next, mut next_largest): (Grid, u32) = ([0; _], largest);
        for wall in (0..side).map(|lane| first + lane * across) {
            let (mut free, mut waiting) = (wall, 0);
            for tile in (0..side)
                .map(|distance| grid[(wall + distance * away) as usize])
                .filter(|&tile| tile != 0)
            {
                if tile == waiting {
                    next[(free - away) as usize] = 2 * tile;
                    (next_largest, waiting) = (next_largest.max(2 * tile), 0);
                } else {
                    next[free as usize] = tile;
                    (free, waiting) = (free + away, tile);
                }
            }
        }
        if next != *grid {
            search(&next, side, next_largest, moves - 1, best);
        }
    }
}
