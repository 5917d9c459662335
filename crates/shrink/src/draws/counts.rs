//! Finds the lists among the draws, by watching what the generator leaves out when a count falls.
//!
//! A *cell* is a stretch of draws that the generator repeats, and its first draw is its *head*. An
//! item of a list has one cell, or several if the list is a matrix.

use std::ops::Range;

use itertools::{Itertools, iproduct};

use super::access::DrawDriver;
use super::edit::DrawEdit;
use super::lists::{DrawList, ItemDraws};
use super::shape::{realign, split_at_heads, stretches};
use crate::draw::Draw;
use crate::schedule::Flow;

/// Each kind of draw that is looked for in vain costs a look at all later draws.
const MOST_ABSENT_KINDS: usize = 32;

impl DrawList {
    /// The list whose items start at `heads`, if the generator does without the first when it is
    /// cut: as when a coin says whether one more comes.
    pub(super) fn uncounted(
        driver: &mut dyn DrawDriver,
        heads: &[usize],
    ) -> Flow<Option<DrawList>> {
        let draws = driver.best();
        let made = driver.probe(DrawEdit::cut(Some(heads[0]..heads[1])).apply(&draws))?;
        let fits = made.is_some_and(|made| made.len() + heads[1] - heads[0] == draws.len());
        let cells = owned(&stretches(&draws, heads), (0..).map(|item| [item; 2]));
        let (count, len) = (None, heads.len() - 1);
        Ok(fits.then_some(DrawList { count, len, cells }))
    }

    /// The lists that the draw at `count` may be the length of, the likeliest first.
    pub(super) fn counted(driver: &mut dyn DrawDriver, count: usize) -> Flow<Vec<DrawList>> {
        let draws = driver.best();
        let value = usize::try_from(draws[count].value).unwrap_or(usize::MAX);
        let mut readings: [Vec<ItemDraws>; 4] = Default::default();
        let (mut len, mut floor) = (value, count + 1);
        let (lasts, moves_bounds) = last_items(driver, count)?;
        for last in lasts {
            if last.start < floor {
                continue;
            }
            let heads = heads(&draws, floor, &last, value);
            let cells = split_at_heads(&heads, last.end);
            let each = heads.len() - heads.partition_point(|&head| head < last.start);
            // A count can be the remainder of its draw, or leave out a few items.
            let items = cells.len() / each;
            len = if value > 2 * draws.len() {
                items
            } else {
                len.max(items)
            };
            for (reading, more) in readings.iter_mut().zip(read(&cells, each, len)) {
                reading.extend(more);
            }
            floor = last.end;
        }
        let list = |cells| DrawList {
            count: Some(count),
            len,
            cells,
        };
        let possible = readings.into_iter().filter(|cells| !cells.is_empty());
        let mut lists = possible.map(list).dedup().collect_vec();
        if lists.is_empty() && moves_bounds {
            lists.push(list(Vec::new()));
        }
        Ok(lists)
    }
}

/// The stretches that the generator skips when the count is one lower, which are the last item of
/// each list of that length. Also returns whether the bounds of a later draw depend on the count.
fn last_items(driver: &mut dyn DrawDriver, count: usize) -> Flow<(Vec<Range<usize>>, bool)> {
    let draws = driver.best();
    let mut wanted = draws.to_vec();
    wanted[count].value -= 1;
    let (mut skipped, mut cut, mut absent) = (Vec::new(), 0, Vec::new());
    let mut moves_bounds = false;
    let lined_up = realign(driver, &mut wanted, |wanted, at, made| {
        moves_bounds |= made.site == wanted[at].site && made.bounds() != wanted[at].bounds();
        let is_hopeless = || absent.len() == MOST_ABSENT_KINDS || absent.contains(&made.kind());
        if made.resembles(&wanted[at]) || is_hopeless() {
            return false;
        }
        let rest = || wanted[at..].iter();
        let exact = rest().position(|draw| draw.kind() == made.kind());
        let by_site = rest().position(|draw| draw.site == made.site);
        let similar = rest().position(|draw| draw.resembles(made));
        let gap = if by_site == Some(0) {
            exact
        } else {
            similar.or(by_site)
        };
        let Some(gap) = gap else {
            absent.push(made.kind());
            return false;
        };
        skipped.push(at + cut..at + cut + gap);
        cut += wanted.drain(at..at + gap).len();
        true
    })?;
    skipped.push(wanted.len() + cut..draws.len());
    skipped.retain(|stretch| lined_up && !stretch.is_empty());
    Ok((skipped, moves_bounds))
}

/// The positions, from `floor` to the end of the `last` item, of the draws like that item's first.
fn heads(draws: &[Draw], floor: usize, last: &Range<usize>, len: usize) -> Vec<usize> {
    let head = &draws[last.start];
    let (mut like, mut by_bounds) = (head, Vec::new());
    let matching = |test: &dyn Fn(&Draw) -> bool, within: Range<usize>| -> Vec<usize> {
        within.filter(|&at| test(&draws[at])).collect()
    };
    for at in (floor..last.start).rev() {
        if draws[at].resembles(like) {
            like = &draws[at];
            by_bounds.push(at);
        }
    }
    by_bounds.reverse();
    by_bounds.extend(matching(&|draw| draw.resembles(head), last.clone()));
    let readings = [
        matching(&|draw| draw.site == head.site, floor..last.end),
        matching(&|draw| draw.kind() == head.kind(), floor..last.end),
        by_bounds,
    ];
    let misfit = |heads: &Vec<usize>| {
        let each = heads.len() - heads.partition_point(|&head| head < last.start);
        heads.len().abs_diff(len.saturating_mul(each)) / each
    };
    readings.into_iter().min_by_key(misfit).unwrap_or_default()
}

/// Shares `cells` among `len` items, given that the last has `each`: as rows, as columns, and as a
/// square or a triangle with a row and a column for each item. A reading that cannot be is empty.
fn read(cells: &[Range<usize>], each: usize, len: usize) -> [Vec<ItemDraws>; 4] {
    let pairs = |side: usize, within: fn(usize, usize) -> bool| {
        let all = iproduct!(0..side, 0..side).map(<[usize; 2]>::from);
        owned(cells, all.filter(|&[row, column]| within(row, column)))
    };
    let (none, total) = (Vec::new, cells.len());
    if each > 2 && each % 2 == 1 && each.div_ceil(2).pow(2) == total {
        let square = pairs(each.div_ceil(2), |_, _| true);
        return [square, none(), none(), none()];
    }
    let items = total / each;
    let (cells, first) = (&cells[total % each..], len.saturating_sub(items));
    let rows = owned(cells, (0..).map(|cell| [first + cell / each; 2]));
    let columns = owned(cells, (0..).map(|cell| [first + cell % items; 2]));
    if each > 1 && each * (each + 1) / 2 == total && (each..=each + 2).contains(&len) {
        let upper = pairs(each + 1, |row, column| row < column);
        let lower = pairs(each + 1, |row, column| row > column);
        return [rows, columns, upper, lower];
    }
    [rows, columns, none(), none()]
}

fn owned(cells: &[Range<usize>], owners: impl Iterator<Item = [usize; 2]>) -> Vec<ItemDraws> {
    let cell = |(draws, items)| ItemDraws { draws, items };
    cells.iter().cloned().zip(owners).map(cell).collect()
}
