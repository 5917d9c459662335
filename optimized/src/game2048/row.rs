//! How a row of tiles is stored, and what a slide of rows reports.

/// The longest side of a board.
pub const LONGEST: usize = 20;

/// The cells in a [`TileRow`]: as many as a vector register holds.
pub const WIDTH: usize = 32;

/// A row of tiles as exponents: 0 is empty, and `e` is the tile 2<sup>e</sup>. Cells beyond the
/// board's side are empty. All tiles together are below 2<sup>29</sup>, so an exponent is too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct TileRow(pub [u8; WIDTH]);

/// What a slide found out as it went, which the pruning rules use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SlideFacts {
    /// The exponent of the largest tile afterwards.
    pub largest: u8,
    /// Some tiles merged.
    pub merged: bool,
    /// Three equal tiles met in some column.
    pub triple: bool,
}
