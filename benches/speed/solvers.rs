//! The optimized solvers against their baselines.

use twincheck_optimized as optimized;
use twincheck_optimized::game2048::Kernel;
use twincheck_oracle::Rng;
use twincheck_puzzles::Generating;
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::shark::Shark;
use twincheck_reference as reference;
use twincheck_text::grouped;

use crate::timing::{cpu_race, each, shown, table};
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

/// Prints a row with the time for one input, and returns how many times as fast as the baseline
/// the engine in place and the optimized one are.
fn compare<I, A: PartialEq>(
    work: &str,
    rounds: usize,
    inputs: &[I],
    baseline: impl Fn(&I) -> A,
    in_place: impl Fn(&I) -> A,
    optimized: impl Fn(&I) -> A,
) -> [f64; 2] {
    for input in inputs {
        let expected = baseline(input);
        assert!(
            in_place(input) == expected && optimized(input) == expected,
            "{work}: the answers differ"
        );
    }
    let rivals: [&dyn Fn(); 3] = [
        &each(inputs, baseline),
        &each(inputs, in_place),
        &each(inputs, optimized),
    ];
    let [slow, ours @ ..] = cpu_race(rounds, rivals).map(|time| time / inputs.len() as f64);
    let cells = ours.map(|time| format!("{} | {:.1}×", shown(time), slow / time));
    println!("| {work} | {} | {} |", shown(slow), cells.join(" | "));
    ours.map(|time| slow / time)
}

fn compare_boards(
    work: &str,
    rounds: usize,
    boards: &[Board],
    moves: u32,
    baseline: impl Fn(&Board) -> u32,
) -> [f64; 2] {
    use optimized::game2048::{in_place, solve};
    compare(
        work,
        rounds,
        boards,
        baseline,
        |board| in_place::solve(board.side, &board.tiles, moves, Kernel::Fastest),
        |board| solve(board.side, &board.tiles, moves, Kernel::Fastest),
    )
}

fn heading(work: &str, baseline: &str) {
    table(&[work, baseline, "In place", "Ratio", "Optimized", "Ratio"]);
}

pub fn against_the_reference() {
    heading("Work", "Reference");
    let seas = inputs(100_000, Shark::FAMILIES[0].make);
    compare(
        "shark, uniform seas",
        9,
        &seas,
        |sea| reference::shark::solve(&sea.0),
        |sea| optimized::shark::in_place::solve(&sea.0),
        |sea| optimized::shark::solve(&sea.0),
    );
    for (side, count) in [(20, 100), (4, 2_000)] {
        let (work, boards) = (
            format!("2048, uniform {side}×{side}"),
            boards(count, side, uniform_tile),
        );
        let plain = |board: &Board| reference::game2048::solve(side, &board.tiles, 5);
        compare_boards(&work, 7, &boards, 5, plain);
    }
    let rows = inputs(40, |rng| row(1_000, rng));
    compare(
        "cards, N = 1,000",
        7,
        &rows,
        |row| reference::cards::solve(row),
        |row| optimized::cards::search(row),
        |row| optimized::cards::solve(row),
    );

    table(&["Cards", "Time for each card"]);
    for count in [1_000, 10_000, 100_000, 1_000_000, 10_000_000] {
        let rows = inputs(10_000_000 / count, |rng| row(count as usize, rng));
        let [time] = cpu_race(5, [&each(&rows, |row| optimized::cards::solve(row))]);
        println!("| {} | {:.1} ns |", grouped(count), time * 1e2);
    }
}

/// Prints a row with the time for one input, by copying and by undo.
fn copy_against_undo<I, A: PartialEq>(
    work: &str,
    inputs: &[I],
    copy: impl Fn(&I) -> A,
    undo: impl Fn(&I) -> A,
) {
    let same = inputs.iter().all(|input| copy(input) == undo(input));
    assert!(same, "{work}: the results differ");
    let times = cpu_race(9, [&each(inputs, copy), &each(inputs, undo)]);
    let [copy, undo] = times.map(|time| time / inputs.len() as f64);
    let ratio = copy / undo;
    println!(
        "| {work} | {} | {} | {ratio:.2}× |",
        shown(copy),
        shown(undo)
    );
}

/// Both sides of a row have the same state, moves, search and pruning.
pub fn what_undo_buys() {
    use optimized::{cards, game2048, shark};
    table(&["Work", "Copy", "Undo", "Ratio"]);
    copy_against_undo(
        "shark, uniform seas",
        &inputs(100_000, Shark::FAMILIES[0].make),
        |sea| shark::in_place::solve_by_copying(&sea.0),
        |sea| shark::in_place::solve(&sea.0),
    );
    for (side, count) in [(20, 500), (4, 10_000)] {
        // The results include the number of moves that each played.
        let [copy, undo] = [
            game2048::in_place::solve_by_copying,
            game2048::in_place::solve_counted,
        ]
        .map(|solve| move |board: &Board| solve(side, &board.tiles, 5, Kernel::Fastest));
        let work = format!("2048, uniform {side}×{side}");
        copy_against_undo(&work, &boards(count, side, uniform_tile), copy, undo);
    }
    let rows = inputs(10, |rng| row(1_000, rng));
    let copies = [cards::search_by_copying, cards::search_by_snapshots];
    for (copy, what) in copies.into_iter().zip(["copied", "shared"]) {
        let work = format!("cards, N = 1,000, the row {what}");
        copy_against_undo(&work, &rows, |row| copy(row), |row| cards::search(row));
    }
}

pub fn ten_moves() {
    heading("2048-hard, 20×20", "Usual solution");
    let ratio = |work: &str, tile: fn(&mut Rng) -> u32| {
        compare_boards(work, 3, &boards(8, 20, tile), 10, |board| {
            usual::solve(board, 10)
        })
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
    let [in_place, optimized] =
        [0, 1].map(|ours| ratios.map(|row| row[ours]).iter().product::<f64>().cbrt());
    println!("| geometric mean | | | {in_place:.1}× | | {optimized:.1}× |");
}
