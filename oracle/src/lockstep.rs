//! Drives both sides through the same steps and compares them after each.

use std::fmt::Display;
use std::mem;

use crate::case::{Comparison, Step};
use crate::divergence::{Agreement, Divergence, Kind, Side};
use crate::equality::{is_equal, is_equal_as};
use crate::panics;
use crate::probe::Probe;
use crate::sides::{Engine, Reference};

/// Makes both sides, and plays the steps that `how` asks for.
pub(crate) fn compare<R: Reference, E: Engine<R>>(
    reference: impl FnOnce() -> R,
    engine: impl FnOnce() -> E,
    how: &Comparison,
    probe: &mut Probe,
) -> Agreement {
    let mut trace = Vec::new();
    let agreement = probe.catch(|probe| {
        probe.enter(Side::Reference);
        let here = Position::of(reference());
        probe.enter(Side::Engine);
        let mut both = Lockstep {
            engine: engine(),
            here,
            frames: Vec::new(),
            trace: &mut trace,
            probe,
        };
        // The sides outlast a panic, so that they can be dropped one at a time.
        let played = panics::catch(|| both.play(how));
        let played = played.unwrap_or_else(|message| Err(both.probe.blame(message)));
        played.and(both.drop_sides())
    });
    agreement.map_err(|mut divergence| {
        let step = |mv: Option<R::Move>| mv.map_or(Step::Undo, |mv| Step::Apply(mv.to_string()));
        divergence.path = trace.into_iter().map(step).collect();
        divergence
    })
}

/// The index of the first step that the reference does not allow.
pub(crate) fn first_illegal<R: Reference>(start: R, steps: &[Step]) -> Option<usize> {
    let (mut state, mut earlier) = (start, Vec::new());
    let mut follow = |step: &Step| {
        match step {
            Step::Undo => state = earlier.pop()?,
            Step::Apply(name) => {
                let moves = state.moves();
                let next = state.next(&moves[index_of(&moves, name)?]);
                earlier.push(mem::replace(&mut state, next));
            }
        }
        Some(())
    };
    steps.iter().position(|step| follow(step).is_none())
}

/// A state of the reference, with what the engine must show whenever it is there.
struct Position<R: Reference> {
    state: R,
    view: R::View,
    moves: Vec<R::Move>,
}

impl<R: Reference> Position<R> {
    fn of(state: R) -> Self {
        Position {
            view: state.view(),
            moves: state.moves(),
            state,
        }
    }
}

/// A move that still stands, with what its undo must bring back.
struct Frame<R: Reference, E: Engine<R>> {
    position: Position<R>,
    derived: E::Derived,
    undo: E::Undo,
}

struct Lockstep<'a, 'p, R: Reference, E: Engine<R>> {
    engine: E,
    here: Position<R>,
    frames: Vec<Frame<R, E>>,
    /// The steps so far, with `None` for an undo. They are kept outside, to outlast a panic.
    trace: &'a mut Vec<Option<R::Move>>,
    probe: &'a mut Probe<'p>,
}

impl<R: Reference, E: Engine<R>> Lockstep<'_, '_, R, E> {
    fn play(&mut self, how: &Comparison) -> Agreement {
        self.compare(Kind::Start, None)?;
        match how {
            Comparison::Answers => Ok(()),
            Comparison::Script(steps) => self.script(steps),
            Comparison::Walk(choices) => self.walk(choices),
            Comparison::Seeded(walk) => self.walk(&walk.choices(&mut walk.rng())),
            Comparison::Tree(depth) => self.tree(*depth),
        }
    }

    /// Drops all that the sides have made, and returns the first panic.
    fn drop_sides(self) -> Agreement {
        let (probe, mut dropped) = (self.probe, Ok(()));
        for frame in self.frames.into_iter().rev() {
            dropped = dropped
                .and(probe.drop_as(Side::Engine, (frame.undo, frame.derived)))
                .and(probe.drop_as(Side::Reference, frame.position));
        }
        dropped
            .and(probe.drop_as(Side::Engine, self.engine))
            .and(probe.drop_as(Side::Reference, self.here))
    }

