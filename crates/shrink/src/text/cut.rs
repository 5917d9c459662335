//! Removes items from the lists of an input, and adjusts what referred to them.

use std::collections::BTreeSet;
use std::ops::Range;

use super::list::TextList;
use super::page::{Page, Spot};

/// A sequence of items, each of which has an entry in every one of the lists.
#[derive(Clone, PartialEq)]
pub struct Axis {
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

/// What else changes when items go. The spots that these list hold counts of other things, and must
/// not be taken for mentions of items.
#[derive(Clone, PartialEq)]
pub enum Adjustment {
    Nothing,
    /// A mention of a removed item moves to the one before it.
    Renumber {
        spared: Vec<Spot>,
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
        self.counter
            .inspect(|&counter| page.set(counter, self.length - cut.len()));
        // The rows of a tree's edges go by the vertices that merge, and not by their place.
        let is_contracted = |list: &&TextList| matches!(&self.adjustment, Adjustment::Contract(table, _) if table.rows == list.rows());
        for list in self.lists.iter().filter(|list| !is_contracted(list)) {
            list.remove(&mut page, &cut, self.length, &mut gone);
        }
        for (row, _) in page.rows.iter_mut().zip(&gone).filter(|(_, gone)| **gone) {
            row.clear();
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

    /// The numbers in the lists: those of each row that lies across, and of each column otherwise.
    fn series(&self, page: &Page, before: &Page) -> Vec<Vec<(Spot, i128)>> {
        let numbers = |spots: &mut dyn Iterator<Item = Spot>| {
            spots
                .filter_map(|spot| Some((spot, page.number(spot)?)))
                .collect()
        };
        let mut series = Vec::new();
        for list in &self.lists {
            match list {
                TextList::Tokens { rows, skip, .. } => series.extend(
                    rows.clone()
                        .map(|row| numbers(&mut page.spots_in(row..row + 1).skip(*skip))),
                ),
                TextList::Rows(rows, _) => series.extend(
                    (0..before.width(rows.start).min(6))
                        .map(|column| numbers(&mut rows.clone().map(|row| (row, column)))),
                ),
                _ => {}
            }
        }
        series
    }

    fn rank(&self, before: &Page, page: &mut Page) -> Option<()> {
        let mut adjusted = None;
        for (old, new) in self
            .series(before, before)
            .into_iter()
            .zip(self.series(page, before))
        {
            let values = |series: &[(Spot, i128)]| {
                Vec::from_iter(BTreeSet::from_iter(series.iter().map(|(_, value)| *value)))
            };
            let (old, left) = (values(&old), values(&new));
            if let [least @ (0 | 1), .., largest] = old[..]
                && largest <= self.length as i128
            {
                for (spot, value) in new {
                    page.set(
                        spot,
                        least + left.partition_point(|other| *other < value) as i128,
                    );
                }
                adjusted = Some(());
            }
        }
        adjusted
    }

    fn sum(&self, before: &Page, page: &mut Page) -> Option<()> {
        let counter = self.counter?;
        let total = |series: Vec<(Spot, i128)>| series.iter().map(|(_, value)| value).sum::<i128>();
        let is_outside =
            |&(row, _): &Spot| !self.lists.iter().any(|list| list.rows().contains(&row));
        let outside: Vec<Spot> = before
            .spots()
            .filter(is_outside)
            .filter(|spot| *spot != counter)
            .take(20)
            .collect();
        let mut adjusted = None;
        for (old, new) in self
            .series(before, before)
            .into_iter()
            .zip(self.series(page, before))
        {
            let old = total(old);
            if let Some(&spot) = outside
                .iter()
                .find(|&&spot| before.number(spot) == Some(old))
            {
                page.set(spot, total(new));
                adjusted = Some(());
            }
        }
        adjusted
    }
}
