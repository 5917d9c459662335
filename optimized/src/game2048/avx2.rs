//! The AVX2 kernel, and the only unsafe code of the crate.
//!
//! # Safety
//!
//! No pointer is used here: rows and registers are converted by value. What remains is that the
//! processor must have AVX2. [`by_height`] is the module's only export and checks that first, and
//! nothing else in the module can be reached except through the routines that it returns.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::columns::{self, Lanes};
use super::reversible::{self, Grid, SlideRecord, Wall};
use super::routines::Routines;
use super::row::{SlideFacts, TileRow};

/// The routines for each height, lowest first, if the processor can run them.
pub fn by_height() -> Option<&'static [Routines]> {
    static BY_HEIGHT: [Routines; 5] = [
        routines::<4>(),
        routines::<8>(),
        routines::<12>(),
        routines::<16>(),
        routines::<20>(),
    ];
    is_x86_feature_detected!("avx2").then_some(&BY_HEIGHT)
}

/// Compiles an inlined function with AVX2 enabled, and makes a plain function pointer of it.
macro_rules! with_avx2 {
    ($body:expr, ($($name:ident: $type:ty),*) -> $output:ty) => {{
        #[target_feature(enable = "avx2")]
        fn compiled<const N: usize>($($name: $type),*) -> $output {
            $body($($name),*)
        }
        // SAFETY: the pointer leaves the module only through `by_height`, which has detected AVX2.
        |$($name),*| unsafe { compiled::<N>($($name),*) }
    }};
}

const fn routines<const N: usize>() -> Routines {
    Routines {
        name: "avx2",
        height: N,
        slide: with_avx2!(columns::slide::<Avx2Lanes, N>, (from: &[TileRow], to: &mut [TileRow], flip: bool) -> SlideFacts),
        transpose: with_avx2!(transpose::<N>, (from: &[TileRow], to: &mut [TileRow]) -> ()),
        count: with_avx2!(columns::count::<Avx2Lanes, N>, (grid: &[TileRow], tile: u8) -> u32),
        pairs: with_avx2!(columns::pairs::<Avx2Lanes, N>, (grid: &[TileRow], tile: u8) -> u32),
        is_settled: with_avx2!(columns::is_settled::<Avx2Lanes, N>, (grid: &[TileRow]) -> bool),
        slide_in_place: with_avx2!(reversible::slide::<Avx2Lanes, N>, (grid: &mut Grid, wall: Wall, record: &mut SlideRecord) -> SlideFacts),
        slide_back: with_avx2!(reversible::slide_back::<Avx2Lanes, N>, (grid: &mut Grid, wall: Wall, record: &SlideRecord) -> ()),
        transpose_in_place: with_avx2!(transpose_in_place::<N>, (grid: &mut [TileRow]) -> ()),
    }
}

#[derive(Clone, Copy)]
struct Avx2Lanes(__m256i);

/// Defines methods whose bodies are AVX2 intrinsics.
macro_rules! intrinsics {
    ($(fn $name:ident $arguments:tt -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name $arguments -> $output {
            // SAFETY: `Avx2Lanes` is private, and is used only by the routines, so AVX2 is present.
            // A `TileRow` and a register are both 32 bytes, of which any value is valid.
            unsafe { $body }
        }
    )*};
}

