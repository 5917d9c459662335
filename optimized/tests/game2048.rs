//! Both kernels against a model that slides one line at a time and searches without pruning.

mod common;

use common::Random;
use std::collections::HashSet;
use twincheck_optimized::game2048::{Board, Kernel, Move, best_line, solve};

const KERNELS: [Kernel; 2] = [Kernel::Fastest, Kernel::Portable];
const MOVES: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

fn slide(side: usize, tiles: &[u32], step: Move) -> Vec<u32> {
    let mut slid = vec![0; tiles.len()];
    for line in 0..side {
        let cell = |from_wall: usize| match step {
            Move::Up => from_wall * side + line,
            Move::Down => (side - 1 - from_wall) * side + line,
            Move::Left => line * side + from_wall,
            Move::Right => line * side + side - 1 - from_wall,
        };
        let mut rest = (0..side)
            .map(|i| tiles[cell(i)])
            .filter(|&tile| tile != 0)
            .peekable();
        let mut placed = 0;
        while let Some(tile) = rest.next() {
            slid[cell(placed)] = tile + rest.next_if_eq(&tile).unwrap_or(0);
            placed += 1;
        }
    }
    slid
}

fn largest(tiles: &[u32]) -> u32 {
    *tiles.iter().max().unwrap()
}

/// The largest tile within 0, 1, 2, … moves, breadth first, up to `moves` or until no board is new.
fn answers(side: usize, tiles: &[u32], moves: u32) -> Vec<u32> {
    let mut seen = HashSet::from([tiles.to_vec()]);
    let (mut level, mut answers) = (vec![tiles.to_vec()], vec![largest(tiles)]);
    while answers.len() <= moves as usize && !level.is_empty() {
        level = level
            .iter()
            .flat_map(|tiles| MOVES.map(|step| slide(side, tiles, step)))
            .filter(|tiles| seen.insert(tiles.clone()))
            .collect();
        answers.push(
            level
                .iter()
                .map(|tiles| largest(tiles))
                .fold(largest(&answers), u32::max),
        );
    }
    answers
}

/// A board of any density, with few or many kinds of tile, small or large.
fn board(random: &mut Random, side: usize) -> Vec<u32> {
    let kinds = [1, 2, 3, 5, 10, 20][random.below(6)];
    let smallest = 1 + random.below(2) * (20 - kinds);
    let eighths = [1, 2, 4, 6, 7, 8][random.below(6)];
    (0..side * side)
        .map(|_| u32::from(random.below(8) < eighths) << (smallest + random.below(kinds)))
        .collect()
}

/// Checks the answer and the line at `moves`, and the answer on both sides of each depth where it
/// rises, which is where a rule that prunes too much shows.
fn check(side: usize, tiles: &[u32], moves: u32) {
    let answers = answers(side, tiles, moves);
    let answer = largest(&answers);
    for kernel in KERNELS {
        let case = format!("{kernel:?}, {moves} moves, {tiles:?}");
        for (depth, pair) in (0..)
            .zip(answers.windows(2))
            .filter(|(_, pair)| pair[0] < pair[1])
        {
            let found = [depth, depth + 1].map(|depth| solve(side, tiles, depth, kernel));
            assert_eq!(found, pair, "after {depth} of {case}");
        }
        assert_eq!(solve(side, tiles, moves, kernel), answer, "{case}");
        let (found, line) = best_line(side, tiles, moves, kernel);
        let end = line
            .iter()
            .fold(tiles.to_vec(), |tiles, &step| slide(side, &tiles, step));
        assert_eq!((found, largest(&end)), (answer, answer), "{case}");
        assert_eq!(
            line.len(),
            answers.partition_point(|&tile| tile < answer),
            "{case}"
        );
    }
}

fn check_random(sides: impl IntoIterator<Item = usize>, boards: usize, moves: u32) {
    let mut random = Random(moves.into());
    for side in sides {
        for _ in 0..boards {
            check(side, &board(&mut random, side), moves);
        }
    }
}

#[test]
fn the_sample_has_its_answer() {
    for (kernel, moves) in KERNELS
        .into_iter()
        .flat_map(|kernel| [(kernel, 5), (kernel, 10)])
    {
        assert_eq!(solve(3, &[2, 2, 2, 4, 4, 4, 8, 8, 8], moves, kernel), 16);
    }
}

#[test]
fn a_kernel_is_named_as_it_resolves() {
    #[cfg(target_arch = "x86_64")]
    let avx2 = is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let avx2 = false;
    assert_eq!(
        Kernel::Fastest.name(),
        if avx2 { "avx2" } else { "portable" }
    );
    assert_eq!(Kernel::Portable.name(), "portable");
}

#[test]
fn apply_and_undo_follow_the_model_on_every_side() {
    let mut random = Random(1);
    for case in 0..800 {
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
    let undos: Vec<_> = (0..5000)
        .map(|_| board.apply(MOVES[random.below(4)]))
        .collect();
    undos.into_iter().rev().for_each(|undo| board.undo(undo));
    assert_eq!((board.tiles(), board.derived()), (tiles, before));
}

#[test]
fn a_lone_tile_crosses_the_board_from_every_cell() {
    for (cell, kernel) in (0..400).flat_map(|cell| KERNELS.map(|kernel| (cell, kernel))) {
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
fn no_moves_leave_the_largest_tile() {
    check_random(1..=20, 2, 0);
}

#[test]
fn five_moves_agree_on_every_side() {
    check_random(1..=20, 8, 5);
}

#[test]
fn ten_moves_agree_on_small_boards() {
    check_random(2..=6, 50, 10);
}

#[test]
fn pruning_loses_nothing_on_large_boards() {
    check_random([9, 13, 17, 20], 3, 8);
}

#[test]
fn deep_searches_agree() {
    check_random([4], 40, 18);
    check_random([5], 6, 14);
}

#[test]
fn a_chain_takes_one_move_for_each_link() {
    // The first row is 2, 2, 4, 8, and so on.
    for side in [13, 14, 20] {
        let mut tiles = vec![0; side * side];
        for (i, tile) in tiles[..side].iter_mut().enumerate() {
            *tile = 1 << i.max(1);
        }
        check(side, &tiles, 100);
    }
}

#[test]
fn a_search_without_a_limit_ends_when_no_board_is_new() {
    check_random(1..=3, 100, u32::MAX);
}

#[test]
fn extreme_boards_agree() {
    check(20, &[0; 400], 10);
    check(20, &[1 << 20; 400], 10);
    check(16, &[2; 256], u32::MAX);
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
