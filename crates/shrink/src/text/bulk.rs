//! Passes that change many numbers at once.

use itertools::{Itertools, iproduct};

use super::access::TextDriver;
use super::counts::{SMALL, counters};
use super::page::{Page, Spot, distinct, total};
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
    let cuts = stretches(length, false, 64);
    for cut in cuts.iter().filter(|cut| cut.len() > SMALL / 4) {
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
    let numbers = page.numbers(field.iter().copied());
    let (all, old_total) = (distinct(&numbers), total(&numbers));
    let is_sum = |spot: &Spot| page.number(*spot) == Some(old_total) && !field.contains(spot);
    let sum = page.spots().take(SMALL).find(is_sum);
    let can_gain = all.iter().any(|value| !(0..=9).contains(value));
    let sums = [sum, None].into_iter().dedup().filter(move |_| can_gain);
    iproduct!(sums, CHANGES).map(move |(sum, change)| {
        page.edited(|page| {
            let mut new_total = 0;
            for &(spot, value) in &numbers {
                let value = change(value, &all);
                page.set(spot, value);
                new_total += value;
            }
            sum.inspect(|&spot| page.set(spot, new_total));
        })
    })
}

/// A field is a set of numbers that may be of one kind: all but the counts, or a row, or a column.
fn fields(page: &Page) -> Vec<Vec<Spot>> {
    let counts = counters(page);
    let is_count = |spot: Spot| page.width(spot.0) == 1 && counts.iter().any(|&(at, _)| at == spot);
    let first = usize::from(page.rows.len() > 1);
    let all = page.spots_in(first..page.rows.len());
    let mut fields = vec![all.filter(|&spot| !is_count(spot)).collect()];
    for run in page.runs(first).take(8) {
        fields.push(page.spots_in(run.clone()).collect());
        if run.len() <= 4 {
            fields.extend(run.clone().map(|row| page.spots_in(row..row + 1).collect()));
        }
        if page.width(run.start) <= 6 {
            let column = |column| run.clone().map(|row| (row, column)).collect();
            fields.extend((0..page.width(run.start)).map(column));
        }
    }
    fields.retain(|field: &Vec<Spot>| field.len() > 1);
    fields.dedup();
    fields
}
