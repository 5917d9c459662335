//! The states of both sides at each step of a case, which the oracle reports only as text.

use std::sync::{Arc, Mutex};

use twincheck_oracle::{Case, Comparison, Divergence, Engine, Kind, Reference, Side, Step, Twins};

use crate::picture::{Diagram, Frame, MOST_FRAMES};
use crate::play::legal_move;

/// A reference whose views can be drawn.
pub trait Depicted: Reference<View: Send> + 'static {
    /// `standing` has the moves that were not undone, each with the view in which it was played.
    fn diagram(view: &Self::View, standing: &[(Self::View, Self::Move)]) -> Diagram;
}

#[derive(Default)]
pub struct Trace {
    /// The start, and the state after each step. Until the last one, the engine's are the same.
    /// There are none if it was the reference that failed, or if there are no steps to follow.
    pub frames: Vec<Frame>,
    /// How many frames were left out before these.
    pub skipped: usize,
    /// The engine's state after the last step, unless it failed to get there.
    pub engine: Option<Diagram>,
}

/// Follows the steps of the `divergence` that was found on `case`, or its script if the sides agree.
pub(crate) fn trace<I: 'static, R: Depicted, E: Engine<R> + 'static>(
    reference: fn(&I) -> R,
    engine: impl Fn(&I) -> E + Send + Sync + 'static,
    case: &Case<I>,
    divergence: Option<&Divergence>,
) -> Trace {
    let failure =
        divergence.filter(|found| matches!(found.kind, Kind::Panic | Kind::Hang | Kind::Crash));
    let steps = match (divergence, &case.comparison) {
        _ if failure.is_some_and(|failure| failure.side != Some(Side::Engine)) => {
            return Trace::default();
        }
        // A search that fails does so at no step.
        (_, Comparison::Answers) if failure.is_some() => return Trace::default(),
        (Some(divergence), _) => &divergence.path,
        (None, Comparison::Script(steps)) => steps,
        (None, _) => return Trace::default(),
    };
    let skipped = (steps.len() + 1).saturating_sub(MOST_FRAMES);
    let (mut state, mut earlier) = (reference(&case.input), Vec::new());
    let (mut standing, mut frames) = (Vec::new(), Vec::new());
    frames.extend((skipped == 0).then(|| Frame::new("start", R::diagram(&state.view(), &[]))));
    for (number, step) in (1..).zip(steps) {
        match step {
            Step::Apply(name) => {
                let mv = legal_move(&state, name).expect("the oracle has played this move");
                let next = state.next(&mv);
                standing.push((state.view(), mv));
                earlier.push(std::mem::replace(&mut state, next));
            }
            Step::Undo => {
                standing.pop();
                state = earlier.pop().expect("the oracle has undone a move here");
            }
        }
        if number >= skipped {
            frames.push(Frame::new(step, R::diagram(&state.view(), &standing)));
        }
    }
    let last_view = match divergence {
        Some(found) if matches!(found.kind, Kind::Start | Kind::Apply | Kind::Undo) => {
            wrong_view(reference, engine, case, found)
        }
        _ => failure.is_none().then(|| state.view()),
    };
    Trace {
        frames,
        skipped,
        engine: last_view.map(|view| R::diagram(&view, &standing)),
    }
}

/// Runs the whole case again, since the steps of a tree's failing line may not fail by themselves.
/// That needs no child process: the engine is known to return from each of these calls.
fn wrong_view<I: 'static, R: Depicted, E: Engine<R> + 'static>(
    reference: fn(&I) -> R,
    engine: impl Fn(&I) -> E + Send + Sync + 'static,
    case: &Case<I>,
    divergence: &Divergence,
) -> Option<R::View> {
    let latest: Arc<Mutex<Option<R::View>>> = Arc::default();
    let shared = Arc::clone(&latest);
    let watched = move |input: &I| Watched {
        engine: engine(input),
        latest: Arc::clone(&shared),
    };
    let again = Twins::new(reference, watched).compare(case);
    let view = latest.lock().ok()?.take();
    view.filter(|_| again.as_ref() == Some(divergence))
}

/// An engine that keeps the latest view that it was asked for.
struct Watched<R: Reference, E> {
    engine: E,
    latest: Arc<Mutex<Option<R::View>>>,
}

impl<R: Reference, E: Engine<R>> Engine<R> for Watched<R, E> {
    type Undo = E::Undo;
    type Derived = E::Derived;

    fn moves_mut(&mut self) -> Vec<R::Move> {
        self.engine.moves_mut()
    }

    fn apply(&mut self, mv: &R::Move) -> E::Undo {
        self.engine.apply(mv)
    }

    fn undo(&mut self, undo: E::Undo) {
        self.engine.undo(undo);
    }

    fn view(&self) -> R::View {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = Some(self.engine.view());
        }
        self.engine.view()
    }

    fn derived(&self) -> E::Derived {
        self.engine.derived()
    }
}
