//! Builds and runs a contest program as an online judge would.
//!
//! [`Program::build`] compiles a source file and [`Program::run`] gives it one input under
//! [`Limits`]. What the output should have been is the caller's business. This is not a sandbox:
//! it contains accidents, such as endless loops and forgotten children, and not attacks.
//!
//! ```no_run
//! use std::{path::Path, sync::atomic::AtomicBool, time::Duration};
//! use twincheck_judge::{End, Feed, Limits, Program, Recipe, Start};
//!
//! twincheck_judge::serve_if_keeper();
//! let stop = AtomicBool::new(false);
//! let program = Program::build(Path::new("sum.cpp"), &Recipe::default(), &stop)?;
//! let limits = Limits { cpu: Duration::from_secs(1), memory: 256 << 20 };
//! let run = program.run(Feed::stdin("1 2\n"), limits, Start::Fresh, &stop)?;
//! assert_eq!((run.end, run.stdout), (End::Finished, b"3\n".to_vec()));
//! # Ok::<(), twincheck_judge::Error>(())
//! ```
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

mod build;
mod classfile;
mod disk;
mod environment;
mod error;
mod exception;
mod feed;
mod flaw;
mod fresh;
mod language;
mod launch;
mod os;
mod pool;
mod program;
mod recursion;
mod run;
mod sanitizer;
mod scratch;
mod source;
mod stderr;
mod stream;
mod text;
mod trouble;
mod warm;
mod watch;

pub use build::Recipe;
pub use error::Error;
pub use feed::Feed;
pub use flaw::{Flaw, Place};
pub use language::{Language, Limits};
pub use os::{Termination, hangups_are_ignored, serve_if_keeper, use_keeper};
pub use program::{Program, Start};
pub use run::{End, Run};
pub use sanitizer::Sanitized;
pub use text::printable;

/// One mebibyte, which is what judges mean by "MB".
const MIB: u64 = 1 << 20;
