//! Passes that change many numbers at once.

use std::collections::BTreeSet;

use super::access::TextDriver;
use super::counts::{SMALL, counters};
use super::page::{Page, Spot};
use super::removal::stretches;
use crate::schedule::Flow;

/// A number's new value, given all the different values of its field in order.
type NewValue = fn(i128, &[i128]) -> i128;

/// After the first two, each keeps how the numbers compare, as far as it can.
const CHANGES: [NewValue; 8] = [
    |_, _| 0,
    |_, _| 1,
    |value, all| all.partition_point(|other| *other < value) as i128,
    |value, all| all.partition_point(|other| *other <= value) as i128,
    |value, all| value - all[0] + 1,
    |value, _| value / 1000 + (value % 1000).signum(),
    |value, _| value / 10 + (value % 10).signum(),
    |value, _| value / 2 + value % 2,
];

/// Lowers all numbers of a row or a column at once: often only their order matters, or nothing.
pub fn lower_fields(driver: &mut dyn TextDriver) -> Flow {
    loop {
        let text = driver.best();
        let page = &Page::parse(&text);
        let changed = fields(page)
            .into_iter()
            .flat_map(|field| changed(page, field));
        if !driver.any(changed)? {
            return Ok(());
        }
    }
}

/// Sets stretches of numbers to 1 or 0. Where a long input must stay long, most of its values still
/// do not matter.
pub fn flatten(driver: &mut dyn TextDriver) -> Flow {
    let length = Page::parse(&driver.best()).spots().count();
    for cut in stretches(length, false, 64)
        .into_iter()
        .filter(|cut| cut.len() > SMALL / 4)
    {
        let text = driver.best();
        let page = &Page::parse(&text);
        let is_long =
            |spot: &Spot| spot.0 > 0 && page.number(*spot).is_some() && page.token(*spot).len() > 1;
        let spots = page.spots().skip(cut.start).take(cut.len()).filter(is_long);
        driver.any([1, 0].into_iter().map(|value| {
            page.edited(|page| spots.clone().for_each(|spot| page.set(spot, value)))
        }))?;
    }
    Ok(())
}

/// The page under each change of `field`. A number that was the field's sum becomes its new sum.
fn changed(page: &Page, field: Vec<Spot>) -> impl Iterator<Item = String> {
    let numbers: Vec<(Spot, i128)> = field
        .iter()
        .filter_map(|&spot| Some((spot, page.number(spot)?)))
        .collect();
    let all = Vec::from_iter(BTreeSet::from_iter(numbers.iter().map(|(_, value)| *value)));
    let total = numbers.iter().map(|(_, value)| value).sum();
    let sum = page
        .spots()
        .take(SMALL)
        .find(|spot| page.number(*spot) == Some(total) && !field.contains(spot));
    let can_gain = all.iter().any(|value| !(0..=9).contains(value));
    let sums = sum
        .map(Some)
        .into_iter()
        .chain([None])
        .filter(move |_| can_gain);
    sums.flat_map(|sum| CHANGES.map(|change| (sum, change)))
        .map(move |(sum, change)| {
            page.edited(|page| {
                let values = numbers
                    .iter()
                    .map(|&(spot, value)| (spot, change(value, &all)));
                let total: i128 = values
                    .inspect(|&(spot, value)| page.set(spot, value))
                    .map(|(_, value)| value)
                    .sum();
                sum.inspect(|&spot| page.set(spot, total));
            })
        })
}

/// A field is a set of numbers that may be of one kind: all but the counts, or a row, or a column.
fn fields(page: &Page) -> Vec<Vec<Spot>> {
    let counts: Vec<Spot> = counters(page)
        .into_iter()
        .map(|(spot, _)| spot)
        .filter(|spot| page.width(spot.0) == 1)
        .collect();
    let first = usize::from(page.rows.len() > 1);
    let mut fields = vec![
        page.spots_in(first..page.rows.len())
            .filter(|spot| !counts.contains(spot))
            .collect(),
    ];
    for run in page.runs(first).take(8) {
        fields.push(page.spots_in(run.clone()).collect());
        if run.len() <= 4 {
            fields.extend(run.clone().map(|row| page.spots_in(row..row + 1).collect()));
        }
        if page.width(run.start) <= 6 {
            fields.extend(
                (0..page.width(run.start))
                    .map(|column| run.clone().map(|row| (row, column)).collect()),
            );
        }
    }
    fields.retain(|field: &Vec<Spot>| field.len() > 1);
    fields.dedup();
    fields
}
