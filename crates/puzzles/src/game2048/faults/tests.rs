use twincheck_oracle::{Case, Comparison, Rng};
use twincheck_reference::game2048 as reference;

use super::*;
use crate::game2048::input::LARGEST_SIDE;

fn random_board(rng: &mut Rng, side: usize) -> Board {
    let mut board = Board::from_fn(side, |_, _| *rng.pick(&[0, 0, 2, 4, 8, 16]));
    // A valid board has at least one tile.
    board.tiles[0] = 2;
    board
}

/// Without a bug, the solution has the reference's answers and states on a board of each side.
fn assert_sound(moves: u32, sides: impl Iterator<Item = usize>) {
    let sound = plant(Bug::None, moves);
    let twins = (sound.states)();
    for (index, side) in (0..).zip(sides) {
        let input = random_board(&mut Rng::new(0, index), side);
        let expected = reference::best_line_memoised(side, &input.tiles, moves).0;
        assert_eq!((sound.solver)(&input), expected.into(), "{input}");
        let comparison = Comparison::Tree(3);
        assert_eq!(twins.compare(&Case { input, comparison }), None);
    }
}

#[test]
fn without_a_bug_it_agrees_with_the_reference() {
    assert_sound(5, (1..=LARGEST_SIDE).chain((2..=5).cycle().take(400)));
    assert_sound(7, (3..=5).cycle().take(60));
    assert_sound(10, 3..=4);
}

#[test]
fn the_no_change_bug_answers_as_the_real_program_does() {
    let board: Board = "3\n16 8 8\n8 4 2\n16 0 2".parse().unwrap();
    let faults = faults(5);
    let fault = faults
        .iter()
        .find(|fault| fault.name == "merge-is-no-change");
    assert_eq!(search::solve(&board, 5, Bug::None, Move::ALL).0, 64);
    assert_eq!((fault.unwrap().solver)(&board).0, [32]);
}
