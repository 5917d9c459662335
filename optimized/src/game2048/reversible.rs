//! A slide that overwrites its grid, and its inverse, written once for both kernels.
//!
//! Two bits for each cell are enough to invert a slide: whether the cell was filled, and whether
//! its tile merged into the one before it. The tiles' values are read back from the grid.

use super::columns::{Lanes, slide_rows};
use super::hash;
use super::row::{LONGEST, SlideFacts, TileRow, WIDTH};

/// One board, and the facts about it that each slide updates.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    /// The rows beyond the board's side are empty.
    pub rows: [TileRow; WIDTH],
    /// The rows are the columns of the board. A kernel slides only along columns, so the grid is
    /// transposed whenever the other axis is wanted, and is left like that.
    pub transposed: bool,
    /// The number of tiles of each exponent. The entry for 0, an empty cell, stays zero.
    pub counts: [u16; EXPONENTS],
    pub hash: u32,
}

/// More than any exponent. A power of two, so that a remainder spares a bounds check.
pub const EXPONENTS: usize = 32;

/// The end of the columns that a slide goes towards.
#[derive(Clone, Copy, Debug)]
pub struct Wall {
    /// The row at the wall.
    nearest: u8,
    /// From one row to the next: 1 or -1.
    away: i8,
}

impl Wall {
    pub fn new(side: usize, towards_last: bool) -> Self {
        let (nearest, away) = if towards_last {
            (side as u8 - 1, -1)
        } else {
            (0, 1)
        };
        Self { nearest, away }
    }

    /// The row that lies `i` rows from the wall. Counting down past row 0 wraps round to the end of
    /// the grid, so from either wall the board is followed by the empty rows that pad it.
    #[inline(always)]
    pub fn row(self, i: usize) -> usize {
        usize::from(self.nearest).wrapping_add_signed(isize::from(self.away) * i as isize) % WIDTH
    }
}

/// What a slide changed. Entry `i` has a bit for each line, about its cell `i` cells from the wall.
#[derive(Debug, Default)]
pub struct SlideRecord {
    /// The cell had a tile.
    filled: [u32; LONGEST],
    /// That tile merged into the one before it.
    merged: [u32; LONGEST],
    /// Taking this off again does not look at the grid, so a recount sees a tile put back wrongly.
    added_to_hash: u32,
}

impl SlideRecord {
    /// Whether any tile had an empty cell between it and the wall.
    #[inline]
    pub fn had_gap(&self) -> bool {
        let behind_gap = |i: usize| self.filled[i] & !self.filled[i - 1];
        (1..LONGEST).fold(0, |lines, i| lines | behind_gap(i)) != 0
    }
}

/// Slides every column towards the wall, and fills in a blank `record`.
#[inline(always)]
pub fn slide<V: Lanes, const N: usize>(
    grid: &mut Grid,
    wall: Wall,
    record: &mut SlideRecord,
) -> SlideFacts {
    let zero = V::splat(0);
    let filled = |empty: V| empty.equals(zero).to_bits();
    record.filled[0] = filled(V::load(&grid.rows[wall.row(0)]).equals(zero));
    let mut tiles = [zero; N];
    let facts = slide_rows(
        |i| &grid.rows[wall.row(i)],
        &mut tiles,
        #[inline(always)]
        |i, empty, merges| (record.filled[i], record.merged[i]) = (filled(empty), merges.to_bits()),
    );
    count_merges::<N>(grid, wall, record, 1);
    let mut change = hash::Sum::<N>::new(grid.transposed);
    for (i, tile) in tiles.iter().enumerate() {
        let row = &mut grid.rows[wall.row(i)];
        change.add(wall.row(i), &tile.minus(V::load(row)).store());
        *row = tile.store();
    }
    record.added_to_hash = change.total();
    grid.hash = grid.hash.wrapping_add(record.added_to_hash);
    facts
}

/// The inverse of [`slide`].
#[inline(always)]
pub fn slide_back<V: Lanes, const N: usize>(grid: &mut Grid, wall: Wall, record: &SlideRecord) {
    // A tile rose by one row for each cell, up to and including its own, that was empty or merged
    // away. So both tiles of a pair point at the tile that they made.
    let zero = V::splat(0);
    let (mut tiles, mut risen, mut gaps) = ([zero; N], [zero; N], zero);
    for i in 0..N {
        tiles[i] = V::load(&grid.rows[wall.row(i)]);
        gaps = gaps.minus(V::from_bits(!record.filled[i] | record.merged[i]));
        risen[i] = gaps;
    }

    open_gaps::<V, N, 16>(&mut tiles, &risen);
    open_gaps::<V, N, 8>(&mut tiles, &risen);
    open_gaps::<V, N, 4>(&mut tiles, &risen);
    open_gaps::<V, N, 2>(&mut tiles, &risen);
    open_gaps::<V, N, 1>(&mut tiles, &risen);

    // The lines whose next tile towards the wall is the first of a pair.
    let mut partners = 0;
    for i in (0..N).rev() {
        let (filled, merged) = (record.filled[i], record.merged[i]);
        let halved = V::from_bits(merged | partners).and(V::splat(1));
        grid.rows[wall.row(i)] = tiles[i].minus(halved).and(V::from_bits(filled)).store();
        partners = merged | (partners & !filled);
    }
    count_merges::<N>(grid, wall, record, -1);
    grid.hash = grid.hash.wrapping_sub(record.added_to_hash);
}

/// Each cell fetches the tile `risen` rows before it, one binary digit at a time, highest first.
/// This is the step for the digit `BY`. Cells that were empty fetch something meaningless.
///
/// The later steps fetch from `r` rows before a cell, where `r` is the lower digits of its count.
/// The count there is at most `r` less, so it agrees in this digit.
#[inline(always)]
fn open_gaps<V: Lanes, const N: usize, const BY: usize>(tiles: &mut [V; N], risen: &[V; N]) {
    let digit = V::splat(BY as u8);
    for i in (BY..N).rev() {
        tiles[i] = tiles[i].blend(tiles[i - BY], risen[i].and(digit).equals(digit));
    }
}

/// Enters each merge in the counts, or with a `sign` of -1 takes it out. The grid must be as it was
/// before the slide.
#[inline(always)]
fn count_merges<const N: usize>(grid: &mut Grid, wall: Wall, record: &SlideRecord, sign: i16) {
    // Two rows at a time, since the end of each inner loop is mispredicted.
    for i in (0..N).step_by(2) {
        let mut cells = u64::from(record.merged[i]) | u64::from(record.merged[i + 1]) << WIDTH;
        while cells != 0 {
            let cell = cells.trailing_zeros() as usize;
            cells &= cells - 1;
            let tile = usize::from(grid.rows[wall.row(i + cell / WIDTH)].0[cell % WIDTH]);
            for (exponent, change) in [(tile, -2 * sign), (tile + 1, sign)] {
                let count = &mut grid.counts[exponent % EXPONENTS];
                *count = count.wrapping_add_signed(change);
            }
        }
    }
}
