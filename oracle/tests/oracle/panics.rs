//! Panics of the two sides become divergences; all others are left alone.

use std::panic;

use twincheck_oracle::{Comparison, Kind, Twins};

use crate::child;
use crate::toys::{after_ab, case, game, script, sound, steps};

fn message(twins: &Twins<u32>, comparison: Comparison) -> String {
    let found = twins.compare(&case(0, comparison)).unwrap();
    assert_eq!(found.kind, Kind::Panic);
    found.actual
}

#[test]
fn a_panic_of_the_engine_names_its_place_and_message() {
    let message = message(&after_ab(Kind::Panic), script("ab"));
    assert!(
        message.contains("toys.rs:") && message.ends_with("the engine gives up"),
        "{message}"
    );
}

#[test]
fn a_panic_of_the_reference_is_a_divergence() {
    let found = game(|_, _| "a!", |_, _, _| None)
        .compare(&case(0_u32, script("a!")))
        .unwrap();
    assert_eq!((found.kind, found.path), (Kind::Panic, steps("a!")));
}

#[test]
fn a_panic_of_either_solver_is_a_divergence() {
    let reference = sound().answers(|_| panic!("left"), |_| 0);
    assert!(message(&reference, Comparison::Answers).ends_with("left"));
    let engine = sound().answers(|_| 0, |_| panic!("right"));
    assert!(message(&engine, Comparison::Answers).ends_with("right"));
}

#[test]
fn a_panic_passed_on_from_another_thread_keeps_its_own_message() {
    // The reference leaves a message behind that must not be taken for the engine's.
    let recovers = |_: &u32| panic::catch_unwind(|| panic!("stale")).unwrap_or(0);
    let borrowed = sound().answers(recovers, |_| panic::resume_unwind(Box::new("text")));
    assert_eq!(message(&borrowed, Comparison::Answers), "panicked:\ntext");
    let owned = sound().answers(recovers, |n| panic::resume_unwind(Box::new(n.to_string())));
    assert_eq!(message(&owned, Comparison::Answers), "panicked:\n0");
    let other = sound().answers(recovers, |_| panic::resume_unwind(Box::new(7)));
    assert_eq!(
        message(&other, Comparison::Answers),
        "panicked:\n(no message)"
    );
}

#[test]
fn caught_panics_are_silent_and_others_still_print() {
    if child::is_child() {
        message(&after_ab(Kind::Panic), script("ab"));
        panic::catch_unwind(|| panic!("unrelated")).unwrap_err();
        return;
    }
    let errors = child::rerun(&[]);
    assert!(
        errors.contains("unrelated") && !errors.contains("gives up"),
        "{errors}"
    );
}
