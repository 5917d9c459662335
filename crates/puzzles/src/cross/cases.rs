//! Generates the cases of `cross`, each from its number and the seed alone.

use twincheck_oracle::{Case, Comparison, Rng};

use crate::selection::{InputKind, InputSequence, OPENING, from_families, weighted};
use crate::{Puzzle, SubjectKind, answers};

/// A slow reference is mostly asked for the answers to inputs up to this tier.
const QUICK_TIER: usize = 1;
/// One in this many of its inputs may be of any size.
const ANY_SIZE_EVERY: usize = 200;

pub struct Cases<P: Puzzle> {
    sequence: InputSequence<P>,
    is_slow: bool,
}

impl<P: Puzzle> Cases<P> {
    pub fn new(kind: SubjectKind) -> Self {
        let is_real = kind == SubjectKind::Real;
        // The engines measure an input's difficulty, so they must not choose their own tests.
        let selection = if is_real { 1 } else { P::SELECTION };
        Cases {
            sequence: InputSequence::new(selection),
            is_slow: is_real && P::MIX.slow_reference,
        }
    }

    /// The opening compares the answers to the inputs that `check` starts with. Later cases are
    /// of any kind, from any family.
    pub fn draw(&self, index: u64, rng: &mut Rng) -> (InputKind, Case<P::Input>) {
        let is_quick = |input: &P::Input| !self.is_slow || P::tier(input) <= QUICK_TIER;
        if index < OPENING
            && let (kind, input) = self.sequence.input(index, rng)
            && is_quick(&input)
        {
            return (kind, answers(input));
        }
        let (mut kind, mut input) = from_families::<P>(rng);
        let comparison = match weighted(P::MIX.weights.into_iter(), rng) {
            0 => Comparison::Answers,
            1 => Comparison::Walk(
                (0..P::MIX.script_steps)
                    .map(|_| rng.bits() as u16)
                    .collect(),
            ),
            _ => Comparison::Tree(P::MIX.tree_depth),
        };
        if self.is_slow && comparison == Comparison::Answers && rng.range(1..=ANY_SIZE_EVERY) > 1 {
            while !is_quick(&input) {
                (kind, input) = from_families::<P>(rng);
            }
        }
        (kind, Case { input, comparison })
    }
}
