//! Guesses which lists of an input belong together. The validator sorts the guesses out.

use std::ops::Range;

use itertools::{Itertools, chain};

use super::cases;
use super::counts::{RUNS, counters, lists, row_lists};
use super::cut::{Adjustment, Axis, MentionRows};
use super::list::TextList;
use super::page::{Page, Spot};

/// A bound on the guesses, of which there are many where all numbers are small.
const READINGS: usize = 14;

/// Every way to read the page as a sequence of items, the outermost first.
pub fn guess(page: &Page) -> Vec<Axis> {
    let counters = counters(page);
    let mut axes = Vec::new();
    let uncounted = |length, list| Axis {
        counter: None,
        length,
        lists: vec![list],
        adjustment: Adjustment::Nothing,
    };
    if let Some(bounds) = cases::bounds(page, 0, None) {
        axes.push(uncounted(bounds.len() - 1, TextList::Cases(bounds.into())));
    }
    let mut tables = Vec::new();
    for &(spot, count) in &counters {
        for rows in row_lists(page, (spot, count), count, &counters) {
            let counter = Some(spot);
            tables.push(MentionRows { counter, rows });
        }
    }
    for &(counter, length) in &counters {
        for lists in readings(page, (counter, length), &counters) {
            let adjustments = adjustments(page, counter, length, &lists, &tables);
            axes.extend(adjustments.into_iter().map(|adjustment| Axis {
                counter: Some(counter),
                length,
                lists: lists.clone(),
                adjustment,
            }));
        }
    }
    let height = page.rows.len();
    axes.push(uncounted(height, TextList::Rows(0..height, 1)));
    for run in page.runs(0).take(RUNS) {
        let single_rows = run.clone().take(RUNS).map(|row| row..row + 1);
        for rows in chain([run], single_rows) {
            let width = page.width(rows.start);
            let tokens = TextList::Tokens {
                rows: rows.clone(),
                skip: 0,
                stride: 1,
            };
            axes.push(uncounted(width, tokens));
            for column in 0..width.min(RUNS) {
                let mut lengths = rows.clone().map(|row| page.token((row, column)).len());
                if let Ok(length @ 4..) = lengths.all_equal_value() {
                    axes.push(uncounted(length, TextList::Letters(rows.clone(), column)));
                }
            }
        }
    }
    axes.dedup();
    axes
}

/// Sets of lists that may shorten together: rows and columns of a square, or parallel lists.
fn readings(page: &Page, counter: (Spot, usize), counters: &[(Spot, usize)]) -> Vec<Vec<TextList>> {
    let lists = lists(page, counter, counters);
    // Takes each list in turn, unless it clashes with one that is already taken.
    let greedy = |lists: &mut dyn Iterator<Item = &TextList>| {
        lists.fold(Vec::<TextList>::new(), |mut chosen, list| {
            if !chosen.iter().any(|other| other.clashes(list)) {
                chosen.push(list.clone());
            }
            chosen
        })
    };
    let singles = lists.iter().map(|list| vec![list.clone()]);
    let across = greedy(&mut lists.iter().filter(|list| list.is_across()));
    let down = greedy(&mut lists.iter().filter(|list| !list.is_across()));
    let pairs = (0..lists.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let pairs = pairs.map(|pair| greedy(&mut pair.iter().map(|&at| &lists[at])));
    let mut readings = Vec::new();
    for reading in chain!([greedy(&mut lists.iter()), across, down], singles, pairs) {
        if readings.len() < READINGS && !reading.is_empty() && !readings.contains(&reading) {
            readings.push(reading);
        }
    }
    // A count near the top may have no list of its own, as with the vertices of a graph.
    readings.extend((counter.0.0 < 2).then(Vec::new));
    readings
}

/// What else may have to change when the items of these lists go.
fn adjustments(
    page: &Page,
    counter: Spot,
    length: usize,
    lists: &[TextList],
    tables: &[MentionRows],
) -> Vec<Adjustment> {
    let mut adjustments = Vec::from_iter((!lists.is_empty()).then_some(Adjustment::Nothing));
    if matches!(lists, [TextList::Cases(_), ..]) {
        return adjustments;
    }
    let others = tables
        .iter()
        .filter(|table| table.counter != Some(counter) && table.rows.start > counter.0);
    let spared: Vec<Spot> = others.clone().filter_map(|table| table.counter).collect();
    let are_edges = |rows: &Range<usize>| {
        let is_vertex = |spot| page.count(spot).is_some_and(|vertex| vertex <= length);
        rows.clone()
            .all(|row| is_vertex((row, 0)) && is_vertex((row, 1)))
    };
    let tree = lists.iter().find_map(|list| match list {
        TextList::Rows(rows, 1) if rows.len() + 1 == length => Some(MentionRows {
            counter: None,
            rows: rows.clone(),
        }),
        _ => None,
    });
    let is_apart = |table: &&MentionRows| !lists.iter().any(|list| list.overlaps(&table.rows));
    for table in tree.iter().chain(others.filter(is_apart).take(2)) {
        if are_edges(&table.rows) {
            adjustments.push(Adjustment::Contract(table.clone(), spared.clone()));
        }
        if table.counter.is_some() {
            adjustments.push(Adjustment::Drop(table.clone(), spared.clone()));
        }
    }
    adjustments.push(Adjustment::Renumber {
        spared,
        in_lists: false,
    });
    if !lists.is_empty() {
        adjustments.extend([
            Adjustment::Renumber {
                spared: Vec::new(),
                in_lists: true,
            },
            Adjustment::Rank,
            Adjustment::Sum,
        ]);
    }
    adjustments
}
