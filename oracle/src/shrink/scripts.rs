//! Shrinks the script of a case, and leaves its input as it is.

use std::collections::HashSet;

use twincheck_shrink::scripts::{OPERATION_PASSES, OperationPass, deletions};
use twincheck_shrink::{Driver, Flow, Rng, draws, key_of};

use super::long_scripts;
use super::reproduction::{CaseShrinker, Reproduction};
use crate::case::{Comparison, Step};
use crate::divergence::Kind;
use crate::operations::{DrawnScript, Planner};

/// States that the search for a shorter script may visit.
const STATES_FROM_BEST: u64 = 200_000;

/// A candidate for a script of moves.
#[derive(Hash)]
enum MoveCandidate {
    Script(Vec<Step>),
    /// Whatever script a search through trees of up to this depth finds.
    Search(usize),
}

impl<I> CaseShrinker<'_, I> {
    /// The simplest script found that fails on `input` in the same way as `first`.
    pub(super) fn shrink_script(&self, input: &I, first: Reproduction) -> Reproduction {
        let best = self.run_passes(input, first);
        // No pass deletes the only step, but a side that fails in its `Drop` may need none.
        if best.steps() != 1 || best.divergence.side.is_none() {
            return best;
        }
        let empty = self.reproduce(input, Comparison::Script(Vec::new()), &best.divergence);
        empty.unwrap_or(best)
    }

    fn run_passes(&self, input: &I, first: Reproduction) -> Reproduction {
        if let Some((plan, planner)) = first.plan.clone().zip(self.twins.planner()) {
            return self.shrink_operations(input, planner, (plan, first));
        }
        let Comparison::Script(steps) = first.comparison.clone() else {
            return first;
        };
        let test = |candidate: &MoveCandidate, best: &Reproduction| match candidate {
            MoveCandidate::Script(steps) => {
                self.reproduce(input, Comparison::Script(steps.clone()), &best.divergence)
            }
            MoveCandidate::Search(depth) => self.shallowest(input, best, *depth, STATES_FROM_BEST),
        };
        let mut driver = Driver::new(
            (MoveCandidate::Script(steps), first),
            key_of,
            self.budget,
            test,
        );
        driver.accept_if(|new, best| new.evidence.steps() < best.evidence.steps());
        driver.run(&[delete_moves, search_shallower], |driver, pass| {
            pass(driver)
        });
        driver.finish().best.1
    }

    fn shrink_operations(
        &self,
        input: &I,
        planner: &dyn Planner<I>,
        first: (DrawnScript, Reproduction),
    ) -> Reproduction {
        let test = |plan: &DrawnScript, best: &Reproduction| {
            self.run_plan(input, plan.clone(), &best.divergence)
        };
        let mut driver = Driver::new(first, |plan| key_of(&plan.steps), self.budget, test);
        let redraw = |wanted: &[_]| DrawnScript::new(planner, input, wanted);
        if !long_scripts::shorten(&mut driver, planner.actions(), &redraw).unwrap_or(false) {
            return driver.finish().best.1;
        }
        // `lowered` holds the scripts whose arguments are as low as they go.
        let (mut rng, mut lowered) = (Rng::new(0, 0), HashSet::new());
        driver.run(&OPERATION_PASSES, |driver, pass| {
            // The evidence has the plan without the steps that came after the failure.
            let best = driver.best().evidence.plan.clone();
            let best = best.expect("every candidate has a plan");
            match pass {
                OperationPass::Shorten(propose) => {
                    let candidates = propose(&best.planned, planner.actions(), &mut rng);
                    driver.first(
                        candidates.map(|wanted| DrawnScript::new(planner, input, &wanted)),
                    )?;
                }
                OperationPass::LowerArguments if !lowered.insert(best.steps.clone()) => {}
                OperationPass::LowerArguments => {
                    let replay = |wanted: &Vec<i128>| best.replay(planner, input, wanted);
                    let first = replay(&best.draws());
                    driver.restate(first.value);
                    let replay_all = |lists: &[_]| {
                        lists
                            .iter()
                            .map(|wanted| Ok(Some(replay(wanted))))
                            .collect()
                    };
                    draws::shrink(
                        driver,
                        first.draws,
                        &|plan| vec![plan.steps.len()],
                        &replay_all,
                    );
                    lowered.insert(driver.best().case.steps.clone());
                }
            }
            Ok(())
        });
        driver.finish().best.1
    }
}

/// Most steps of a random script have no part in the failure.
fn delete_moves(driver: &mut Driver<MoveCandidate, Reproduction>) -> Flow {
    if let Comparison::Script(steps) = driver.best().evidence.comparison.clone() {
        let shorter = deletions(&steps, |at| steps[at] == Step::Undo);
        driver.first(shorter.map(MoveCandidate::Script))?;
    }
    Ok(())
}

/// Deleting steps cannot find a different way to the bug. A search can.
fn search_shallower(driver: &mut Driver<MoveCandidate, Reproduction>) -> Flow {
    let best = &driver.best().evidence;
    // A line of a tree that fails at an undo has one step more than it has moves.
    let undo = usize::from(matches!(best.divergence.kind, Kind::Undo | Kind::Derived));
    let depth = best.steps().checked_sub(1 + undo);
    driver.first(depth.map(MoveCandidate::Search)).map(drop)
}
