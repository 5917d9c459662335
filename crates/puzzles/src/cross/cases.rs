//! What the case with each number is.

use twincheck_oracle::{Case, Comparison, Rng};

use crate::sharp::{OPENING, Origin, Stream, from_families, weighted};
use crate::{Puzzle, Role, answers};

/// Where the reference is slow, it answers inputs up to this tier, and one in so many of any size.
const QUICK_TIER: usize = 1;
const ANY_SIZE_EVERY: usize = 200;

pub struct Cases<P: Puzzle> {
    stream: Stream<P>,
    is_slow: bool,
}

impl<P: Puzzle> Cases<P> {
    pub fn new(role: Role) -> Self {
        let is_real = role == Role::Real;
        Cases {
            stream: if is_real {
                Stream::unselected()
            } else {
                Stream::default()
            },
            is_slow: is_real && P::MIX.slow_reference,
        }
    }

    /// The opening compares the answers to the inputs that `check` starts with. Later cases are
    /// of any kind, from any family.
    pub fn draw(&self, index: u64, rng: &mut Rng) -> (Origin, Case<P::Input>) {
        let is_quick = |input: &P::Input| !self.is_slow || P::tier(input) <= QUICK_TIER;
        if index < OPENING
            && let (origin, input) = self.stream.sharp(index, rng)
            && is_quick(&input)
        {
            return (origin, answers(input));
        }
        let (mut origin, mut input) = from_families::<P>(rng);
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
                (origin, input) = from_families::<P>(rng);
            }
        }
        (origin, Case { input, comparison })
    }
}
