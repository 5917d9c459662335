//! Failures that start with tens of thousands of draws.

use std::convert::Infallible;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use twincheck_oracle::{Budget, DrawShrinker, Tried};

use crate::program::{Generator, Program};

/// Where shrinking by the length of the text has got to after at most `most` runs of the generator.
fn shrink(generator: Generator, start: &[i128], fails: fn(&[i64]) -> bool, most: u64) -> Vec<i64> {
    let first = Program::run(generator, start, 1);
    assert!(first.draws.len() >= 40_000 && fails(&first.value));
    let runs = AtomicU64::new(0);
    let generate = |wanted: &[i128]| {
        runs.fetch_add(1, Relaxed);
        Ok::<_, Infallible>(Some(Program::run(generator, wanted, 0)))
    };
    let digits = |list: &Vec<i64>| list.iter().map(|n| n.max(&1).ilog10() as usize + 2).sum();
    let test = |list: &Vec<i64>| {
        Ok(if fails(list) {
            Tried::Fails
        } else {
            Tried::Passes
        })
    };
    let mut budget = Budget::new(most).until(|| runs.load(Relaxed) >= most);
    let shrunk = DrawShrinker::new(generate)
        .size(digits)
        .minimize(first, &mut budget, test);
    shrunk.best.value
}

fn numbers(program: &mut Program) -> Vec<i64> {
    let len = program.draw(1, 1, 100_000);
    (0..len)
        .map(|_| program.draw(2, 1, 1_000_000_000))
        .collect()
}

#[test]
fn two_equal_numbers_are_found_among_many() {
    let has_repeat = |list: &[i64]| {
        let mut large: Vec<i64> = list.iter().copied().filter(|&n| n > 1_000).collect();
        large.sort_unstable();
        large.windows(2).any(|pair| pair[0] == pair[1])
    };
    assert_eq!(shrink(numbers, &[100_000], has_repeat, 300), [1_001, 1_001]);
}

#[test]
fn a_large_sum_gathers_in_few_numbers() {
    let best = shrink(
        numbers,
        &[100_000],
        |list| list.iter().sum::<i64>() >= 2_000_000_000_000,
        300,
    );
    assert!(best.len() < 2_100, "{}", best.len());
}

#[test]
fn a_graph_loses_its_edges_and_its_vertices() {
    let graph = |program: &mut Program| {
        let (n, m) = (program.draw(0, 1, 20_000), program.draw(0, 0, 20_000));
        let ends = (0..2 * m).map(|_| program.draw(0, 1, n));
        [n].into_iter().chain(ends).collect()
    };
    let has_path = |graph: &[i64]| {
        let edges = || graph[1..].chunks(2).filter(|edge| edge[0] < edge[1]);
        let mut entered = vec![false; graph[0] as usize + 1];
        edges().for_each(|edge| entered[edge[1] as usize] = true);
        edges().any(|edge| entered[edge[0] as usize])
    };
    assert_eq!(
        shrink(graph, &[20_000, 20_000], has_path, 300),
        [3, 1, 2, 2, 3]
    );
}

#[test]
fn a_matrix_loses_rows_and_columns() {
    let matrix = |program: &mut Program| {
        let (rows, columns) = (program.draw(1, 1, 200), program.draw(2, 1, 200));
        let cells = (0..rows * columns).map(|_| program.draw(3, 0, 99));
        [columns].into_iter().chain(cells).collect()
    };
    let has_stack = |matrix: &[i64]| {
        let below = &matrix[1 + matrix[0] as usize..];
        matrix[1..]
            .iter()
            .zip(below)
            .any(|(&upper, &lower)| upper == 99 && lower == 42)
    };
    assert_eq!(shrink(matrix, &[200, 200], has_stack, 300), [1, 99, 42]);
}

#[test]
fn a_list_that_cannot_shrink_does_not_hold_up_the_next() {
    let two = |program: &mut Program| [numbers(program), vec![0], numbers(program)].concat();
    let fails = |both: &[i64]| {
        both.iter()
            .position(|&n| n == 0)
            .is_some_and(|len| len >= 3_000)
    };
    let start = [vec![3_000], vec![77; 3_000], vec![40_000]].concat();
    assert_eq!(
        shrink(two, &start, fails, 300),
        [vec![1; 3_000], vec![0, 1]].concat()
    );
}
