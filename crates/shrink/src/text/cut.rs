//! Removes items from the lists of an input, and adjusts what referred to them.

use std::ops::Range;

use itertools::Itertools;

use super::list::TextList;
use super::page::{Page, Spot, distinct, total};

/// One guess at a sequence of items in the input, such as the vertices of a graph. Each item has an
/// entry in every one of the lists, as a point has in a row of x and a row of y.
#[derive(Clone, PartialEq)]
pub struct Axis {
    /// Where the input states how many items there are, if it does.
    pub counter: Option<Spot>,
    pub length: usize,
    pub lists: Vec<TextList>,
    pub adjustment: Adjustment,
}

/// Rows that mention items, such as edges or queries.
#[derive(Clone, PartialEq)]
pub struct MentionRows {
    pub counter: Option<Spot>,
    pub rows: Range<usize>,
}

/// What else changes when items go. A *mention* is a number that names an item, as an edge's ends
/// name vertices. The `Vec<Spot>` of a variant holds counts of other things, which are no mentions.
#[derive(Clone, PartialEq)]
pub enum Adjustment {
    Nothing,
    /// A mention of a removed item moves to the one before it.
    Renumber {
        spared: Vec<Spot>,
        /// Whether the lists themselves hold mentions, as a list of parents does.
        in_lists: bool,
    },
    /// A row that mentions a removed item goes.
    Drop(MentionRows, Vec<Spot>),
    /// A removed vertex merges with a neighbour, which keeps a tree a tree and a graph connected.
    Contract(MentionRows, Vec<Spot>),
    /// What is left of a permutation is numbered afresh.
    Rank,
    /// A number that was the sum of a list becomes its new sum.
    Sum,
}

impl Axis {
    /// The text without the items `cut`, or nothing if the adjustment finds nothing to do.
    pub fn without(&self, before: &Page, cut: Range<usize>) -> Option<String> {
        let (mut page, mut gone) = (before.clone(), vec![false; before.rows.len()]);
        if let Adjustment::Renumber { spared, .. }
        | Adjustment::Drop(_, spared)
        | Adjustment::Contract(_, spared) = &self.adjustment
        {
            self.renumber(&mut page, &cut, spared, &mut gone)?;
        }
        if let Some(counter) = self.counter {
            page.set(counter, self.length - cut.len());
        }
        for list in &self.lists {
            match &self.adjustment {
                // The rows of a tree's edges go by the vertices that merge, and not by their place.
                Adjustment::Contract(edges, _) if edges.rows == list.rows() => {}
                _ => list.remove(&mut page, &cut, self.length, &mut gone),
            }
        }
        // Rows are at first only emptied, so that every spot keeps its meaning for the adjustment.
        for row in gone.iter().positions(|&gone| gone) {
            page.rows[row].clear();
        }
        match self.adjustment {
            Adjustment::Rank => self.rank(before, &mut page)?,
            Adjustment::Sum => self.sum(before, &mut page)?,
            _ => {}
        }
        let mut gone = gone.into_iter();
        page.rows.retain(|_| gone.next() == Some(false));
        Some(page.text())
    }

    /// The numbers in the lists before the cut and after it: those of each row if the items lie
    /// side by side, and those of each column if the items are rows.
    fn series(&self, before: &Page, after: &Page) -> Vec<[Vec<(Spot, i128)>; 2]> {
        let mut series = Vec::new();
        for list in &self.lists {
            match list {
                TextList::Tokens { rows, skip, .. } => {
                    for row in rows.clone() {
                        let read =
                            |page: &Page| page.numbers(page.spots_in(row..row + 1).skip(*skip));
                        series.push([before, after].map(read));
                    }
                }
                TextList::Rows(rows, _) => {
                    for column in 0..before.width(rows.start).min(6) {
                        let read =
                            |page: &Page| page.numbers(rows.clone().map(|row| (row, column)));
                        series.push([before, after].map(read));
                    }
                }
                _ => {}
            }
        }
        series
    }

    /// Closes the gaps in each series that may have been a permutation. `None` if there is none.
    fn rank(&self, before: &Page, page: &mut Page) -> Option<()> {
        let mut adjusted = None;
        for [old, new] in self.series(before, page) {
            if let [least @ (0 | 1), .., largest] = distinct(&old)[..]
                && largest <= self.length as i128
            {
                let left = distinct(&new);
                for (spot, value) in new {
                    let rank = left.partition_point(|other| *other < value);
                    page.set(spot, least + rank as i128);
                }
                adjusted = Some(());
            }
        }
        adjusted
    }

    /// Corrects each number outside the lists that was the sum of a series. `None` if none was.
    fn sum(&self, before: &Page, page: &mut Page) -> Option<()> {
        let counter = self.counter?;
        let is_listed = |row| self.lists.iter().any(|list| list.rows().contains(&row));
        let outside = before
            .spots()
            .filter(|&spot| spot != counter && !is_listed(spot.0));
        let outside = before.numbers(outside.take(20));
        let mut adjusted = None;
        for [old, new] in self.series(before, page) {
            let old = total(&old);
            if let Some(&(spot, _)) = outside.iter().find(|(_, value)| *value == old) {
                page.set(spot, total(&new));
                adjusted = Some(());
            }
        }
        adjusted
    }
}
