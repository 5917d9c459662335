//! NaN equals NaN, wherever two sides are compared.

use std::collections::HashMap;
use std::fmt::Debug;

use twincheck_oracle::{Inputs, Operations, Test, Twins};

const NAN: f64 = f64::NAN;

fn agree<T: Clone + Debug + PartialEq + Send + Sync + 'static>(one: T, other: T) -> bool {
    let twins = Twins::functions(move |(): &()| one.clone(), move |()| other.clone());
    Test::new(&twins).check(Inputs::each([()])).is_ok()
}

#[test]
fn values_that_differ_only_by_their_nans_are_equal() {
    assert!(agree(NAN, -NAN));
    assert!(agree(
        vec![Some(NAN), Some(0.0)],
        vec![Some(NAN), Some(-0.0)]
    ));
    let map = || -> HashMap<_, _> { (0..20).map(|key| (format!("}}\"{key}"), [NAN])).collect() };
    assert!(agree(map(), map()));
}

#[test]
fn a_nan_hides_no_other_difference() {
    assert!(!agree(NAN, 0.0));
    assert!(!agree([NAN, 1.0], [1.0, NAN]));
    assert!(!agree([NAN, 0.5], [NAN, -0.5]));
    assert!(!agree((NAN, "-0"), (NAN, "0")));
    assert!(!agree((NAN, "{a,b}"), (NAN, "{b,a}")));
    assert!(!agree((NAN, ')', 1), (NAN, ')', 2)));
    assert!(!agree((NAN, 1, '('), (NAN, 2, '(')));
}

#[test]
fn results_errors_views_and_derived_state_may_all_be_nan() {
    let add = |sum: &mut f64, term: f64| std::mem::replace(sum, *sum + term);
    let refuse = |sum: &mut f64, ()| Err::<f64, f64>(*sum);
    let twins = Operations::new(|()| NAN, |()| NAN)
        .operation("add", |rng, _| rng.float(..), add, add)
        .fallible("refuse", |_, _| (), refuse, refuse)
        .view(|&sum| sum, |&mut sum| sum)
        .derived(|&mut sum| sum)
        .twins();
    Test::new(&twins).cases(5).check(Inputs::none()).unwrap();
}
