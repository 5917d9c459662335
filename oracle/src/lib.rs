#![doc = include_str!("tutorial.md")]

mod case;
mod counterexample;
mod counts;
mod divergence;
mod equality;
#[cfg(feature = "arbitrary")]
mod fuzz;
mod hash;
mod hunt;
mod inputs;
mod isolation;
mod lockstep;
mod operations;
mod pair;
mod panics;
mod probe;
mod saved;
mod shrink;
mod sides;
mod test;
mod text;
mod twins;

pub use case::{Case, Comparison, Step};
pub use counterexample::Counterexample;
pub use counts::{Counts, OperationCounts};
pub use divergence::{Divergence, Kind, Side};
pub use hunt::{Hunt, Outcome};
pub use inputs::Inputs;
pub use operations::Operations;
pub use panics::{Panicked, catch_panic};
pub use saved::{Saved, SavedError};
pub use sides::{Engine, Reference};
pub use test::{Cause, Failure, Progress, Test};
pub use text::{Serde, Text};
#[doc(inline)]
pub use twincheck_shrink::{Budget, Draw, DrawShrinker, Drawn, Rng, Shrinker, Shrunk, Tried};
pub use twins::Twins;
