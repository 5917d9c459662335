//! What a passing test says about each of its operations.

use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Test, Twins};

use crate::child;
use crate::operations::pushes;

fn partly_tested() -> Twins<()> {
    let refuse = |_: &mut Vec<u32>, ()| Err::<(), _>("no");
    let lower = |_: &mut Vec<u32>, number: u32| number.checked_sub(5).ok_or(());
    pushes()
        .fallible("sometimes", |rng, _| rng.int(0..=9), lower, lower)
        .fallible("refused", |_, _| (), refuse, refuse)
        .operation("failed", |_, _| (), refuse, refuse)
        .query("barred", |_, _| (), |_, ()| (), |_, ()| ())
        .only_if(|_| false)
        .twins()
}

fn assert_names_the_untested(text: &str) {
    let wanted = [
        "`refused` was always",
        "`failed` was always",
        "`barred` never ran",
    ];
    assert_eq!(text.lines().count(), wanted.len(), "{text}");
    assert!(wanted.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn each_operation_is_counted_with_its_errors() {
    let twins = partly_tested();
    let counts = Test::new(&twins).cases(50).check(Inputs::none()).unwrap();
    let [push, sometimes, refused, failed, barred] = &counts.operations[..] else {
        panic!("{counts}")
    };
    assert_eq!(
        push.calls + sometimes.calls + refused.calls + failed.calls,
        50 * 32
    );
    assert_eq!(
        (push.errors, barred.calls, failed.errors),
        (0, 0, failed.calls)
    );
    assert!((1..sometimes.calls).contains(&sometimes.errors));
    assert!(
        counts.to_string().ends_with(" refused\n  barred: 0 calls"),
        "{counts}"
    );
}

#[test]
fn a_passing_test_warns_of_operations_that_never_succeeded() {
    if child::is_child() {
        let (twins, folder) = (partly_tested(), tempdir().unwrap());
        twins
            .test(folder.path())
            .cases(50)
            .check(Inputs::none())
            .unwrap();
        return;
    }
    assert_names_the_untested(&child::rerun_captured());
}

#[test]
fn a_test_may_require_every_operation() {
    let check = |twins| {
        Test::new(&twins)
            .cases(50)
            .require_every_operation()
            .check(Inputs::none())
    };
    let failure = check(partly_tested()).unwrap_err();
    assert_eq!(failure.cause, Cause::Untested);
    assert_names_the_untested(&failure.to_string());
    check(pushes().undo(Vec::pop).twins()).unwrap();
}
