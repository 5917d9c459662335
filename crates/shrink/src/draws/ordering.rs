//! Passes that put the simpler draws first, so that a failure ends the same wherever it starts.

use std::collections::HashMap;
use std::ops::Range;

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
        let wide = items
            .windows(2)
            .filter(|pair| pair[1].end - pair[0].start > 2);
        let swaps = wide.filter(|pair| ranks(&pair[1]).lt(ranks(&pair[0])));
        driver.any(
            &draws,
            whole
                .into_iter()
                .chain(swaps.map(|pair| DrawEdit::swap(&draws, &pair[0], &pair[1]))),
        )?;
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
    let edits = groups
        .iter()
        .filter(|group| group.len() > 1)
        .flat_map(|group| {
            let (mut names, mut order) = (Vec::new(), HashMap::new());
            for draw in group.iter().map(|&at| draws[at]) {
                order.entry(draw.value).or_insert_with(|| {
                    names.push(draw);
                    names.len() as i128 - 1
                });
            }
            let renamed = |name: &dyn Fn(&Draw) -> i128| {
                DrawEdit::set(group.iter().map(|&at| (at, name(&draws[at]))))
            };
            let mut edits = vec![renamed(&|draw| draw.simplest() + order[&draw.value])];
            edits.extend((names[0].value < 0).then(|| renamed(&|draw| -draw.value)));
            names.truncate(PARTNERS);
            for (index, a) in names.iter().enumerate() {
                for b in names[index + 1..].iter().filter(|b| b.rank() < a.rank()) {
                    let is_either = |draw: &Draw| draw.value == a.value || draw.value == b.value;
                    edits.push(renamed(&|draw| {
                        if is_either(draw) {
                            a.value + b.value - draw.value
                        } else {
                            draw.value
                        }
                    }));
                }
            }
            edits
        });
    driver.any(&draws, edits).map(drop)
}

fn following(draws: &[Draw], at: usize) -> Range<usize> {
    at + 1..draws.len().min(at + REACH)
}
