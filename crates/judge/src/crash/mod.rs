//! Reads what a program printed on stderr: why it died, and on which line.

pub mod exception;
pub mod flaw;
pub mod stderr;
