//! Passes for scripts of operations, whose arguments are drawn. Every candidate is shorter.

use OperationPass::{LowerArguments, Shorten};
use itertools::iproduct;

use super::deletion::deletions;
use crate::rng::Rng;

/// The passes that change one step while they delete another are for scripts up to this long.
const SHORT: usize = 12;
/// Only this many of a step's draws are merged with each other.
const MERGED_DRAWS: usize = 4;
/// How many random changes are tried for each step, before a script is taken to be shortest.
const CHANGES_A_STEP: usize = 30;

/// The index of an operation, and the draws for its arguments.
#[derive(Clone, PartialEq, Eq)]
pub struct Planned {
    pub action: usize,
    pub draws: Vec<i128>,
    pub is_undo: bool,
}

/// Given a script and the number of operations, proposes shorter scripts.
type Shorter =
    for<'a> fn(&'a [Planned], usize, &'a mut Rng) -> Box<dyn Iterator<Item = Vec<Planned>> + 'a>;

pub enum OperationPass {
    Shorten(Shorter),
    /// Shrinks the draws of all arguments as one list, so that equal ones can fall together.
    LowerArguments,
}

pub const OPERATION_PASSES: [OperationPass; 8] = [
    Shorten(|script, _, _| Box::new(endings(script))),
    Shorten(|script, _, _| Box::new(deletions(script, |at| script[at].is_undo))),
    Shorten(|script, _, _| Box::new(merges(script))),
    Shorten(|script, _, _| Box::new(shifts(script))),
    LowerArguments,
    Shorten(|script, actions, _| Box::new(swaps(script, actions))),
    Shorten(|script, _, _| Box::new(reorderings(script))),
    Shorten(|script, actions, rng| Box::new(changes(script, actions, rng))),
];

/// How many steps a costly pass looks at: all or none.
fn if_short(steps: usize) -> usize {
    if steps <= SHORT { steps } else { 0 }
}

fn without(script: &[Planned], index: usize) -> Vec<Planned> {
    [&script[..index], &script[index + 1..]].concat()
}

fn rewrite(steps: &mut [Planned], change: impl Fn(i128) -> i128) {
    let draws = steps.iter_mut().flat_map(|step| &mut step.draws);
    draws.for_each(|draw| *draw = change(*draw));
}

/// Often the last few steps are all that matters, though no stretch before them can go alone.
fn endings(script: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    (1..script.len().min(SHORT)).map(|kept| script[script.len() - kept..].to_vec())
}

/// A step that links, moves or renames `a` to `b` is needless once `a` is `b` everywhere.
fn merges(script: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    script.iter().enumerate().flat_map(move |(index, step)| {
        let draws = || step.draws.iter().copied().take(MERGED_DRAWS);
        let pairs = iproduct!(draws(), draws());
        pairs.filter(|(a, b)| a != b).map(move |(a, b)| {
            let mut rest = without(script, index);
            rewrite(&mut rest, |draw| if draw == a { b } else { draw });
            rest
        })
    })
}

/// Without a step that adds an item, later steps find theirs one place earlier.
fn shifts(script: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    (0..script.len()).map(|index| {
        let mut rest = without(script, index);
        rewrite(&mut rest[index..], |draw| draw - i128::from(draw > 0));
        rest
    })
}

/// Another operation may reach the same bug with less preparation.
fn swaps(script: &[Planned], actions: usize) -> impl Iterator<Item = Vec<Planned>> {
    let (count, left) = (if_short(script.len()), script.len().saturating_sub(1));
    iproduct!(0..count, 0..left, 0..actions).map(move |(index, changed, action)| {
        let mut rest = without(script, index);
        rest[changed].action = action;
        rest
    })
}

/// Another order of the steps may also need less preparation.
fn reorderings(script: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    let (count, left) = (if_short(script.len()), script.len().saturating_sub(1));
    iproduct!(0..count, 0..left, 0..left).map(move |(index, from, to)| {
        let mut rest = without(script, index);
        let moved = rest.remove(from);
        rest.insert(to, moved);
        rest
    })
}

/// For what no other pass foresees: deletes a step, and makes up to three random edits.
fn changes(
    script: &[Planned],
    actions: usize,
    rng: &mut Rng,
) -> impl Iterator<Item = Vec<Planned>> {
    let values: Vec<i128> = script.iter().flat_map(|step| step.draws.clone()).collect();
    let last = if_short(script.len()).saturating_sub(1);
    (0..last * CHANGES_A_STEP).map(move |_| {
        let mut rest = without(script, rng.range(0..=last));
        for _ in 0..rng.range(1..=3) {
            let index = rng.range(0..=last - 1);
            match (rng.range(0..=3), rest[index].draws.len()) {
                (0, _) => rest.swap(index, rng.range(0..=last - 1)),
                (1, _) | (_, 0) => rest[index].action = rng.range(0..=actions - 1),
                (_, count) => rest[index].draws[rng.range(0..=count - 1)] = *rng.pick(&values),
            }
        }
        rest
    })
}
