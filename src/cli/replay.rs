//! `twincheck replay`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::Status;
use super::terminal::{self, quoted};
use crate::cross::kept;
use crate::layout::{BAD, GOOD, paint};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  twincheck replay .twincheck/2048/0123456789abcdef.case")]
pub struct Args {
    /// A .case file
    file: PathBuf,
}

pub fn run(args: &Args) -> Result<Status> {
    replay(args).with_context(|| args.file.display().to_string())
}

fn replay(args: &Args) -> Result<Status> {
    let saved = kept::read(&args.file)?;
    let problem = kept::problem(&saved)?.facts().name;
    if let Some(report) = kept::replay(&saved)? {
        terminal::print(format!("{problem}: {}\n{report}", paint(BAD, "diverged")))?;
        return Ok(Status::Counterexample);
    }
    terminal::print(format!(
        "{problem}: {}, both sides agree on this case",
        paint(GOOD, "pass")
    ))?;
    if saved.label("program").is_some() {
        // A file that came from someone else must never choose what is run.
        let command = format!(
            "twincheck check {problem} SOURCE --input {}",
            quoted(&args.file)
        );
        terminal::note(format!(
            "this case is a program's failure, and replay runs no program; for that: {command}"
        ));
    }
    Ok(Status::NoDifference)
}
