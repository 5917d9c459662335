//! The two traits that a user implements.

use std::fmt::{Debug, Display};

/// The side that is easy to trust: every move returns a new state.
pub trait Reference: Sized {
    /// A move. Scripts name a move by its text, which must be one line and must differ from that
    /// of the other moves of the same state.
    type Move: Clone + PartialEq + Display;
    /// What both sides must agree on. Reports show the text of two views side by side and mark the
    /// words that differ, so put spaces between cells.
    type View: PartialEq + Display;

    /// The legal moves, in an order that depends on the state alone.
    fn moves(&self) -> Vec<Self::Move>;
    /// The state after `mv`, which is one of [`moves`](Self::moves).
    fn next(&self, mv: &Self::Move) -> Self;
    /// The state, as compared with the engine's.
    fn view(&self) -> Self::View;
}

/// The side under test: one state, changed in place. It need not be `Clone` or `Send`.
///
/// `R` is the reference that it must agree with, whose moves and views it uses.
pub trait Engine<R: Reference> {
    /// What [`undo`](Self::undo) needs to take a move back.
    type Undo;
    /// State that the reference lacks: hashes, indexes, counters. Use `()` if there is none.
    type Derived: PartialEq + Debug;

    /// The legal moves, in any order. Implement this or [`moves_mut`](Self::moves_mut).
    fn moves(&self) -> Vec<R::Move> {
        unimplemented!("an Engine needs `moves` or `moves_mut`")
    }
    /// In place of [`moves`](Self::moves), for an engine that lists moves by trying them, or fills
    /// a cache on the way. If it leaves the view changed, that shows after the next step.
    fn moves_mut(&mut self) -> Vec<R::Move> {
        <Self as Engine<R>>::moves(self)
    }
    /// Plays `mv`, which both sides have listed as legal.
    fn apply(&mut self, mv: &R::Move) -> Self::Undo;
    /// Takes back the latest move that still stands.
    fn undo(&mut self, undo: Self::Undo);
    /// The state, as compared with the reference's.
    fn view(&self) -> R::View;
    /// The derived state. After an undo it must equal what it was before the move.
    fn derived(&self) -> Self::Derived;
    /// Runs after every step, and says what is wrong: a hash that differs from a recount, say.
    fn check_invariants(&self) -> Result<(), String> {
        Ok(())
    }
}
