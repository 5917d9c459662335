//! Hides the types of the two sides, so that only the input's type reaches the public surface.

use crate::case::{Comparison, Step};
use crate::divergence::Divergence;
use crate::lockstep::{Lockstep, Trace, index_of};
use crate::operations::Planner;
use crate::panics;
use crate::probe::Probe;
use crate::sides::{Engine, Reference};

pub(crate) trait Pair<I>: Send + Sync {
    /// Compares states.
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Option<Divergence>;
    /// The index of the first step that the reference does not allow.
    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize>;
    /// Only for operations, whose arguments are drawn and not listed.
    fn planner(&self) -> Option<&dyn Planner<I>> {
        None
    }
}

/// The functions that make a reference and an engine from an input.
pub(crate) struct Makers<F, G>(pub F, pub G);

impl<I, R, E, F, G> Pair<I> for Makers<F, G>
where
    R: Reference,
    E: Engine<R>,
    F: Fn(&I) -> R + Send + Sync,
    G: Fn(&I) -> E + Send + Sync,
{
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Option<Divergence> {
        let mut trace: Trace<R> = Vec::new();
        let result = panics::catch(|| {
            let (reference, engine) = (|| self.0(input), || self.1(input));
            let mut both = Lockstep::start(reference, engine, &mut trace, probe)?;
            match how {
                Comparison::Answers => Ok(()),
                Comparison::Script(steps) => both.script(steps),
                Comparison::Walk(choices) => both.walk(choices),
                Comparison::Tree(depth) => both.tree(*depth),
            }
        });
        let mut divergence = match result {
            Ok(agreement) => *agreement.err()?,
            Err(message) => Divergence::panic(probe.side, message),
        };
        let step = |mv: Option<R::Move>| mv.map_or(Step::Undo, |mv| Step::Apply(mv.to_string()));
        divergence.path = trace.into_iter().map(step).collect();
        Some(divergence)
    }

    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize> {
        let search = || {
            let mut states: Vec<R> = vec![self.0(input)];
            steps.iter().position(|step| {
                let Step::Apply(name) = step else {
                    states.pop();
                    return states.is_empty();
                };
                let next = states.last().and_then(|state| {
                    let moves = state.moves();
                    Some(state.next(&moves[index_of(&moves, name)?]))
                });
                next.map(|state| states.push(state)).is_none()
            })
        };
        // A reference that panics is a finding for the comparison to report.
        panics::catch(search).ok()?
    }
}
