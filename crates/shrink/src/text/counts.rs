//! Finds the numbers of an input that may be counts, and the lists that have such lengths.

use std::ops::Range;

use itertools::Itertools;

use super::cases;
use super::list::TextList;
use super::page::{Page, Spot};

/// On a page with no more tokens than this, any number may be a count.
pub const SMALL: usize = 24;
/// How many counts are looked at, and how many runs of rows after each.
const COUNTERS: usize = 40;
pub const RUNS: usize = 6;

/// The numbers that stand where a count would, with their values.
pub fn counters(page: &Page) -> Vec<(Spot, usize)> {
    let is_small = page.spots().nth(SMALL).is_none();
    let heads = |(row, column): Spot| {
        let is_header = page.width(row) <= 6 && (row < 2 || page.breaks_at(row));
        let counts_its_row =
            column < 2 && page.count((row, column)) == Some(page.width(row) - column - 1);
        is_small || is_header || counts_its_row
    };
    let counted = page
        .spots()
        .filter(|&spot| heads(spot))
        .filter_map(|spot| Some((spot, page.count(spot)?)));
    counted
        .filter(|&(_, count)| count > 0)
        .take(COUNTERS)
        .collect()
}

/// The stretches of `length` rows that the number at `counter` may announce.
pub fn row_lists(
    page: &Page,
    (counter, count): (Spot, usize),
    length: usize,
    counters: &[(Spot, usize)],
) -> Vec<Range<usize>> {
    let next = counter.0 + 1;
    let beside = counters
        .iter()
        .filter(|((row, _), _)| *row == counter.0)
        .map(|(_, count)| next + count);
    let runs = page
        .runs(next)
        .take(RUNS)
        .flat_map(|run| [run.start, run.end.saturating_sub(length)]);
    let starts = beside.chain(runs).chain([next, next + count - 1]);
    let fits = |rows: &Range<usize>| {
        let is_first = rows.start == next && length == count && rows.end <= page.rows.len();
        let is_whole = || {
            page.breaks_at(rows.end)
                || page.breaks_at(rows.start) && rows.end + 1 == page.rows.len()
        };
        length > 0 && rows.start >= next && (is_first || is_whole())
    };
    let stretches = starts.sorted().dedup().map(|start| start..start + length);
    stretches.filter(fits).collect()
}

/// The lists that a count may be the length of.
pub fn lists(page: &Page, counter: (Spot, usize), counters: &[(Spot, usize)]) -> Vec<TextList> {
    let ((own, column), count) = counter;
    let mut lists = Vec::new();
    if own == 0 && page.width(0) == 1 {
        let bounds = cases::bounds(page, 1, Some(count));
        lists.extend(bounds.map(|bounds| TextList::Cases(bounds.into())));
    }
    for (length, stride) in [(count, 1), (count - 1, 1), (2 * count, 2)] {
        for rows in row_lists(page, counter, length, counters) {
            lists.push(TextList::Rows(rows, stride));
        }
    }
    // Adds the lists whose items lie side by side in these rows, from the column `first` on.
    let mut across = |rows: Range<usize>, first: usize| {
        let width = page.width(rows.start);
        let shapes = [(count, 1), (2 * count, 2), (3 * count, 3), (count - 1, 1)];
        let fit = |(length, stride)| {
            let skip = width.checked_sub(length).filter(|_| length > 0)?;
            (first..=first + usize::from(length == count))
                .contains(&skip)
                .then_some((skip, stride))
        };
        if let Some((skip, stride)) = shapes.into_iter().find_map(fit) {
            let rows = rows.clone();
            lists.push(TextList::Tokens { rows, skip, stride });
        }
        for column in first..width.min(first + 3) {
            let words = page.rows_while(rows.start, |row| {
                row < rows.end && page.token((row, column)).len() == count
            });
            if !words.is_empty() && count > 1 {
                lists.push(TextList::Letters(words, column));
            }
        }
    };
    across(own..own + 1, column + 1);
    for run in page.runs(own + 1).take(RUNS) {
        // A run may go on into another list that happens to be as wide.
        let beside = counters.iter().filter(|((row, _), _)| *row == own);
        let heights = beside.map(|(_, count)| *count).chain([1, run.len()]);
        let heights = heights.filter(|height| *height <= run.len());
        for height in heights.sorted().rev().dedup() {
            across(run.start..run.start + height, 0);
        }
    }
    lists.extend(triangle(page, own + 1, count));
    lists.sort_by_key(|list| list.rows().start);
    lists.dedup();
    lists
}

fn triangle(page: &Page, next: usize, count: usize) -> Option<TextList> {
    let shapes = [count, count - 1].into_iter().filter(|&height| height > 1);
    let mut places = shapes.flat_map(|height| [next, next + 1].map(|start| start..start + height));
    places.find_map(|rows| {
        let is_lower = rows
            .clone()
            .all(|row| page.width(row) == row - rows.start + 1);
        let is_upper = rows.clone().all(|row| page.width(row) == rows.end - row);
        (is_lower || is_upper).then_some(TextList::Triangle { rows, is_lower })
    })
}
