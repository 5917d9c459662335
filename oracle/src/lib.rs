#![doc = include_str!("tutorial.md")]

mod budget;
mod case;
mod counterexample;
mod descent;
mod divergence;
mod draws;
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
mod rng;
mod saved;
mod shrink;
mod shrinker;
mod sides;
mod test;
mod text;
mod twins;

pub use budget::Budget;
pub use case::{Case, Comparison, Step};
pub use counterexample::Counterexample;
pub use divergence::{Divergence, Kind, Side};
pub use draws::{Draw, DrawShrinker, Drawn, Shrunk, Tried};
pub use hunt::{Hunt, Outcome};
pub use inputs::Inputs;
pub use operations::Operations;
pub use rng::Rng;
pub use saved::{Saved, SavedError};
pub use shrinker::Shrinker;
pub use sides::{Engine, Reference};
pub use test::{Cause, Counts, Failure, Progress, Test};
pub use text::Text;
pub use twins::Twins;
