//! Passes that make the list of draws shorter.

use std::collections::HashMap;
use std::ops::Range;

use super::edit::Edit;
use super::lists::List;
use super::shape::{group_by, roles};
use super::{Parts, Step, Trials};
use crate::draws::Draw;

/// After this many draws of a kind, or of a site, prove not to be counts, the rest are not asked.
const STRIKES_FOR_A_KIND: usize = 2;
const STRIKES_FOR_A_SITE: usize = 8;
/// Two changes at once are tried only among this many items or draws.
const FEW: usize = 24;

/// Deletes items of lists, half a list at first, and lowers the count before them to match.
pub(super) fn delete_items(trials: &mut dyn Trials) -> Step {
    each_list(trials, |trials, list| {
        Ok(!list.cells.is_empty() && halve(trials, list)?)
    })
}

/// Deletes items of lists that have no count, such as those with a coin before each item.
pub(super) fn delete_uncounted(trials: &mut dyn Trials) -> Step {
    let (mut all, mut parts) = (roles(&trials.best()), Parts::default());
    for role in 0.. {
        let Some(heads) = all.get(role) else {
            break;
        };
        if let Some(list) = List::uncounted(trials, heads)? {
            let part = halve(trials, list);
            parts.settle(trials, part)?;
            all = roles(&trials.best());
        }
    }
    parts.end()
}

/// Halves a long list and raises what is left to its bounds, for a failure that needs a large total.
pub(super) fn concentrate(trials: &mut dyn Trials) -> Step {
    if trials.best().len() <= FEW {
        return Ok(());
    }
    each_list(trials, |trials, list| {
        let draws = trials.best();
        let gone = list.spare(&draws).min(list.len / 2);
        // The last draw of an item is the likeliest to be its weight, and the least to be a count.
        let weights = list.cells.iter().map(|cell| cell.draws.end - 1);
        let edit = list
            .delete(&draws, gone, |item| item < gone)
            .and(weights.map(|at| (at, draws[at].high)));
        Ok(list.cells.len() > FEW && trials.any(&draws, [edit])?)
    })
}

/// Deletes items that take no draws and that no index names, such as a graph's lone vertices.
pub(super) fn delete_unnamed(trials: &mut dyn Trials) -> Step {
    each_list(trials, |trials, list| {
        Ok(list.cells.is_empty() && halve(trials, list)?)
    })
}

/// Deletes from one draw up to a later one of its site, with no count to lower. That removes what a
/// loop rejected, an optional part, or the border between two lists.
pub(super) fn delete_stretches(trials: &mut dyn Trials) -> Step {
    trials.scan(|draws, at| {
        let later = (at + 1..draws.len()).take(8 * FEW);
        let ends = later.filter(|&end| draws[end].site == draws[at].site);
        ends.take(3).map(|end| Edit::cut(Some(at..end))).collect()
    })
}

/// Deletes an item that the rest depends on, and changes the rest to make up for it.
pub(super) fn delete_and_mend(trials: &mut dyn Trials) -> Step {
    each_list(trials, |trials, list| {
        let draws = trials.best();
        let items = (0..list.len).take(draws.len());
        trials.any(&draws, items.flat_map(|item| mends(&draws, &list, item)))
    })
}

/// Calls `shorten` on each guess at each counted list, until it says that it changed something.
fn each_list(trials: &mut dyn Trials, shorten: fn(&mut dyn Trials, List) -> Step<bool>) -> Step {
    let (mut by_kind, mut by_site, mut parts) = (HashMap::new(), HashMap::new(), Parts::default());
    for at in 0.. {
        let Some(&draw) = trials.best().get(at) else {
            break;
        };
        let kind: &mut usize = by_kind.entry(draw.kind()).or_default();
        let site: &mut usize = by_site.entry(draw.site).or_default();
        let is_cleared = *kind >= STRIKES_FOR_A_KIND || *site >= STRIKES_FOR_A_SITE;
        if is_cleared || draw.value <= draw.simplest() || draw.value < 0 {
            continue;
        }
        let lists = List::counted(trials, at)?;
        if lists.iter().all(|list| list.cells.is_empty()) {
            (*kind, *site) = (*kind + 1, *site + 1);
        }
        for list in lists {
            let part = shorten(trials, list);
            if parts.settle(trials, part)? == Some(true) {
                break;
            }
        }
    }
    parts.end()
}

/// Deletes runs of items, of half the length each time. Returns whether any went.
fn halve(trials: &mut dyn Trials, mut list: List) -> Step<bool> {
    let (mut width, mut end, whole) = (list.len, list.len, list.len);
    loop {
        let draws = trials.best();
        width = width.min(list.spare(&draws));
        if width == 0 {
            return Ok(list.len < whole);
        }
        let indexes = list.indexes(&draws, false);
        let runs = (1..=end)
            .rev()
            .step_by(width)
            .map(|end| end.saturating_sub(width)..end);
        let edits = runs.flat_map(|run| {
            let plain = list.delete(&draws, run.len(), |item| run.contains(&item));
            let renumbered = plain.clone().and(renumber(&draws, &indexes, &run));
            let renumbered = (renumbered != plain).then_some(renumbered);
            let edits = renumbered.into_iter().chain([plain]);
            edits.map(move |edit| ((run.clone(), edit.cuts.iter().map(Range::len).sum()), edit))
        });
        let Some((run, cut)): Option<(_, usize)> = trials.find(&draws, edits)? else {
            (width, end) = (if width == 1 { 0 } else { width.div_ceil(2) }, list.len);
            continue;
        };
        if trials.best().len() + cut != draws.len() {
            // The guess was wrong, though lucky.
            return Ok(true);
        }
        list.forget(&run);
        end = run.start;
    }
}

/// Keeps `indexes` pointing at the same items once `gone` are deleted.
fn renumber(draws: &[Draw], indexes: &[usize], gone: &Range<usize>) -> Vec<(usize, i128)> {
    let moved = indexes.iter().filter_map(|&at| {
        let Draw { value, low, .. } = draws[at];
        let item = value - low.clamp(0, 1);
        let fall = (item + 1 - gone.start as i128).min(gone.len() as i128);
        (fall > 0 && value > low).then_some((at, value - fall))
    });
    moved.collect()
}

fn mends(draws: &[Draw], list: &List, item: usize) -> Vec<Edit> {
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
    let heir = span(if item + 1 < list.len {
        item + 1
    } else {
        item.wrapping_sub(1)
    });
    for (from, to) in span(item).zip(heir) {
        let values = inheritances(&draws[from], &draws[to]);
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

/// Values for `heir` that may make up for the loss of `gone`.
fn inheritances(gone: &Draw, heir: &Draw) -> Vec<i128> {
    let sum = heir.value + gone.value;
    let mut values = vec![sum, heir.wrap(sum), heir.high];
    match gone.distance() {
        // A generator may take half of the range from each draw, to give it a sign.
        0 if heir.low == 0 => values.push(heir.wrap(sum - (heir.high + 1) / 2)),
        // Or the lowest bit may be the sign.
        1..=8 => values.extend([heir.value + 2, heir.value - 2]),
        _ => {}
    }
    values.retain(|&value| value != heir.value);
    values
}
