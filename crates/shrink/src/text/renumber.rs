//! Adjusts the numbers that name items, after some of the items have gone.

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};
use std::ops::Range;

use super::cut::{Adjustment, Axis};
use super::page::{Page, Spot};

impl Axis {
    pub(super) fn renumber(
        &self,
        page: &mut Page,
        cut: &Range<usize>,
        spared: &[Spot],
        gone: &mut [bool],
    ) -> Option<()> {
        let mentions = self.mentions(page, spared);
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
                for &((row, _), value) in mentions
                    .iter()
                    .filter(|((row, _), _)| table.rows.contains(row))
                {
                    gone[row] |= item(value).is_some_and(|item| cut.contains(&item));
                }
            }
            _ => {}
        }
        for &(spot, value) in &mentions {
            if let Some(item) = item(value) {
                let nearest = if cut.contains(&item) {
                    cut.start.saturating_sub(1)
                } else {
                    item
                };
                let target = merged_into.get(&item).copied().unwrap_or(nearest);
                page.set(
                    spot,
                    base + if target >= cut.end {
                        target - cut.len()
                    } else {
                        target
                    },
                );
            }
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
        let field = |(row, column): Spot| {
            (
                row == counter.0,
                page.width(row),
                if page.width(row) > 6 { 0 } else { column },
            )
        };
        let in_range = |spot| page.count(spot).filter(|&value| value <= self.length);
        let mut fields: HashMap<_, (usize, usize, usize)> = HashMap::new();
        for spot in spots.clone() {
            let (all, named, largest) = fields.entry(field(spot)).or_default();
            let value = in_range(spot);
            (*all, *named, *largest) = (
                *all + 1,
                *named + usize::from(value.is_some()),
                value.unwrap_or(0).max(*largest),
            );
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
    let mut neighbours: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &[a, b] in edges {
        neighbours.entry(a).or_default().push(b);
        neighbours.entry(b).or_default().push(a);
    }
    let mut queue: VecDeque<usize> = neighbours
        .keys()
        .copied()
        .filter(|vertex| !cut.contains(vertex))
        .collect();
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
