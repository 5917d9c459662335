//! Results go to stdout and notes to stderr, in colour only on a terminal.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use twincheck_judge::printable;
use twincheck_text::layout::{BAD, STRONG, paint};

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

/// A word as it must be typed into a shell, and safe to print.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let text = printable(bytes);
    if text.as_bytes() == bytes && !text.contains(['\n', '\t']) {
        return shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from);
    }
    // Bash, zsh and the POSIX shell of 2024 read escapes in this form.
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("$'{}'", bytes.iter().map(escaped).collect::<String>())
}

/// As [`quoted`], and never mistaken for a flag.
pub fn quoted_path(path: impl AsRef<Path>) -> String {
    match path.as_ref() {
        path if path.as_os_str().as_encoded_bytes().starts_with(b"-") && path != "-" => {
            quoted(Path::new(".").join(path))
        }
        path => quoted(path),
    }
}
