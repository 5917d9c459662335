//! Guesses where the test cases of an input begin.
//!
//! To remove half of the cases, a pass must know where one ends and how many come before it. Asking
//! the validator would take a run for each row. So this tries rules for the length of a case, which
//! costs no runs, and keeps the first that accounts for every row.

use std::iter::successors;

use itertools::iproduct;

use super::page::Page;

/// A run of rows whose length is `rows`, plus `times` the number in this column of its first row.
#[derive(Clone, Copy)]
struct CountedRun {
    column: usize,
    times: usize,
    rows: usize,
}

impl CountedRun {
    fn all() -> impl Iterator<Item = CountedRun> + Clone {
        let lengths = [(0, 0), (0, 1), (1, 1), (2, 1), (0, 2), (1, 2)];
        iproduct!(lengths, 0..=4).map(|((column, times), rows)| CountedRun {
            column,
            times,
            rows,
        })
    }

    fn end(self, page: &Page, start: usize) -> Option<usize> {
        let count = if self.times == 0 {
            0
        } else {
            page.count((start, self.column))?
        };
        Some(start + self.rows + self.times * count)
    }
}

/// The first row of each case from `start` on, and the row after the last. There are `count`
/// cases, or else they go on until the end or until a last row of zeros.
///
/// A case is taken to be one counted run or two, such as a header with its rows and then the queries.
/// A rule whose cases cover the page exactly is almost surely the right one.
pub fn bounds(page: &Page, start: usize, count: Option<usize>) -> Option<Vec<usize>> {
    let last = page.rows.len() - 1;
    let is_mark = |token: &str| matches!(token, "0" | "-1" | "#" | "END");
    let has_mark = count.is_none() && page.rows[last].iter().all(|token| is_mark(token));
    let end = page.rows.len() - usize::from(has_mark);
    let fits = |bounds: &Vec<usize>| {
        let cases = bounds.len() - 1;
        let are_alike = bounds[1..cases.max(1)]
            .iter()
            .all(|&row| row + 1 == end || page.width(row) == page.width(start));
        bounds[cases] == end
            && (2..end - start).contains(&cases)
            && count.is_none_or(|count| count == cases)
            && are_alike
    };
    // Applies a rule, which goes from the first row of one case to that of the next.
    let tile = |rule: &dyn Fn(usize) -> Option<usize>| {
        let step = |&row: &usize| (row < end).then(|| rule(row))?.filter(|&next| next > row);
        let most = count.map_or(usize::MAX, |count| count + 1);
        Some(successors(Some(start), step).take(most).collect()).filter(fits)
    };
    if start >= end {
        return None;
    }
    let one_run = CountedRun::all().filter(|run| run.times > 0);
    let equal_height = count.and_then(|count| (end - start).checked_div(count));
    let mut two_runs = iproduct!(
        CountedRun::all(),
        one_run.clone().filter(|run| run.times == 1)
    );
    let next_header = |row: usize| {
        let body = page.rows_while(row + 1, |row| page.width(row) != page.width(start));
        Some(body.end.min(end))
    };
    (one_run
        .clone()
        .find_map(|run| tile(&|row| run.end(page, row))))
    .or_else(|| tile(&|row| Some(row + equal_height?)))
    .or_else(|| two_runs.find_map(|(a, b)| tile(&|row| b.end(page, a.end(page, row)?))))
    .or_else(|| tile(&next_header))
}