impl Lanes for Avx2Lanes {
    intrinsics! {
        fn load(row: &TileRow) -> Self { Self(transmute::<TileRow, __m256i>(*row)) }
        fn store(self) -> TileRow { transmute::<__m256i, TileRow>(self.0) }
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn equals(self, other: Self) -> Self { Self(_mm256_cmpeq_epi8(self.0, other.0)) }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn without(self, other: Self) -> Self { Self(_mm256_andnot_si256(other.0, self.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi8(self.0, other.0)) }
        fn max(self, other: Self) -> Self { Self(_mm256_max_epu8(self.0, other.0)) }
        fn only_where(self, flags: Self) -> Self { Self(_mm256_sign_epi8(self.0, flags.0)) }
        fn any(self) -> bool { _mm256_movemask_epi8(self.0) != 0 }
        fn to_bits(self) -> u32 { _mm256_movemask_epi8(self.0) as u32 }
        fn from_bits(bits: u32) -> Self {
            // Each lane takes the byte that has its bit, and tests that bit.
            const ONES: i64 = 0x0101_0101_0101_0101;
            let byte = _mm256_setr_epi64x(0, ONES, 2 * ONES, 3 * ONES);
            let bit = Self(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64));
            Self(_mm256_shuffle_epi8(_mm256_set1_epi32(bits as i32), byte)).and(bit).equals(bit)
        }
        fn blend(self, other: Self, mask: Self) -> Self { Self(_mm256_blendv_epi8(self.0, other.0, mask.0)) }
        fn sum(self) -> u32 {
            let four = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let two = _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            _mm_cvtsi128_si32(_mm_add_epi64(two, _mm_srli_si128::<8>(two))) as u32
        }
        fn largest(self) -> u8 {
            let m = _mm_max_epu8(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            let m = _mm_max_epu8(m, _mm_srli_si128::<8>(m));
            let m = _mm_max_epu8(m, _mm_srli_si128::<4>(m));
            let m = _mm_max_epu8(m, _mm_srli_si128::<2>(m));
            _mm_cvtsi128_si32(_mm_max_epu8(m, _mm_srli_si128::<1>(m))) as u8
        }
    }
}

/// Transposes a grid. Shuffles stay within the halves of a register, so the first sixteen rows are
/// two blocks of 16×16 side by side, and any rows below them are handled apart.
#[target_feature(enable = "avx2")]
#[inline]
fn transpose<const N: usize>(from: &[TileRow], to: &mut [TileRow]) {
    let (from, to) = (&from[..N], &mut to[..N]);
    let (mut top, mut bottom) = ([_mm256_setzero_si256(); 16], [_mm256_setzero_si256(); 4]);
    for i in 0..N {
        *(if i < 16 {
            &mut top[i]
        } else {
            &mut bottom[i - 16]
        }) = Avx2Lanes::load(&from[i]).0;
    }
    let top = riffle(riffle(riffle(riffle(top))));
    // Each register now has four columns in each half, of four bytes each.
    let bottom = riffle(riffle(bottom));
    for (column, to) in to.iter_mut().enumerate() {
        let (half, i) = (column / 16, column % 16);
        let mut row = top[i];
        if N > 16 {
            let head = if half == 0 {
                _mm256_castsi256_si128(row)
            } else {
                _mm256_extracti128_si256::<1>(row)
            };
            let tail = _mm256_permutevar8x32_epi32(
                bottom[i / 4],
                _mm256_set1_epi32((4 * half + i % 4) as i32),
            );
            row = _mm256_blend_epi32::<0b1_0000>(_mm256_zextsi128_si256(head), tail);
        }
        *to = Avx2Lanes(row).store();
    }
}

/// [`transpose`] reads all rows before it writes any, so the compiler needs no second grid.
#[target_feature(enable = "avx2")]
#[inline]
fn transpose_in_place<const N: usize>(grid: &mut [TileRow]) {
    let rows: [TileRow; N] = *grid.first_chunk().expect("a grid has N rows");
    transpose::<N>(&rows, grid);
}

/// Interleaves the bytes of the first half of the rows with those of the second half. That rotates
/// the bits of a cell's address, row then column, by one: log2(`R`) rounds move the row to the end.
#[target_feature(enable = "avx2")]
#[inline]
fn riffle<const R: usize>(rows: [__m256i; R]) -> [__m256i; R] {
    let mut mixed = rows;
    for i in 0..R / 2 {
        mixed[2 * i] = _mm256_unpacklo_epi8(rows[i], rows[i + R / 2]);
        mixed[2 * i + 1] = _mm256_unpackhi_epi8(rows[i], rows[i + R / 2]);
    }
    mixed
}
