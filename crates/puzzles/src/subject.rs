//! What the reference is compared with: a real engine, or one with a planted fault.

use std::sync::Arc;

use twincheck_oracle::{Case, Comparison, Divergence, Engine, Twins};

use super::trace::{Depicted, Trace, trace};
use super::{Answer, Play, Sides};

/// A whole solution. A panic in it stands for a crash.
pub type SolveFn<I> = Arc<dyn Fn(&I) -> Answer + Send + Sync>;
/// A solution that also gives its line of play.
type PlayFn<I> = Arc<dyn Fn(&I) -> Play + Send + Sync>;
type TraceFn<I> = Arc<dyn Fn(&Case<I>, Option<&Divergence>) -> Trace + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SubjectKind {
    /// Part of `optimized`, which must agree with the reference.
    Real,
    /// A planted fault that the generators may be adjusted to find.
    Tuned,
    /// A planted fault that no generator is adjusted for, so it stands for bugs nobody has listed.
    HeldOut,
}

#[derive(Clone)]
pub struct Subject<I> {
    pub name: &'static str,
    /// One line that reads well after "behaves like: ".
    pub description: &'static str,
    pub kind: SubjectKind,
    /// False for a fault that only scripts and trees can see.
    pub changes_answers: bool,
    pub solver: SolveFn<I>,
    /// None for a solution that finds its answer without a line.
    pub player: Option<PlayFn<I>>,
    /// The same mistake as others would make it: in another direction, or with the moves tried in
    /// another order. The diagnosis of a user's program and the miner use these.
    pub lookalikes: Vec<SolveFn<I>>,
    /// Pairs its apply and undo with the reference's states.
    pub states: Arc<dyn Fn() -> Twins<I> + Send + Sync>,
    /// Gives the states of both sides in a case, on which [`states`](Self::states) have been compared.
    pub trace: TraceFn<I>,
}

impl<I> Subject<I> {
    /// A real engine that has no name and gives no line of play yet.
    pub fn new<R: Depicted, E: Engine<R> + 'static>(
        solver: impl Fn(&I) -> Answer + Send + Sync + 'static,
        reference: fn(&I) -> R,
        engine: impl Fn(&I) -> E + Copy + Send + Sync + 'static,
    ) -> Self
    where
        I: 'static,
    {
        Subject {
            name: "",
            description: "",
            kind: SubjectKind::Real,
            changes_answers: false,
            solver: Arc::new(solver),
            player: None,
            lookalikes: Vec::new(),
            states: Arc::new(move || Twins::new(reference, engine)),
            trace: Arc::new(move |case, divergence| trace(reference, engine, case, divergence)),
        }
    }

    #[must_use]
    pub fn named(mut self, name: &'static str, description: &'static str) -> Self {
        (self.name, self.description) = (name, description);
        self
    }

    #[must_use]
    pub fn playing(mut self, player: impl Fn(&I) -> Play + Send + Sync + 'static) -> Self {
        self.player = Some(Arc::new(player));
        self
    }
}

/// The case that compares the answers to `input`.
pub fn answers<I>(input: I) -> Case<I> {
    Case {
        input,
        comparison: Comparison::Answers,
    }
}

/// A subject against the reference.
pub fn twins<P: Sides>(subject: &Subject<P::Input>) -> Twins<P::Input> {
    let solver = subject.solver.clone();
    (subject.states)().answers(P::memoised, move |input| solver(input))
}

/// As [`twins`], but a planted fault's answers are compared with the optimized engine's, which come
/// far sooner. The reference must confirm a difference before it is reported.
pub fn screened<P: Sides>(subject: &Subject<P::Input>) -> Twins<P::Input> {
    if subject.kind == SubjectKind::Real {
        return twins::<P>(subject);
    }
    let solver = subject.solver.clone();
    (subject.states)().answers(P::optimized, move |input| solver(input))
}

/// What `--engine` chooses from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Implementation {
    /// The plain rules, in which every move makes a new state
    Reference,
    /// A search on one state, by moves and their undoing
    InPlace,
    /// The fastest solver
    Optimized,
}

impl Implementation {
    pub fn answer<P: Sides>(self, input: &P::Input) -> Answer {
        self.engine::<P>()
            .map_or_else(|| P::reference(input), |engine| (engine.solver)(input))
    }

    pub fn play<P: Sides>(self, input: &P::Input) -> Play {
        match self.engine::<P>() {
            Some(engine) => engine.player.expect("these engines give lines")(input),
            None => P::best_play(input),
        }
    }

    fn engine<P: Sides>(self) -> Option<Subject<P::Input>> {
        let name = match self {
            Implementation::Reference => return None,
            Implementation::InPlace => "in-place",
            Implementation::Optimized => "optimized",
        };
        let engine = P::engines().into_iter().find(|engine| engine.name == name);
        Some(engine.expect("every puzzle has an engine of each name"))
    }
}
