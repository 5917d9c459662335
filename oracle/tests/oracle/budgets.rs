//! The bounds on shrinking.

use std::cell::Cell;
use std::time::Duration;

use twincheck_oracle::{Budget, Kind, Shrinker};

use crate::toys::{after_ab, case, downwards, script};

#[test]
fn a_spent_budget_is_reported_with_a_case_that_still_fails() {
    let twins = after_ab(Kind::Undo).shrinker(downwards());
    let shrink = |tries| {
        twins
            .shrink(case(40, script("bb-baab-")), &mut Budget::new(tries))
            .unwrap()
    };
    let needed = shrink(5_000).tries;
    assert!(shrink(needed).finished);
    for tries in 0..needed {
        let found = shrink(tries);
        assert_eq!((found.tries, found.finished), (tries, false));
        assert!(found.to_string().contains("ran out of budget"));
        assert_eq!(twins.compare(&found.case), Some(found.divergence));
    }
}

#[test]
fn time_ends_shrinking_only_once_it_has_passed() {
    for (time, best) in [(Duration::ZERO, 40), (Duration::from_secs(3_600), 0)] {
        let mut budget = Budget::new(99).time(time);
        assert_eq!(downwards().minimize(40, &mut budget, |_| true), best);
        assert_eq!(budget.ran_out(), time.is_zero());
    }
}

#[test]
fn a_stop_signal_ends_shrinking_at_once() {
    let stop = Cell::new(false);
    let mut budget = Budget::new(99).until(|| stop.get());
    assert_eq!(
        downwards().minimize(40, &mut budget, |_| !stop.replace(true)),
        20
    );
    assert_eq!((budget.spent(), budget.ran_out()), (1, true));
}

#[test]
fn a_search_leaves_a_quarter_of_the_tries_to_the_passes() {
    let shrinker = Shrinker::new(|&n: &u32| [usize::from(n != 7)])
        .search(1_000, |&n, _| n + 1)
        .pass(|_| [7]);
    let mut budget = Budget::new(40);
    assert_eq!(shrinker.minimize(100, &mut budget, |_| true), 7);
    assert_eq!((budget.spent(), budget.ran_out()), (31, true));
}
