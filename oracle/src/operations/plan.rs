//! Scripts with the draws behind their arguments. Drawing again from edited draws gives arguments
//! that suit the model, whatever steps were cut before them.

use std::ops::Range;

pub(crate) use twincheck_shrink::scripts::Planned;
use twincheck_shrink::{Draw, Drawn, Rng, rng};

use crate::case::Step;
use crate::panics;

/// Added to a step's draws, so that any further ones that it asks for are as low as can be.
const PADDING: [i128; 8] = [0; 8];

/// What it takes to write a script: the operations without their types, and the model without the
/// system. An action is the index of an operation.
pub(crate) trait Planner<I> {
    fn actions(&self) -> usize;
    /// The operations that may change the state, without undos, checkpoints and rollbacks.
    fn changing(&self) -> Vec<usize>;
    fn queries(&self) -> Vec<usize>;
    fn start_model<'a>(&'a self, input: &I) -> Box<dyn ModelState + 'a>;
}

/// The model in some state, without its type. It says which steps may come next.
pub(crate) trait ModelState {
    fn allows(&self, action: usize) -> bool;
    /// Whether the action is an undo or a rollback.
    fn goes_back(&self, action: usize) -> bool;
    fn draw(&self, action: usize, rng: &mut Rng) -> Step;
    /// Performs a step, or returns false if it is not legal here.
    fn follow(&mut self, step: &Step) -> bool;
    /// Drops the model and its copies, even if they panic.
    fn end(self: Box<Self>);
}

/// A script of operations, with the draws behind it.
#[derive(Clone, Default)]
pub(crate) struct DrawnScript {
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
    mut next: impl FnMut(&dyn ModelState) -> Option<(Step, T)>,
) -> Vec<(Step, T)> {
    let mut steps: Vec<(Step, T)> = Vec::new();
    if most > 0
        && let Ok(mut state) = panics::catch(|| planner.start_model(input))
    {
        let _ = panics::catch(|| {
            while let Some(step) = next(&*state) {
                steps.push(step);
                if steps.len() == most || !state.follow(&steps[steps.len() - 1].0) {
                    break;
                }
            }
        });
        state.end();
    }
    steps
}

/// Up to `most` steps with the actions that `next` chooses, and arguments from `rng`.
pub(super) fn outline<I>(
    model: (&dyn Planner<I>, &I),
    most: usize,
    rng: &mut Rng,
    mut next: impl FnMut(&dyn ModelState) -> Option<usize>,
) -> Outline {
    write(model, most, |state| {
        let (action, start) = (next(state)?, rng::drawn(rng));
        Some((state.draw(action, rng), (action, start..rng::drawn(rng))))
    })
}

fn planned(step: Step, action: usize, draws: &[Draw]) -> (Step, Planned) {
    let planned = Planned {
        action,
        draws: draws.iter().map(|draw| draw.value).collect(),
        is_undo: step == Step::Undo,
    };
    (step, planned)
}

impl DrawnScript {
    /// The `wanted` steps that are allowed in their turn, with each draw kept within its bounds.
    pub(crate) fn new<I>(planner: &dyn Planner<I>, input: &I, wanted: &[Planned]) -> DrawnScript {
        let mut rest = wanted.iter();
        let steps = write((planner, input), wanted.len(), |state| {
            let next = rest.find(|next| state.allows(next.action))?;
            let padded = [&next.draws[..], &PADDING].concat();
            let drawn = rng::replay(&padded, |rng| state.draw(next.action, rng));
            Some(planned(drawn.value, next.action, &drawn.draws))
        });
        let (steps, planned) = steps.into_iter().unzip();
        DrawnScript { planned, steps }
    }

    /// The draws of all steps, as one list.
    pub(crate) fn draws(&self) -> Vec<i128> {
        self.planned
            .iter()
            .flat_map(|step| step.draws.clone())
            .collect()
    }

    /// This script's actions, with all their arguments drawn from one list of `wanted` numbers.
    pub(crate) fn replay<I>(
        &self,
        planner: &dyn Planner<I>,
        input: &I,
        wanted: &[i128],
    ) -> Drawn<DrawnScript> {
        let mut rest = self.planned.iter().map(|planned| planned.action);
        DrawnScript::of_outline(rng::replay(wanted, |rng| {
            outline((planner, input), self.planned.len(), rng, |state| {
                rest.find(|&action| state.allows(action))
            })
        }))
    }

    pub(super) fn of_outline(Drawn { value, draws }: Drawn<Outline>) -> Drawn<DrawnScript> {
        let steps = value.into_iter();
        let steps = steps.map(|(step, (action, used))| planned(step, action, &draws[used]));
        let (steps, planned) = steps.unzip();
        let value = DrawnScript { planned, steps };
        Drawn { value, draws }
    }

    pub(crate) fn truncate(&mut self, steps: usize) {
        self.planned.truncate(steps);
        self.steps.truncate(steps);
    }
}
