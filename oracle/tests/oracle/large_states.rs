//! Bugs that show only in a large state.

use std::collections::BTreeSet;

use twincheck_oracle::{Inputs, Operations, Rng, Test, Twins};

type Set = BTreeSet<u32>;

/// A set that loses a key when it reaches this size, with operations that keep it small.
fn loses_a_key_at(size: usize, largest_key: u32) -> Twins<()> {
    let key = move |rng: &mut Rng, _: &Set| rng.int(0..=largest_key);
    let insert =
        move |set: &mut Set, key| set.insert(key) && (set.len() < size || set.remove(&key));
    let (clear, pop) = (
        |set: &mut Set, ()| set.clear(),
        |set: &mut Set, ()| set.pop_first(),
    );
    Operations::new(|()| Set::new(), |()| Set::new())
        .operation("clear", |_, _| (), clear, clear)
        .operation("pop", |_, _| (), pop, pop)
        .operation("insert", key, Set::insert, insert)
        .query(
            "length",
            |_, _| (),
            |set, ()| set.len(),
            |set, ()| set.len(),
        )
        .twins()
}

#[test]
fn a_default_run_reaches_them_and_shrinks_them_in_few_tries() {
    for (size, largest_key) in [(33, u32::MAX), (65, 99), (200, 999), (257, u32::MAX)] {
        let twins = loses_a_key_at(size, largest_key);
        let failure = Test::new(&twins).check(Inputs::none()).unwrap_err();
        let found = failure.counterexample.unwrap();
        let steps: Vec<String> = found
            .divergence
            .path
            .iter()
            .map(|step| step.to_string())
            .collect();
        // The last step is any one that notices the loss.
        let inserts: Vec<String> = (0..size)
            .map(|key| format!("apply insert({key})"))
            .collect();
        assert_eq!(steps[..steps.len() - 1], inserts);
        assert!(found.tries < 5 * size as u64, "{size}: {}", found.tries);
    }
}

#[test]
fn a_length_that_is_set_holds_for_every_case() {
    let twins = loses_a_key_at(33, 999);
    let counts = Test::new(&twins)
        .steps(32)
        .cases(600)
        .check(Inputs::none())
        .unwrap();
    assert_eq!(counts.moves, 600 * 32);
}

#[test]
fn long_cases_add_little_to_the_operations_of_a_run() {
    let twins = loses_a_key_at(usize::MAX, 999);
    let counts = Test::new(&twins)
        .cases(4_096)
        .check(Inputs::none())
        .unwrap();
    assert!(
        (4_096 * 32 + 1..4_096 * 34).contains(&counts.moves),
        "{counts}"
    );
}

#[test]
fn a_state_builds_up_among_many_operations_that_clear_it() {
    let add = |count: &mut u32, ()| *count += 1;
    let clear = |count: &mut u32, ()| *count = 0;
    let mut operations = Operations::new(|()| 0, |()| 0)
        .operation("add", |_, _| (), add, add)
        .query(
            "count",
            |_, _| (),
            |&count, ()| count,
            |&mut count, ()| count.min(8),
        );
    for number in 0..30 {
        operations = operations.operation(&format!("clear {number}"), |_, _| (), clear, clear);
    }
    // With the length set, no case is a growing one.
    let twins = operations.twins();
    let failure = Test::new(&twins)
        .steps(32)
        .check(Inputs::none())
        .unwrap_err();
    assert_eq!(failure.counterexample.unwrap().divergence.path.len(), 10);
}

#[test]
fn a_short_run_calls_each_of_many_operations() {
    let mut operations = Operations::new(|()| (), |()| ());
    for number in 0..60 {
        operations = operations.operation(&number.to_string(), |_, _| (), |(), ()| (), |(), ()| ());
    }
    let twins = operations.twins();
    let test = Test::new(&twins).cases(4).require_every_operation();
    test.check(Inputs::none()).unwrap();
}
