//! What the adapters of all references and engines share.

use std::fmt::Debug;

use twincheck_oracle::{Engine, Reference};

/// Converts the puzzle's `Move` to and from that of each side, whose variants have the same names.
/// The sides are independent, so they cannot share one type.
macro_rules! convert_moves {
    ($side:ident, [$($variant:ident $(($field:ident))?),+]) => {
        impl From<$side::Move> for Move {
            fn from(mv: $side::Move) -> Self {
                match mv {
                    $($side::Move::$variant $(($field))? => Self::$variant $(($field))?,)+
                }
            }
        }

        impl From<Move> for $side::Move {
            fn from(mv: Move) -> Self {
                match mv {
                    $(Move::$variant $(($field))? => Self::$variant $(($field))?,)+
                }
            }
        }
    };
}
pub(crate) use convert_moves;

/// Implements [`Reference`] for a wrapper of the reference's state, and [`Engine`] for states of the
/// optimized crate, which all have the same methods. One that is `checked by recount` must equal
/// that method's result after every step.
macro_rules! adapt_sides {
    (
        reference: $reference:ty,
        view: |$state:ident| $view:expr,
        engines: [$($module:ident::$name:ident $(checked by $recount:ident)?),+] $(,)?
    ) => {
        impl twincheck_oracle::Reference for $reference {
            type Move = Move;
            type View = View;

            fn moves(&self) -> Vec<Move> {
                self.0.moves().into_iter().map(Move::from).collect()
            }

            fn next(&self, &mv: &Move) -> Self {
                Self(self.0.next(mv.into()))
            }

            fn view(&self) -> View {
                let $state = &self.0;
                $view
            }
        }

        $(impl twincheck_oracle::Engine<$reference> for $module::$name {
            type Undo = $module::Undo;
            type Derived = $module::Derived;

            fn moves(&self) -> Vec<Move> {
                self.moves().map(Move::from).collect()
            }

            fn apply(&mut self, &mv: &Move) -> Self::Undo {
                self.apply(mv.into())
            }

            fn undo(&mut self, undo: Self::Undo) {
                self.undo(undo);
            }

            fn view(&self) -> View {
                let $state = self;
                $view
            }

            fn derived(&self) -> Self::Derived {
                self.derived()
            }

            $(fn check_invariants(&self) -> Result<(), String> {
                $crate::engines::matches_recount(self.derived(), self.$recount())
            })?
        })+
    };
}
pub(crate) use adapt_sides;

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

/// The invariant of every in-place engine: the counts that its moves update equal a count from scratch.
pub fn matches_recount<D: PartialEq + Debug>(kept: D, recounted: D) -> Result<(), String> {
    if kept == recounted {
        return Ok(());
    }
    Err(format!(
        "the derived state differs from a recount\nkept up:   {kept:?}\nrecounted: {recounted:?}"
    ))
}
