//! Shrinks a generated value by editing the numbers that its generator drew.

pub(crate) mod steering;
pub(crate) mod tester;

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
    /// It cannot be judged.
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
