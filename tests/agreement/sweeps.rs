//! Every case, where the space is small.

use twincheck::puzzles::cards::Cards;
use twincheck::puzzles::cards::input::Games;
use twincheck::puzzles::game2048::input::Board;
use twincheck::puzzles::game2048::{Easy, Hard};
use twincheck::puzzles::shark::input::Cells;
use twincheck::puzzles::shark::sides::{Copying, InPlace};
use twincheck::puzzles::sharp::from_families;
use twincheck::puzzles::{Generating, Rules, Sides};
use twincheck_oracle::{Case, Comparison, Hunt, Rng, Twins};

use crate::common::{FULL_RUN, agreement, cases, seed};

/// All sequences of `length` items from `values`.
fn sequences(values: &[u32], length: usize) -> impl Iterator<Item = Vec<u32>> {
    let base = values.len();
    (0..base.pow(length as u32)).map(move |code| {
        (0..length as u32)
            .map(|place| values[code / base.pow(place) % base])
            .collect()
    })
}

#[test]
fn all_2_by_2_boards_agree() {
    let agree = agreement::<Easy>();
    let values: Vec<u32> = (0..=10).map(|exponent| (1 << exponent) & !1).collect();
    let boards: Vec<_> = sequences(&values, 4)
        .map(|tiles| Board { side: 2, tiles })
        .filter(Board::is_valid)
        .collect();
    assert_eq!(boards.len(), 11usize.pow(4) - 1);
    for board in boards {
        agree(&board, Comparison::Answers);
        agree(&board, Comparison::Tree(2));
    }
}

/// Each line lies in a row and in a column, and a tree of depth one slides it all four ways.
#[test]
fn all_short_lines_slide_alike_in_four_directions() {
    let agree = agreement::<Easy>();
    let mut count = 0;
    for line in (1..=7).flat_map(|length| sequences(&[0, 2, 4, 8], length).skip(1)) {
        count += 1;
        let board = Board::from_fn(line.len(), |row, column| {
            if row == count % line.len() {
                line[column]
            } else {
                0
            }
        });
        agree(&board, Comparison::Tree(1));
        agree(&board.symmetry(4), Comparison::Tree(1));
    }
    assert_eq!(count, 21_837);
}

#[test]
fn all_short_rows_of_cards_agree() {
    use twincheck_reference::cards::{solve, solve_tree};
    let agree = agreement::<Cards>();
    let rows: Vec<_> = (1..=7)
        .flat_map(|length| sequences(&[1, 2, 3, 10_000], length))
        .collect();
    assert_eq!(rows.len(), 21_844);
    for row in rows {
        assert_eq!(
            solve_tree(&row),
            solve(&row),
            "the tree and the memo differ on {row:?}"
        );
        let depth = if row.len() <= 5 { 5 } else { 1 };
        let games = Games::one(row);
        agree(&games, Comparison::Answers);
        agree(&games, Comparison::Tree(depth));
    }
}

/// One fish in every cell and direction, with the shark anywhere, alone and with a second fish in
/// every cell and direction to swap with.
#[test]
fn every_single_fish_step_agrees() {
    let twins = Twins::new(
        |&(cells, shark): &(Cells, usize)| {
            Copying(twincheck_reference::shark::Sea::enter(
                &cells,
                shark / 4,
                shark % 4,
            ))
        },
        |&(cells, shark): &(Cells, usize)| {
            InPlace(twincheck_optimized::shark::Sea::enter(
                &cells,
                shark / 4,
                shark % 4,
            ))
        },
    );
    let mut count = 0;
    for places in sequences(&Vec::from_iter(0..16), 3) {
        let [shark, first, second] = [0, 1, 2].map(|index| places[index] as usize);
        for directions in
            sequences(&Vec::from_iter(1..=8), 2).filter(|_| shark != first && shark != second)
        {
            let mut cells = Cells::default();
            // Where both have one cell, the first fish is alone.
            cells[second / 4][second % 4] = (16, directions[1] as u8);
            cells[first / 4][first % 4] = (1, directions[0] as u8);
            cells[shark / 4][shark % 4] = (9, (count % 7 + directions[1]) as u8 % 8 + 1);
            let divergence = twins.compare(&Case {
                input: (cells, shark),
                comparison: Comparison::Tree(3),
            });
            assert!(divergence.is_none(), "{cells:?}\n{}", divergence.unwrap());
            count += 1;
        }
    }
    assert_eq!(count, 16 * 15 * 15 * 64);
}

/// Mined boards need their ten moves, so pruning has the most to lose on them.
#[test]
fn ten_move_answers_agree_on_mined_boards_of_every_tier() {
    let quotas = if cases() < FULL_RUN {
        [2, 1, 0, 0, 0]
    } else {
        [6, 4, 2, 1, 1]
    };
    let of_tier = |tier| {
        Hard::mined()
            .sharp
            .iter()
            .filter(move |board| Hard::tier(board) == tier)
    };
    let boards: Vec<_> = quotas
        .iter()
        .enumerate()
        .rev()
        .flat_map(|(tier, &quota)| of_tier(tier).take(quota))
        .collect();
    assert_eq!(boards.len(), quotas.iter().sum::<usize>());
    let (engines, agree) = (Hard::engines(), agreement::<Hard>());
    let differs = |(): &mut (), index: u64, _: &mut _| {
        let (board, expected) = (
            boards[index as usize],
            Hard::reference(boards[index as usize]),
        );
        engines
            .iter()
            .any(|engine| (engine.solver)(board) != expected)
            .then_some(board)
    };
    if let Some((_, board)) = Hunt::new(0, boards.len() as u64)
        .run(differs, |_| true)
        .failure
    {
        agree(board, Comparison::Answers);
        panic!("an engine differed once on\n{board}");
    }
}

/// Deep enough for every pruning rule to act, and shallow enough for the reference on any side.
#[test]
fn seven_move_answers_agree_on_boards_of_every_side() {
    let engines = twincheck::puzzles::game2048::sides::engines(7);
    let boards = (0..).map(|index| from_families::<Hard>(&mut Rng::new(seed(), index)).1);
    for side in 1..=20 {
        for board in boards
            .clone()
            .filter(|board| board.side == side)
            .take((cases() / 300_000).max(1) as usize)
        {
            let expected = twincheck_reference::game2048::solve(side, &board.tiles, 7).into();
            engines.iter().for_each(|engine| {
                assert_eq!(
                    (engine.solver)(&board),
                    expected,
                    "{}:\n{board}",
                    engine.name
                )
            });
        }
    }
}
