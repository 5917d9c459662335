//! Passes for scripts that are longer than an ordinary case.
//!
//! The usual passes start over after each gain, and lower arguments one at a time. Where a failure
//! needs 200 keys, that takes tens of thousands of long runs. These take a few tries for each step.

use std::collections::{BTreeSet, HashMap};

use twincheck_shrink::{Driver, Flow};

use super::reproduction::Reproduction;
use crate::operations::{DrawnScript, Planned};

/// The usual passes take over at this many steps.
const SHORT: usize = 32;
/// Only this many of a step's draws are lowered.
const LOWERED_DRAWS: usize = 8;

type ScriptDriver<'a> = Driver<'a, DrawnScript, Reproduction>;
/// Makes the legal script that is closest to the wanted steps.
type Redraw<'a> = &'a dyn Fn(&[Planned]) -> DrawnScript;

/// Shrinks a long script, and returns whether it has become short enough for the usual passes.
pub(super) fn shorten(driver: &mut ScriptDriver, actions: usize, redraw: Redraw) -> Flow<bool> {
    let mut long = LongScript { driver, redraw };
    let mut before = usize::MAX;
    while (SHORT + 1..before).contains(&long.best().len()) {
        before = long.best().len();
        long.delete_actions(actions)?;
        long.lower_arguments(actions)?;
        long.delete_stretches()?;
    }
    Ok(long.best().len() <= SHORT)
}

struct LongScript<'a, 'd> {
    driver: &'a mut ScriptDriver<'d>,
    redraw: Redraw<'a>,
}

impl LongScript<'_, '_> {
    /// The best script, without the steps that came after its failure.
    fn best(&self) -> &[Planned] {
        let plan = self.driver.best().evidence.plan.as_ref();
        &plan.expect("every candidate has a plan").planned
    }

    /// Tests the best script with one change, and returns whether that has become the best.
    fn attempt(&mut self, change: impl FnOnce(&mut Vec<Planned>)) -> Flow<bool> {
        let mut wanted = self.best().to_vec();
        change(&mut wanted);
        if wanted == self.best() {
            return Ok(false);
        }
        self.driver.first([(self.redraw)(&wanted)])
    }

    /// Most kinds of operation have no part in the failure, unless as its last step.
    fn delete_actions(&mut self, actions: usize) -> Flow {
        for action in 0..actions {
            self.attempt(|steps| {
                let last = steps.pop();
                steps.retain(|step| step.action != action);
                steps.extend(last);
            })?;
        }
        Ok(())
    }

    /// Lowers one argument of all the calls of an operation at once: to zero if its value does not
    /// matter, or to 0, 1, 2 and so on if it only has to be new each time. Then lowers the rest.
    fn lower_arguments(&mut self, actions: usize) -> Flow {
        for action in 0..actions {
            for position in 0..LOWERED_DRAWS {
                for stride in [0, 1] {
                    let count_up = |steps: &mut Vec<Planned>| {
                        let calls = steps.iter_mut().filter(|step| step.action == action);
                        let draws = calls.filter_map(|step| step.draws.get_mut(position));
                        draws
                            .zip(0..)
                            .for_each(|(draw, number)| *draw = number * stride);
                    };
                    let is_zero = |step: &Planned| {
                        step.action != action
                            || step.draws.get(position).is_none_or(|&draw| draw == 0)
                    };
                    if self.best().iter().all(is_zero) || self.attempt(count_up)? {
                        break;
                    }
                }
            }
        }
        self.attempt(|steps| number_by_first_use(steps))?;
        self.attempt(|steps| replace_by_ranks(steps)).map(drop)
    }

    /// Deletes halves, quarters and so on, and goes on from the same place after a gain.
    fn delete_stretches(&mut self) -> Flow {
        let mut width = self.best().len() / 2;
        while width > 0 {
            let mut start = 0;
            while start < self.best().len() && self.best().len() > SHORT {
                let end = self.best().len().min(start + width);
                if !self.attempt(|steps| drop(steps.drain(start..end)))? {
                    start = end;
                }
            }
            width /= 2;
        }
        Ok(())
    }
}

/// Makes the draws 0, 1, 2 and so on, while equal ones stay equal.
fn number_by_first_use(steps: &mut [Planned]) {
    let mut numbers = HashMap::new();
    for draw in steps.iter_mut().flat_map(|step| &mut step.draws) {
        let next = numbers.len() as i128;
        *draw = *numbers.entry(*draw).or_insert(next);
    }
}

/// Makes the draws as low as they can be while they keep their order, and equal ones stay equal.
fn replace_by_ranks(steps: &mut [Planned]) {
    let values: BTreeSet<i128> = steps.iter().flat_map(|step| step.draws.clone()).collect();
    let values = Vec::from_iter(values);
    for draw in steps.iter_mut().flat_map(|step| &mut step.draws) {
        *draw = values.partition_point(|value| value < draw) as i128;
    }
}
