//! Guesses which draws have the same meaning, and keeps their meanings after an edit.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;
use std::ops::Range;

use itertools::Itertools;

use super::access::DrawDriver;
use super::edit::values_of;
use crate::draw::Draw;
use crate::schedule::Flow;

/// How far a pass looks for the next draws like this one.
pub(super) const REACH: usize = 256;
/// Bounds that change from draw to draw make many small groups, and each costs a look at all draws.
const MOST_GROUPS: usize = 32;
/// Each adjustment in [`realign`] costs a run of the generator.
const MOST_ADJUSTMENTS: usize = 24;

impl Draw {
    pub(super) fn bounds(&self) -> (i128, i128) {
        (self.low, self.high)
    }

    /// One helper may make all of a generator's draws, so the bounds count as well as the site.
    pub(super) fn kind(&self) -> (u64, (i128, i128)) {
        (self.site, self.bounds())
    }

    /// Whether the two are of one kind, allowing for bounds that follow a count or a position.
    pub(super) fn resembles(&self, other: &Draw) -> bool {
        let near = |a: i128, b: i128| a.abs_diff(b) <= 1;
        self.site == other.site && near(self.low, other.low) && near(self.high, other.high)
    }
}

/// The positions of the draws that share a key, for each key in the order of its first draw.
pub(super) fn group_by<K: Hash + Eq>(
    draws: &[Draw],
    key: impl Fn(&Draw) -> Option<K>,
) -> Vec<Vec<usize>> {
    let (mut numbers, mut groups) = (HashMap::new(), Vec::new());
    for (at, draw) in draws.iter().enumerate() {
        if let Some(key) = key(draw) {
            let number = *numbers.entry(key).or_insert(groups.len());
            groups.resize_with(numbers.len(), Vec::new);
            groups[number].push(at);
        }
    }
    groups
}

/// Groups of two or more draws that may have one meaning: those of a kind, then those of a site.
pub(super) fn alike_groups(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut groups = group_by(draws, |draw| Some(draw.kind()));
    let is_mixed = |site: &Vec<usize>| !site.iter().map(|&at| draws[at].kind()).all_equal();
    let sites = group_by(draws, |draw| Some(draw.site));
    groups.extend(sites.into_iter().filter(is_mixed));
    groups.retain(|group| group.len() > 1);
    if groups.len() > MOST_GROUPS {
        groups.sort_by_key(|group| Reverse(group.len()));
        groups.truncate(MOST_GROUPS);
    }
    groups
}

/// The stretches that start at each of `heads`. The last ends at the first draw of a site that the
/// others lack.
pub(super) fn stretches(draws: &[Draw], heads: &[usize]) -> Vec<Range<usize>> {
    let (first, last) = (heads[0], heads[heads.len() - 1]);
    let sites: HashSet<u64> = draws[first..last]
        .iter()
        .map(|draw| draw.site)
        .dedup()
        .collect();
    let belongs = |draw: &&Draw| sites.contains(&draw.site);
    let widths = heads.windows(2).map(|pair| pair[1] - pair[0]);
    let rest = draws[last + 1..].iter().take_while(belongs);
    let end = last + 1 + rest.take(widths.max().unwrap_or(1) - 1).count();
    split_at_heads(heads, end)
}

/// The stretches from each of `heads` to the next, and from the last to `end`.
pub(super) fn split_at_heads(heads: &[usize], end: usize) -> Vec<Range<usize>> {
    let borders = heads.iter().copied().chain([end]).tuple_windows();
    borders.map(|(start, end)| start..end).collect()
}

/// Makes the generator's draws line up with `wanted`, which an edit has put out of step.
///
/// `adjust` sees each draw that the generator made, with its position. It returns true if it has
/// changed `wanted` there, and the generator then runs again. What the generator leaves over is
/// dropped. Returns whether the two line up in the end.
pub(super) fn realign(
    driver: &mut dyn DrawDriver,
    wanted: &mut Vec<Draw>,
    mut adjust: impl FnMut(&mut Vec<Draw>, usize, &Draw) -> bool,
) -> Flow<bool> {
    let mut from = 0;
    for _ in 0..MOST_ADJUSTMENTS {
        let Some(made) = driver.probe(values_of(wanted))? else {
            return Ok(false);
        };
        let shared = made.len().min(wanted.len());
        let Some(adjusted) = (from..shared).find(|&at| adjust(wanted, at, &made[at])) else {
            wanted.truncate(made.len());
            return Ok(true);
        };
        from = adjusted + 1;
    }
    Ok(false)
}
