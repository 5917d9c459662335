//! Shrinks a script of operations: fewer steps, then simpler arguments.

use std::collections::{HashMap, HashSet};

use twincheck_shrink::budget::{Budget, spend};
use twincheck_shrink::draws::{self, Measure};
use twincheck_shrink::{Rng, rng};

use super::scripts::deletions;
use super::witness::{Replays, Witness};
use crate::case::{Comparison, Step};
use crate::operations::{Outline, Plan, Planned, Planner};

/// The passes that change one step while they delete another are for scripts up to this long.
const SHORT: usize = 12;
/// Only this many of a step's draws are merged with each other.
const MERGED_DRAWS: usize = 4;
/// How many random changes are tried for each step, before a script is taken to be shortest.
const CHANGES_A_STEP: usize = 30;

/// The simplest script found that fails on `input` in the same way.
pub(super) fn simplest<I>(
    trials: &Replays<I>,
    input: &I,
    best: Witness,
    budget: &mut Budget,
) -> Witness {
    let Some(planner) = trials.planner() else {
        return best;
    };
    let mut search = Search {
        trials,
        planner,
        input,
        best,
        budget,
        seen: HashSet::new(),
    };
    let mut rng = Rng::new(0, 0);
    loop {
        let Plan { planned, steps } = search.plan().clone();
        let is_short = planned.len() <= SHORT;
        let has_changed = search.first(endings(&planned))
            || search.first(deletions(&planned, &steps))
            || search.first(merges(&planned))
            || search.first(shifts(&planned))
            || search.lower_arguments()
            || (is_short && search.first(swaps(&planned, planner.actions())))
            || (is_short && search.first(reorderings(&planned)))
            || (is_short && search.first(changes(&planned, planner.actions(), &mut rng)));
        if !has_changed {
            return search.best;
        }
    }
}

struct Search<'a, 'b, I> {
    trials: &'a Replays<'a, I>,
    planner: &'a dyn Planner<I>,
    input: &'a I,
    best: Witness,
    budget: &'a mut Budget<'b>,
    /// Scripts that have run, and those whose arguments are as low as they go.
    seen: HashSet<(Vec<Step>, Done)>,
}

#[derive(PartialEq, Eq, Hash)]
enum Done {
    Run,
    Lowered,
}

impl<I> Search<'_, '_, I> {
    fn plan(&self) -> &Plan {
        self.best.plan.as_ref().expect("every candidate has a plan")
    }

    /// Whether one of the candidates, which are all shorter than the best, took its place.
    fn first(&mut self, candidates: impl Iterator<Item = Vec<Planned>>) -> bool {
        for wanted in candidates {
            let plan = Plan::new(self.planner, self.input, &wanted);
            if !self.seen.insert((plan.steps.clone(), Done::Run)) {
                continue;
            }
            if !spend(self.budget) {
                break;
            }
            if let Some(shorter) = self.trials.planned(self.input, plan, &self.best.divergence) {
                self.best = shorter;
                return true;
            }
        }
        false
    }

    /// Shrinks the draws of all arguments as one list, so that equal ones can fall together.
    fn lower_arguments(&mut self) -> bool {
        let plan = self.plan().clone();
        if !self.seen.insert((plan.steps.clone(), Done::Lowered)) {
            return false;
        }
        let Search {
            trials,
            planner,
            input,
            ..
        } = *self;
        let steps = |outline: &Outline| -> Vec<Step> {
            outline.iter().map(|(step, _)| step.clone()).collect()
        };
        let generate = |rng: &mut Rng| plan.outline(planner, input, rng);
        let measure = |outline: &Outline| Measure::new(vec![outline.len()], &steps(outline));
        let mut found = HashMap::new();
        let mut fails = |outline: &Outline| {
            let script = Comparison::Script(steps(outline));
            let witness = trials.witness(input, script, &self.best);
            witness
                .map(|witness| found.insert(steps(outline), witness))
                .is_some()
        };
        let wanted: Vec<i128> = plan
            .planned
            .iter()
            .flat_map(|step| step.draws.clone())
            .collect();
        let lowest = draws::shrink(
            rng::replay(&wanted, generate),
            &|rng| Some(generate(rng)),
            &measure,
            self.budget,
            &mut fails,
        );
        let mut lowest = Plan::of_outline(lowest);
        let Some(mut witness) = found.remove(&lowest.steps) else {
            return false;
        };
        self.seen.insert((lowest.steps.clone(), Done::Lowered));
        if let Comparison::Script(steps) = &witness.comparison {
            lowest.truncate(steps.len());
        }
        witness.plan = Some(lowest);
        self.best = witness;
        true
    }
}

fn without(plan: &[Planned], index: usize) -> Vec<Planned> {
    [&plan[..index], &plan[index + 1..]].concat()
}

fn rewrite(steps: &mut [Planned], change: impl Fn(i128) -> i128) {
    let draws = steps.iter_mut().flat_map(|step| &mut step.draws);
    draws.for_each(|draw| *draw = change(*draw));
}

/// Often the last few steps are all that matters, though no stretch before them can go alone.
fn endings(plan: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    (1..plan.len().min(SHORT)).map(|kept| plan[plan.len() - kept..].to_vec())
}

/// A step that links, moves or renames `a` to `b` is needless once `a` is `b` everywhere.
fn merges(plan: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    plan.iter().enumerate().flat_map(move |(index, step)| {
        let draws = || step.draws.iter().copied().take(MERGED_DRAWS);
        let pairs = draws().flat_map(move |a| draws().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a != b).map(move |(a, b)| {
            let mut rest = without(plan, index);
            rewrite(&mut rest, |draw| if draw == a { b } else { draw });
            rest
        })
    })
}

/// Without a step that adds an item, later steps find theirs one place earlier.
fn shifts(plan: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    (0..plan.len()).map(|index| {
        let mut rest = without(plan, index);
        rewrite(&mut rest[index..], |draw| draw - i128::from(draw > 0));
        rest
    })
}

/// Another operation may reach the same bug with less preparation.
fn swaps(plan: &[Planned], actions: usize) -> impl Iterator<Item = Vec<Planned>> {
    (0..plan.len()).flat_map(move |index| {
        (0..(plan.len() - 1) * actions).map(move |choice| {
            let mut rest = without(plan, index);
            rest[choice / actions].action = choice % actions;
            rest
        })
    })
}

/// So may another order.
fn reorderings(plan: &[Planned]) -> impl Iterator<Item = Vec<Planned>> {
    (0..plan.len()).flat_map(move |index| {
        let count = plan.len() - 1;
        (0..count * count).map(move |choice| {
            let mut rest = without(plan, index);
            let moved = rest.remove(choice / count);
            rest.insert(choice % count, moved);
            rest
        })
    })
}

/// For what no pass foresees: one step fewer, and up to three edits that use the script's own parts.
fn changes(plan: &[Planned], actions: usize, rng: &mut Rng) -> impl Iterator<Item = Vec<Planned>> {
    let values: Vec<i128> = plan.iter().flat_map(|step| step.draws.clone()).collect();
    let last = plan.len().saturating_sub(1);
    (0..last * CHANGES_A_STEP).map(move |_| {
        let mut rest = without(plan, rng.range(0..=last));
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
