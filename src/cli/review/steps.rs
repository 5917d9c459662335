//! Steps through the cases on a terminal: keep, name, drop or skip each.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use console::{Key, Term};
use twincheck_store as store;
use twincheck_text::layout::{STRONG, paint};

use super::entry::{Entry, State};
use crate::cli::Status;
use crate::cli::terminal;
use crate::shell::quoted_path;

pub fn step_through(entries: &[&Entry], status: Status) -> Result<Status> {
    let term = Term::stdout();
    for (number, entry) in (1..).zip(entries) {
        let title = format!(
            "Case {number} of {}: {}",
            entries.len(),
            quoted_path(&entry.file)
        );
        let facts = [
            entry.problem.as_deref().unwrap_or_default(),
            &entry.subject,
            &entry.kind,
        ];
        terminal::print(format!(
            "\n{}\n{} {}\n\n{}\n",
            paint(STRONG, title),
            entry.state.painted(),
            facts.join(" ").trim(),
            entry.details
        ))?;
        let mut file = entry.file.clone();
        loop {
            terminal::print(format!(
                "[k]eep in {}, [n]ame, [d]rop, [s]kip, [q]uit",
                store::KEPT
            ))?;
            let is_done = match term.read_key_raw() {
                Ok(Key::Char('k')) => keep(entry, &file).map(|()| true),
                Ok(Key::Char('n')) => name(&term, &mut file).map(|()| false),
                Ok(Key::Char('d')) => remove(&file).map(|()| true),
                Ok(Key::Char('s' | ' ') | Key::Enter) => Ok(true),
                Ok(Key::CtrlC) => return Ok(Status::Interrupted),
                Ok(Key::Char('q' | '\u{4}') | Key::Escape) | Err(_) => return Ok(status),
                Ok(_) => Ok(false),
            };
            if is_done.inspect_err(terminal::error).unwrap_or(false) {
                break;
            }
        }
    }
    Ok(status)
}

fn keep(entry: &Entry, file: &Path) -> Result<()> {
    ensure!(
        entry.state != State::Unreadable,
        "a damaged case cannot be kept"
    );
    fs::create_dir_all(store::KEPT).with_context(|| format!("cannot make {}", store::KEPT))?;
    let kept = Path::new(store::KEPT).join(file.file_name().unwrap_or_default());
    relocate(file, &kept)?;
    if entry.is_planted {
        terminal::note("this case is a planted fault's, so it will always diverge");
    }
    Ok(())
}

fn name(term: &Term, file: &mut PathBuf) -> Result<()> {
    term.write_str("Name: ")?;
    let typed = term.read_line()?;
    let name = typed.trim().trim_end_matches(".case");
    let is_plain = |c: char| c.is_alphanumeric() || "-_. ".contains(c);
    ensure!(
        name.starts_with(char::is_alphanumeric) && name.chars().all(is_plain),
        "a name starts with a letter or a digit, and may also hold blanks, -, _ and ."
    );
    let named = store::file_in(file.parent().unwrap_or(Path::new("")), name);
    relocate(file, &named)?;
    *file = named;
    Ok(())
}

fn relocate(from: &Path, to: &Path) -> Result<()> {
    store::relocate(from, to)?;
    terminal::print(format!("It is now {}", quoted_path(to))).map(drop)
}

fn remove(file: &Path) -> Result<()> {
    store::remove(file)?;
    terminal::print("Dropped.").map(drop)
}
