//! What `review` knows of one saved case.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use twincheck_puzzles::cross::kept;
use twincheck_puzzles::{Builtin, SubjectKind};
use twincheck_store::{self as store, Stored};
use twincheck_text::counted;
use twincheck_text::layout::{BAD, GOOD, MARKED, paint};
use twincheck_text::printable;

use crate::check::excerpt::Excerpt;

/// The most lines of an input that are shown whole.
const INPUT_LINES: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum State {
    Fails,
    /// Only a program of the user's could tell, and `review` runs none.
    #[default]
    Unchecked,
    Unreadable,
    Fixed,
}

impl State {
    pub const ALL: [State; 4] = [Self::Fails, Self::Unchecked, Self::Unreadable, Self::Fixed];

    pub fn name(self) -> &'static str {
        ["fails", "unchecked", "unreadable", "fixed"][self as usize]
    }

    pub fn painted(self) -> String {
        paint([BAD, MARKED, BAD, GOOD][self as usize], self.name())
    }
}

/// One saved case as `review` shows it. All its text is safe on a terminal.
#[derive(Default)]
pub struct Entry {
    pub file: PathBuf,
    pub state: State,
    pub problem: Option<String>,
    /// The engine, planted fault or program that failed.
    pub subject: String,
    /// The kind of difference, or the verdict.
    pub kind: String,
    pub summary: String,
    /// The input's two measures, and the steps of its script.
    pub size: [usize; 3],
    /// The drawing, the input, or why the file cannot be read.
    pub details: String,
    pub is_planted: bool,
}

/// Each case once, however many of the paths lead to it.
pub fn all_under(paths: &[PathBuf]) -> Vec<Entry> {
    let mut seen: HashSet<PathBuf> = HashSet::new();
    let mut is_new = |file: &PathBuf| seen.insert(fs::canonicalize(file).unwrap_or(file.clone()));
    let mut entries: Vec<Entry> = Vec::new();
    for path in paths {
        match store::files_under(path) {
            Ok(files) => entries.extend(files.into_iter().filter(&mut is_new).map(|file| {
                Entry::read(&file).unwrap_or_else(|error| Entry::unreadable(&file, &error))
            })),
            Err(error) => entries.push(Entry::unreadable(path, &error)),
        }
    }
    entries
}

fn shown(text: &str) -> String {
    Excerpt::of(text.as_bytes(), 1).lines.join(" ")
}

impl Entry {
    fn unreadable(file: &Path, error: &anyhow::Error) -> Self {
        Entry {
            file: file.to_owned(),
            state: State::Unreadable,
            details: printable(format!("{error:#}").as_bytes()),
            ..Entry::default()
        }
    }

    fn read(file: &Path) -> Result<Self> {
        anyhow::ensure!(file.is_file(), "it is not a file");
        let case = Stored::read(file)?;
        let label = |key: &str| case.label(key).map(shown);
        let input = case.input();
        let mut entry = Entry {
            file: file.to_owned(),
            state: State::Unchecked,
            problem: label("problem"),
            subject: label("program").unwrap_or_default(),
            kind: match case.label("origin") {
                // Nothing vouches for such an input, so it has no verdict.
                Some("steered") => "unusual-input".to_owned(),
                _ => label("verdict").unwrap_or_default(),
            },
            summary: counted(input.len(), "byte"),
            size: [input.len(), 0, 0],
            details: Excerpt::of(input, INPUT_LINES).lines.join("\n"),
            is_planted: false,
        };
        // A case with no problem comes from a test written with the library.
        let (Stored::Text(saved), Some(_)) = (&case, &entry.problem) else {
            return Ok(entry);
        };
        let builtin: Builtin = kept::problem(saved)?;
        entry.problem = Some(builtin.facts().name.to_owned());
        if saved.label("program").is_some() {
            let problem = crate::builtin::problem(builtin);
            let input = problem.read(input, &mut Vec::new())?;
            let [major, minor] = problem.size(&input);
            (entry.summary, entry.size) = (problem.summary(&input), [major, minor, 0]);
            let drawing = problem.explain(&input).unwrap_or_default();
            let drawing = Excerpt::of_drawing(&drawing, INPUT_LINES).lines.join("\n");
            entry.details += &format!("\n\nBest play:\n{drawing}");
            return Ok(entry);
        }
        let rechecked = kept::recheck(saved)?;
        let [major, minor] = rechecked.size;
        (entry.summary, entry.size) = (rechecked.summary, [major, minor, 0]);
        (entry.subject, entry.state) = (rechecked.subject.to_owned(), State::Fixed);
        entry.is_planted = rechecked.kind != SubjectKind::Real;
        if let Some(difference) = rechecked.difference {
            (entry.state, entry.kind) = (State::Fails, difference.kind.name().to_owned());
            (entry.size[2], entry.details) = (difference.steps, difference.report.to_string());
        }
        Ok(entry)
    }

    /// What the cases of one bug have in common. One broken engine shows in several kinds of
    /// difference, and at five moves as at ten.
    pub fn bug(&self) -> Option<(State, String, String)> {
        let problem = self.problem.as_deref()?;
        match self.state {
            State::Fails => Some((
                self.state,
                problem.trim_end_matches("-hard").to_owned(),
                self.subject.clone(),
            )),
            State::Unchecked => Some((
                self.state,
                problem.to_owned(),
                format!("{} {}", self.subject, self.kind),
            )),
            State::Unreadable | State::Fixed => None,
        }
    }
}
