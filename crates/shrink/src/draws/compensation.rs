//! Passes that delete items which the failure needs, and make up for them elsewhere.

use itertools::Itertools;

use super::access::DrawDriver;
use super::deletion::{each_list, renumber};
use super::edit::DrawEdit;
use super::lists::DrawList;
use super::shape::group_by;
use crate::draw::Draw;
use crate::schedule::Flow;

/// With no more items or draws than this, every pair of them is worth a try.
const FEW: usize = 24;

/// Halves a long list and raises what is left to its bounds, for a failure that needs a large total.
pub(super) fn halve_and_raise(driver: &mut dyn DrawDriver) -> Flow {
    if driver.best().len() <= FEW {
        return Ok(());
    }
    each_list(driver, |driver, list| {
        let draws = driver.best();
        let gone = list.spare(&draws).min(list.len / 2);
        // The last draw of an item is the likeliest to be its weight, and the least to be a count.
        let weights = list.cells.iter().map(|cell| cell.draws.end - 1);
        let edit = list
            .delete(&draws, gone, |item| item < gone)
            .and(weights.map(|at| (at, draws[at].high)));
        driver
            .any(&draws, (list.cells.len() > FEW).then_some(edit))
            .map(drop)
    })
}

/// Deletes an item that the rest depends on, and changes the rest to make up for it.
pub(super) fn delete_and_compensate(driver: &mut dyn DrawDriver) -> Flow {
    each_list(driver, |driver, list| {
        let draws = driver.best();
        let items = (0..list.len).take(draws.len());
        let edits = items.flat_map(|item| compensations(&draws, &list, item));
        driver.any(&draws, edits).map(drop)
    })
}

/// Edits that delete `item`, each with another guess at why the failure needed it.
fn compensations(draws: &[Draw], list: &DrawList, item: usize) -> Vec<DrawEdit> {
    let cell = |item| list.cells.iter().find(|cell| cell.items[0] == item);
    let span = |item| cell(item).map_or(0..0, |cell| cell.draws.clone());
    let deleted = list.delete(draws, 1, |other| other == item);
    let with = |sets: Vec<(usize, i128)>| (!sets.is_empty()).then(|| deleted.clone().and(sets));
    let mut edits = Vec::new();
    // Other numbers name the items, and must go on naming the same ones.
    let indexes = list.indexes(draws, true);
    edits.extend(with(renumber(draws, &indexes, &(item..item + 1))));
    // A total must stay the same, or at least stay high.
    let is_last = item + 1 >= list.len;
    let neighbour = if is_last {
        item.wrapping_sub(1)
    } else {
        item + 1
    };
    for (from, to) in span(item).zip(span(neighbour)) {
        for value in absorbing_values(&draws[from], &draws[to]) {
            edits.extend(with(vec![(to, value)]));
        }
    }
    // A path or a cycle must stay whole: the two ends of an edge become one.
    let ends = draws[span(item)].iter().tuple_windows();
    for (a, b) in ends.filter(|(a, b)| a.bounds() == b.bounds()) {
        let (kept, merged) = (a.value.min(b.value), a.value.max(b.value));
        let is_merged = |&at: &usize| (draws[at].bounds(), draws[at].value) == (a.bounds(), merged);
        let later = (list.count.map_or(0, |count| count + 1)..draws.len()).filter(is_merged);
        edits.extend(with(later.map(|at| (at, kept)).collect()));
    }
    // Another item undoes this one, as a pop does a push.
    if list.len <= FEW && list.spare(draws) >= 2 {
        let both = |other| list.delete(draws, 2, |each| each == item || each == other);
        edits.extend((item + 1..list.len).map(both));
    }
    // Later items name places in something that this one added to.
    let after = span(item).end;
    let groups = group_by(&draws[after..], |draw| Some(draw.bounds()));
    for group in groups.iter().take(FEW) {
        let places = group.iter().map(|at| after + at);
        let raised = places.filter(|&at| draws[at].distance() > 0);
        edits.extend(with(raised.map(|at| (at, draws[at].value - 1)).collect()));
    }
    // Another number follows the length, or a sum of the items.
    if draws.len() <= FEW {
        let amount = draws[span(item)].last().map_or(1, |draw| draw.value);
        let is_listed = |at: &usize| list.cells.iter().any(|cell| cell.draws.contains(at));
        let is_other = |at: &usize| Some(*at) != list.count && !is_listed(at);
        for at in (0..draws.len()).filter(is_other) {
            let values = [1, amount].map(|fall| draws[at].value - fall);
            let allowed = values.into_iter().filter(|&value| draws[at].allows(value));
            edits.extend(allowed.map(|value| deleted.clone().and([(at, value)])));
        }
    }
    edits
}

/// Values for `neighbour` that may make up for the loss of `gone`.
fn absorbing_values(gone: &Draw, neighbour: &Draw) -> Vec<i128> {
    let sum = neighbour.value + gone.value;
    let mut values = vec![sum, neighbour.wrap(sum), neighbour.high];
    match gone.distance() {
        // A generator may take half of the range from each draw, to give it a sign.
        0 if neighbour.low == 0 => values.push(neighbour.wrap(sum - (neighbour.high + 1) / 2)),
        // Or the lowest bit may be the sign.
        1..=8 => values.extend([neighbour.value + 2, neighbour.value - 2]),
        _ => {}
    }
    values.retain(|&value| value != neighbour.value);
    values
}
