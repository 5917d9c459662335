//! What the driver promises to every family of passes.

use twincheck_shrink::{Budget, Driver, key_of};

#[test]
fn the_best_case_comes_with_its_own_evidence() {
    let budget = Budget::new(10);
    let test = |&n: &u32, _: &u32| (n >= 5).then_some(n * 100);
    let mut driver = Driver::new((9, 900), key_of, &budget, test);
    driver.accept_if(|new, best| new.case < best.case);
    assert_eq!(driver.first([20, 3, 7, 6]).ok(), Some(true));
    assert_eq!(driver.first([8, 20, 3]).ok(), Some(false));
    assert_eq!((driver.finish().best, budget.spent()), ((7, 700), 4));
}

#[test]
fn shrinking_goes_on_after_a_share_of_the_time_is_used_up() {
    let budget = Budget::new(10).time(std::time::Duration::from_secs(3_600));
    let mut driver = Driver::new((9, ()), key_of, &budget, |_: &u32, ()| Some(()));
    driver.with_share(0, |driver| driver.first([1]).map(drop));
    assert_eq!((*driver.best().case, budget.ran_out()), (9, true));
    assert_eq!(driver.first([2]).ok(), Some(true));
}
