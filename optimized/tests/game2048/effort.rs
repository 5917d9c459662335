//! How much work the search does. A rule that stops pruning changes no answer, but changes this.
//!
//! After a change that is meant to alter the counts, copy in the new ones.

use twincheck_optimized::game2048::{Kernel, Traffic, in_place, solve_counted, solve_with_table};

use crate::KERNELS;
use crate::common::Random;
use crate::model::{board, scattered_chain};

type Counted = fn(usize, &[u32], u32, Kernel) -> (u32, Traffic);

fn boards(make: fn(&mut Random, usize) -> Vec<u32>, sides: &[usize]) -> Vec<Vec<u32>> {
    let mut random = Random(1);
    sides.iter().map(|&side| make(&mut random, side)).collect()
}

/// Checks the moves played, the boards looked up and the hits, each summed over the boards.
#[track_caller]
fn takes(solve: Counted, boards: &[Vec<u32>], moves: u32, expected: [u64; 3]) {
    for kernel in KERNELS {
        let counts = boards
            .iter()
            .fold([0; 3], |[played, lookups, hits], tiles| {
                let (_, more) = solve(tiles.len().isqrt(), tiles, moves, kernel);
                [
                    played + more.moves,
                    lookups + more.lookups,
                    hits + more.hits,
                ]
            });
        assert_eq!(counts, expected, "{kernel:?}");
    }
}

#[test]
fn a_deep_search_takes_a_known_amount_of_work() {
    let mut all = boards(board, &[2, 3, 4].repeat(4));
    all.extend(boards(scattered_chain, &[3, 4, 4]));
    takes(solve_counted, &all, 30, [992, 527, 20]);
    takes(in_place::solve_counted, &all, 30, [1068, 563, 18]);
}

#[test]
fn a_forced_table_spares_a_known_amount_of_work() {
    let all = boards(board, &[3, 4, 5, 6].repeat(5));
    takes(solve_with_table, &all, 6, [322, 281, 7]);
    takes(in_place::solve_with_table, &all, 6, [329, 288, 2]);
}

/// Without pruning, each of the twenty boards would take 1,364 moves.
#[test]
fn five_moves_take_the_same_known_work_on_every_engine() {
    let all = boards(board, &Vec::from_iter(1..=20));
    for solve in [
        solve_counted,
        in_place::solve_counted,
        in_place::solve_by_copying,
    ] {
        takes(solve, &all, 5, [606, 0, 0]);
    }
}
