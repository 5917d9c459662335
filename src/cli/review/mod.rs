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
use twincheck_support::width;
use twincheck_text::layout::{STRONG, paint};
use twincheck_text::{counted, join};

use self::entry::{Entry, State};
use super::terminal;
use super::{Status, json};
use crate::shell::quoted_path;

const EXAMPLES: &str = "\
It runs no program of yours, and changes nothing unless you tell it to on a terminal.

Examples:
  twincheck review
  twincheck review .twincheck/2048 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saved cases, or folders of them [default: .twincheck and snapshots/cases]
    paths: Vec<PathBuf>,
    /// Print one JSON object a case
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Object<'a> {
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
    let groups = grouped(entry::all_under(paths));
    let entries = || groups.iter().flatten();
    let status = Status::of(entries().any(|entry| entry.state == State::Fails));
    if args.json {
        for (group, entries) in (1..).zip(&groups) {
            for entry in entries {
                json::print(&Object {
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
        let places = join(paths.iter().map(quoted_path), " or ");
        terminal::print(format!("There is no saved case in {places}."))?;
    } else {
        terminal::print(table(&groups))?;
        if io::stdin().is_terminal() && io::stdout().is_terminal() {
            return steps::step_through(&entries().collect::<Vec<_>>(), status);
        }
    }
    Ok(status)
}

/// Failing and small first. Cases that look like one bug follow the first of them.
fn grouped(mut entries: Vec<Entry>) -> Vec<Vec<Entry>> {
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

fn table(groups: &[Vec<Entry>]) -> String {
    let titles = ["Status", "Problem", "Of", "Kind", "Size", "File"];
    let mut rows: Vec<[String; 6]> = vec![titles.map(|title| paint(STRONG, title))];
    let mut damage: Vec<String> = Vec::new();
    for (index, entry) in groups.iter().flat_map(|group| group.iter().enumerate()) {
        let file = quoted_path(&entry.file);
        if entry.state == State::Unreadable {
            damage.push(format!("{file}: {}", entry.details));
        }
        rows.push([
            format!(
                "{}{}",
                if index > 0 { "└ " } else { "" },
                entry.state.painted()
            ),
            entry.problem.clone().unwrap_or_default(),
            entry.subject.clone(),
            entry.kind.clone(),
            entry.summary.clone(),
            file,
        ]);
    }
    let widths: [usize; 6] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| width(&row[column]))
            .max()
            .unwrap_or(0)
    });
    let line = |row: &[String; 6]| {
        let padded =
            |(cell, room): (&String, usize)| cell.clone() + &" ".repeat(room - width(cell));
        join(row.iter().zip(widths).map(padded), "  ")
            .trim_end()
            .to_owned()
    };
    let mut text = join(rows.iter().map(line), "\n");
    let count = |state: State| {
        groups
            .iter()
            .flatten()
            .filter(|entry| entry.state == state)
            .count()
    };
    let counts = State::ALL.into_iter().filter(|&state| count(state) > 0);
    let counts = counts.map(|state| format!("{} {}", count(state), state.name()));
    text += &format!(
        "\n\n{}: {}.",
        counted(rows.len() - 1, "case"),
        join(counts, ", ")
    );
    if groups.iter().any(|group| group.len() > 1) {
        text += "\n└ marks a case that looks like the same bug as the one above.";
    }
    if count(State::Unchecked) > 0 {
        text += "\nAn unchecked case takes your own program: run its check, stress or test again.";
    }
    damage
        .iter()
        .fold(text, |text, why| format!("{text}\n{why}"))
}
