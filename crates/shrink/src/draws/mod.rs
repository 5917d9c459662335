//! Shrinks a generated value by editing the numbers that its generator drew.
//!
//! `passes` proposes edits, `maker` runs the generator on them and `tester` the test, and `session`
//! keeps the best value.

mod external;
mod maker;
mod passes;
mod session;
pub(crate) mod tester;

use std::convert::Infallible;

pub use external::DrawShrinker;
pub use maker::Measure;
use session::Session;
use tester::Tester;

use crate::budget::Budget;
use crate::draw::{Draw, Drawn};
use crate::rng::{self, Rng};

/// What a test says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tried {
    /// It shows the failure that is being shrunk.
    Fails,
    /// It does not.
    Passes,
    /// It cannot be judged. That counts as passing, but says nothing of the values around it.
    Invalid,
}

/// How shrinking with a fallible test ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shrunk<T, E> {
    /// The smallest failing value found.
    pub best: T,
    /// The error that ended shrinking early, if one did.
    pub error: Option<E>,
}

/// The smallest value found for which `fails` holds, starting from `first`, for which it does.
///
/// No value is asked about twice, so the result need not be the last one that failed. Edited draws
/// can be ones that `generate` never expected; if it makes nothing, they are skipped.
pub fn shrink<T>(
    first: Drawn<T>,
    generate: &dyn Fn(&mut Rng) -> Option<T>,
    measure: &dyn Fn(&T) -> Measure,
    budget: &mut Budget,
    fails: &mut dyn FnMut(&T) -> bool,
) -> Drawn<T> {
    let measured = |drawn: Drawn<T>| {
        let measure = measure(&drawn.value);
        (drawn, measure)
    };
    let replay = |wanted: &&[i128]| {
        let Drawn { value, draws } = rng::replay(wanted, generate);
        Ok(value.map(|value| measured(Drawn { value, draws })))
    };
    let replay = Box::new(|batch: &[&[i128]]| batch.iter().map(replay).collect());
    let test = |value: &T| {
        if fails(value) {
            Tried::Fails
        } else {
            Tried::Passes
        }
    };
    Session::<T, Infallible>::run(measured(first), replay, Tester::sequential(test), budget).best
}
