//! Cross-checks a make/unmake engine against a copy-and-play reference, on all cores, and shrinks
//! any difference to a case that a person can read.

mod budget;
mod case;
mod counterexample;
mod descent;
mod divergence;
mod draw;
#[cfg(feature = "arbitrary")]
mod fuzz;
mod hunt;
mod inputs;
mod lockstep;
mod pair;
mod panics;
mod rng;
mod saved;
mod scripts;
mod shrink;
mod shrinker;
mod sides;
mod test;
mod twins;

pub use budget::Budget;
pub use case::{Case, Comparison, Step};
pub use counterexample::Counterexample;
pub use divergence::{Divergence, Kind};
pub use hunt::{Hunt, Outcome};
pub use inputs::Inputs;
pub use rng::Rng;
pub use saved::{Saved, SavedError};
pub use shrinker::Shrinker;
pub use sides::{Engine, Reference};
pub use test::Test;
pub use twins::Twins;
