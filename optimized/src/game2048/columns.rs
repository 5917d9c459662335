//! Operations on all columns of a grid at once, written once for both kernels.
//!
//! A row is a vector with one lane for each column, and no step branches on a tile. `N` is the
//! height of the grid. Everything is inlined, so that it takes on the caller's instruction set.

use super::row::{SlideFacts, TileRow};

/// A row in a register. A *mask* has all bits set in the lanes where it holds, and none elsewhere;
/// as a number it is -1, so subtracting a mask adds one.
pub trait Lanes: Copy {
    fn load(row: &TileRow) -> Self;
    fn store(self) -> TileRow;
    fn splat(byte: u8) -> Self;
    /// The mask of the lanes that are equal.
    fn equals(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    /// `self & !other`.
    fn without(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    /// `self` where `flags`, which is below 128, is not zero; zero elsewhere.
    fn only_where(self, flags: Self) -> Self;
    /// Whether a mask holds in any lane.
    fn any(self) -> bool;
    /// A mask as one bit for each lane, lowest first.
    fn to_bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;
    /// `other` where a mask holds, and `self` elsewhere.
    fn blend(self, other: Self, mask: Self) -> Self;
    fn sum(self) -> u32;
    fn largest(self) -> u8;
}

/// Slides every column towards row 0. With `flip`, the grid is first turned upside down.
#[inline(always)]
pub fn slide<V: Lanes, const N: usize>(
    from: &[TileRow],
    to: &mut [TileRow],
    flip: bool,
) -> SlideFacts {
    let (from, to) = (&from[..N], &mut to[..N]);
    let row = |i| &from[if flip { N - 1 - i } else { i }];
    let mut tiles = [V::splat(0); N];
    let facts = slide_rows(row, &mut tiles, |_, _, _| {});
    for i in 0..N {
        to[i] = tiles[i].store();
    }
    facts
}

/// Slides the rows `row(0)` to `row(N - 1)` towards the first, into `tiles`. For each later row,
/// `note` is told its number and two masks: its empty cells, and its tiles that merge into an
/// earlier one.
#[inline(always)]
pub fn slide_rows<'a, V: Lanes, const N: usize>(
    row: impl Fn(usize) -> &'a TileRow,
    tiles: &mut [V; N],
    mut note: impl FnMut(usize, V, V),
) -> SlideFacts {
    let zero = V::splat(0);

    // Merge first, across the gaps, so that the gaps need closing only once. A tile is held back
    // until the next tile of its column shows whether the two merge.
    let mut gaps_before = [zero; N];
    let (mut gaps, mut merged, mut triple) = (zero, zero, zero);
    let mut last = V::load(row(0));
    // Where `last` is not waiting for a partner: it has merged, or there has been no tile yet.
    let mut spent = last.equals(zero);
    // No exponent equals a mask, so an empty cell never matches `last`.
    last = last.or(spent);
    for i in 1..N {
        let tile = V::load(row(i));
        let (empty, same) = (tile.equals(zero), tile.equals(last));
        let merges = same.without(spent);
        note(i, empty, merges);
        let gap = empty.or(spent);
        tiles[i - 1] = last.without(gap).minus(merges);
        gaps_before[i - 1] = gaps;
        gaps = gaps.minus(gap);
        merged = merged.or(same);
        triple = triple.or(same.and(spent));
        spent = merges.or(spent.and(empty));
        last = tile.or(last.and(empty));
    }
    (tiles[N - 1], gaps_before[N - 1]) = (last.without(spent), gaps);

    close_gaps::<V, N, 1>(tiles, &gaps_before);
    close_gaps::<V, N, 2>(tiles, &gaps_before);
    close_gaps::<V, N, 4>(tiles, &gaps_before);
    close_gaps::<V, N, 8>(tiles, &gaps_before);
    close_gaps::<V, N, 16>(tiles, &gaps_before);

    let mut largest = zero;
    for tile in tiles {
        largest = largest.max(*tile);
    }
    SlideFacts {
        largest: largest.largest(),
        merged: merged.any(),
        triple: triple.any(),
    }
}

/// A tile must rise by the number of gaps before it, and does so one binary digit at a time, lowest
/// first. This is the step for the digit `BY`.
///
/// Tiles never collide: the counts of two tiles differ by less than the tiles' distance, and the one
/// behind gains no more than that difference on the other. The counts need not travel with the
/// tiles: a tile that has risen `r` rows finds a count at most `r` below its own, and `r` is just
/// the digits already used, so the other digits agree.
#[inline(always)]
fn close_gaps<V: Lanes, const N: usize, const BY: usize>(tiles: &mut [V; N], gaps_before: &[V; N]) {
    for i in BY..N {
        let rising = tiles[i].only_where(gaps_before[i].and(V::splat(BY as u8)));
        tiles[i] = tiles[i].minus(rising);
        tiles[i - BY] = tiles[i - BY].or(rising);
    }
}

/// The number of tiles with the exponent `tile`.
#[inline(always)]
pub fn count<V: Lanes, const N: usize>(grid: &[TileRow], tile: u8) -> u32 {
    let mut count = V::splat(0);
    for row in &grid[..N] {
        count = count.minus(V::load(row).equals(V::splat(tile)));
    }
    count.sum()
}

/// How many pairs of tiles with the exponent `tile` a slide would merge. A run of `k` equal tiles
/// gives `k / 2` pairs from either end, so the number holds for both directions.
#[inline(always)]
pub fn pairs<V: Lanes, const N: usize>(grid: &[TileRow], tile: u8) -> u32 {
    let zero = V::splat(0);
    let (mut pairs, mut waiting) = (zero, zero);
    for row in &grid[..N] {
        let row = V::load(row);
        let found = row.equals(V::splat(tile));
        pairs = pairs.minus(waiting.and(found));
        waiting = found.without(waiting).or(waiting.and(row.equals(zero)));
    }
    pairs.sum()
}

/// Whether no tile lies directly above an equal one.
#[inline(always)]
pub fn is_settled<V: Lanes, const N: usize>(grid: &[TileRow]) -> bool {
    let (grid, zero) = (&grid[..N], V::splat(0));
    let mut touching = zero;
    for i in 1..N {
        let (above, row) = (V::load(&grid[i - 1]), V::load(&grid[i]));
        touching = touching.or(row.equals(above).without(row.equals(zero)));
    }
    !touching.any()
}
