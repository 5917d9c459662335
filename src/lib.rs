//! The insides of the `twincheck` command. This library exists for the project's own tests,
//! benchmarks, examples and fuzz targets, and may change in any release. To test an engine of your
//! own, use `twincheck-oracle`.
#![doc(hidden)]
#![allow(missing_docs)]

pub mod builtin;
pub mod check;
pub mod cli;
pub mod external;
pub mod input;
mod shell;
mod verify;
