//! The ways in which a page can hold a list of items.

use std::ops::Range;
use std::sync::Arc;

use super::page::Page;

/// Where a list lies. One that is an entry short, such as the parents in a tree, has none for the first item.
#[derive(Clone, PartialEq)]
pub enum TextList {
    /// The first row of each item, and the row after the last.
    Cases(Arc<[usize]>),
    /// With so many rows to an item.
    Rows(Range<usize>, usize),
    /// In each of the rows, `stride` tokens to an item, after the first `skip`.
    Tokens {
        rows: Range<usize>,
        skip: usize,
        stride: usize,
    },
    /// The letters of this column's token, in each of the rows.
    Letters(Range<usize>, usize),
    /// Half of a square matrix, with its diagonal or without.
    Triangle { rows: Range<usize>, is_lower: bool },
}

impl TextList {
    pub fn rows(&self) -> Range<usize> {
        match self {
            TextList::Cases(bounds) => bounds[0]..bounds[bounds.len() - 1],
            TextList::Rows(rows, _)
            | TextList::Letters(rows, _)
            | TextList::Tokens { rows, .. }
            | TextList::Triangle { rows, .. } => rows.clone(),
        }
    }

    /// Whether its items lie side by side.
    pub fn is_across(&self) -> bool {
        matches!(self, TextList::Tokens { .. } | TextList::Letters(..))
    }

    pub fn overlaps(&self, other: &Range<usize>) -> bool {
        self.rows().start < other.end && other.start < self.rows().end
    }

    /// Whether the two cannot both be right. Only a square has rows and columns in one place.
    pub fn clashes(&self, other: &TextList) -> bool {
        match (self, other) {
            (TextList::Rows(rows, 1), across) | (across, TextList::Rows(rows, 1))
                if across.is_across() && *rows == across.rows() =>
            {
                false
            }
            (TextList::Letters(_, a), TextList::Letters(_, b)) if a != b => false,
            _ => self.overlaps(&other.rows()),
        }
    }

    /// Removes the entries of the items `cut` out of `length`. Rows are only marked as `gone`.
    pub fn remove(&self, page: &mut Page, cut: &Range<usize>, length: usize, gone: &mut [bool]) {
        let entries = |total: usize, stride: usize, offset: usize| {
            let start = cut
                .start
                .saturating_sub(length.saturating_sub(total / stride));
            offset + (start * stride).min(total)..offset + ((start + cut.len()) * stride).min(total)
        };
        match self {
            TextList::Cases(bounds) => gone[bounds[cut.start]..bounds[cut.end]].fill(true),
            TextList::Rows(rows, stride) => {
                gone[entries(rows.len(), *stride, rows.start)].fill(true)
            }
            TextList::Tokens { rows, skip, stride } => {
                for row in &mut page.rows[rows.clone()] {
                    row.drain(entries(row.len() - skip, *stride, *skip));
                }
            }
            TextList::Letters(rows, column) => {
                for row in rows.clone() {
                    let letters = page.token((row, *column)).char_indices();
                    let kept: String = letters
                        .filter(|(at, _)| !cut.contains(at))
                        .map(|(_, letter)| letter)
                        .collect();
                    page.set((row, *column), kept);
                }
            }
            TextList::Triangle { rows, is_lower } => {
                for (place, row) in rows.clone().enumerate() {
                    // Each row belongs to one item, and each of its tokens to another.
                    let (item, mut others) = if *is_lower {
                        (place + length - rows.len(), 0..)
                    } else {
                        (place, length - page.width(row)..)
                    };
                    page.rows[row].retain(|_| others.next().is_some_and(|at| !cut.contains(&at)));
                    gone[row] = cut.contains(&item) || page.rows[row].is_empty();
                }
            }
        }
    }
}
