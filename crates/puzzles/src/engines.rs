//! What the adapters of all engines share.

use std::fmt::Debug;

use twincheck_oracle::{Engine, Reference};

/// Two engines played as one, so that each state of the reference is made once for both. It panics
/// where they differ from each other; running them singly then shows which is wrong.
pub struct Both<A, B>(pub A, pub B);

impl<R: Reference, A: Engine<R>, B: Engine<R>> Engine<R> for Both<A, B> {
    type Undo = (A::Undo, B::Undo);
    type Derived = (A::Derived, B::Derived);

    fn moves(&self) -> Vec<R::Move> {
        let (one, other) = (self.0.moves(), self.1.moves());
        let same = one.len() == other.len() && one.iter().all(|mv| other.contains(mv));
        assert!(same, "two engines have different moves");
        one
    }

    fn apply(&mut self, mv: &R::Move) -> Self::Undo {
        (self.0.apply(mv), self.1.apply(mv))
    }

    fn undo(&mut self, (one, other): Self::Undo) {
        self.0.undo(one);
        self.1.undo(other);
    }

    fn view(&self) -> R::View {
        let view = self.0.view();
        assert!(view == self.1.view(), "two engines are in different states");
        view
    }

    fn derived(&self) -> Self::Derived {
        (self.0.derived(), self.1.derived())
    }

    fn check_invariants(&self) -> Result<(), String> {
        self.0
            .check_invariants()
            .and_then(|()| self.1.check_invariants())
    }
}

/// The invariant of every in-place engine: what its moves keep up equals a count from scratch.
pub fn matches_recount<D: PartialEq + Debug>(kept: D, recounted: D) -> Result<(), String> {
    if kept == recounted {
        return Ok(());
    }
    Err(format!(
        "the derived state differs from a recount\nkept up:   {kept:?}\nrecounted: {recounted:?}"
    ))
}
