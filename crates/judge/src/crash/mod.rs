//! Reads what a program printed on stderr: why it died, and on which line.

mod exception;
mod flaw;
pub mod stderr;

pub use exception::StackTrace;
pub use flaw::{Flaw, SourceLine};
