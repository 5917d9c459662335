//! A list among the draws, and how to delete its items.

use std::collections::HashMap;
use std::ops::Range;

use super::edit::DrawEdit;
use crate::draw::Draw;

/// Draws that go when either of two items does: a cell of a square matrix has a row and a column.
#[derive(Clone, PartialEq)]
pub(super) struct ItemDraws {
    pub(super) draws: Range<usize>,
    pub(super) items: [usize; 2],
}

/// One guess at the items that a count governs.
#[derive(Clone, PartialEq)]
pub(super) struct DrawList {
    /// The position of the count, unless each item announces itself.
    pub(super) count: Option<usize>,
    pub(super) len: usize,
    /// An item may have none, like a vertex that only edges mention.
    pub(super) cells: Vec<ItemDraws>,
}

impl DrawList {
    /// How many items can go at once.
    pub(super) fn spare(&self, draws: &[Draw]) -> usize {
        let room = |count: usize| usize::try_from(draws[count].distance()).unwrap_or(usize::MAX);
        self.count.map_or(self.len, room).min(self.len)
    }

    /// Cuts the items for which `goes` holds, `number` of them, and lowers the count to match.
    pub(super) fn delete(
        &self,
        draws: &[Draw],
        number: usize,
        goes: impl Fn(usize) -> bool,
    ) -> DrawEdit {
        let cut = self
            .cells
            .iter()
            .filter(|cell| cell.items.into_iter().any(&goes));
        let count = self.count.map(|at| (at, draws[at].value - number as i128));
        DrawEdit::cut(cut.map(|cell| cell.draws.clone())).and(count)
    }

    /// The list as it is after `items` have been deleted.
    pub(super) fn forget(&mut self, items: &Range<usize>) {
        let mut cut = 0;
        self.len -= items.len();
        self.cells.retain_mut(|cell| {
            let goes = cell.items.iter().any(|item| items.contains(item));
            if goes {
                cut += cell.draws.len();
            } else {
                cell.draws = cell.draws.start - cut..cell.draws.end - cut;
                for later in cell.items.iter_mut().filter(|item| **item >= items.start) {
                    *later -= items.len();
                }
            }
            !goes
        });
    }

    /// The draws that may be numbers of items: their bounds fit the length, or grow up to it. With
    /// `loosely`, it is enough that the values of their site do.
    pub(super) fn indexes(&self, draws: &[Draw], loosely: bool) -> Vec<usize> {
        let (len, from) = (self.len as i128, self.count.map_or(0, |count| count + 1));
        let mut sites: HashMap<u64, (i128, bool, bool)> = HashMap::new();
        for draw in &draws[from..] {
            let (high, varies, fits) = sites.entry(draw.site).or_insert((draw.high, false, true));
            *varies |= draw.high != *high;
            *fits &= (0..=len).contains(if loosely { &draw.value } else { &draw.high });
        }
        let is_index = |draw: &Draw| {
            let (_, varies, fits) = sites[&draw.site];
            let spans = (0..=1).contains(&draw.low) && (len - 2..=len).contains(&draw.high);
            spans || fits && (varies || loosely)
        };
        (from..draws.len())
            .filter(|&at| is_index(&draws[at]))
            .collect()
    }
}
