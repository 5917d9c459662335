//! The harness of the integration tests. Unlike the standard one, it lets a test find out while it
//! runs that it cannot go on, and then shows it as `ignored` with the reason.
//!
//! A test target sets `harness = false` in `Cargo.toml`, and has this in its `main.rs`:
//!
//! ```text
//! #[macro_use]
//! extern crate twincheck_testing;
//!
//! use twincheck_testing::main;
//! ```
//!
//! That replaces `#[test]` in every module of the target, so no test can be left out by mistake.

mod harness;
mod toolchain;

pub use harness::{Test, fail, ignore, main};
pub use inventory::submit;
pub use toolchain::{available, require, require_unix};
pub use twincheck_test_attribute::test;
