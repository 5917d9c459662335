//! The moves of the in-place board.

use twincheck_optimized::game2048::in_place::Board;
use twincheck_optimized::game2048::{Kernel, Move};

use crate::common::{Random, cases};
use crate::model::{board, largest, slide};
use crate::{KERNELS, MOVES};

#[track_caller]
fn assert_shows(board: &Board, tiles: &[u32]) {
    assert_eq!(
        (&board.tiles()[..], board.largest()),
        (tiles, largest(tiles))
    );
    assert_eq!(board.derived(), board.recount(), "{tiles:?}");
}

fn assert_every_move_inverts(side: usize, tiles: &[u32]) {
    for kernel in KERNELS {
        let mut board = Board::new(side, tiles, kernel);
        for step in MOVES {
            let undo = board.apply(step);
            assert_shows(&board, &slide(side, tiles, step));
            board.undo(undo);
            assert_shows(&board, tiles);
        }
    }
}

#[test]
fn apply_and_undo_follow_the_model_on_every_side() {
    let mut random = Random(1);
    for case in 0..cases(1600).max(40) {
        let (side, kernel) = (case / 2 % 20 + 1, KERNELS[case % 2]);
        let mut tiles = board(&mut random, side);
        let mut board = Board::new(side, &tiles, kernel);
        let mut history = Vec::new();
        for _ in 0..30 {
            assert!(board.moves().eq(MOVES));
            assert_shows(&board, &tiles);
            if random.below(2) > 0 || history.is_empty() {
                let step = MOVES[random.below(4)];
                history.push((tiles.clone(), board.derived(), board.apply(step)));
                tiles = slide(side, &tiles, step);
            } else if let Some((before, derived, undo)) = history.pop() {
                board.undo(undo);
                assert_eq!(board.derived(), derived);
                tiles = before;
            }
        }
    }
}

#[test]
fn every_line_of_ten_small_cells_inverts() {
    for first in (0..cases(3usize.pow(10)) as u32).step_by(10) {
        let cell = |at: u32| (first + at / 10) / 3u32.pow(at % 10) % 3 * 2;
        assert_every_move_inverts(10, &(0..100).map(cell).collect::<Vec<_>>());
    }
}

#[test]
fn a_pair_splits_again_across_any_gap() {
    let pairs = (0..20).flat_map(|first| (0..20).rev().map(move |second| (first, second)));
    for (first, second) in pairs.take(cases(400)) {
        let mut tiles = [0; 400];
        (tiles[380 + first], tiles[380 + second]) = (1 << 20, 1 << 20);
        assert_every_move_inverts(20, &tiles);
    }
}

#[test]
fn undo_nests_to_any_depth() {
    let mut random = Random(2);
    let tiles = board(&mut random, 7);
    let mut board = Board::new(7, &tiles, Kernel::Fastest);
    let undos: Vec<_> = (0..cases(5000))
        .map(|_| board.apply(MOVES[random.below(4)]))
        .collect();
    undos.into_iter().rev().for_each(|undo| board.undo(undo));
    assert_shows(&board, &tiles);
}

#[test]
fn undo_reads_the_values_from_the_board() {
    let [mut small, mut large] =
        [2, 64].map(|tile| Board::new(2, &[tile, tile, 0, 0], Kernel::Fastest));
    large.apply(Move::Left);
    large.undo(small.apply(Move::Left));
    assert_eq!(large.tiles(), [64, 64, 0, 0]);
}

#[test]
fn a_recount_notices_a_tile_put_back_in_the_wrong_cell() {
    let mut board = Board::new(2, &[2, 0, 0, 0], Kernel::Fastest);
    board.apply(Move::Left);
    board.undo(Board::new(2, &[0, 4, 0, 0], Kernel::Fastest).apply(Move::Left));
    assert_eq!(board.tiles(), [0, 2, 0, 0]);
    assert_ne!(board.derived(), board.recount());
}

#[test]
fn the_hash_tells_every_cell_from_every_other() {
    let mut seen = Vec::new();
    for cell in 0..400 {
        let mut tiles = [0; 400];
        tiles[cell] = 2;
        let derived = Board::new(20, &tiles, Kernel::Fastest).derived();
        assert!(!seen.contains(&derived), "cell {cell}");
        seen.push(derived);
    }
}

#[test]
fn derived_state_lists_the_count_of_each_tile() {
    let text = format!(
        "{:?}",
        Board::new(2, &[2, 8, 0, 2], Kernel::Fastest).derived()
    );
    assert!(text.contains("counts: {2: 2, 8: 1}, largest: 8"), "{text}");
}
