//! Two sides, paired.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::time::Duration;

use twincheck_shrink::Shrinker;

use crate::case::{Case, Comparison, Step};
use crate::divergence::{Agreement, Divergence, Kind, Pairing, Side};
use crate::equality::is_equal_as;
use crate::isolation::{Isolated, isolate};
use crate::operations::{Operations, Planner};
use crate::pair::{Constructors, StatePair};
use crate::panics;
use crate::probe::Probe;
use crate::sides::{Engine, Reference};

type CompareAnswers<I> = Box<dyn Fn(&I, &mut Probe) -> Agreement + Send + Sync>;

/// Two sides that start from inputs of type `I` and must always agree: two
/// [functions](Self::functions), a model and a system with [`Operations`], or a
/// [reference and an engine](Self::new).
///
/// Both must be deterministic. A panic in either is caught and reported as a [`Divergence`]; for
/// that the first comparison installs a panic hook, which passes all other panics on.
pub struct Twins<I> {
    /// There is none for two functions, which have no states.
    pub(crate) pair: Option<Box<dyn StatePair<I>>>,
    pub(crate) answers: Option<CompareAnswers<I>>,
    pub(crate) shrinker: Shrinker<I>,
    /// If set, comparisons run in child processes, where each call into a side may take this long.
    pub(crate) limit: Option<Duration>,
}

impl<I: 'static, M: 'static, S: 'static> Operations<I, M, S> {
    /// The two sides, ready to be tested.
    pub fn twins(self) -> Twins<I> {
        Twins::of(Some(Box::new(self)))
    }
}

