//! Results go to stdout and notes to stderr, in colour only on a terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use twincheck_text::layout::{BAD, STRONG, paint};
use twincheck_text::printable;

/// Prints a result and a newline. Returns false if nobody reads any more, which is no error.
pub fn print(text: impl Display) -> Result<bool> {
    delivered(anstream::stdout().write_all(format!("{text}\n").as_bytes()))
}

/// As [`print`], for data that must arrive byte for byte.
pub fn write(bytes: &[u8]) -> Result<bool> {
    let mut stdout = io::stdout().lock();
    delivered(stdout.write_all(bytes).and_then(|()| stdout.flush()))
}

fn delivered(written: io::Result<()>) -> Result<bool> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context("cannot write to stdout"),
    }
}

pub fn note(text: impl Display) {
    tell(&paint(STRONG, "note:"), &text.to_string());
}

pub fn error(error: &anyhow::Error) {
    tell(&paint(BAD, "error:"), &format!("{error:#}"));
}

fn tell(label: &str, text: &str) {
    // With stderr closed there is nowhere left to complain.
    let _ = anstream::stderr()
        .write_all(format!("{label} {}\n", printable(text.as_bytes())).as_bytes());
}
