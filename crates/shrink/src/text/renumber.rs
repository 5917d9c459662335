//! Adjusts the numbers that name items, after some of the items have gone.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::Range;

use itertools::Itertools;

use super::cut::{Adjustment, Axis};
use super::page::{Page, Spot};

impl Axis {
    /// Changes each mention to the item's new number, and marks the rows that go with the items as
    /// `gone`. `None` if the axis has lists and nothing mentions its items.
    pub(super) fn renumber(
        &self,
        page: &mut Page,
        cut: &Range<usize>,
        spared: &[Spot],
        gone: &mut [bool],
    ) -> Option<()> {
        let mentions = self.mentions(page, spared);
        // Items are numbered from 0 or from 1.
        let base = usize::from(
            mentions.iter().all(|&(_, value)| value > 0)
                || mentions.iter().any(|&(_, value)| value == self.length),
        );
        let mut merged_into = HashMap::new();
        let item = |value: usize| value.checked_sub(base).filter(|&item| item < self.length);
        match &self.adjustment {
            Adjustment::Contract(table, _) => {
                let ends = |row| Some([item(page.count((row, 0))?)?, item(page.count((row, 1))?)?]);
                let edges: Vec<[usize; 2]> = table.rows.clone().map(ends).collect::<Option<_>>()?;
                merged_into = contract(&edges, cut, &mut gone[table.rows.clone()]);
            }
            Adjustment::Drop(table, _) => {
                for &((row, _), value) in &mentions {
                    let is_cut = item(value).is_some_and(|item| cut.contains(&item));
                    gone[row] |= is_cut && table.rows.contains(&row);
                }
            }
            _ => {}
        }
        for &(spot, value) in &mentions {
            let Some(item) = item(value) else { continue };
            let target = match merged_into.get(&item) {
                Some(&vertex) => vertex,
                None if cut.contains(&item) => cut.start.saturating_sub(1),
                None => item,
            };
            let gap = if target >= cut.end { cut.len() } else { 0 };
            page.set(spot, base + target - gap);
        }
        if let Adjustment::Contract(table, _) | Adjustment::Drop(table, _) = &self.adjustment
            && let Some(counter) = table.counter
        {
            page.lower(counter, gone.iter().filter(|gone| **gone).count() as i128);
        }
        (!mentions.is_empty() || self.lists.is_empty()).then_some(())
    }

    /// The numbers that seem to name items: those in range, in a column where that is common.
    /// A column of only 1, 2 and 3 beside a long list tells kinds of query apart.
    fn mentions(&self, page: &Page, spared: &[Spot]) -> Vec<(Spot, usize)> {
        let Some(counter) = self.counter else {
            return Vec::new();
        };
        let is_data = |row: usize| match &self.adjustment {
            Adjustment::Renumber { in_lists: true, .. } => false,
            Adjustment::Contract(table, _) if table.rows.contains(&row) => false,
            _ => self.lists.iter().any(|list| list.rows().contains(&row)),
        };
        let spots = page.spots_in(counter.0..page.rows.len());
        let spots =
            spots.filter(|spot| *spot != counter && !is_data(spot.0) && !spared.contains(spot));
        // Numbers have one meaning if they share a column of narrow rows, or stand in wide rows.
        let field = |(row, column): Spot| {
            let width = page.width(row);
            (row == counter.0, width, if width > 6 { 0 } else { column })
        };
        let in_range = |spot| page.count(spot).filter(|&value| value <= self.length);
        let mut fields: HashMap<_, (usize, usize, usize)> = HashMap::new();
        for spot in spots.clone() {
            let (all, named, largest) = fields.entry(field(spot)).or_default();
            *all += 1;
            if let Some(value) = in_range(spot) {
                (*named, *largest) = (*named + 1, value.max(*largest));
            }
        }
        let names_items = |&(spot, _): &(Spot, usize)| {
            let (all, named, largest) = fields[&field(spot)];
            named * 3 >= all && (largest > 3 || self.length <= 6 || all <= 6)
        };
        spots
            .filter_map(|spot| Some((spot, in_range(spot)?)))
            .filter(names_items)
            .collect()
    }
}

/// Merges each vertex in `cut` with the nearest one that stays, and marks the edges that become
/// loops or repeats. Returns the vertex that each has become.
fn contract(edges: &[[usize; 2]], cut: &Range<usize>, gone: &mut [bool]) -> HashMap<usize, usize> {
    let both_ways = edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
    let neighbours = both_ways.into_group_map();
    let staying = neighbours.keys().filter(|vertex| !cut.contains(vertex));
    let mut queue: VecDeque<usize> = staying.copied().sorted().collect();
    let mut merged_into: HashMap<usize, usize> =
        queue.iter().map(|&vertex| (vertex, vertex)).collect();
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[&vertex] {
            if !merged_into.contains_key(&next) {
                merged_into.insert(next, merged_into[&vertex]);
                queue.push_back(next);
            }
        }
    }
    let stays = |edge: &[usize; 2]| !edge.iter().any(|end| cut.contains(end));
    let unordered = |edge: &[usize; 2]| {
        let [a, b] = edge.map(|end| merged_into.get(&end));
        (a.min(b), a.max(b))
    };
    let mut present: HashSet<_> = edges
        .iter()
        .filter(|edge| stays(edge))
        .map(unordered)
        .collect();
    for (edge, gone) in edges.iter().zip(gone).filter(|(edge, _)| !stays(edge)) {
        let (a, b) = unordered(edge);
        *gone = a == b || !present.insert((a, b));
    }
    merged_into
}
