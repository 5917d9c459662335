//! Cross-checks a make/unmake engine against a copy-and-play reference, on all cores, and shrinks
//! any difference to a case that a person can read.
//!
//! # A first test
//!
//! Implement [`Reference`] for a version of the rules that is easy to trust, and [`Engine`] for
//! the fast one. In this game a move takes one to three stones from a pile. Paste it into a
//! `#[test]`:
//!
//! ```
//! use twincheck_oracle::{Engine, Inputs, Reference, Twins};
//!
//! // The reference: a move returns a new state.
//! struct Plain { stones: usize }
//!
//! impl Reference for Plain {
//!     type Move = usize;
//!     type View = usize;
//!
//!     fn moves(&self) -> Vec<usize> { (1..=3).filter(|&take| take <= self.stones).collect() }
//!     fn next(&self, take: &usize) -> Plain { Plain { stones: self.stones - take } }
//!     fn view(&self) -> usize { self.stones }
//! }
//!
//! // The engine: one state, changed in place.
//! struct Fast { stones: usize, ply: u32 }
//!
//! impl Engine<Plain> for Fast {
//!     type Undo = usize;
//!     type Derived = u32;
//!
//!     fn moves(&self) -> Vec<usize> { (1..=self.stones.min(3)).rev().collect() }
//!     fn apply(&mut self, take: &usize) -> usize {
//!         self.stones -= take;
//!         self.ply += 1;
//!         *take
//!     }
//!     fn undo(&mut self, taken: usize) {
//!         self.stones += taken;
//!         self.ply -= 1;
//!     }
//!     fn view(&self) -> usize { self.stones }
//!     fn derived(&self) -> u32 { self.ply }
//! }
//!
//! let twins = Twins::new(|&stones| Plain { stones }, |&stones| Fast { stones, ply: 0 });
//! let piles = Inputs::from_fn(|rng| rng.range(0..=40));
//! twins.test("tests/counterexamples").run(piles);
//! ```
//!
//! [`Test::run`] makes 10,000 inputs and plays random scripts of moves and undos, and whole trees,
//! on both sides. After every step the views and the legal moves must be equal. After every undo
//! the engine's derived state (a hash, an index, here a counter) must be what it was before the
//! move. A panic on either side counts as a difference.
//!
//! # When it fails
//!
//! Change the first line of `undo` to `self.stones += 1;` and the test fails with this report, in
//! which `*` marks what differs:
//!
//! ```text
//! case 1 of seed 0: undo does not restore the state (shrinking finished after 54 tries)
//!
//! input:
//! 2
//!
//! steps: apply 2, undo
//!
//! one step earlier    reference    engine
//! 0                   2*           1*
//!
//! Saved as tests/counterexamples/05439edaacaff645.case. Commit it: every run replays it first.
//! ```
//!
//! The script has shrunk by itself, and the input is the best of a few hundred from the source.
//! The file holds the input and the moves as [text](Saved), not a seed, so it outlives any change
//! to the generator. That is why an input must be `Clone`, `Display` and `FromStr`.
//!
//! [`Test`] sets the number of cases, the seed, the length of scripts and the depth of trees. The
//! result does not depend on the number of cores.
//!
//! # Comparing answers
//!
//! A search can be wrong where every single move is right, in its pruning for instance.
//! [`Twins::answers`] adds a comparison of two whole solvers:
//!
//! ```
//! # use twincheck_oracle::Twins;
//! fn wins(stones: usize) -> bool {
//!     (1..=stones.min(3)).any(|take| !wins(stones - take))
//! }
//!
//! # fn with_answers(twins: Twins<usize>) -> Twins<usize> {
//! twins.answers(|&stones| wins(stones), |&stones| stones % 4 != 0)
//! # }
//! ```
//!
//! # Shrinking inputs
//!
//! For inputs too many to find a small one by luck, give a [`Shrinker`] a measure of size and ways
//! to get smaller. A candidate is kept if it fails with the same [`Kind`] of difference.
//!
//! ```
//! # use twincheck_oracle::{Shrinker, Twins};
//! # fn with_shrinker(twins: Twins<usize>) -> Twins<usize> {
//! let fewer = |&stones: &usize| [stones / 2, stones.saturating_sub(1)];
//! twins.shrinker(Shrinker::new(|&stones| [stones]).pass(fewer))
//! # }
//! ```
//!
//! # Other sources of inputs
//!
//! With the feature `proptest`, a strategy makes and shrinks the inputs. All threads share it, so
//! box it with `sboxed`, not `boxed`.
//!
//! ```
//! # use twincheck_oracle::{Inputs, Twins};
//! # #[cfg(feature = "proptest")]
//! # fn check(twins: Twins<usize>) {
//! twins.test("tests/counterexamples").run(Inputs::proptest(0..=40_usize));
//! # }
//! ```
//!
//! With the feature `quickcheck`, the input's `Arbitrary` does, at the generator size given:
//!
//! ```
//! # use twincheck_oracle::{Inputs, Twins};
//! # #[cfg(feature = "quickcheck")]
//! # fn check(twins: Twins<usize>) {
//! twins.test("tests/counterexamples").run(Inputs::quickcheck(40));
//! # }
//! ```
//!
//! With the feature `arbitrary`, a fuzzer's bytes become a [`Case`]: an input, then a script that
//! is legal whatever the bytes are. This is a whole `cargo fuzz` target:
//!
//! ```
//! # use twincheck_oracle::{Case, Twins};
//! # macro_rules! fuzz_target { ($body:expr) => { let _ = $body; } }
//! # #[cfg(feature = "arbitrary")]
//! # fn target(twins: fn() -> Twins<usize>) {
//! fuzz_target!(|case: Case<usize>| twins().fuzz(case));
//! # }
//! ```
//!
//! # A runner of your own
//!
//! [`Test`] is made of public parts. [`Hunt`] runs numbered cases on all cores, in shards and with
//! a way to stop; [`Twins::compare`] runs one [`Case`]; [`Twins::shrink`] shrinks it within a
//! [`Budget`]; [`Saved`] and [`Twins::load`] write and read it.
//!
//! # Limits
//!
//! - A mistake that both sides share is not found. Check the reference against known results.
//! - Both sides must be deterministic. An endless loop, a stack overflow or an abort is not caught,
//!   and under `panic = "abort"` neither is a panic.
//! - Derived state is compared only with its own earlier value. To check that a move updates a hash
//!   correctly, put the hash in the view and let the reference compute it from scratch.
//! - Only legal moves are played, so how the engine refuses others is not tested.
//! - Two inputs with the same text count as one, and so do two moves of one state.
//! - Shrinking finds a small case, which need not be the smallest.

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
#[doc(hidden)]
pub mod shared;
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
