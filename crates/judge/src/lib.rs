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
//! Each module imports only from those above it in this table.
//!
//! | Module | Job |
//! |---|---|
//! | `os` | Everything that depends on the operating system. |
//! | `source` | Reads a source file. |
//! | `files` | Gives a program private copies of the files around its source. |
//! | `crash` | Reads stderr: why a program died, and on which line. |
//! | `job` | Runs any process under bounds, in a temporary folder. |
//! | `run` | Sets up one run of a program, and gathers its result. |
//! | `machine` | Tells a failure of the machine from a fault of the program. |
//! | `warm` | Reuses a JVM, a Python interpreter or a started C program for many runs. |
//! | `build` | Compiles each language, and caches the result. |
//! | `program`, `sanitizer` | Put these together for the caller. |
//! | `exchange` | Runs two programs that talk to each other. |
//!
//! This crate is internal to twincheck, and may change in any release.

#![allow(missing_docs)]

mod build;
mod classfile;
mod crash;
mod error;
mod exchange;
mod files;
mod job;
mod language;
mod machine;
mod os;
mod program;
mod recipe;
mod run;
mod sanitizer;
mod source;
mod text;
mod warm;

pub use build::{cache_folder, mark_used};
pub use crash::{Flaw, SourceLine};
pub use error::Error;
pub use exchange::{Exchange, Party, Speaker, Transcript, interact};
pub use language::{Language, Limits};
pub use os::{Termination, on_interrupt, serve_if_keeper, use_keeper};
pub use program::Program;
pub use recipe::Recipe;
pub use run::{End, Feed, Run, Start};
pub use sanitizer::Sanitized;
