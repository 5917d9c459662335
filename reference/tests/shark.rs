//! The judge's samples and the rules of the hunt, one at a time.

use twincheck_reference::shark::Move::{Jump, Swim};
use twincheck_reference::shark::{Cells, Sea, best_line, solve};

const UP: u8 = 1;
const LEFT: u8 = 3;
const DOWN: u8 = 5;
const DOWN_RIGHT: u8 = 6;
const RIGHT: u8 = 7;
const UP_RIGHT: u8 = 8;

const SAMPLES: [(Cells, u32); 4] = [
    (
        [
            [(7, 6), (2, 3), (15, 6), (9, 8)],
            [(3, 1), (1, 8), (14, 7), (10, 1)],
            [(6, 1), (13, 6), (4, 3), (11, 4)],
            [(16, 1), (8, 7), (5, 2), (12, 2)],
        ],
        33,
    ),
    (
        [
            [(16, 7), (1, 4), (4, 3), (12, 8)],
            [(14, 7), (7, 6), (3, 4), (10, 2)],
            [(5, 2), (15, 2), (8, 3), (6, 4)],
            [(11, 8), (2, 4), (13, 5), (9, 4)],
        ],
        43,
    ),
    (
        [
            [(12, 6), (14, 5), (4, 5), (6, 7)],
            [(15, 1), (11, 7), (3, 7), (7, 5)],
            [(10, 3), (8, 3), (16, 6), (1, 1)],
            [(5, 8), (2, 7), (13, 6), (9, 2)],
        ],
        76,
    ),
    (
        [
            [(2, 6), (10, 8), (6, 7), (9, 4)],
            [(1, 7), (16, 6), (4, 2), (5, 8)],
            [(3, 7), (8, 6), (7, 6), (14, 8)],
            [(12, 7), (15, 4), (11, 3), (13, 3)],
        ],
        39,
    ),
];

/// Cells holding only these `(row, column, number, direction)` fish.
fn only(fish: &[(usize, usize, u8, u8)]) -> Cells {
    let mut cells = Cells::default();
    for &(row, column, number, direction) in fish {
        cells[row][column] = (number, direction);
    }
    cells
}

#[test]
fn samples_have_the_judges_answers_and_lines_that_score_them() {
    for (cells, answer) in SAMPLES {
        assert_eq!(solve(&cells), answer);
        let (score, line) = best_line(&cells);
        let start = Sea::enter(&cells, 0, 0);
        let end = line.iter().fold(start, |sea, &chosen| sea.next(chosen));
        assert_eq!((score, end.score()), (answer, answer));
        assert_eq!(end.moves(), []);
    }
}

#[test]
fn the_first_sample_ends_on_the_expected_sea() {
    let start = Sea::enter(&SAMPLES[0].0, 0, 0);
    let line = [Swim, Jump(2), Swim, Jump(1), Swim];
    let end = line.iter().fold(start, |sea, &chosen| sea.next(chosen));
    let expected = [
        [(9, 3), (16, 1), (10, 3), (14, 1)],
        [(13, 2), (12, 3), (0, 0), (1, 1)],
        [(3, 7), (6, 3), (8, 1), (2, 8)],
        [(5, 5), (4, 7), (0, 0), (0, 0)],
    ];
    assert_eq!(end.cells(), expected);
}

#[test]
fn a_fish_turns_past_the_edge_and_the_shark() {
    let cells = only(&[(1, 0, 9, UP), (0, 0, 1, UP_RIGHT)]);
    let sea = Sea::enter(&cells, 1, 0).next(Swim);
    assert_eq!(sea.cells(), only(&[(1, 1, 1, DOWN_RIGHT)]));
}

#[test]
fn a_swapped_fish_keeps_its_direction_and_still_swims() {
    let cells = only(&[(0, 0, 9, UP), (2, 1, 1, RIGHT), (2, 2, 2, DOWN)]);
    let sea = Sea::enter(&cells, 0, 0).next(Swim);
    assert_eq!(sea.cells(), only(&[(2, 2, 1, RIGHT), (3, 1, 2, DOWN)]));
}

#[test]
fn the_shark_jumps_over_fish_and_gaps_but_lands_only_on_fish() {
    let cells = only(&[(0, 0, 9, RIGHT), (1, 1, 1, UP), (1, 3, 2, UP)]);
    let sea = Sea::enter(&cells, 0, 0).next(Swim);
    assert_eq!(sea.moves(), [Jump(1), Jump(3)]);
    let sea = sea.next(Jump(3));
    assert_eq!((sea.shark(), sea.score()), ((0, 3, UP), 11));
    assert_eq!(sea.cells(), only(&[(0, 1, 1, UP)]));
}

#[test]
fn an_empty_sea_still_swims_once() {
    assert_eq!(best_line(&only(&[(0, 0, 9, LEFT)])), (9, vec![Swim]));
}

#[test]
#[should_panic(expected = "out of turn")]
fn the_shark_cannot_jump_before_the_fish_swim() {
    Sea::enter(&SAMPLES[0].0, 0, 0).next(Jump(1));
}
