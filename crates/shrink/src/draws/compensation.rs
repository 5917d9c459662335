//! Passes that delete items which the failure needs, and make up for them elsewhere.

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
        driver
            .any(
                &draws,
                items.flat_map(|item| compensations(&draws, &list, item)),
            )
            .map(drop)
    })
}

fn compensations(draws: &[Draw], list: &DrawList, item: usize) -> Vec<DrawEdit> {
    let cell = |item| list.cells.iter().find(|cell| cell.items[0] == item);
    let span = |item| cell(item).map_or(0..0, |cell| cell.draws.clone());
    let deleted = list.delete(draws, 1, |other| other == item);
    let with = |sets: Vec<(usize, i128)>| (!sets.is_empty()).then(|| deleted.clone().and(sets));
    let mut edits = Vec::new();
    edits.extend(with(renumber(
        draws,
        &list.indexes(draws, true),
        &(item..item + 1),
    )));
    // A total must stay the same, or at least stay high.
    let neighbour = span(if item + 1 < list.len {
        item + 1
    } else {
        item.wrapping_sub(1)
    });
    for (from, to) in span(item).zip(neighbour) {
        let values = absorbing_values(&draws[from], &draws[to]);
        edits.extend(
            values
                .into_iter()
                .map(|value| deleted.clone().and([(to, value)])),
        );
    }
    // A path or a cycle must stay whole: the two ends of an edge become one.
    for ends in draws[span(item)]
        .windows(2)
        .filter(|ends| ends[0].bounds() == ends[1].bounds())
    {
        let (kept, merged) = (
            ends[0].value.min(ends[1].value),
            ends[0].value.max(ends[1].value),
        );
        let is_merged =
            |&at: &usize| draws[at].bounds() == ends[0].bounds() && draws[at].value == merged;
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
    for group in group_by(&draws[after..], |draw| Some(draw.bounds()))
        .iter()
        .take(FEW)
    {
        let raised = group
            .iter()
            .map(|at| after + at)
            .filter(|&at| draws[at].distance() > 0);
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
