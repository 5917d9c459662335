//! A choice by the order of a hash set cannot be repeated, and the report says where it is made.

use std::collections::HashSet;

use twincheck_oracle::{Cause, Inputs, Operations, Test, Twins};

/// A number below `end`, which differs from call to call.
fn first_in_a_set(end: u32) -> u32 {
    let set: HashSet<u32> = (0..end).collect();
    set.into_iter().next().unwrap()
}

/// By luck a difference may repeat, so this tries many seeds.
fn assert_names(twins: &Twins<u32>, inputs: fn() -> Inputs<u32>, finding: &str) {
    let is_named = (0..50).any(|seed| {
        let failure = Test::new(twins).seed(seed).check(inputs()).unwrap_err();
        let report = failure.to_string();
        failure.cause == Cause::Unrepeatable
            && report.contains(finding)
            && report.contains("`HashMap`")
    });
    assert!(is_named, "no report says: {finding}");
}

#[test]
fn in_a_generator() {
    let twins = Twins::functions(|_: &u32| false, |&number| number == 7);
    assert_names(
        &twins,
        || Inputs::from_fn(|_| first_in_a_set(20)),
        "different inputs",
    );
}

#[test]
fn in_an_argument() {
    let twins = Operations::new(|_: &u32| (), |_| ())
        .query(
            "has",
            |_, ()| first_in_a_set(100),
            |(), _| false,
            |(), key| key == 7,
        )
        .twins();
    assert_names(
        &twins,
        || Inputs::one_of([0]),
        "different operations or arguments",
    );
}

#[test]
fn in_a_side() {
    let twins = Twins::functions(|_: &u32| false, |_| first_in_a_set(4) == 0);
    assert_names(&twins, || Inputs::one_of([0]), "sometimes fails");
}
