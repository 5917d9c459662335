//! The shrinker.
//!
//! This crate is internal to twincheck, and may change in any release.
