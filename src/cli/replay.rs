//! `twincheck replay`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use twincheck_puzzles::cross::kept;
use twincheck_store::{self as store, Stored};
use twincheck_text::counted;
use twincheck_text::layout::{BAD, GOOD, STRONG, paint};

use super::Status;
use super::terminal;
use crate::shell::quoted_path;

const EXAMPLES: &str = "\
Examples:
  twincheck replay .twincheck/2048/0123456789abcdef.case
  twincheck replay snapshots/cases .twincheck";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved cases, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status> {
    let mut files: Vec<PathBuf> = Vec::new();
    for path in &args.paths {
        match path.is_dir() {
            true => files.extend(store::files_under(path)?),
            false => files.push(path.clone()),
        }
    }
    let is_alone = args.paths.len() == 1 && files == args.paths;
    let (mut results, mut unreadable) = (Vec::<Status>::new(), 0_usize);
    for file in &files {
        let replayed =
            replay(file, is_alone).map_err(|error| error.context(file.display().to_string()));
        match replayed {
            Ok(status) => results.extend(status),
            Err(error) if is_alone => return Err(error),
            Err(error) => {
                terminal::error(&error);
                unreadable += 1;
            }
        }
    }
    ensure!(
        unreadable == 0,
        "{} could not be replayed",
        counted(unreadable, "file")
    );
    match results.into_iter().max() {
        Some(status) => Ok(status),
        None => bail!("there is no saved case of a built-in problem here, so nothing was replayed"),
    }
}

/// `None` if it takes a program of the user's. A file that came from someone else must never
/// choose what is run.
fn replay(file: &Path, is_alone: bool) -> Result<Option<Status>> {
    let name = quoted_path(file);
    let Stored::Text(saved) = Stored::read(file)? else {
        terminal::note(format!(
            "{name} is a program's failure, and replay runs no program; give it to stress or check as --input"
        ));
        return Ok(None);
    };
    let problem = kept::problem(&saved)?.facts().name;
    let difference = kept::recheck(&saved)?.difference;
    let heading = match is_alone {
        true => format!("{problem}:"),
        false => format!("{}: {problem}:", paint(STRONG, &name)),
    };
    if let Some(difference) = difference {
        let gap = if is_alone { "" } else { "\n" };
        terminal::print(format!(
            "{heading} {}\n{}{gap}",
            paint(BAD, "diverged"),
            difference.report
        ))?;
        return Ok(Some(Status::Counterexample));
    }
    terminal::print(format!(
        "{heading} {}, both sides agree on this case",
        paint(GOOD, "pass")
    ))?;
    if saved.label("program").is_some() {
        terminal::note(format!(
            "this case is a program's failure, and replay runs no program; for that: \
             twincheck check {problem} SOURCE --input {name}"
        ));
    }
    Ok(Some(Status::NoDifference))
}
