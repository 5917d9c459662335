//! Passes that put the simpler draws first, so that a failure ends the same wherever it starts.

use std::collections::HashMap;
use std::ops::Range;

use itertools::Itertools;

use super::access::DrawDriver;
use super::edit::DrawEdit;
use super::shape::{REACH, alike_groups, group_by, stretches};
use crate::draw::Draw;
use crate::schedule::Flow;

/// How many later draws like it a draw is exchanged with.
const PARTNERS: usize = 8;

/// Sorts like items, or failing that exchanges two. An item is a draw, or all up to the next alike.
pub(super) fn sort(driver: &mut dyn DrawDriver) -> Flow {
    for group in 0.. {
        let draws = driver.best();
        let Some(heads) = alike_groups(&draws).into_iter().nth(group) else {
            break;
        };
        let items = stretches(&draws, &heads);
        let ranks = |item: &Range<usize>| draws[item.clone()].iter().map(Draw::rank);
        let mut sorted = items.clone();
        sorted.sort_by(|a, b| ranks(a).cmp(ranks(b)));
        let whole = (sorted != items).then(|| DrawEdit::rearrange(&draws, heads[0], sorted));
        // The scan below exchanges items of one draw each.
        let swaps = (items.iter().tuple_windows())
            .filter(|(early, late)| late.end - early.start > 2 && ranks(late).lt(ranks(early)))
            .map(|(early, late)| DrawEdit::swap(&draws, early, late));
        driver.any(&draws, whole.into_iter().chain(swaps))?;
    }
    driver.scan(|draws, at| {
        let alike =
            following(draws, at).filter(|&other| draws[other].bounds() == draws[at].bounds());
        let simpler = alike.filter(|&other| draws[other].rank() < draws[at].rank());
        let swap =
            |other: usize| DrawEdit::set([(at, draws[other].value), (other, draws[at].value)]);
        simpler.take(PARTNERS).map(swap).collect()
    })
}

/// Makes two neighbouring lists one, or hands the items of one on to the next. Deleting cannot
/// help where only the total matters.
pub(super) fn join_lists(driver: &mut dyn DrawDriver) -> Flow {
    let next_count = |draws: &[Draw], at: usize| {
        let next = following(draws, at).find(|&next| draws[next].kind() == draws[at].kind())?;
        (1..(next - at) as i128)
            .contains(&draws[at].value)
            .then_some(next)
    };
    driver.scan(|draws, at| {
        let Some(next) = next_count(draws, at) else {
            return Vec::new();
        };
        let total = draws[at].value + draws[next].value;
        if !draws[at].allows(total) {
            return Vec::new();
        }
        // The number of lists comes just before the first of them.
        let first = draws
            .iter()
            .position(|draw| draw.kind() == draws[at].kind());
        let outer = first.and_then(|first| first.checked_sub(1));
        let join = |outer: usize| {
            DrawEdit::cut(Some(next..next + 1)).and([(at, total), (outer, draws[outer].value - 1)])
        };
        outer.map(join).into_iter().collect()
    })?;
    driver.scan(|draws, at| {
        let Some(next) = next_count(draws, at) else {
            return Vec::new();
        };
        let (width, len) = (next - at - 1, draws[at].value as usize);
        let most = draws[at]
            .distance()
            .min(draws[next].high - draws[next].value);
        let hand_on = |items: i128| {
            let start = next - width / len * items as usize;
            let counts = [
                (at, draws[at].value - items),
                (start, draws[next].value + items),
            ];
            DrawEdit::swap(draws, &(start..next), &(next..next + 1)).and(counts)
        };
        let fits = width % len == 0 && most > 0;
        [most, 1]
            .into_iter()
            .filter(|_| fits)
            .map(hand_on)
            .collect()
    })
}

/// Exchanges two values wherever they occur, for numbers that are only names, as vertices' are.
/// Or changes every sign.
pub(super) fn rename(driver: &mut dyn DrawDriver) -> Flow {
    let draws = driver.best();
    let groups = group_by(&draws, |draw| Some(draw.bounds()));
    let groups = groups.iter().filter(|group| group.len() > 1);
    let edits = groups.flat_map(|group| renamings(&draws, group));
    driver.any(&draws, edits).map(drop)
}

/// Numbers the values of `group` in the order of their first use, negates them, or exchanges two.
fn renamings(draws: &[Draw], group: &[usize]) -> Vec<DrawEdit> {
    let members = group.iter().map(|&at| draws[at]);
    let names = members.unique_by(|draw| draw.value).collect_vec();
    let order: HashMap<i128, i128> = names.iter().map(|draw| draw.value).zip(0..).collect();
    let renamed = |name: &dyn Fn(&Draw) -> i128| {
        DrawEdit::set(group.iter().map(|&at| (at, name(&draws[at]))))
    };
    let mut edits = vec![renamed(&|draw| draw.simplest() + order[&draw.value])];
    edits.extend((names[0].value < 0).then(|| renamed(&|draw| -draw.value)));
    let pairs = names.iter().take(PARTNERS).tuple_combinations();
    for (a, b) in pairs.filter(|(a, b)| b.rank() < a.rank()) {
        edits.push(renamed(&|draw| match draw.value {
            value if value == a.value => b.value,
            value if value == b.value => a.value,
            value => value,
        }));
    }
    edits
}

fn following(draws: &[Draw], at: usize) -> Range<usize> {
    at + 1..draws.len().min(at + REACH)
}
