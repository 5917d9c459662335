//! Passes that make the list of draws shorter.

use std::collections::HashMap;
use std::iter;
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::access::{DrawDriver, StoppedParts};
use super::edit::DrawEdit;
use super::lists::DrawList;
use super::shape::{REACH, alike_groups};
use crate::draw::Draw;
use crate::schedule::Flow;

/// Once this many draws of a kind, or of a site, have proved not to be counts, the rest are skipped.
const MOST_MISSES_FOR_A_KIND: usize = 2;
const MOST_MISSES_FOR_A_SITE: usize = 8;

/// Deletes items of lists, half a list at first, and lowers the count before them to match.
pub(super) fn delete_items(driver: &mut dyn DrawDriver) -> Flow {
    each_list(driver, |driver, list| {
        if list.cells.is_empty() {
            Ok(())
        } else {
            halve(driver, list)
        }
    })
}

/// Deletes items of lists that have no count, such as those with a coin before each item.
pub(super) fn delete_uncounted(driver: &mut dyn DrawDriver) -> Flow {
    let (mut all, mut parts) = (alike_groups(&driver.best()), StoppedParts::default());
    for group in 0.. {
        let Some(heads) = all.get(group) else {
            break;
        };
        if let Some(list) = DrawList::uncounted(driver, heads)? {
            let part = halve(driver, list);
            parts.count(driver, part)?;
            all = alike_groups(&driver.best());
        }
    }
    parts.end()
}

/// Deletes items that take no draws and that no index names, such as a graph's lone vertices.
pub(super) fn delete_unnamed(driver: &mut dyn DrawDriver) -> Flow {
    each_list(driver, |driver, list| {
        if !list.cells.is_empty() {
            return Ok(());
        }
        let draws = driver.best();
        let indexes = list.indexes(&draws, false);
        let item = |&at: &usize| usize::try_from(item_of(&draws[at])).unwrap_or(0);
        let named = indexes.iter().map(item).chain([list.len]);
        let named = named.sorted().dedup().collect_vec();
        let starts = iter::once(0).chain(named.iter().map(|item| item.saturating_add(1)));
        let gaps = starts
            .zip(&named)
            .map(|(start, &end)| start..end)
            .filter(|gap| !gap.is_empty());
        let without = |gap: Range<usize>| {
            list.delete(&draws, gap.len(), |_| false)
                .and(renumber(&draws, &indexes, &gap))
        };
        let rank = |at: &usize| named.partition_point(|&other| other < item(at)) as i128;
        let packed = indexes
            .iter()
            .map(|at| (*at, draws[*at].value - item_of(&draws[*at]) + rank(at)));
        let all = list
            .delete(&draws, list.len.saturating_sub(named.len() - 1), |_| false)
            .and(packed);
        driver
            .any(&draws, iter::once(all).chain(gaps.map(without)))
            .map(drop)
    })
}

/// Deletes from one draw up to a later one of its site, with no count to lower. That removes what a
/// loop rejected, an optional part, or the border between two lists.
pub(super) fn delete_stretches(driver: &mut dyn DrawDriver) -> Flow {
    driver.scan(|draws, at| {
        let later = (at + 1..draws.len()).take(REACH);
        let ends = later.filter(|&end| draws[end].site == draws[at].site);
        ends.take(3)
            .map(|end| DrawEdit::cut(Some(at..end)))
            .collect()
    })
}

/// Calls `shorten` on each guess at each counted list, up to the first guess that gains.
pub(super) fn each_list(
    driver: &mut dyn DrawDriver,
    shorten: fn(&mut dyn DrawDriver, DrawList) -> Flow,
) -> Flow {
    let (mut by_kind, mut by_site, mut parts) =
        (HashMap::new(), HashMap::new(), StoppedParts::default());
    for at in 0.. {
        let draws = driver.best();
        let Some(draw) = draws.get(at) else {
            break;
        };
        let kind: &mut usize = by_kind.entry(draw.kind()).or_default();
        let site: &mut usize = by_site.entry(draw.site).or_default();
        let is_no_count = *kind >= MOST_MISSES_FOR_A_KIND || *site >= MOST_MISSES_FOR_A_SITE;
        if is_no_count || draw.value <= draw.simplest() || draw.value < 0 {
            continue;
        }
        let lists = DrawList::counted(driver, at)?;
        if lists.iter().all(|list| list.cells.is_empty()) {
            (*kind, *site) = (*kind + 1, *site + 1);
        }
        for list in lists {
            let part = shorten(driver, list);
            parts.count(driver, part)?;
            if !Rc::ptr_eq(&draws, &driver.best()) {
                break;
            }
        }
    }
    parts.end()
}

/// Deletes runs of items, of half the length each time.
fn halve(driver: &mut dyn DrawDriver, mut list: DrawList) -> Flow {
    let (mut width, mut end) = (list.len, list.len);
    loop {
        let draws = driver.best();
        width = width.min(list.spare(&draws));
        if width == 0 {
            return Ok(());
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
        let Some((run, cut)): Option<(_, usize)> = driver.find(&draws, edits)? else {
            (width, end) = (if width == 1 { 0 } else { width.div_ceil(2) }, list.len);
            continue;
        };
        if driver.best().len() + cut != draws.len() {
            // The candidate failed, but lost other draws than expected, so the list was misread.
            return Ok(());
        }
        list.forget(&run);
        end = run.start;
    }
}

/// Keeps `indexes` pointing at the same items once `gone` are deleted.
pub(super) fn renumber(
    draws: &[Draw],
    indexes: &[usize],
    gone: &Range<usize>,
) -> Vec<(usize, i128)> {
    let moved = indexes.iter().filter_map(|&at| {
        let Draw { value, low, .. } = draws[at];
        let fall = (item_of(&draws[at]) + 1 - gone.start as i128).min(gone.len() as i128);
        (fall > 0 && value > low).then_some((at, value - fall))
    });
    moved.collect()
}

/// The item that an index names, counting from 0 even if the index counts from 1.
fn item_of(index: &Draw) -> i128 {
    index.value - index.low.clamp(0, 1)
}
