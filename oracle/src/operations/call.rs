//! One operation, with the types of its arguments and its result hidden.

use std::any::Any;
use std::fmt::Debug;

use twincheck_shrink::Rng;

use crate::divergence::{Divergence, Kind, Side};
use crate::probe::Probe;
use crate::text::Text;

/// A view, or derived state.
pub(super) trait Value: Any + Debug {
    fn equals(&self, other: &dyn Value) -> bool;
}

impl<T: PartialEq + Debug + 'static> Value for T {
    fn equals(&self, other: &dyn Value) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

pub(super) fn differing(kind: Kind, expected: &dyn Debug, actual: &dyn Debug) -> Box<Divergence> {
    Box::new(Divergence::new(
        kind,
        format!("{expected:?}"),
        format!("{actual:?}"),
    ))
}

pub(super) enum Arguments<'a> {
    Drawn(&'a mut Rng),
    /// As [`Call::draw`] wrote them.
    Written(&'a str),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Effect {
    Changed,
    Read,
    Refused,
}

pub(super) trait Call<M, S>: Send + Sync {
    /// Arguments as text, in parentheses.
    fn draw(&self, rng: &mut Rng, model: &M) -> String;
    fn can_read(&self, arguments: &str) -> bool;
    /// On the model, and on the system if there is one. Written arguments must be readable.
    fn perform(
        &self,
        arguments: Arguments,
        sides: (&mut M, Option<&mut S>),
        probe: &mut Probe,
    ) -> Result<Effect, Box<Divergence>>;
}

pub(super) struct Typed<A, R, D, F, G> {
    arguments: D,
    model: F,
    system: G,
    effect: fn(&R) -> Effect,
    write: fn(&A) -> String,
    read: fn(&str) -> Option<A>,
}

impl<A, R, D, F, G> Typed<A, R, D, F, G> {
    pub(super) fn new<Shape>(arguments: D, model: F, system: G, effect: fn(&R) -> Effect) -> Self
    where
        A: Text<Shape>,
    {
        Typed {
            arguments,
            model,
            system,
            effect,
            write: |arguments| {
                let mut text = String::new();
                A::write_nested(arguments, &mut text);
                if A::BRINGS_PARENTHESES {
                    text
                } else {
                    format!("({text})")
                }
            },
            read: |text| match A::BRINGS_PARENTHESES {
                true => A::read_whole(text).ok(),
                false => Some(<(A,) as Text<(Shape,)>>::read_whole(text).ok()?.0),
            },
        }
    }
}

impl<M, S, A: Clone, R: PartialEq + Debug, D, F, G> Call<M, S> for Typed<A, R, D, F, G>
where
    D: Fn(&mut Rng, &M) -> A + Send + Sync,
    F: Fn(&mut M, A) -> R + Send + Sync,
    G: Fn(&mut S, A) -> R + Send + Sync,
{
    fn draw(&self, rng: &mut Rng, model: &M) -> String {
        (self.write)(&(self.arguments)(rng, model))
    }

    fn can_read(&self, arguments: &str) -> bool {
        (self.read)(arguments).is_some()
    }

    fn perform(
        &self,
        arguments: Arguments,
        (model, system): (&mut M, Option<&mut S>),
        probe: &mut Probe,
    ) -> Result<Effect, Box<Divergence>> {
        let arguments = match arguments {
            Arguments::Drawn(rng) => (self.arguments)(rng, model),
            Arguments::Written(text) => (self.read)(text).expect("they were read before"),
        };
        let expected = (self.model)(model, arguments.clone());
        if let Some(system) = system {
            probe.enter(Side::Engine);
            let actual = (self.system)(system, arguments);
            if actual != expected {
                return Err(differing(Kind::Return, &expected, &actual));
            }
        }
        Ok((self.effect)(&expected))
    }
}
