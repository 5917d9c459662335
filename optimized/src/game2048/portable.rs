//! The kernel for any processor: lanes are plain arrays, which the compiler is free to vectorise.

use super::columns::{self, Lanes};
use super::reversible;
use super::routines::Routines;
use super::row::TileRow;

/// The routines for each height, lowest first.
pub static BY_HEIGHT: [Routines; 4] = [
    routines::<4, 16>(),
    routines::<8, 16>(),
    routines::<16, 16>(),
    routines::<20, 32>(),
];

/// `W` lanes cover the `N` columns and fill whole 128-bit registers.
const fn routines<const N: usize, const W: usize>() -> Routines {
    Routines {
        name: "portable",
        height: N,
        slide: columns::slide::<[u8; W], N>,
        transpose: transpose::<N>,
        count: columns::count::<[u8; W], N>,
        pairs: columns::pairs::<[u8; W], N>,
        is_settled: columns::is_settled::<[u8; W], N>,
        slide_in_place: reversible::slide::<[u8; W], N>,
        slide_back: reversible::slide_back::<[u8; W], N>,
        transpose_in_place: transpose_in_place::<N>,
    }
}

fn transpose<const N: usize>(from: &[TileRow], to: &mut [TileRow]) {
    for (column, to) in to[..N].iter_mut().enumerate() {
        for (cell, from) in to.0.iter_mut().zip(&from[..N]) {
            *cell = from.0[column];
        }
    }
}

fn transpose_in_place<const N: usize>(grid: &mut [TileRow]) {
    for row in 1..N {
        let (above, rest) = grid.split_at_mut(row);
        for (above, cell) in above.iter_mut().zip(&mut rest[0].0) {
            std::mem::swap(&mut above.0[row], cell);
        }
    }
}

#[inline]
fn zip<const W: usize>(mut a: [u8; W], b: [u8; W], op: impl Fn(u8, u8) -> u8) -> [u8; W] {
    for lane in 0..W {
        a[lane] = op(a[lane], b[lane]);
    }
    a
}

impl<const W: usize> Lanes for [u8; W] {
    fn load(row: &TileRow) -> Self {
        *row.0.first_chunk().expect("lanes fit in a row")
    }

    fn store(self) -> TileRow {
        let mut row = TileRow::default();
        row.0[..W].copy_from_slice(&self);
        row
    }

    fn splat(byte: u8) -> Self {
        [byte; W]
    }

    fn equals(self, other: Self) -> Self {
        zip(self, other, |a, b| if a == b { u8::MAX } else { 0 })
    }

    fn and(self, other: Self) -> Self {
        zip(self, other, |a, b| a & b)
    }

    fn or(self, other: Self) -> Self {
        zip(self, other, |a, b| a | b)
    }

    fn without(self, other: Self) -> Self {
        zip(self, other, |a, b| a & !b)
    }

    fn minus(self, other: Self) -> Self {
        zip(self, other, u8::wrapping_sub)
    }

    fn max(self, other: Self) -> Self {
        zip(self, other, u8::max)
    }

    fn only_where(self, flags: Self) -> Self {
        zip(self, flags, |a, flag| if flag == 0 { 0 } else { a })
    }

    fn any(self) -> bool {
        self != [0; W]
    }

    fn to_bits(self) -> u32 {
        (0..W).fold(0, |bits, lane| bits | u32::from(self[lane] & 1) << lane)
    }

    fn from_bits(bits: u32) -> Self {
        let bytes: Self = std::array::from_fn(|lane| bits.to_le_bytes()[lane / 8]);
        let bit = std::array::from_fn(|lane| 1 << (lane % 8));
        bytes.and(bit).equals(bit)
    }

    fn blend(self, other: Self, mask: Self) -> Self {
        self.without(mask).or(other.and(mask))
    }

    fn sum(self) -> u32 {
        self.iter().map(|&lane| u32::from(lane)).sum()
    }

    fn largest(self) -> u8 {
        self.iter().fold(0, |a, &b| a.max(b))
    }
}
