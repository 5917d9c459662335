//! One operation, with the types of its arguments and its result hidden.

use std::any::type_name;
use std::fmt::{self, Debug, Write};
use std::sync::Arc;

use twincheck_shrink::Rng;

use crate::divergence::{Divergence, Kind, Side};
use crate::probe::Probe;
use crate::text::{Text, read_arguments, write_arguments};

/// Where a call gets its arguments.
pub(super) enum CallArguments<'a> {
    Drawn(&'a mut Rng),
    /// Text that [`OperationCall::can_read`] has accepted.
    Written(&'a str),
}

/// What a call did to the state.
pub(super) enum CallEffect {
    Changed,
    Read,
    Refused,
}

type DrawArguments<M> = dyn Fn(&mut Rng, &M) -> String + Send + Sync;
type Perform<M, S> =
    dyn Fn(CallArguments, &mut M, Option<&mut S>, &mut Probe) -> Performed + Send + Sync;
/// The effect, and whether the call returned an `Err`.
type Performed = Result<(CallEffect, bool), Box<Divergence>>;

pub(super) struct OperationCall<M, S> {
    /// Draws arguments, and writes them in parentheses.
    pub draw: Box<DrawArguments<M>>,
    pub is_query: bool,
    pub can_read: fn(&str) -> bool,
    /// Calls the model, then the system if there is one, and compares what they return.
    pub perform: Box<Perform<M, S>>,
}

impl<M: 'static, S: 'static> OperationCall<M, S> {
    pub(super) fn new<A: Text<Shape> + Clone + 'static, R: Debug + 'static, Shape>(
        draw: impl Fn(&mut Rng, &M) -> A + Send + Sync + 'static,
        on_model: impl Fn(&mut M, A) -> R + Send + Sync + 'static,
        on_system: impl Fn(&mut S, A) -> R + Send + Sync + 'static,
        effect: fn(&R) -> CallEffect,
        is_same: fn(&R, &R) -> bool,
    ) -> Self {
        // Any operation may return a `Result`, not only a fallible one.
        let is_result = type_name::<R>().starts_with("core::result::Result<");
        let draw = Arc::new(draw);
        let draw_text = Arc::clone(&draw);
        OperationCall {
            draw: Box::new(move |rng, model| write_arguments(&draw_text(rng, model))),
            is_query: false,
            can_read: |text| read_arguments::<A, Shape>(text).is_some(),
            perform: Box::new(move |arguments, model, system, probe| {
                let arguments = match arguments {
                    CallArguments::Drawn(rng) => draw(rng, model),
                    CallArguments::Written(text) => read_arguments(text).expect("it was accepted"),
                };
                let expected = on_model(model, arguments.clone());
                if let Some(system) = system {
                    probe.enter(Side::Engine);
                    let actual = on_system(system, arguments);
                    if !is_same(&actual, &expected) {
                        return Err(Divergence::of_values(Kind::Return, &expected, &actual));
                    }
                }
                Ok((effect(&expected), is_result && is_err(&expected)))
            }),
        }
    }
}

/// Whether a `Result` is an `Err`. Generic code cannot match on it, so this reads the name of the
/// variant from `Debug`, and stops that before it reaches the value inside.
fn is_err(result: &dyn Debug) -> bool {
    struct Variant {
        is_err: bool,
    }

    impl Write for Variant {
        fn write_str(&mut self, name: &str) -> fmt::Result {
            self.is_err = name == "Err";
            Err(fmt::Error)
        }
    }

    let mut variant = Variant { is_err: false };
    let _ = write!(variant, "{result:?}");
    variant.is_err
}
