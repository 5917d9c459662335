//! A reference and an engine, paired.

use std::fmt::Display;

use crate::case::{Case, Comparison};
use crate::divergence::{Divergence, Kind};
use crate::lockstep::Reach;
use crate::pair::{Makers, Pair};
use crate::panics;
use crate::shrinker::Shrinker;
use crate::sides::{Engine, Reference};

type CompareAnswers<I> = Box<dyn Fn(&I) -> Option<Divergence> + Send + Sync>;

/// A reference and an engine that start from inputs of type `I` and must always agree.
///
/// Both must be deterministic and must terminate. A panic in either is caught and reported as a
/// [`Divergence`]; for that the first comparison installs a panic hook, which passes all other
/// panics on.
pub struct Twins<I> {
    pub(crate) pair: Box<dyn Pair<I>>,
    pub(crate) answers: Option<CompareAnswers<I>>,
    pub(crate) shrinker: Shrinker<I>,
}

impl<I: 'static> Twins<I> {
    /// Pairs the states that `reference` and `engine` make from an input.
    pub fn new<R: Reference, E: Engine<R>>(
        reference: impl Fn(&I) -> R + Send + Sync + 'static,
        engine: impl Fn(&I) -> E + Send + Sync + 'static,
    ) -> Self {
        Twins {
            pair: Box::new(Makers(reference, engine)),
            answers: None,
            shrinker: Shrinker::new(|_| []),
        }
    }

    /// Also compares what two whole searches return. Without this, [`Comparison::Answers`]
    /// compares only the starting states.
    #[must_use]
    pub fn answers<A: PartialEq + Display>(
        mut self,
        reference: impl Fn(&I) -> A + Send + Sync + 'static,
        engine: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        self.answers = Some(Box::new(move |input| {
            let expected = match panics::catch(|| reference(input)) {
                Ok(expected) => expected,
                Err(message) => return Some(Divergence::new(Kind::Panic, "no panic", message)),
            };
            match panics::catch(|| engine(input)) {
                Ok(actual) if actual == expected => None,
                Ok(actual) => Some(Divergence::new(Kind::Answer, expected, actual)),
                Err(message) => Some(Divergence::new(Kind::Panic, expected, message)),
            }
        }));
        self
    }

    /// Shrinks inputs too. Scripts shrink without this.
    #[must_use]
    pub fn shrinker(mut self, shrinker: Shrinker<I>) -> Self {
        self.shrinker = shrinker;
        self
    }

    /// Runs one case on both sides, and returns the first difference.
    pub fn compare(&self, case: &Case<I>) -> Option<Divergence> {
        self.run(&case.input, &case.comparison)
    }

    pub(crate) fn run(&self, input: &I, comparison: &Comparison) -> Option<Divergence> {
        match (comparison, &self.answers) {
            (Comparison::Answers, Some(answers)) => answers(input),
            _ => self
                .pair
                .compare(input, comparison, &mut Reach::new(u64::MAX)),
        }
    }
}
