//! Results go to stdout and notes to stderr, in colour only on a terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use console::measure_text_width as width;
use twincheck_text::layout::{BAD, STRONG, paint};
use twincheck_text::{join, printable};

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

/// The rows, with each column as wide as its widest cell.
pub fn aligned<const N: usize>(rows: &[[String; N]]) -> String {
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..N {
        let room = rows.iter().map(|row| width(&row[column])).max();
        for (line, row) in lines.iter_mut().zip(rows) {
            *line += &row[column];
            *line += &" ".repeat(room.unwrap_or(0) + 2 - width(&row[column]));
        }
    }
    join(lines.iter().map(|line| line.trim_end()), "\n")
}
