//! Two sides, paired.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::time::Duration;

use twincheck_shrink::Shrinker;

use crate::case::{Case, Comparison};
use crate::divergence::{Divergence, Kind, Side, Way};
use crate::isolation::Limit;
use crate::pair::{Makers, Pair};
use crate::panics;
use crate::probe::Probe;
use crate::sides::{Engine, Reference};

type CompareAnswers<I> = Box<dyn Fn(&I, &mut Probe) -> Option<Divergence> + Send + Sync>;

/// Two sides that start from inputs of type `I` and must always agree: two
/// [functions](Self::functions), a model and a system with [`Operations`](crate::Operations), or a
/// [reference and an engine](Self::new).
///
/// Both must be deterministic. A panic in either is caught and reported as a [`Divergence`]; for
/// that the first comparison installs a panic hook, which passes all other panics on.
pub struct Twins<I> {
    /// Two functions have no states.
    pub(crate) pair: Option<Box<dyn Pair<I>>>,
    pub(crate) answers: Option<CompareAnswers<I>>,
    pub(crate) shrinker: Shrinker<I>,
    pub(crate) limit: Option<Limit>,
}

impl<I: 'static> Twins<I> {
    pub(crate) fn of(pair: Option<Box<dyn Pair<I>>>) -> Self {
        Twins {
            pair,
            answers: None,
            shrinker: Shrinker::new(|_| []),
            limit: None,
        }
    }

    /// Pairs two functions, whose results are compared on every case. They may take a borrowed
    /// form of the input, such as `&[u32]` for a `Vec<u32>` or `&str` for a `String`.
    pub fn functions<B: ?Sized, A: PartialEq + Debug>(
        trusted: impl Fn(&B) -> A + Send + Sync + 'static,
        tested: impl Fn(&B) -> A + Send + Sync + 'static,
    ) -> Self
    where
        I: Borrow<B>,
    {
        Twins::of(None).debug_answers(
            move |input: &I| trusted(input.borrow()),
            move |input: &I| tested(input.borrow()),
        )
    }

    /// Pairs the states that `reference` and `engine` make from an input.
    pub fn new<R: Reference, E: Engine<R>>(
        reference: impl Fn(&I) -> R + Send + Sync + 'static,
        engine: impl Fn(&I) -> E + Send + Sync + 'static,
    ) -> Self {
        Twins::of(Some(Box::new(Makers(reference, engine))))
    }

    /// Also compares what two whole searches return, as often as
    /// [`Test::answers_every`](crate::Test::answers_every) says. Without this,
    /// [`Comparison::Answers`] compares only the starting states.
    #[must_use]
    pub fn answers<A: PartialEq + Display>(
        self,
        reference: impl Fn(&I) -> A + Send + Sync + 'static,
        engine: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        self.with_answers(reference, engine, |answer| answer.to_string())
    }

    /// As [`answers`](Self::answers), for answers that lack `Display`: a `Vec`, a tuple, an `Option`.
    #[must_use]
    pub fn debug_answers<A: PartialEq + Debug>(
        self,
        reference: impl Fn(&I) -> A + Send + Sync + 'static,
        engine: impl Fn(&I) -> A + Send + Sync + 'static,
    ) -> Self {
        self.with_answers(reference, engine, |answer| format!("{answer:?}"))
    }

    fn with_answers<A: PartialEq>(
        mut self,
        reference: impl Fn(&I) -> A + Send + Sync + 'static,
        engine: impl Fn(&I) -> A + Send + Sync + 'static,
        show: impl Fn(&A) -> String + Send + Sync + 'static,
    ) -> Self {
        self.answers = Some(Box::new(move |input, probe| {
            probe.enter(Side::Reference);
            let expected = match panics::catch(|| reference(input)) {
                Ok(expected) => expected,
                Err(message) => return Some(Divergence::panic(Side::Reference, message)),
            };
            probe.enter(Side::Engine);
            match panics::catch(|| engine(input)) {
                Ok(actual) if actual == expected => None,
                Ok(actual) => Some(Divergence::new(
                    Kind::Answer,
                    show(&expected),
                    show(&actual),
                )),
                Err(message) => {
                    let mut divergence = Divergence::panic(Side::Engine, message);
                    divergence.expected = show(&expected);
                    Some(divergence)
                }
            }
        }));
        self
    }

    /// Adds your own ways to make an input smaller. Scripts, arguments and the inputs of
    /// [`Inputs::from_fn`](crate::Inputs::from_fn) shrink without this.
    #[must_use]
    pub fn shrinker(mut self, shrinker: Shrinker<I>) -> Self {
        self.shrinker = shrinker;
        self
    }

    /// Runs both sides in child processes, so that an endless loop, a stack overflow or an abort is
    /// shrunk and saved like any other difference. A side hangs if one step or one answer takes
    /// longer than `limit`, twice. Such a saved case is always replayed in isolation. Needs a Unix system.
    ///
    /// The children are forks: they start with a copy of this process's memory but without its other
    /// threads, and what they change or print is lost. A side that waits for a thread started
    /// before the test, such as one of rayon's global pool, therefore seems to hang.
    #[must_use]
    pub fn isolated(mut self, limit: Duration) -> Self {
        self.limit = Some(Limit::new(limit));
        self
    }

    /// Runs one case on both sides, and returns the first difference.
    pub fn compare(&self, case: &Case<I>) -> Option<Divergence> {
        let run = || {
            self.run(
                self.limit,
                &case.input,
                &case.comparison,
                &mut Probe::unbounded(),
            )
        };
        match run()? {
            // A busy machine can stall one run.
            first if first.kind == Kind::Hang => run(),
            first => Some(first),
        }
    }
}

impl<I> Twins<I> {
    pub(crate) fn way(&self) -> Way {
        match &self.pair {
            None => Way::Functions,
            Some(pair) if pair.planner().is_some() => Way::Operations,
            Some(_) => Way::Moves,
        }
    }

    /// Every comparison goes through here. With a `limit` it runs in a child process.
    pub(crate) fn run(
        &self,
        limit: Option<Limit>,
        input: &I,
        how: &Comparison,
        probe: &mut Probe,
    ) -> Option<Divergence> {
        let mut divergence = match limit {
            Some(limit) => self.run_isolated(limit, (input, how), probe),
            None => self.run_here(input, how, probe),
        }?;
        divergence.way = self.way();
        Some(divergence)
    }

    pub(crate) fn run_here(
        &self,
        input: &I,
        how: &Comparison,
        probe: &mut Probe,
    ) -> Option<Divergence> {
        match (&self.pair, how, &self.answers) {
            (None, _, Some(answers)) | (_, Comparison::Answers, Some(answers)) => {
                answers(input, probe)
            }
            (pair, ..) => pair.as_ref()?.compare(input, how, probe),
        }
    }
}
