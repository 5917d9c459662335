//! Shrinks a generated value by editing the numbers that its generator drew.
//!
//! `passes` proposes edits, `maker` runs the generator on them and `tester` the test, and `session`
//! keeps the best value. `steering` chooses the draws of new values.

mod external;
mod maker;
mod passes;
mod session;
pub(crate) mod steering;
pub(crate) mod tester;

use std::convert::Infallible;

pub use external::DrawShrinker;
pub(crate) use maker::Measure;
use session::Session;
use tester::Tester;

use crate::budget::Budget;
use crate::panics::catch;
use crate::rng::Rng;

/// One number that a generator drew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draw {
    /// The number.
    pub value: i128,
    /// The lowest that it could have been, at least `i64::MIN`.
    pub low: i128,
    /// The highest that it could have been, at most `u64::MAX`.
    pub high: i128,
    /// The same for all draws made at one place in the generator's code; 0 if that is unknown.
    pub site: u64,
}

impl Draw {
    /// The value that it shrinks towards.
    fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    fn distance(&self) -> i128 {
        (self.value - self.simplest()).abs()
    }

    /// The step towards the simplest value: -1, 0 or 1.
    fn downwards(&self) -> i128 {
        (self.simplest() - self.value).signum()
    }

    /// Orders values as 0, 1, -1, 2, -2.
    fn rank(&self) -> i128 {
        2 * self.distance() - i128::from(self.value > self.simplest())
    }

    fn allows(&self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Brings `value` within the bounds as an overflow would.
    fn wrap(&self, value: i128) -> i128 {
        self.low + (value - self.low).rem_euclid(self.high - self.low + 1)
    }

    /// The passes' arithmetic relies on bounds that hold the value and fit in 64 bits, and another
    /// program may report anything.
    fn make_sound(&mut self) {
        let fit = |number: i128| number.clamp(i64::MIN.into(), u64::MAX.into());
        self.value = fit(self.value);
        self.low = fit(self.low).min(self.value);
        self.high = fit(self.high).max(self.value);
    }
}

/// A value, and the draws that it was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawn<T> {
    /// What the generator made.
    pub value: T,
    /// What it drew, in order.
    pub draws: Vec<Draw>,
}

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
/// can be ones that `generate` never expected; if it panics, they are skipped.
pub(crate) fn shrink<T>(
    first: Drawn<T>,
    generate: &dyn Fn(&mut Rng) -> T,
    measure: &dyn Fn(&T) -> Measure,
    budget: &mut Budget,
    fails: &mut dyn FnMut(&T) -> bool,
) -> Drawn<T> {
    let measured = |drawn: Drawn<T>| {
        let measure = measure(&drawn.value);
        (drawn, measure)
    };
    let replay = |wanted: &&[i128]| Ok(catch(|| Rng::replay(wanted, generate)).ok().map(measured));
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
