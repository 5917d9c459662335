//! Results go to stdout and notes to stderr, in colour only on a terminal.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result};

use crate::judge::printable;
use crate::layout::{BAD, STRONG, paint};

/// Prints a result and a newline. Returns false if nobody reads any more, which is no error.
pub fn print(text: impl Display) -> Result<bool> {
    match anstream::stdout().write_all(format!("{text}\n").as_bytes()) {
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

/// A word as it must be typed into a shell, and safe to print.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = printable(word.as_ref().as_encoded_bytes());
    shlex::try_quote(&word).map_or_else(|_| word.clone(), String::from)
}