impl<I: 'static> Twins<I> {
    fn of(pair: Option<Box<dyn StatePair<I>>>) -> Self {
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
    ///
    /// A test plays random scripts of legal moves and undos and, one case in eight, a whole tree.
    /// After every step the views and the legal moves must be equal. After every undo the engine's
    /// derived state must be what it was before the move. Here a move takes one to three stones:
    ///
    /// ```
    /// use twincheck_oracle::{Engine, Inputs, Reference, Test, Twins};
    ///
    /// struct Plain(usize);
    /// impl Reference for Plain {
    ///     type Move = usize;
    ///     type View = usize;
    ///     fn moves(&self) -> Vec<usize> { (1..=3).filter(|&take| take <= self.0).collect() }
    ///     fn next(&self, take: &usize) -> Plain { Plain(self.0 - take) }
    ///     fn view(&self) -> usize { self.0 }
    /// }
    ///
    /// struct Fast { stones: usize, ply: u32 }
    /// impl Engine<Plain> for Fast {
    ///     type Undo = usize;
    ///     type Derived = u32;
    ///     fn moves(&self) -> Vec<usize> { (1..=self.stones.min(3)).rev().collect() }
    ///     fn apply(&mut self, &take: &usize) -> usize { self.stones -= take; self.ply += 1; take }
    ///     fn undo(&mut self, taken: usize) { self.stones += taken; self.ply -= 1 }
    ///     fn view(&self) -> usize { self.stones }
    ///     fn derived(&self) -> u32 { self.ply }
    /// }
    ///
    /// let twins = Twins::new(|&stones| Plain(stones), |&stones| Fast { stones, ply: 0 });
    /// Test::new(&twins).check(Inputs::from_fn(|rng| rng.range(0..=40))).unwrap();
    /// ```
    pub fn new<R: Reference, E: Engine<R>>(
        reference: impl Fn(&I) -> R + Send + Sync + 'static,
        engine: impl Fn(&I) -> E + Send + Sync + 'static,
    ) -> Self {
        Twins::of(Some(Box::new(Constructors(reference, engine))))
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
            let expected = probe.catch(|_| Ok(reference(input)))?;
            probe.enter(Side::Engine);
            let actual = probe.catch(|_| Ok(engine(input)));
            let agreement = match actual {
                Ok(actual) if is_equal_as(&actual, &expected, &show) => {
                    probe.drop_as(Side::Engine, actual)
                }
                Ok(actual) => {
                    let differs = Divergence::new(Kind::Answer, show(&expected), show(&actual));
                    // The wrong answer came first, so a panic here is not reported.
                    let _ = probe.drop_as(Side::Engine, actual);
                    Err(differs)
                }
                Err(mut panic) => {
                    panic.expected = show(&expected);
                    Err(panic)
                }
            };
            agreement.and(probe.drop_as(Side::Reference, expected))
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
    /// before the test therefore seems to hang, and that goes for the threads of rayon too.
    #[must_use]
    pub fn isolated(mut self, limit: Duration) -> Self {
        self.limit = Some(limit);
        self
    }

    /// Runs one case on both sides, and returns the first difference.
    pub fn compare(&self, case: &Case<I>) -> Option<Divergence> {
        self.run_with_retry(self.limit, case, &mut Probe::unbounded())
    }
}

impl<I> Twins<I> {
    pub(crate) fn pairing(&self) -> Pairing {
        match &self.pair {
            None => Pairing::Functions,
            Some(pair) if pair.planner().is_some() => Pairing::Operations,
            Some(_) => Pairing::Moves,
        }
    }

    pub(crate) fn planner(&self) -> Option<&dyn Planner<I>> {
        self.pair.as_ref()?.planner()
    }

    /// As [`run`](Self::run), but a hang must happen twice, because a busy machine can stall a run.
    pub(crate) fn run_with_retry(
        &self,
        limit: Option<Duration>,
        case: &Case<I>,
        probe: &mut Probe,
    ) -> Option<Divergence> {
        let first = self.run(limit, &case.input, &case.comparison, probe)?;
        if first.kind != Kind::Hang {
            return Some(first);
        }
        probe.counts.stalls += 1;
        self.run(limit, &case.input, &case.comparison, probe)
    }

    /// Runs one comparison and counts it. With a `limit` it runs in a child process.
    pub(crate) fn run(
        &self,
        limit: Option<Duration>,
        input: &I,
        how: &Comparison,
        probe: &mut Probe,
    ) -> Option<Divergence> {
        let agreement = match limit {
            Some(limit) => self.run_in_child(limit, input, how, probe),
            None => self.run_here(input, how, probe),
        };
        if let Some(heartbeat) = probe.heartbeat {
            heartbeat.end_calls();
        }
        let (pairing, counts) = (self.pairing(), &mut probe.counts);
        match (how, pairing) {
            _ if probe.timed_out && agreement.is_ok() => {}
            (Comparison::Answers, _) | (_, Pairing::Functions) => {
                counts.answers += u64::from(self.answers.is_some());
            }
            (Comparison::Tree(_), _) => counts.trees += u64::from(pairing == Pairing::Moves),
            (Comparison::Script(_) | Comparison::Walk(_) | Comparison::Seeded(_), _) => {
                counts.scripts += 1
            }
        }
        let mut divergence = *agreement.err()?;
        divergence.pairing = pairing;
        Some(divergence)
    }

    fn run_here(&self, input: &I, how: &Comparison, probe: &mut Probe) -> Agreement {
        match (&self.pair, how, &self.answers) {
            (None, _, Some(answers)) | (_, Comparison::Answers, Some(answers)) => {
                answers(input, probe)
            }
            (Some(pair), ..) => pair.compare(input, how, probe),
            (None, _, None) => unreachable!("twins have states or answers"),
        }
    }

    fn run_in_child(
        &self,
        limit: Duration,
        input: &I,
        how: &Comparison,
        probe: &mut Probe,
    ) -> Agreement {
        let attempt = |stop_at_call: Option<u64>| {
            isolate(limit, probe.is_late, |heartbeat| {
                let mut own = Probe::unbounded();
                (own.states, own.keeps_all_steps) = (probe.states, probe.keeps_all_steps);
                (own.heartbeat, own.stop_at_call) = (Some(heartbeat), stop_at_call);
                (self.run_here(input, how, &mut own), own.states, own.counts)
            })
        };
        match attempt(None) {
            Isolated::Returned((agreement, states, counts)) => {
                probe.states = states;
                probe.counts.add(&counts);
                agreement
            }
            Isolated::Cancelled => {
                (probe.states, probe.timed_out) = (0, true);
                Ok(())
            }
            Isolated::Died(mut divergence, activity) => {
                // The steps were lost with the process. A second run stops in time to tell them.
                let fatal_call = activity.call.map(|(number, _)| number);
                if *how != Comparison::Answers
                    && let Isolated::Returned((Err(stopped), ..)) = attempt(fatal_call)
                {
                    divergence.path = stopped.path;
                }
                Err(divergence)
            }
        }
    }

    /// The index of the first step that the reference does not allow. There is none if the
    /// reference panics, hangs or crashes, since that is for a comparison to report.
    pub(crate) fn first_illegal(
        &self,
        limit: Option<Duration>,
        input: &I,
        steps: &[Step],
    ) -> Option<usize> {
        let Some(pair) = &self.pair else {
            return (!steps.is_empty()).then_some(0);
        };
        let search = || panics::catch(|| pair.first_illegal(input, steps)).ok()?;
        match limit.map(|limit| isolate(limit, &|| false, |_| search())) {
            None => search(),
            Some(Isolated::Returned(index)) => index,
            Some(Isolated::Died(..) | Isolated::Cancelled) => None,
        }
    }
}
