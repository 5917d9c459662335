//! Values that uniform draws from a wide range would never give.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use twincheck_oracle::{Inputs, Rng, Test, Twins};

/// All that `generate` returns in a run of this many cases.
fn drawn(cases: u64, generate: impl Fn(&mut Rng) -> i64 + Send + Sync + 'static) -> HashSet<i64> {
    let seen = Arc::new(Mutex::new(HashSet::new()));
    let noted = Arc::clone(&seen);
    let note = move |&number: &i64| _ = noted.lock().unwrap().insert(number);
    let twins = Twins::functions(note, |_| ());
    Test::new(&twins)
        .cases(cases)
        .check(Inputs::from_fn(generate))
        .unwrap();
    seen.lock().unwrap().clone()
}

#[test]
fn powers_of_two_and_their_neighbours_come_in_a_default_run() {
    let seen = drawn(10_000, |rng| rng.int(i64::MIN..=i64::MAX));
    for number in [255, 256, 257, 4_096, 65_535, 1 << 32] {
        assert!(
            seen.contains(&number) && seen.contains(&-number),
            "{number}"
        );
    }
    let seen = drawn(10_000, |rng| rng.int(0..=1 << 40));
    for power in (0..40).map(|exponent| 1 << exponent) {
        assert!(
            (power - 1..=power + 1).all(|number| seen.contains(&number)),
            "{power}"
        );
    }
}

#[test]
fn they_stay_within_any_bounds() {
    for (low, high) in [
        (1_000, 5_000),
        (-5_000, -1_000),
        (-200, 0),
        (-1, 200),
        (300, 500),
    ] {
        let seen = drawn(300, move |rng| rng.int(low..=high));
        assert!(seen.iter().all(|number| (low..=high).contains(number)));
    }
}

#[test]
fn they_come_late_in_a_case_too() {
    let seen = drawn(2_000, |rng| {
        (0..400).for_each(|_| _ = rng.range(0..=9));
        rng.int(0..=1_000_000)
    });
    assert!(
        [255, 4_096, 65_535]
            .iter()
            .all(|number| seen.contains(number))
    );
}

#[test]
fn a_tree_that_ends_by_luck_still_ends() {
    // Small numbers and powers of two both make a node branch, and uniform ones only just do not.
    let sizes = drawn(200, |rng| {
        let (mut open, mut nodes) = (1, 0);
        while open > 0 && nodes < 1_000_000 {
            open += if rng.range(0..=999_999) < 480_000 {
                1
            } else {
                -1
            };
            nodes += 1;
        }
        nodes
    });
    assert!(sizes.iter().all(|&nodes| nodes < 100_000));
}

#[test]
fn several_draws_meet_at_one_power() {
    let meetings = drawn(10_000, |rng| {
        let [start, length, index] = [(); 3].map(|()| rng.int(0..=1_u64 << 40));
        let is_met = start == 0 && length.is_power_of_two() && index == length - 1;
        if is_met { length as i64 } else { 0 }
    });
    assert!(
        [1 << 8, 1 << 16, 1 << 32]
            .iter()
            .all(|power| meetings.contains(power))
    );
}