    fn script(&mut self, steps: &[Step]) -> Agreement {
        for step in steps {
            match step {
                Step::Undo => self.undo()?,
                Step::Apply(name) => {
                    if let Some(index) = index_of(&self.here.moves, name) {
                        self.apply(index)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// See [`Comparison::Walk`] for what the numbers mean.
    fn walk(&mut self, choices: &[u16]) -> Agreement {
        for &choice in choices {
            let count = self.here.moves.len();
            if count == 0 || (choice % 4 == 0 && !self.frames.is_empty()) {
                self.undo()?;
            } else {
                self.apply(usize::from(choice / 4) % count)?;
            }
        }
        (0..self.frames.len()).try_for_each(|_| self.undo())
    }

    /// Visits every line of up to `depth` moves, or as many states as the probe allows.
    fn tree(&mut self, depth: u32) -> Agreement {
        if depth == 0 {
            return Ok(());
        }
        for index in 0..self.here.moves.len() {
            if !self.probe.visit() {
                break;
            }
            let line = self.trace.len();
            self.apply(index)?;
            self.tree(depth - 1)?;
            self.undo()?;
            if !self.probe.keeps_all_steps {
                self.trace.truncate(line);
            }
        }
        Ok(())
    }

    fn apply(&mut self, index: usize) -> Agreement {
        let mv = &self.here.moves[index];
        self.trace.push(Some(mv.clone()));
        self.probe.counts.moves += 1;
        self.probe.enter(Side::Reference);
        let next = Position::of(self.here.state.next(mv));
        self.probe.enter(Side::Engine);
        let derived = self.engine.derived();
        let undo = self.engine.apply(mv);
        let position = mem::replace(&mut self.here, next);
        self.compare(Kind::Apply, Some(&position.view))?;
        self.frames.push(Frame {
            position,
            derived,
            undo,
        });
        Ok(())
    }

    /// Does nothing when no move stands.
    fn undo(&mut self) -> Agreement {
        let Some(frame) = self.frames.pop() else {
            return Ok(());
        };
        self.trace.push(None);
        self.probe.counts.undos += 1;
        self.probe.enter(Side::Engine);
        self.engine.undo(frame.undo);
        let left = mem::replace(&mut self.here, frame.position);
        self.compare(Kind::Undo, Some(&left.view))?;
        let (before, after) = (frame.derived, self.engine.derived());
        if !is_equal(&before, &after) {
            return Err(
                Divergence::of_values(Kind::Derived, &before, &after).after(&self.here.view)
            );
        }
        drop((before, after));
        self.probe.enter(Side::Reference);
        drop(left);
        Ok(())
    }

    /// Checks the view, where a difference is of this `kind`, then the invariants and the moves.
    /// `earlier` is the view one step ago.
    fn compare(&mut self, kind: Kind, earlier: Option<&R::View>) -> Agreement {
        let view = self.engine.view();
        if !is_equal_as(&view, &self.here.view, ToString::to_string) {
            let divergence = Divergence::new(kind, &self.here.view, view);
            return Err(match earlier {
                Some(earlier) => divergence.after(earlier),
                None => divergence,
            });
        }
        if let Err(problem) = self.engine.check_invariants() {
            return Err(Divergence::new(Kind::Invariant, "check_invariants", problem).after(view));
        }
        let moves = self.engine.moves_mut();
        if same_moves(&self.here.moves, &moves) {
            return Ok(());
        }
        let (expected, actual) = list_moves(&self.here.moves, &moves);
        Err(Divergence::new(Kind::Moves, expected, actual).after(view))
    }
}

/// Finds a move by its text. Spaces around it are ignored, because a saved case does not keep them.
fn index_of(moves: &[impl Display], name: &str) -> Option<usize> {
    moves
        .iter()
        .position(|mv| mv.to_string().trim() == name.trim())
}

/// The reference's moves are distinct, so a list as long that holds them all is the same set.
fn same_moves<M: PartialEq>(expected: &[M], actual: &[M]) -> bool {
    expected == actual
        || (expected.len() == actual.len() && expected.iter().all(|mv| actual.contains(mv)))
}

/// For each side, how many moves it has and those that the other lacks: in a list of forty moves
/// the one that matters is hard to see.
fn list_moves<M: PartialEq + Display>(expected: &[M], actual: &[M]) -> (String, String) {
    let list = |own: &[M], other: &[M]| {
        let mut extra: Vec<&M> = own.iter().collect();
        for mv in other {
            if let Some(shared) = extra.iter().position(|&own| own == mv) {
                extra.remove(shared);
            }
        }
        let lines = extra.iter().map(|mv| format!("\nonly here: {mv}"));
        format!("moves: {}{}", own.len(), lines.collect::<String>())
    };
    (list(expected, actual), list(actual, expected))
}
