//! The choice of instructions, and the operations that each choice provides.

use super::portable;
use super::reversible::{Grid, Trace, Wall};

/// The instructions that a board slides with. The answers do not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kernel {
    /// AVX2 if this processor has it, and otherwise the same as `Portable`.
    Fastest,
    /// Safe Rust that runs on any processor.
    Portable,
}

impl Kernel {
    /// What this kernel resolves to on this processor: `"avx2"` or `"portable"`.
    ///
    /// ```
    /// assert_eq!(twincheck_optimized::game2048::Kernel::Portable.name(), "portable");
    /// ```
    pub fn name(self) -> &'static str {
        self.engines()[0].name
    }

    /// The smallest engine that fits a board, which must have a valid side and number of values.
    pub(super) fn engine(self, side: usize, tiles: &[u32]) -> &'static Engine {
        assert!(side > 0, "a side is at least 1");
        assert!(side <= LONGEST, "a side is at most 20");
        assert_eq!(tiles.len(), side * side, "a board has side * side values");
        self.engines()
            .iter()
            .find(|engine| side <= engine.height)
            .expect("the last engine fits any board")
    }

    fn engines(self) -> &'static [Engine] {
        #[cfg(target_arch = "x86_64")]
        if self == Self::Fastest
            && let Some(engines) = super::avx2::engines()
        {
            return engines;
        }
        &portable::ENGINES
    }
}

/// The longest side of a board.
pub const LONGEST: usize = 20;

/// The cells in a [`Row`]: as many as a vector register holds.
pub const WIDTH: usize = 32;

/// A row of tiles as exponents: 0 is empty, and `e` is the tile 2<sup>e</sup>. Cells beyond the
/// board's side are empty. All tiles together are below 2<sup>29</sup>, so an exponent is too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct Row(pub [u8; WIDTH]);

/// What a slide saw on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slid {
    /// The exponent of the largest tile afterwards.
    pub largest: u8,
    /// Some tiles merged.
    pub merged: bool,
    /// Three equal tiles met in some column.
    pub triple: bool,
}

/// A kernel's code for grids of one height. Heights are fixed so that the loops unroll, and a grid
/// is padded to the next one with empty rows. [`columns`](super::columns) and
/// [`reversible`](super::reversible) describe each operation.
#[derive(Debug)]
pub struct Engine {
    pub name: &'static str,
    pub height: usize,
    pub slide: fn(from: &[Row], to: &mut [Row], flip: bool) -> Slid,
    pub transpose: fn(from: &[Row], to: &mut [Row]),
    pub count: fn(grid: &[Row], tile: u8) -> u32,
    pub pairs: fn(grid: &[Row], tile: u8) -> u32,
    pub is_settled: fn(grid: &[Row]) -> bool,
    pub slide_in_place: fn(grid: &mut Grid, wall: Wall, trace: &mut Trace) -> Slid,
    pub slide_back: fn(grid: &mut Grid, wall: Wall, trace: &Trace),
    pub transpose_in_place: fn(grid: &mut [Row]),
}
