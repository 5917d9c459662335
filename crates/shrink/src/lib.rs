//! The shrinker.
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

pub mod budget;
mod cuts;
pub mod descent;
mod draw;
pub mod draws;
pub mod rng;
pub mod shrinker;
mod steering;
pub mod threads;

pub use budget::Budget;
pub use cuts::cuts;
pub use draw::{Draw, Drawn};
pub use draws::{DrawShrinker, Shrunk, Tried};
pub use rng::Rng;
pub use shrinker::Shrinker;
