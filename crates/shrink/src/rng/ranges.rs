//! The ranges that a draw accepts.

use std::ops::{Range, RangeFull, RangeInclusive};

/// A range to draw from. Unlike `RangeBounds`, it gives up its bounds, which need not be `Clone`.
#[diagnostic::on_unimplemented(
    message = "cannot draw a `{T}` from a `{Self}`",
    note = "write `low..high`, `low..=high`, or `..` for every value of the type"
)]
pub trait DrawRange<T> {
    fn bounds(self) -> (T, T, End);
}

/// How a range ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Included,
    Excluded,
    /// The range is `..`, and the bounds are those of the type.
    Unbounded,
}

impl End {
    /// The last whole number of a range that ends in this way. Panics if the range is empty.
    #[inline]
    #[track_caller]
    pub(super) fn last(self, low: i128, high: i128) -> i128 {
        if self == End::Excluded {
            assert!(low < high, "cannot draw from the empty range {low}..{high}");
            return high - 1;
        }
        assert!(
            low <= high,
            "cannot draw from the empty range {low}..={high}"
        );
        high
    }
}

impl<T> DrawRange<T> for RangeInclusive<T> {
    #[inline]
    fn bounds(self) -> (T, T, End) {
        let (low, high) = self.into_inner();
        (low, high, End::Included)
    }
}

impl<T> DrawRange<T> for Range<T> {
    #[inline]
    fn bounds(self) -> (T, T, End) {
        (self.start, self.end, End::Excluded)
    }
}

macro_rules! full_ranges {
    ($low:ident, $high:ident: $($type:ty)*) => {$(
        impl DrawRange<$type> for RangeFull {
            fn bounds(self) -> ($type, $type, End) {
                (<$type>::$low, <$type>::$high, End::Unbounded)
            }
        }
    )*};
}

full_ranges!(MIN, MAX: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char);
full_ranges!(NEG_INFINITY, INFINITY: f32 f64);
