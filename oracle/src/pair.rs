//! Hides the types of two sides that have states, so that `Twins` needs only the input's type.

use crate::case::{Comparison, Step};
use crate::divergence::Agreement;
use crate::lockstep;
use crate::operations::{self, Operations, Planner};
use crate::probe::Probe;
use crate::sides::{Engine, Reference};

pub(crate) trait StatePair<I>: Send + Sync {
    /// Compares the states at the start and after each step.
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Agreement;
    /// The index of the first step that the reference does not allow. It may panic.
    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize>;
    /// What shrinking needs to draw arguments again. Only operations have any.
    fn planner(&self) -> Option<&dyn Planner<I>> {
        None
    }
}

/// The functions that make a reference and an engine from an input.
pub(crate) struct Constructors<F, G>(pub F, pub G);

impl<I, R: Reference, E: Engine<R>, F, G> StatePair<I> for Constructors<F, G>
where
    F: Fn(&I) -> R + Send + Sync,
    G: Fn(&I) -> E + Send + Sync,
{
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Agreement {
        lockstep::compare(|| self.0(input), || self.1(input), how, probe)
    }

    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize> {
        lockstep::first_illegal(self.0(input), steps)
    }
}

impl<I, M, S> StatePair<I> for Operations<I, M, S> {
    fn compare(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Agreement {
        operations::compare(self, input, how, probe)
    }

    fn first_illegal(&self, input: &I, steps: &[Step]) -> Option<usize> {
        operations::first_illegal(self, input, steps)
    }

    fn planner(&self) -> Option<&dyn Planner<I>> {
        Some(self)
    }
}
