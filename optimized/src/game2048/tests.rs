//! What the answers cannot show: that each shortcut is taken where it should be.

use super::Move::{Down, Left, Right, Up};
use super::prune::promising;
use super::searchable::SearchableBoard;
use super::{Board, Kernel, Move, in_place};

const KERNELS: [Kernel; 2] = [Kernel::Fastest, Kernel::Portable];

/// Checks the moves that are kept on a 3×3 board, after `last`, for an exponent and a move count.
#[track_caller]
fn keeps(tiles: [u32; 9], last: Option<Move>, target: u8, remaining: u32, moves: &[Move]) {
    for kernel in KERNELS {
        let stacked = kept(Board::new(3, &tiles, kernel), last, target, remaining);
        assert_eq!(stacked, moves, "{kernel:?}");
        let in_place = kept(
            in_place::Board::new(3, &tiles, kernel),
            last,
            target,
            remaining,
        );
        assert_eq!(in_place, moves, "{kernel:?}, in place");
    }
}

fn kept(
    mut board: impl SearchableBoard,
    last: Option<Move>,
    target: u8,
    remaining: u32,
) -> Vec<Move> {
    let last = last.map(|step| {
        let undo = board.apply(step);
        (step, board.facts(&undo))
    });
    promising(&mut board, last, target, remaining).collect()
}

#[test]
fn the_last_move_must_join_two_largest_tiles() {
    keeps([8, 0, 8, 2, 0, 0, 2, 0, 0], None, 4, 1, &[Left, Right]);
    keeps([8, 2, 2, 0, 0, 0, 8, 0, 0], None, 4, 1, &[Up, Down]);
    keeps([8, 2, 8, 0, 0, 0, 0, 8, 0], None, 4, 1, &[]);
    keeps([4, 0, 0, 4, 0, 0, 0, 0, 0], Some(Up), 4, 1, &[]);
    keeps([8, 4, 2, 0, 4, 0, 0, 0, 0], Some(Up), 4, 1, &[Left, Right]);
    keeps([2, 2, 8, 0, 0, 0, 0, 0, 0], Some(Left), 4, 1, &[]);
}

#[test]
fn an_earlier_move_must_make_up_the_sum() {
    // For 32 in three moves, the tiles above 4 must add up to 32 after the first.
    keeps([16, 8, 0, 4, 4, 0, 0, 0, 0], None, 5, 3, &[Left, Right]);
    keeps([16, 0, 0, 4, 4, 0, 0, 0, 0], None, 5, 3, &[]);
    keeps([16, 8, 0, 8, 0, 0, 0, 0, 0], None, 5, 3, &Move::ALL);
}

#[test]
fn an_axis_is_played_twice_only_if_that_gives_something_new() {
    let kept = |top: [u32; 3], moves: &[Move]| {
        let [a, b, c] = top;
        keeps([a, b, c, 0, 0, 0, 0, 0, 0], Some(Left), 6, 20, moves);
    };
    kept([0, 2, 4], &[Up, Down]);
    kept([2, 2, 8], &[Up, Down]);
    kept([2, 2, 4], &[Up, Down, Left]);
    kept([2, 2, 2], &[Up, Down, Right]);
}

#[test]
fn a_move_stands_still_exactly_when_the_tiles_stay() {
    // Every 3×3 board of 0, 2 and 4, at the start of a line and further on.
    for number in 0..3u32.pow(9) {
        let tiles: Vec<_> = (0..9).map(|i| number / 3u32.pow(i) % 3 * 2).collect();
        let mut board = Board::new(3, &tiles, Kernel::Fastest);
        let mut twin = in_place::Board::new(3, &tiles, Kernel::Fastest);
        for i in 0..3 {
            let (before, step) = (board.tiles(), Move::ALL[(number >> (2 * i)) as usize % 4]);
            let undos = (board.apply(step), twin.apply(step));
            let still = [board.stood_still(&undos.0), twin.stood_still(&undos.1)];
            assert_eq!(still, [board.tiles() == before; 2]);
        }
    }
}

#[test]
fn a_board_with_room_never_reallocates() {
    let mut board = Board::with_room(2, &[2, 0, 0, 4], Kernel::Fastest, 4);
    let start = board.grid().as_ptr();
    for undo in Move::ALL.map(|step| board.apply(step)).into_iter().rev() {
        board.undo(undo);
    }
    assert_eq!(board.grid().as_ptr(), start);
}
