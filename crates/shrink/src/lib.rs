//! Makes a failing case smaller.
//!
//! A [`Driver`] owns the best case, the cache, the budget and the threads, and [`schedule`] runs a
//! table of passes on it. A pass only proposes candidates. Passes come in families: [`draws`] edits
//! the random numbers of a generator, [`text`] the rows and tokens of an input, [`scripts`] the
//! steps of a script, and [`stages`] runs the passes that a user wrote.
//!
//! This crate is internal to twincheck, and may change in any release. But the oracle exports
//! [`Budget`], [`Draw`], [`Drawn`], [`DrawShrinker`], [`Rng`], [`Shrinker`], [`Shrunk`] and
//! [`Tried`], so what only twincheck needs of those is a free function, never a public method.

#![allow(missing_docs)]

pub mod budget;
mod cuts;
mod draw;
pub mod draws;
mod driver;
pub mod rng;
pub mod schedule;
pub mod scripts;
pub mod shrinker;
pub mod stages;
pub mod text;
pub mod threads;

pub use budget::Budget;
pub use cuts::cuts;
pub use draw::{Draw, Drawn};
pub use draws::DrawShrinker;
pub use driver::{Driver, Failing, Shrunk, Tried, key_of};
pub use rng::Rng;
pub use schedule::Flow;
pub use shrinker::Shrinker;
