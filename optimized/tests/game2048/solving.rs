//! The answers and the best lines.

use twincheck_optimized::game2048::{
    Kernel, best_line, in_place, solve, solve_counted, solve_with_table,
};

use crate::KERNELS;
use crate::common::{Random, cases};
use crate::model::{answers, board, largest, scattered_chain, slide};

/// Checks the answer and the line at `moves`, and the answer on both sides of each depth where it
/// rises, which is where a rule that prunes too much shows.
fn check(side: usize, tiles: &[u32], moves: u32) {
    let answers = answers(side, tiles, moves);
    let answer = largest(&answers);
    for (engine, kernel) in (0..2).flat_map(|engine| KERNELS.map(|kernel| (engine, kernel))) {
        let solve = [solve, in_place::solve][engine];
        let best_line = [best_line, in_place::best_line][engine];
        let case = format!("engine {engine}, {kernel:?}, {moves} moves, {tiles:?}");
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
        for _ in 0..cases(boards) {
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
        assert_eq!(
            in_place::solve(3, &[2, 2, 2, 4, 4, 4, 8, 8, 8], moves, kernel),
            16
        );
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

/// A search of over twelve moves first looks twelve ahead, and must know when to look further.
#[test]
fn a_scattered_chain_is_joined_after_more_than_twelve_moves() {
    let mut random = Random(4);
    let mut late = 0;
    for _ in 0..cases(200) {
        let tiles = scattered_chain(&mut random, 4);
        let answers = answers(4, &tiles, 40);
        let answer = largest(&answers);
        late += usize::from(answers.get(12).is_some_and(|&early| early < answer));
        for solve in [solve, in_place::solve] {
            assert_eq!(solve(4, &tiles, 40, Kernel::Fastest), answer, "{tiles:?}");
        }
    }
    assert!(late >= cases(100), "{late}");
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
fn a_table_that_is_forced_on_is_hit_and_changes_no_answer() {
    let mut random = Random(3);
    let mut hits = [0; 2];
    for case in 0..cases(6000) {
        let (side, kernel) = (2 + case % 5, KERNELS[case % 2]);
        let tiles = board(&mut random, side);
        for (moves, answer) in (0..).zip(answers(side, &tiles, 6)) {
            for (solve, hits) in [solve_with_table, in_place::solve_with_table]
                .iter()
                .zip(&mut hits)
            {
                let (found, traffic) = solve(side, &tiles, moves, kernel);
                assert_eq!(found, answer, "{kernel:?}, {moves} moves, {tiles:?}");
                assert!(traffic.hits <= traffic.lookups);
                *hits += traffic.hits;
            }
        }
    }
    assert!(
        hits.iter().all(|&hits| hits > cases(2000) as u64),
        "{hits:?}"
    );
}

#[test]
fn the_table_is_otherwise_used_from_eight_moves_up() {
    let tiles: Vec<u32> = (0..36).map(|i| 2 << (i * i % 7)).collect();
    for solve in [solve_counted, in_place::solve_counted] {
        let used = [7, 8].map(|moves| solve(6, &tiles, moves, Kernel::Fastest).1.lookups > 0);
        assert_eq!(used, [false, true]);
    }
}
