//! Shrinking of inputs.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use twincheck_oracle::{Budget, Shrinker, Tried};

use crate::toys::downwards;

/// The result, and every input that was run.
fn minimize(shrinker: &Shrinker<u32>, from: u32, fails: fn(u32) -> bool) -> (u32, Vec<u32>) {
    let (mut budget, mut ran) = (Budget::new(2_000), Vec::new());
    let best = shrinker.minimize(from, &mut budget, |&n| {
        ran.push(n);
        fails(n)
    });
    assert_eq!(
        (budget.spent(), budget.ran_out()),
        (ran.len() as u64, false)
    );
    (best, ran)
}

fn by_value() -> Shrinker<u32> {
    Shrinker::new(|&n| [n as usize])
}

#[test]
fn passes_reach_the_minimum_and_run_no_input_twice() {
    let (best, mut ran) = minimize(&downwards(), 5_000, |n| n >= 37);
    assert_eq!(best, 37);
    ran.sort();
    assert!(ran.is_sorted_by(|a, b| a < b), "{ran:?}");
}

#[test]
fn candidates_that_are_no_smaller_are_never_run() {
    let same_size = Shrinker::new(|&n: &u32| [n as usize / 10]).pass(|&n| [n, n + 1, n + 10]);
    assert_eq!(minimize(&same_size, 15, |_| true), (15, vec![]));
    let larger = by_value().search(50, |&n, _| n + 1);
    assert_eq!(minimize(&larger, 15, |_| true), (15, vec![]));
}

#[test]
fn shrinking_ends_even_if_candidates_go_in_circles() {
    let circle = Shrinker::new(|_| [])
        .pass(|&n| [(n + 1) % 3])
        .search(20, |&n, _| (n + 1) % 3);
    assert_eq!(minimize(&circle, 1, |_| true).0, 0);
}

#[test]
fn size_counts_first_then_length_then_the_alphabet() {
    let even_first = Shrinker::new(|&n: &u32| [n as usize % 2]).pass(|_| [1, 100, 40, 20, 30]);
    assert_eq!(minimize(&even_first, 3, |_| true).0, 20);
}

#[test]
fn stages_start_over_after_each_success() {
    let shrinker = by_value()
        .pass(|&n| (n == 9).then_some(2))
        .pass(|&n| [n - 1]);
    assert_eq!(minimize(&shrinker, 10, |n| n > 1), (2, vec![9, 2, 1]));
}

#[test]
fn a_search_gets_out_of_a_local_minimum() {
    let fails = |n| n == 90 || (10..20).contains(&n);
    assert_eq!(minimize(&downwards(), 90, fails).0, 90);
    let shrinker = downwards().search(100, |_, rng| rng.range(0..=99) as u32);
    assert_eq!(minimize(&shrinker, 90, fails).0, 10);
}

#[test]
fn a_search_walks_through_failing_inputs_of_the_same_size() {
    let only_20_is_small = Shrinker::new(|&n| [usize::from(n != 20)]).search(10, |&n, _| n + 1);
    assert_eq!(minimize(&only_20_is_small, 15, |_| true).0, 20);
    assert_eq!(minimize(&only_20_is_small, 15, |n| n != 17).0, 15);
}

#[test]
fn a_search_hands_back_to_the_passes_as_soon_as_the_size_falls() {
    let shrinker = by_value()
        .pass(|&n| (n == 9).then_some(2))
        .search(5, |&n, _| n - 1);
    assert_eq!(minimize(&shrinker, 10, |n| n > 1), (2, vec![9, 2, 1]));
}

#[test]
fn a_search_runs_once_for_each_size() {
    let changes = Arc::new(AtomicU64::new(0));
    let count = Arc::clone(&changes);
    let shrinker = Shrinker::new(|_| []).search(3, move |&n: &u32, _| {
        count.fetch_add(1, Relaxed);
        n.saturating_sub(1)
    });
    assert_eq!(
        (minimize(&shrinker, 9, |_| true).0, changes.load(Relaxed)),
        (6, 3)
    );
}

/// A shrinker with a pass and a search, on a failure that needs both, and what it came to.
fn on_threads(jobs: usize, tries: u64, broken: u32) -> ((u32, Option<u32>, u64), Vec<u32>) {
    let (mut budget, ran) = (Budget::new(tries), Mutex::new(Vec::new()));
    let shrunk = stepping().try_minimize(900, &mut budget, jobs, |&n| {
        ran.lock().unwrap().push(n);
        match n {
            _ if n == broken => Err(n),
            _ if is_scattered(n) => Ok(Tried::Fails),
            _ => Ok([Tried::Passes, Tried::Invalid][n as usize % 2]),
        }
    });
    (
        (shrunk.best, shrunk.error, budget.spent()),
        ran.into_inner().unwrap(),
    )
}

fn stepping() -> Shrinker<u32> {
    by_value()
        .pass(|&n| (1..=8).map(move |step| n.saturating_sub(step)))
        .search(200, |_, rng| rng.range(0..=999) as u32)
}

fn is_scattered(n: u32) -> bool {
    n > 50 && n % 100 < 30 && n.is_multiple_of(3)
}

#[test]
fn threads_end_where_one_does_and_run_no_input_twice() {
    for tries in [0, 5, 30, 2_000] {
        let mut budget = Budget::new(tries);
        let best = stepping().minimize(900, &mut budget, |&n| is_scattered(n));
        for jobs in [1, 2, 8] {
            let (ending, mut ran) = on_threads(jobs, tries, 1_000);
            assert_eq!(ending, (best, None, budget.spent()));
            assert!(ran.len() as u64 <= 2 * budget.spent(), "{} ran", ran.len());
            ran.sort();
            assert!(ran.is_sorted_by(|a, b| a < b), "{ran:?}");
        }
    }
}

#[test]
fn an_error_counts_only_when_its_turn_comes_and_keeps_the_best() {
    let (whole, in_turn) = on_threads(1, 2_000, 1_000);
    let (_, all) = on_threads(8, 2_000, 1_000);
    let early = all.into_iter().find(|n| !in_turn.contains(n)).unwrap();
    assert_eq!(on_threads(8, 2_000, early).0, whole);

    let (before, broken) = (&in_turn[..40], in_turn[40]);
    let best = before
        .iter()
        .copied()
        .filter(|&n| is_scattered(n))
        .min()
        .unwrap();
    for jobs in [1, 8] {
        assert_eq!(on_threads(jobs, 2_000, broken).0, (best, Some(broken), 41));
    }
}
