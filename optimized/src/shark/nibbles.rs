//! Sixteen four-bit numbers in one word, searched all at once.

use std::fmt;

/// The lowest bit of every nibble.
const ONES: u64 = 0x1111_1111_1111_1111;

/// Nibble `i` is bits `4 * i` to `4 * i + 3`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Nibbles(u64);

/// A set of nibbles, each marked by its lowest bit.
#[derive(Clone, Copy)]
pub struct Marks(u64);

impl Nibbles {
    /// The same value, below 16, in every nibble.
    #[inline]
    pub fn all(value: u8) -> Self {
        Self(ONES * u64::from(value))
    }

    #[inline]
    pub fn get(self, i: usize) -> u8 {
        (self.0 >> (4 * i)) as u8 & 0xF
    }

    /// The nibbles that hold `value`.
    #[inline]
    pub fn find(self, value: u8) -> Marks {
        let differences = self.0 ^ Self::all(value).0;
        // Adding 7 to the three low bits sets the fourth unless they are zero, and cannot carry out.
        let differ = ((differences & (7 * ONES)) + 7 * ONES) | differences;
        Marks((!differ >> 3) & ONES)
    }

    /// Among the marked nibbles, each of which holds `a` or `b`, turns either into the other.
    #[inline]
    pub fn exchange(&mut self, marks: Marks, a: u8, b: u8) {
        self.0 ^= marks.0 * u64::from(a ^ b);
    }
}

impl fmt::Debug for Nibbles {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        std::array::from_fn::<_, 16, _>(|i| self.get(i)).fmt(formatter)
    }
}

impl Marks {
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn with(self, i: usize) -> Self {
        Self(self.0 | 1 << (4 * i))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The lowest nibble of a set that is not empty.
    #[inline]
    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize / 4
    }
}
