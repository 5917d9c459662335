//! Searches of 2048 that go deep or use the transposition table, against the memoised reference.

use twincheck_optimized::game2048::{self as stacked, Kernel, Traffic, in_place};
use twincheck_oracle::{Inputs, Rng, Twins};
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::game2048::{Easy, Hard, engines};
use twincheck_puzzles::selection::from_families;
use twincheck_puzzles::shrinking::shrinker;
use twincheck_puzzles::{Answer, Generating, Puzzle, Rules, answers};
use twincheck_reference::game2048 as reference;
use twincheck_text::grouped;

use crate::common::{FULL_RUN, cases, seed};
use crate::soundness::{agree_on, holds, law, test_engines};

test_engines!(
    ten_move_answers_that_look_in_the_table_agree,
    five_move_answers_that_hit_the_forced_table_agree,
    ten_move_answers_agree_on_mined_boards_of_every_tier,
    eight_move_answers_agree_on_boards_of_every_side,
    answers_that_take_over_twelve_moves_agree,
);

type Counted = fn(usize, &[u32], u32, Kernel) -> (u32, Traffic);

/// Compares the answers to those of `drawn` boards on which both engines' traffic `counts`. They
/// must be at least 20,000 in a full run.
fn agree_where<P: Puzzle<Input = Board>>(
    what: &str,
    (moves, solvers): (u32, [Counted; 2]),
    counts: fn(&Traffic) -> bool,
    (drawn, draw): (u64, fn(&mut Rng) -> Board),
) {
    let traffic = move |Board { side, tiles }: &Board| {
        let of =
            |solve: Counted| Some(solve(*side, tiles, moves, Kernel::Fastest).1).filter(counts);
        Some([of(solvers[0])?, of(solvers[1])?])
    };
    let engines = P::engines();
    let agrees = move |board: &Board| {
        let expected = traffic(board).map(|_| P::memoised(board));
        expected.is_none_or(|expected| {
            engines
                .iter()
                .all(|engine| (engine.solver)(board) == expected)
        })
    };
    let inputs = Inputs::cases(move |_, rng| answers(draw(rng)));
    holds::<P, _, _>(law(agrees), drawn, inputs, |board| vec![answers(board)]);

    // The comparisons ran in other processes, so they are counted here.
    let compared: Vec<[Traffic; 2]> = (0..drawn)
        .filter_map(|index| traffic(&draw(&mut Rng::new(seed(), index))))
        .collect();
    let hits = [0, 1].map(|engine| compared.iter().map(|both| both[engine].hits).sum::<u64>());
    eprintln!(
        "{}: {} answers {what} agree; table hits: optimized {}, in-place {}",
        P::FACTS.name,
        grouped(compared.len() as u64),
        grouped(hits[0]),
        grouped(hits[1])
    );
    assert!(cases() < FULL_RUN || (compared.len() >= 20_000 && !hits.contains(&0)));
}

/// Each cell is empty or one of the lowest tiles, of `kinds` in all.
fn board(side: usize, kinds: usize, rng: &mut Rng) -> Board {
    let mut board = Board::from_fn(side, |_, _| (1 << rng.range(0..=kinds - 1)) & !1);
    board.tiles[0] = board.tiles[0].max(2);
    board
}

fn ten_move_answers_that_look_in_the_table_agree() {
    agree_where::<Hard>(
        "that look in the table",
        (10, [stacked::solve_counted, in_place::solve_counted]),
        |traffic| traffic.lookups > 0,
        (cases() / 36, |rng| {
            board(rng.range(3..=4), rng.range(5..=11), rng)
        }),
    );
}

fn five_move_answers_that_hit_the_forced_table_agree() {
    agree_where::<Easy>(
        "with a hit in the forced table",
        (5, [stacked::solve_with_table, in_place::solve_with_table]),
        |traffic| traffic.hits > 0,
        (cases() / 4, |rng| {
            board(rng.range(5..=6), rng.range(3..=5), rng)
        }),
    );
}

/// From each tier, the first so many mined boards.
fn mined(quotas: [usize; 5]) -> Vec<Board> {
    let of_tier = |(tier, quota)| {
        let boards = Hard::mined()
            .covering
            .iter()
            .filter(move |board| Hard::tier(board) == tier);
        boards.take(if cases() < FULL_RUN && tier > 1 {
            0
        } else {
            quota
        })
    };
    quotas
        .into_iter()
        .enumerate()
        .flat_map(of_tier)
        .cloned()
        .collect()
}

/// Mined boards need their ten moves, so pruning has the most to lose on them.
fn ten_move_answers_agree_on_mined_boards_of_every_tier() {
    agree_on::<Hard>(mined([44, 44, 34, 2, 1]).into_iter().map(answers).collect());
}

/// Deep enough for the table and every pruning rule, and shallow enough for the plain reference.
fn eight_move_answers_agree_on_boards_of_every_side() {
    let engines = engines::engines(8);
    let count = engines.len();
    let twins = Twins::functions(
        move |board: &Board| {
            vec![Answer::from(reference::solve(board.side, &board.tiles, 8)); count]
        },
        move |board: &Board| {
            engines
                .iter()
                .map(|engine| (engine.solver)(board))
                .collect()
        },
    );
    let inputs = Inputs::cases(|index, rng| {
        let mut boards = std::iter::repeat_with(|| from_families::<Hard>(rng).1);
        answers(
            boards
                .find(|board| board.side == 1 + index as usize % 20)
                .unwrap(),
        )
    });
    let count = 20 * (cases() / 300_000).max(1);
    holds::<Hard, _, _>(
        twins.shrinker(shrinker::<Hard>(0)),
        count,
        inputs,
        |board| vec![answers(board)],
    );
}

/// The tiles 2, 2, 4, 8 and so on up to 512, anywhere on a 4×4 board. Only one pair can merge at a
/// time, so the largest tile comes late.
fn scattered_chain(rng: &mut Rng) -> Board {
    let mut tiles: Vec<u32> = (0..10).map(|link| 1 << link.max(1)).collect();
    tiles.resize(16, 0);
    rng.shuffle(&mut tiles);
    Board { side: 4, tiles }
}

/// The engines first look twelve moves ahead, and must know when to look further. Neither puzzle has
/// that many moves, but the crate allows them.
fn answers_that_take_over_twelve_moves_agree() {
    const MOVES: u32 = 14;
    let solve = |board: &Board, moves| reference::best_line_memoised(4, &board.tiles, moves).0;
    let engines = engines::engines(MOVES);
    let agrees = law(move |board: &Board| {
        let expected = Answer::from(solve(board, MOVES));
        engines
            .iter()
            .all(|engine| (engine.solver)(board) == expected)
    });
    let inputs = Inputs::cases(|_, rng| answers(scattered_chain(rng)));
    holds::<Hard, _, _>(agrees, (cases() / 10_000).max(30), inputs, |board| {
        vec![answers(board)]
    });

    let mut boards = (0..30).map(|index| scattered_chain(&mut Rng::new(seed(), index)));
    assert!(boards.any(|board| solve(&board, 12) < solve(&board, MOVES)));
}

#[test]
fn the_memoised_reference_agrees_with_the_plain_one() {
    for index in 0..cases() / 200 {
        let board = from_families::<Easy>(&mut Rng::new(seed(), index)).1;
        assert_eq!(Easy::memoised(&board), Easy::reference(&board), "{board}");
    }
    for board in mined([6, 4, 2, 1, 1]) {
        assert_eq!(Hard::memoised(&board), Hard::reference(&board), "{board}");
    }
}
