//! The test, written with twincheck-oracle.

use twincheck_oracle::{Inputs, Operations, Rng, Test};

use crate::STEPS;
use crate::sets::{LAST, Model, Sets};

pub fn run<const BUG: bool>(seed: u64, cases: u32) -> Option<usize> {
    let pair = |rng: &mut Rng, _: &Model| (rng.range(0..=LAST), rng.range(0..=LAST));
    let twins = Operations::new(|()| Model::new(), |()| Sets::<BUG>::new())
        .operation(
            "union",
            pair,
            |model, (a, b)| model.union(a, b),
            |sets, (a, b)| sets.union(a, b),
        )
        .query(
            "connected",
            pair,
            |model, (a, b)| model.connected(a, b),
            |sets, (a, b)| sets.connected(a, b),
        )
        .checkpoints(Sets::checkpoint, Sets::rollback)
        .twins();
    let test = Test::new(&twins)
        .seed(seed)
        .cases(cases.into())
        .steps(STEPS)
        .jobs(1);
    let failure = test.check(Inputs::none()).err()?;
    Some(
        failure
            .counterexample
            .expect("a difference")
            .divergence
            .path
            .len(),
    )
}
