//! Guesses at which draws play the same part, and keeps them in their parts after an edit.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;
use std::ops::Range;

use super::{Step, Trials};
use crate::draw::Draw;

/// How far a pass looks for the next draws like this one.
pub(super) const REACH: usize = 256;
/// Bounds that change from draw to draw make many small roles, and each costs a look at all draws.
const MOST_ROLES: usize = 32;
/// Each costs a run of the generator.
const MOST_MENDS: usize = 24;

impl Draw {
    pub(super) fn bounds(&self) -> (i128, i128) {
        (self.low, self.high)
    }

    /// One helper may make all of a generator's draws, so the bounds count as well as the site.
    pub(super) fn kind(&self) -> (u64, (i128, i128)) {
        (self.site, self.bounds())
    }

    /// Of one kind, but for bounds that follow a count or a position.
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

/// Groups of two or more draws that may play one part: those of a kind, then those of a site.
pub(super) fn roles(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut roles = group_by(draws, |draw| Some(draw.kind()));
    let is_mixed = |site: &Vec<usize>| {
        site.iter()
            .any(|&at| draws[at].kind() != draws[site[0]].kind())
    };
    roles.extend(
        group_by(draws, |draw| Some(draw.site))
            .into_iter()
            .filter(is_mixed),
    );
    roles.retain(|role| role.len() > 1);
    if roles.len() > MOST_ROLES {
        roles.sort_by_key(|role| Reverse(role.len()));
        roles.truncate(MOST_ROLES);
    }
    roles
}

/// The stretches that start at each of `heads`. The last ends at the first draw of a site that the
/// others lack.
pub(super) fn stretches(draws: &[Draw], heads: &[usize]) -> Vec<Range<usize>> {
    let (first, last) = (heads[0], heads[heads.len() - 1]);
    let mut sites: Vec<u64> = draws[first..last].iter().map(|draw| draw.site).collect();
    sites.sort_unstable();
    let belongs = |draw: &&Draw| sites.binary_search(&draw.site).is_ok();
    let widths = heads.windows(2).map(|pair| pair[1] - pair[0]);
    let rest = draws[last + 1..].iter().take_while(belongs);
    let end = last + 1 + rest.take(widths.max().unwrap_or(1) - 1).count();
    let ends = heads[1..].iter().copied().chain([end]);
    heads
        .iter()
        .zip(ends)
        .map(|(&start, end)| start..end)
        .collect()
}

/// Makes the generator's draws line up with `plan`, which an edit has put out of step.
///
/// `mend` sees each draw that the generator made, with its position. It returns true if it has
/// changed the plan there, and the generator then runs again. What the generator leaves over is
/// dropped. Returns whether the two line up in the end.
pub(super) fn realign(
    trials: &mut dyn Trials,
    plan: &mut Vec<Draw>,
    mut mend: impl FnMut(&mut Vec<Draw>, usize, &Draw) -> bool,
) -> Step<bool> {
    let mut from = 0;
    for _ in 0..MOST_MENDS {
        let Some(made) = trials.probe(plan.iter().map(|draw| draw.value).collect())? else {
            return Ok(false);
        };
        let shared = made.len().min(plan.len());
        let Some(mended) = (from..shared).find(|&at| mend(plan, at, &made[at])) else {
            plan.truncate(made.len());
            return Ok(true);
        };
        from = mended + 1;
    }
    Ok(false)
}
