//! `twincheck replay`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use twincheck_puzzles::cross::kept::{self, Rechecked};
use twincheck_store::{self as store, Stored};
use twincheck_text::counted;
use twincheck_text::layout::{BAD, GOOD, STRONG, paint};

use super::Status;
use super::page::{self, Case, Html, Page, Tone};
use super::terminal;
use crate::shell::quoted_path;

const EXAMPLES: &str = "\
Examples:
  twincheck replay .twincheck/2048/0123456789abcdef.case
  twincheck replay snapshots/cases .twincheck --html cases.html";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved cases, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    html: Html,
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
    let mut cases: Vec<Case> = Vec::new();
    for file in &files {
        match replay(file, is_alone) {
            Ok((stored, rechecked)) => {
                let fails = rechecked.as_ref().map(|result| result.difference.is_some());
                results.extend(fails.map(Status::of));
                if args.html.is_wanted() {
                    cases.push(page_case(file, &stored, rechecked.as_ref()));
                }
            }
            Err(error) => {
                let case = page::saved::unreadable(file, &format!("{error:#}"));
                cases.push(case.status("unreadable", Tone::Bad));
                let error = error.context(file.display().to_string());
                if is_alone {
                    return Err(error);
                }
                terminal::error(&error);
                unreadable += 1;
            }
        }
    }
    if !cases.is_empty() {
        args.html.write(|| Page::new("twincheck replay", cases))?;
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

fn page_case(file: &Path, stored: &Stored, rechecked: Option<&Rechecked>) -> Case {
    let case = page::saved::case(file, stored, rechecked);
    match rechecked.map(|result| result.difference.is_some()) {
        Some(true) => case.status("diverged", Tone::Bad),
        // That the engines agree says nothing about the program that failed.
        Some(false) if stored.label("program").is_none() => case.status("pass", Tone::Good),
        _ => case.status("unchecked", Tone::Doubt),
    }
}

/// The case and its result, which is `None` if it takes a program of the user's. A file that came
/// from someone else must never choose what is run.
fn replay(file: &Path, is_alone: bool) -> Result<(Stored, Option<Rechecked>)> {
    let (name, stored) = (quoted_path(file), Stored::read(file)?);
    let Stored::Text(saved) = &stored else {
        terminal::note(format!(
            "{name} is a program's failure, and replay runs no program; give it to stress or check as --input"
        ));
        return Ok((stored, None));
    };
    let problem = kept::problem(saved)?.facts().name;
    let rechecked = kept::recheck(saved)?;
    let heading = match is_alone {
        true => format!("{problem}:"),
        false => format!("{}: {problem}:", paint(STRONG, &name)),
    };
    if let Some(difference) = &rechecked.difference {
        let gap = if is_alone { "" } else { "\n" };
        terminal::print(format!(
            "{heading} {}\n{}{gap}",
            paint(BAD, "diverged"),
            difference.report
        ))?;
        return Ok((stored, Some(rechecked)));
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
    Ok((stored, Some(rechecked)))
}
