//! Where shrinking ends, and what it costs.

use crate::problem::{Problem, list, problem};
use crate::{further, published, structures};

/// Each problem must end at its minimum for every seed, and all must take at most `most` evaluations
/// together, on average.
fn pin(problems: &[Problem], seeds: u64, most: f64) {
    let mut total = 0.0;
    for problem in problems {
        let (name, score) = (problem.name, problem.score(0..seeds));
        assert_eq!(score.misses, [], "{name} should end at {}", problem.minimum);
        let (ours, theirs) = (score.mean_evaluations, problem.hypothesis.unwrap_or(most));
        assert!(ours <= theirs, "{name} takes {ours} evaluations");
        total += ours;
    }
    assert!(total <= most, "{total} evaluations in all");
}

#[test]
fn the_published_problems_end_at_their_minimum_sooner_than_with_hypothesis() {
    pin(&published::problems(), 100, 900.0);
}

#[test]
fn numbers_and_lists_end_at_their_minimum() {
    pin(&further::problems(), 10, 2_300.0);
}

#[test]
fn graphs_matrices_trees_and_operations_end_at_their_minimum() {
    pin(&structures::problems(), 10, 1_300.0);
}

#[test]
fn draws_that_make_the_generator_panic_are_skipped() {
    let lucky = problem(
        "a generator that trusts its luck",
        |rng| {
            let keys = list(2, || rng.bits());
            assert_ne!(keys[0], keys[1]);
            keys
        },
        |_| true,
        "[0, 1]",
    );
    pin(&[lucky], 3, 20.0);
}

#[test]
fn a_recursion_that_goes_on_for_low_draws_still_ends() {
    fn nodes(rng: &mut twincheck_oracle::Rng) -> usize {
        if rng.range(0..=99) < 40 {
            1 + nodes(rng) + nodes(rng)
        } else {
            0
        }
    }
    pin(
        &[problem("low draws branch", nodes, |&nodes| nodes >= 5, "5")],
        10,
        200.0,
    );
}
