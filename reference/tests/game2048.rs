//! The judge's sample and the rules of sliding, one at a time.

use twincheck_reference::game2048::Move::{Down, Left, Right, Up};
use twincheck_reference::game2048::{Board, best_line, best_line_memoised, solve};

fn slid_left(row: [u32; 4]) -> Vec<u32> {
    let tiles = [row, [0; 4], [0; 4], [0; 4]];
    Board::new(4, tiles.as_flattened()).next(Left).tiles()[..4].to_vec()
}

#[test]
fn the_sample_has_the_judges_answer_at_both_depths() {
    let tiles = [2, 2, 2, 4, 4, 4, 8, 8, 8];
    assert_eq!(solve(3, &tiles, 5), 16);
    assert_eq!(solve(3, &tiles, 10), 16);
}

#[test]
fn tiles_merge_across_gaps_but_not_across_other_tiles() {
    assert_eq!(slid_left([0, 2, 0, 2]), [4, 0, 0, 0]);
    assert_eq!(slid_left([2, 4, 0, 2]), [2, 4, 2, 0]);
}

#[test]
fn a_tile_merges_once_a_move() {
    assert_eq!(slid_left([2, 2, 4, 0]), [4, 4, 0, 0]);
    assert_eq!(slid_left([4, 2, 2, 0]), [4, 4, 0, 0]);
    assert_eq!(slid_left([2, 2, 2, 2]), [4, 4, 0, 0]);
}

#[test]
fn merging_starts_at_the_wall_in_every_direction() {
    let board = Board::new(3, &[2, 2, 2, 2, 0, 0, 2, 0, 0]);
    assert_eq!(board.moves(), [Up, Down, Left, Right]);
    assert_eq!(board.next(Up).tiles(), [4, 2, 2, 2, 0, 0, 0, 0, 0]);
    assert_eq!(board.next(Down).tiles(), [0, 0, 0, 2, 0, 0, 4, 2, 2]);
    assert_eq!(board.next(Left).tiles(), [4, 2, 0, 2, 0, 0, 2, 0, 0]);
    assert_eq!(board.next(Right).tiles(), [0, 2, 4, 0, 0, 2, 0, 0, 2]);
}

#[test]
fn the_best_line_is_a_shortest_one() {
    assert_eq!(best_line(1, &[8], 5), (8, vec![]));
    assert_eq!(best_line(2, &[2, 2, 0, 0], 0), (2, vec![]));
    assert_eq!(best_line(2, &[2, 2, 0, 0], 5), (4, vec![Left]));
    assert_eq!(best_line(2, &[2, 2, 0, 4], 5), (8, vec![Left, Up]));
}

#[test]
fn the_memoised_search_finds_the_line_of_the_plain_one() {
    const TILES: [u32; 4] = [0, 2, 4, 8];
    // Every 2×2 board, and a spread of 3×3 boards.
    for (side, step) in [(2, 1), (3, 1_009)] {
        let cells = (side * side) as u32;
        for code in (0..TILES.len().pow(cells)).step_by(step) {
            let tile = |cell| TILES[code / TILES.len().pow(cell) % TILES.len()];
            let tiles: Vec<u32> = (0..cells).map(tile).collect();
            for moves in 0..=6 {
                let plain = best_line(side, &tiles, moves);
                assert_eq!(best_line_memoised(side, &tiles, moves), plain, "{tiles:?}");
            }
        }
    }
}
