//! Every case, where the space is small.

use twincheck_optimized::shark::{self as packed, in_place};
use twincheck_oracle::{Case, Comparison, Twins};
use twincheck_puzzles::answers;
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::cards::input::Games;
use twincheck_puzzles::engines::Both;
use twincheck_puzzles::game2048::Easy;
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::input::Cells;
use twincheck_puzzles::shark::sides::ReferenceSea;

use crate::soundness::{agree_on, holds, listed, test_engines};

test_engines!(
    all_2_by_2_boards_agree,
    all_short_lines_slide_alike_in_four_directions,
    all_short_rows_of_cards_agree,
    every_single_fish_step_agrees,
);

fn tree<I>(input: I, depth: u32) -> Case<I> {
    let comparison = Comparison::Tree(depth);
    Case { input, comparison }
}

/// All sequences of `length` items from `values`.
fn sequences(values: &[u32], length: usize) -> impl Iterator<Item = Vec<u32>> {
    let base = values.len();
    (0..base.pow(length as u32)).map(move |code| {
        (0..length as u32)
            .map(|place| values[code / base.pow(place) % base])
            .collect()
    })
}

fn all_2_by_2_boards_agree() {
    let values: Vec<u32> = (0..=10).map(|exponent| (1 << exponent) & !1).collect();
    let boards: Vec<_> = sequences(&values, 4)
        .map(|tiles| Board { side: 2, tiles })
        .filter(Board::is_valid)
        .collect();
    assert_eq!(boards.len(), 11usize.pow(4) - 1);
    let both = |board: Board| [answers(board.clone()), tree(board, 2)];
    agree_on::<Easy>(boards.into_iter().flat_map(both).collect());
}

/// Each line lies in a row and in a column, and a tree of depth one slides it all four ways.
fn all_short_lines_slide_alike_in_four_directions() {
    let mut cases = Vec::new();
    let lines = (1..=7).flat_map(|length| sequences(&[0, 2, 4, 8], length).skip(1));
    for (count, line) in (1..).zip(lines) {
        let board = Board::from_fn(line.len(), |row, column| {
            if row == count % line.len() {
                line[column]
            } else {
                0
            }
        });
        cases.extend([tree(board.symmetry(4), 1), tree(board, 1)]);
    }
    assert_eq!(cases.len(), 2 * 21_837);
    agree_on::<Easy>(cases);
}

fn all_short_rows_of_cards_agree() {
    use twincheck_reference::cards::{solve, solve_tree};
    let rows: Vec<_> = (1..=7)
        .flat_map(|length| sequences(&[1, 2, 3, 10_000], length))
        .collect();
    assert_eq!(rows.len(), 21_844);
    let mut cases = Vec::new();
    for row in rows {
        assert_eq!(
            solve_tree(&row),
            solve(&row),
            "the tree and the memo differ on {row:?}"
        );
        let depth = if row.len() <= 5 { 5 } else { 1 };
        let games = Games::one(row);
        cases.extend([answers(games.clone()), tree(games, depth)]);
    }
    agree_on::<Cards>(cases);
}

/// One fish in every cell and direction, with the shark anywhere, alone and with a second fish in
/// every cell and direction to swap with.
fn every_single_fish_step_agrees() {
    let twins = Twins::new(
        |&(cells, shark): &(Cells, usize)| {
            ReferenceSea(twincheck_reference::shark::Sea::enter(
                &cells,
                shark / 4,
                shark % 4,
            ))
        },
        |&(cells, shark): &(Cells, usize)| {
            let (row, column) = (shark / 4, shark % 4);
            Both(
                packed::Sea::enter(&cells, row, column),
                in_place::Sea::enter(&cells, row, column),
            )
        },
    );
    let mut cases = Vec::new();
    for places in sequences(&Vec::from_iter(0..16), 3) {
        let [shark, first, second] = [0, 1, 2].map(|index| places[index] as usize);
        for directions in
            sequences(&Vec::from_iter(1..=8), 2).filter(|_| shark != first && shark != second)
        {
            let mut cells = Cells::default();
            // Where both have one cell, the first fish is alone.
            cells[second / 4][second % 4] = (16, directions[1] as u8);
            cells[first / 4][first % 4] = (1, directions[0] as u8);
            cells[shark / 4][shark % 4] =
                (9, (cases.len() as u32 % 7 + directions[1]) as u8 % 8 + 1);
            cases.push(tree((cells, shark), 3));
        }
    }
    assert_eq!(cases.len(), 16 * 15 * 15 * 64);
    // Such a sea is no input of the puzzle, so it cannot be kept as one.
    holds::<Shark, _, _>(twins, cases.len() as u64, listed(cases), |_| Vec::new());
}
