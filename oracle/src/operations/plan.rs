//! Scripts with the draws behind their arguments. Drawing again from edited draws gives arguments
//! that suit the model, whatever steps were cut before them.

use std::ops::Range;

use twincheck_shrink::{Drawn, Rng, rng};

use super::walk::Walk;
use crate::case::Step;
use crate::panics;

/// Added to a step's draws, so that any further ones that it asks for are as low as can be.
const PADDING: [i128; 8] = [0; 8];

/// Operations, without their types. An action is the index of an operation.
pub(crate) trait Planner<I> {
    fn actions(&self) -> usize;
    /// The model alone, in its first state.
    fn rehearse<'a>(&'a self, input: &I) -> Box<dyn Stage + 'a>;
}

/// A model in some state.
pub(crate) trait Stage {
    fn allows(&self, action: usize) -> bool;
    /// Whether the action is an undo or a rollback.
    fn goes_back(&self, action: usize) -> bool;
    fn draw(&self, action: usize, rng: &mut Rng) -> Step;
    /// Performs a step, or returns false if it is not legal here.
    fn follow(&mut self, step: &Step) -> bool;
}

/// An action, and the draws for its arguments.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Planned {
    pub action: usize,
    pub draws: Vec<i128>,
}

#[derive(Clone, Default)]
pub(crate) struct Plan {
    pub planned: Vec<Planned>,
    /// One for each of `planned`.
    pub steps: Vec<Step>,
}

/// Steps with their actions, and the stretch of one common list of draws that each has used.
pub(crate) type Outline = Vec<(Step, (usize, Range<usize>))>;

/// The steps that `next` gives, until it gives none or the model panics. `next` is called only
/// `most` times, and the model never performs the last step, on which it may hang.
fn write<I, T>(
    (planner, input): (&dyn Planner<I>, &I),
    most: usize,
    mut next: impl FnMut(&dyn Stage) -> Option<(Step, T)>,
) -> Vec<(Step, T)> {
    let mut steps: Vec<(Step, T)> = Vec::new();
    if most > 0 {
        let _ = panics::catch(|| {
            let mut stage = planner.rehearse(input);
            while let Some(step) = next(&*stage) {
                steps.push(step);
                if steps.len() == most || !stage.follow(&steps[steps.len() - 1].0) {
                    break;
                }
            }
        });
    }
    steps
}

fn draw_outlined(stage: &dyn Stage, action: usize, rng: &mut Rng) -> (Step, (usize, Range<usize>)) {
    let start = rng::drawn(rng);
    (stage.draw(action, rng), (action, start..rng::drawn(rng)))
}

impl Plan {
    /// The first `most` steps of a walk.
    pub(crate) fn of_walk<I>(
        planner: &dyn Planner<I>,
        input: &I,
        choices: &[u16],
        most: usize,
    ) -> Plan {
        let (mut walk, mut rng) = Walk::new(choices, planner.actions());
        Plan::of_outline(rng::record(&mut rng, |rng| {
            write((planner, input), most, |stage| {
                Some(draw_outlined(stage, walk.next(stage)?, rng))
            })
        }))
    }

    /// The `wanted` steps that are allowed in their turn, with each draw kept within its bounds.
    pub(crate) fn new<I>(planner: &dyn Planner<I>, input: &I, wanted: &[Planned]) -> Plan {
        let mut rest = wanted.iter();
        let steps = write((planner, input), wanted.len(), |stage| {
            let &Planned { action, ref draws } = rest.find(|next| stage.allows(next.action))?;
            let drawn = rng::replay(&[draws, &PADDING[..]].concat(), |rng| {
                stage.draw(action, rng)
            });
            let draws = drawn.draws.iter().map(|draw| draw.value).collect();
            Some((drawn.value, Planned { action, draws }))
        });
        let (steps, planned) = steps.into_iter().unzip();
        Plan { planned, steps }
    }

    /// This plan's actions, with all their arguments drawn anew.
    pub(crate) fn outline<I>(&self, planner: &dyn Planner<I>, input: &I, rng: &mut Rng) -> Outline {
        let mut rest = self.planned.iter().map(|planned| planned.action);
        write((planner, input), self.planned.len(), |stage| {
            Some(draw_outlined(
                stage,
                rest.find(|&action| stage.allows(action))?,
                rng,
            ))
        })
    }

    pub(crate) fn of_outline(outline: Drawn<Outline>) -> Plan {
        let plan = |(step, (action, used)): (Step, (usize, Range<usize>))| {
            let draws = outline.draws[used].iter().map(|draw| draw.value).collect();
            (step, Planned { action, draws })
        };
        let (steps, planned) = outline.value.into_iter().map(plan).unzip();
        Plan { planned, steps }
    }

    pub(crate) fn truncate(&mut self, steps: usize) {
        self.planned.truncate(steps);
        self.steps.truncate(steps);
    }
}
