//! The moves of the board that keeps a stack.

use twincheck_optimized::game2048::{Board, Kernel};

use crate::common::{Random, cases};
use crate::model::{board, largest, slide};
use crate::{KERNELS, MOVES};

#[test]
fn apply_and_undo_follow_the_model_on_every_side() {
    let mut random = Random(1);
    for case in 0..cases(800).max(40) {
        let (side, kernel) = (case / 2 % 20 + 1, KERNELS[case % 2]);
        let mut tiles = board(&mut random, side);
        let mut board = Board::new(side, &tiles, kernel);
        let mut history = Vec::new();
        for _ in 0..30 {
            assert!(board.moves().eq(MOVES));
            assert_eq!(
                (&board.tiles(), board.largest()),
                (&tiles, largest(&tiles)),
                "{kernel:?}"
            );
            if random.below(3) > 0 || history.is_empty() {
                let step = MOVES[random.below(4)];
                history.push((tiles.clone(), board.derived(), board.apply(step)));
                tiles = slide(side, &tiles, step);
            } else if let Some((before, derived, undo)) = history.pop() {
                assert_ne!(board.derived(), derived);
                board.undo(undo);
                assert_eq!(board.derived(), derived);
                tiles = before;
            }
        }
    }
}

#[test]
fn undo_nests_to_any_depth() {
    let mut random = Random(2);
    let tiles = board(&mut random, 7);
    let mut board = Board::new(7, &tiles, Kernel::Fastest);
    let before = board.derived();
    let undos: Vec<_> = (0..cases(5000))
        .map(|_| board.apply(MOVES[random.below(4)]))
        .collect();
    undos.into_iter().rev().for_each(|undo| board.undo(undo));
    assert_eq!((board.tiles(), board.derived()), (tiles, before));
}

#[test]
fn a_lone_tile_crosses_the_board_from_every_cell() {
    for (cell, kernel) in
        (0..cases(400).min(400)).flat_map(|cell| KERNELS.map(|kernel| (cell, kernel)))
    {
        let mut tiles = [0; 400];
        tiles[cell] = 2;
        for step in MOVES {
            let mut board = Board::new(20, &tiles, kernel);
            board.apply(step);
            assert_eq!(board.tiles(), slide(20, &tiles, step));
        }
    }
}

#[test]
#[should_panic(expected = "at most 20")]
fn a_side_above_twenty_is_refused() {
    Board::new(21, &[2; 441], Kernel::Fastest);
}

#[test]
#[should_panic(expected = "at least 1")]
fn a_side_of_zero_is_refused() {
    Board::new(0, &[], Kernel::Fastest);
}

#[test]
#[should_panic(expected = "side * side")]
fn a_wrong_number_of_values_is_refused() {
    Board::new(2, &[2; 5], Kernel::Fastest);
}
