//! The whole loop in one call: replay, generate, compare, shrink, save.
//!
//! `builder` holds the settings, and `check` is the place to start reading. It calls `folder` to
//! replay saved cases, `search` to find a new one that fails, and `finding` to shrink and report it.
//! All three compare cases through `runner`.

mod builder;
mod check;
mod environment;
mod failure;
mod finding;
mod folder;
mod renamed;
mod runner;
mod search;
mod unrepeatable;

pub use builder::{Progress, Test};
pub use failure::{Cause, Failure};
