//! Code under test that uses rayon.

use std::sync::mpsc;
use std::time::Duration;

use rayon::prelude::*;
use twincheck_oracle::{Inputs, Test, Twins};

/// A deadlock shows as a panic after this long.
const PATIENCE: Duration = Duration::from_secs(20);

fn doubled_by_rayon(&number: &u32) -> u32 {
    let (sender, receiver) = mpsc::channel();
    rayon::spawn(move || sender.send([number; 2].par_iter().sum()).unwrap());
    receiver.recv_timeout(PATIENCE).unwrap()
}

fn cases_passed(twins: &Twins<u32>, jobs: usize) -> u64 {
    let test = Test::new(twins).jobs(jobs);
    test.check(Inputs::each(0..12)).unwrap().cases
}

#[test]
fn a_side_may_wait_for_a_task_and_is_in_no_pool() {
    let doubled = |number: &u32| {
        assert_eq!(rayon::current_thread_index(), None);
        number * 2
    };
    for jobs in [0, 1, 3] {
        let twins = Twins::functions(doubled, doubled_by_rayon);
        assert_eq!(cases_passed(&twins, jobs), 12);
    }
}
