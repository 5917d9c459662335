//! The operations that every kernel provides.

use super::reversible::{Grid, SlideRecord, Wall};
use super::row::{SlideFacts, TileRow};

/// A kernel's code for grids of one height. Heights are fixed so that the loops unroll, and a grid
/// is padded to the next one with empty rows. [`columns`](super::columns) and
/// [`reversible`](super::reversible) describe each operation.
#[derive(Debug)]
pub struct Routines {
    pub name: &'static str,
    pub height: usize,
    pub slide: fn(from: &[TileRow], to: &mut [TileRow], flip: bool) -> SlideFacts,
    pub transpose: fn(from: &[TileRow], to: &mut [TileRow]),
    pub count: fn(grid: &[TileRow], tile: u8) -> u32,
    pub pairs: fn(grid: &[TileRow], tile: u8) -> u32,
    pub is_settled: fn(grid: &[TileRow]) -> bool,
    pub slide_in_place: fn(grid: &mut Grid, wall: Wall, record: &mut SlideRecord) -> SlideFacts,
    pub slide_back: fn(grid: &mut Grid, wall: Wall, record: &SlideRecord),
    pub transpose_in_place: fn(grid: &mut [TileRow]),
}
