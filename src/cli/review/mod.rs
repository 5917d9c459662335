//! `twincheck review`

mod entry;
mod steps;

use std::collections::HashMap;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;
use twincheck_store as store;
use twincheck_text::layout::{STRONG, paint};
use twincheck_text::{counted, join};

use self::entry::{Entry, State};
use super::page::{Html, Page};
use super::terminal::{self, aligned};
use super::{Status, json};
use crate::shell::quoted_path;

const EXAMPLES: &str = "\
It runs no program of yours, and changes nothing unless you tell it to on a terminal.

Examples:
  twincheck review
  twincheck review --html cases.html
  twincheck review .twincheck/2048 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved cases, or folders of them [default: .twincheck and snapshots/cases]
    paths: Vec<PathBuf>,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    html: Html,
}

/// The JSON of one case.
#[derive(Serialize)]
struct CaseFields<'a> {
    file: String,
    problem: Option<&'a str>,
    status: &'static str,
    kind: &'a str,
    subject: &'a str,
    size: &'a str,
    group: usize,
}

pub fn run(args: &Args) -> Result<Status> {
    for path in &args.paths {
        let exists = fs::symlink_metadata(path).is_ok();
        ensure!(
            exists,
            "{}: there is no such file or folder",
            path.display()
        );
    }
    let usual = [store::RECENT, store::KEPT].map(PathBuf::from);
    let paths = if args.paths.is_empty() {
        &usual[..]
    } else {
        &args.paths
    };
    let groups = group_by_bug(entry::all_under(paths));
    let entries = || groups.iter().flatten();
    let status = Status::of(entries().any(|entry| entry.state == State::Fails));
    if args.json {
        for (group, entries) in (1..).zip(&groups) {
            for entry in entries {
                json::print(&CaseFields {
                    file: entry.file.display().to_string(),
                    problem: entry.problem.as_deref(),
                    status: entry.state.name(),
                    kind: &entry.kind,
                    subject: &entry.subject,
                    size: &entry.summary,
                    group,
                })?;
            }
        }
    } else if groups.is_empty() {
        terminal::print(nothing_in(paths))?;
    } else {
        terminal::print(table(&groups))?;
    }
    args.html.write(|| {
        let page = Page::new("twincheck review", entries().map(Entry::page_case));
        page.note(match groups.is_empty() {
            true => nothing_in(paths),
            false => tally(&groups),
        })
    })?;
    let is_on_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    if is_on_terminal && !args.json && !args.html.is_wanted() {
        return steps::step_through(&entries().collect::<Vec<_>>(), status);
    }
    Ok(status)
}

fn nothing_in(paths: &[PathBuf]) -> String {
    let places = join(paths.iter().map(quoted_path), " or ");
    format!("There is no saved case in {places}.")
}

/// How many cases there are in each state.
fn tally(groups: &[Vec<Entry>]) -> String {
    let states = groups.iter().flatten().map(|entry| entry.state);
    let count = |state: State| states.clone().filter(|&own| own == state).count();
    let counts = State::ALL.into_iter().filter(|&state| count(state) > 0);
    let counts = counts.map(|state| format!("{} {}", count(state), state.name()));
    format!(
        "{}: {}.",
        counted(states.clone().count(), "case"),
        join(counts, ", ")
    )
}

/// Groups the cases that look like one bug. Failing cases come first, and among those the smallest.
fn group_by_bug(mut entries: Vec<Entry>) -> Vec<Vec<Entry>> {
    entries.sort_by_cached_key(|entry| (entry.state, entry.size, entry.file.clone()));
    let mut groups: Vec<Vec<Entry>> = Vec::new();
    let mut places = HashMap::new();
    for entry in entries {
        let place = match entry.bug() {
            Some(bug) => *places.entry(bug).or_insert(groups.len()),
            None => groups.len(),
        };
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(entry);
    }
    groups
}

/// One row a case, then the counts, what the marks mean, and why each unreadable file is so.
fn table(groups: &[Vec<Entry>]) -> String {
    let titles = ["Status", "Problem", "Of", "Kind", "Size", "File"];
    let mut rows: Vec<[String; 6]> = vec![titles.map(|title| paint(STRONG, title))];
    let mut errors: Vec<String> = Vec::new();
    for (index, entry) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        let file = quoted_path(&entry.file);
        if entry.state == State::Unreadable {
            errors.push(format!("{file}: {}", entry.details));
        }
        let branch = if index > 0 { "└ " } else { "" };
        rows.push([
            format!("{branch}{}", entry.state.painted()),
            entry.problem.clone().unwrap_or_default(),
            entry.subject.clone(),
            entry.kind.clone(),
            entry.summary.clone(),
            file,
        ]);
    }
    let mut text = format!("{}\n\n{}", aligned(&rows), tally(groups));
    if groups.iter().any(|group| group.len() > 1) {
        text += "\n└ marks a case that looks like the same bug as the one above.";
    }
    if groups
        .iter()
        .flatten()
        .any(|entry| entry.state == State::Unchecked)
    {
        text += "\nAn unchecked case takes your own program: run its check, stress or test again.";
    }
    for error in errors {
        text += &format!("\n{error}");
    }
    text
}
