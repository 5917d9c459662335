//! Passes that make an input shorter by whole items.

use std::cell::Cell;
use std::ops::Range;

use super::access::TextDriver;
use super::cut::Axis;
use super::page::Page;
use super::{axes, counts};
use crate::schedule::Flow;

/// Up to this length, every stretch of an axis is tried.
const SHORT: usize = 5;
/// A page with more tokens has too many stretches of rows to try them all.
const MOST_TOKENS: usize = 60;

/// Removes halves, quarters and eighths of each list, which takes few tries however long it is.
pub fn remove_large_parts(driver: &mut dyn TextDriver) -> Flow {
    remove(driver, 8)
}

/// Removes ever shorter stretches of each list, down to single items.
pub fn remove_items(driver: &mut dyn TextDriver) -> Flow {
    remove(driver, usize::MAX)
}

/// Removes stretches of items along every axis, down to one part in `fineness` of its length.
fn remove(driver: &mut dyn TextDriver, fineness: usize) -> Flow {
    // Where to go on after a success, which leaves the axes much as they were.
    let (mut first_axis, mut resume) = (0, None);
    'changed: loop {
        let text = driver.best();
        let page = Page::parse(&text);
        for (place, axis) in axes::guess(&page).iter().enumerate().skip(first_axis) {
            if let Some(cut) = remove_along(driver, &page, axis, fineness, resume.take())? {
                (first_axis, resume) = (place, Some(cut));
                continue 'changed;
            }
        }
        return Ok(());
    }
}

/// Returns the stretch that went, if one did. `last` is the one that went before it.
fn remove_along(
    driver: &mut dyn TextDriver,
    page: &Page,
    axis: &Axis,
    fineness: usize,
    last: Option<Range<usize>>,
) -> Flow<Option<Range<usize>>> {
    let length = axis.length;
    let mut cuts = stretches(length, axis.counter.is_some(), fineness);
    if let Some(last) = last.filter(|_| length > 4 * SHORT) {
        cuts.retain(|cut| cut.len() <= 2 * last.len());
        let next = cuts
            .iter()
            .position(|cut| cut.len() <= last.len() && cut.end <= last.start);
        let next = next.filter(|_| last.len() * 8 < length).unwrap_or(0);
        cuts.rotate_left(next);
    }
    // If the axis is a wrong guess, every cut is invalid. So the first two are tried, then the first
    // and the last item alone, and the other cuts only if one of those was valid.
    let (probes, others) = cuts.split_at(cuts.len().min(2));
    let is_plausible = Cell::new(false);
    let mut first_of = |cuts: &[Range<usize>]| {
        let mut texts = cuts.iter().map_while(|cut| axis.without(page, cut.clone()));
        let found = driver.first(&mut texts, &mut |_| is_plausible.set(true))?;
        Ok(found.map(|index| cuts[index].clone()))
    };
    if let Some(cut) = first_of(probes)? {
        return Ok(Some(cut));
    }
    if length > 0 && !is_plausible.get() && first_of(&[length - 1..length, 0..1])?.is_some() {
        // The long stretches have not been tried, so the next turn starts with them again.
        return Ok(Some(0..length));
    }
    if is_plausible.get() || length <= SHORT {
        return first_of(others);
    }
    Ok(None)
}

/// For a shape that was not guessed: lowers a count, and lets the validator's bounds repair the rest.
pub fn lower_counts(driver: &mut dyn TextDriver) -> Flow {
    let text = driver.best();
    let page = &Page::parse(&text);
    let mut lowered = counts::counters(page)
        .into_iter()
        .flat_map(|(spot, count)| {
            [1, count / 2, count - 1].map(|count| page.edited(|page| page.set(spot, count)))
        });
    driver.any_repaired(&mut lowered).map(drop)
}

/// For a small page whose shape was not guessed: drops any rows, with or without lowering a number
/// before them.
pub fn remove_rows(driver: &mut dyn TextDriver) -> Flow {
    let text = driver.best();
    let page = &Page::parse(&text);
    if page.spots().nth(MOST_TOKENS).is_some() {
        return Ok(());
    }
    let counters = counts::counters(page);
    let height = page.rows.len();
    let runs = (1..height)
        .rev()
        .flat_map(|length| (0..=height - length).map(move |start| start..start + length));
    let without_rows = runs
        .filter(|rows| height <= 8 || rows.len() <= 2 || rows.start == 1 || rows.end == height)
        .flat_map(|rows| {
            let before = counters
                .iter()
                .filter(|((row, _), _)| *row < rows.start)
                .take(3);
            let counters: Vec<_> = before.map(|&(spot, _)| Some(spot)).chain([None]).collect();
            counters.into_iter().map(move |counter| {
                page.edited(|page| {
                    counter.inspect(|&spot| page.lower(spot, 1));
                    page.rows.drain(rows.clone());
                })
            })
        });
    driver.any(without_rows).map(drop)
}

/// The stretches to remove, the longest first and each length from the end. The shortest is one
/// part in `fineness` of the `length`. With `may_empty`, all of a short list is one of them.
pub fn stretches(length: usize, may_empty: bool, fineness: usize) -> Vec<Range<usize>> {
    let mut stretches = Vec::new();
    if length <= SHORT {
        let all = (may_empty && length > 0).then_some(length);
        for width in (1..length).rev().chain(all) {
            stretches.extend((width..=length).rev().map(|end| end - width..end));
        }
        return stretches;
    }
    // A number of vertices can be far larger than the page.
    let least = (length / fineness.min(4096)).max(1);
    let mut width = length / 2;
    while width >= least {
        let ends = (width..=length).rev().step_by(width);
        stretches.extend(ends.map(|end| end - width..end));
        width /= 2;
    }
    stretches
}
