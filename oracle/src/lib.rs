//! Tests fast code against a version that is easy to trust, on generated cases and all cores. It
//! shrinks any difference to a case that a person can read, saves it, and replays it on every run.
//! This is the reference; `docs/library.md` in the repository teaches it, and lists its limits.
//!
//! Every test has the same form: pair the two sides as [`Twins`], and call [`Test::check`].
//!
//! ```
//! # let folder = tempfile::tempdir().unwrap();
//! # std::env::set_current_dir(&folder).unwrap();
//! use twincheck_oracle::{Inputs, Twins};
//!
//! let slow = |list: &[u32]| { let mut list = list.to_vec(); list.sort(); list.pop() };
//! let fast = |list: &[u32]| list.iter().copied().max();
//! let lists = Inputs::from_fn(|rng| rng.list(0..20, |rng| rng.int(..)));
//! Twins::functions(slow, fast).test("tests/counterexamples").check(lists).unwrap();
//! ```
//!
//! | To | See |
//! |---|---|
//! | pair two functions | [`Twins::functions`] |
//! | pair a model and a stateful system | [`Operations`] |
//! | pair rules and an engine that undoes its moves | [`Twins::new`] |
//! | make inputs and arguments | [`Inputs`], [`Rng`], [`Text`], [`Serde`] |
//! | require a panic, or catch hangs and crashes | [`catch_panic`], [`Twins::isolated`] |
//! | change settings, or read results | [`Test`], [`Counts`], [`Failure`] |
//! | shrink in ways of your own | [`Shrinker`], [`DrawShrinker`] |
//! | build a runner of your own | [`Test::new`], [`Hunt`], [`Twins::compare`], [`Twins::shrink`], [`Saved`] |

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
