//! The optimized solvers against their baselines.

use twincheck::puzzles::Generating;
use twincheck::puzzles::game2048::input::Board;
use twincheck::puzzles::game2048::sides;
use twincheck::puzzles::shark::Shark;
use twincheck::text::grouped;
use twincheck_optimized as optimized;
use twincheck_oracle::Rng;
use twincheck_reference as reference;

use crate::timing::{each, race, shown, table};
use crate::usual;

fn inputs<I>(count: u64, make: impl Fn(&mut Rng) -> I) -> Vec<I> {
    (0..count)
        .map(|index| make(&mut Rng::new(0, index)))
        .collect()
}

fn boards(count: u64, side: usize, tile: fn(&mut Rng) -> u32) -> Vec<Board> {
    inputs(count, |rng| Board::from_fn(side, |_, _| tile(rng)))
}

fn uniform_tile(rng: &mut Rng) -> u32 {
    (1 << rng.range(0..=10)) & !1
}

fn row(count: usize, rng: &mut Rng) -> Vec<u32> {
    (0..count).map(|_| rng.range(1..=10_000) as u32).collect()
}

/// Prints a row with the time for one input, and returns the ratio.
fn compare<I, A: PartialEq>(
    work: &str,
    rounds: usize,
    inputs: &[I],
    baseline: impl Fn(&I) -> A,
    ours: impl Fn(&I) -> A,
) -> f64 {
    assert!(
        inputs.iter().all(|input| baseline(input) == ours(input)),
        "{work}: the answers differ"
    );
    let [slow, fast] = race(rounds, [&each(inputs, baseline), &each(inputs, ours)])
        .map(|time| time / inputs.len() as f64);
    println!(
        "| {work} | {} | {} | {:.1}× |",
        shown(slow),
        shown(fast),
        slow / fast
    );
    slow / fast
}

pub fn against_the_reference() {
    table(&["Work", "Reference", "Optimized", "Ratio"]);
    let seas = inputs(100_000, Shark::FAMILIES[0].make);
    compare(
        "shark, uniform seas",
        9,
        &seas,
        |sea| reference::shark::solve(&sea.0),
        |sea| optimized::shark::solve(&sea.0),
    );
    for (side, count) in [(20, 100), (4, 2_000)] {
        let (work, boards) = (
            format!("2048, uniform {side}×{side}"),
            boards(count, side, uniform_tile),
        );
        compare(
            &work,
            7,
            &boards,
            |board| reference::game2048::solve(side, &board.tiles, 5),
            |board| sides::solve(board, 5),
        );
    }
    let rows = inputs(40, |rng| row(1_000, rng));
    compare(
        "cards, N = 1,000",
        7,
        &rows,
        |row| reference::cards::solve(row),
        |row| optimized::cards::solve(row),
    );

    table(&["Cards", "Time for each card"]);
    for count in [1_000, 10_000, 100_000, 1_000_000, 10_000_000] {
        let rows = inputs(10_000_000 / count, |rng| row(count as usize, rng));
        let [time] = race(5, [&each(&rows, |row| optimized::cards::solve(row))]);
        println!("| {} | {:.1} ns |", grouped(count), time * 1e2);
    }
}

pub fn ten_moves() {
    table(&["2048-hard, 20×20", "Usual solution", "Optimized", "Ratio"]);
    let ratio = |work: &str, tile: fn(&mut Rng) -> u32| {
        compare(
            work,
            3,
            &boards(8, 20, tile),
            |board| usual::solve(board, 10),
            |board| sides::solve(board, 10),
        )
    };
    let ratios = [
        ratio("uniform", uniform_tile),
        ratio("tiles 0, 2, 4, 8", |rng| (1 << rng.range(0..=3)) & !1),
        ratio("a quarter full", |rng| {
            if rng.range(0..=3) == 0 {
                1 << rng.range(1..=10)
            } else {
                0
            }
        }),
    ];
    println!(
        "| geometric mean | | | {:.1}× |",
        ratios.iter().product::<f64>().cbrt()
    );
}
