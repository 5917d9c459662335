//! The numbers that a generator drew.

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
    pub(crate) fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high)
    }

    pub(crate) fn distance(&self) -> i128 {
        (self.value - self.simplest()).abs()
    }

    /// The step towards the simplest value: -1, 0 or 1.
    pub(crate) fn downwards(&self) -> i128 {
        (self.simplest() - self.value).signum()
    }

    /// The value at this `distance` from the simplest, on the same side as the draw's own.
    pub(crate) fn at_distance(&self, distance: i128) -> i128 {
        self.simplest() - distance * self.downwards()
    }

    /// Orders values as 0, 1, -1, 2, -2.
    pub(crate) fn rank(&self) -> i128 {
        2 * self.distance() - i128::from(self.value > self.simplest())
    }

    pub(crate) fn allows(&self, value: i128) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// Brings `value` within the bounds as an overflow would.
    pub(crate) fn wrap(&self, value: i128) -> i128 {
        self.low + (value - self.low).rem_euclid(self.high - self.low + 1)
    }

    /// The passes' arithmetic relies on bounds that hold the value and fit in 64 bits, and another
    /// program may report anything.
    pub(crate) fn make_sound(&mut self) {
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
