//! What `review` knows of one saved case.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use twincheck_puzzles::cross::kept::{self, Rechecked};
use twincheck_puzzles::{Builtin, SubjectKind};
use twincheck_store::{self as store, Stored};
use twincheck_text::counted;
use twincheck_text::layout::{BAD, GOOD, MARKED, paint};
use twincheck_text::printable;

use crate::check::excerpt::Excerpt;
use crate::cli::page::{self, Case, Tone};

/// The most lines of an input that are shown whole.
const INPUT_LINES: usize = 30;
const OUTPUT_LINES: usize = 9;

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
    /// The engine, planted fault, program or library test that failed.
    pub subject: String,
    /// The kind of difference, or the verdict.
    pub kind: String,
    pub summary: String,
    /// The input's two measures, and the steps of its script.
    pub size: [usize; 3],
    /// The drawing, the input, or why the file cannot be read.
    pub details: String,
    pub is_planted: bool,
    /// The result of comparing the two sides of a puzzle on it, if that was done.
    rechecked: Option<Rechecked>,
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
            subject: label("program")
                .or_else(|| label("test"))
                .unwrap_or_default(),
            kind: case.verdict().map(shown).unwrap_or_default(),
            summary: counted(input.len(), "byte"),
            size: [input.len(), 0, 0],
            details: Excerpt::of(input, INPUT_LINES).lines.join("\n"),
            ..Entry::default()
        };
        if let Some(answer) = store::saved_answer(file) {
            let lines = Excerpt::of(&answer, OUTPUT_LINES).lines;
            entry.details += &format!("\n\nExpected:\n{}", lines.join("\n"));
        }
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
        (entry.summary, entry.size) = (rechecked.summary.clone(), [major, minor, 0]);
        (entry.subject, entry.state) = (rechecked.subject.to_owned(), State::Fixed);
        entry.is_planted = rechecked.kind != SubjectKind::Real;
        if let Some(difference) = &rechecked.difference {
            (entry.state, entry.kind) = (State::Fails, difference.kind.name().to_owned());
            (entry.size[2], entry.details) = (difference.steps, difference.report.to_string());
        }
        entry.rechecked = Some(rechecked);
        Ok(entry)
    }

    /// The file is read again, since the inputs of all cases together may be very large.
    pub fn page_case(&self) -> Case {
        let case = match self.state {
            State::Unreadable => page::saved::unreadable(&self.file, &self.details),
            _ => match Stored::read(&self.file) {
                Ok(stored) => page::saved::case(&self.file, &stored, self.rechecked.as_ref()),
                Err(error) => page::saved::unreadable(&self.file, &format!("{error:#}")),
            },
        };
        let tone = [Tone::Bad, Tone::Doubt, Tone::Bad, Tone::Good][self.state as usize];
        case.status(self.state.name(), tone)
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
