//! Decides whether a program gets its input in the files that it names.
//!
//! A judge provides no such file, and many programs only probe for one. So the first input is run
//! without them, and they are supplied only to a program that then leaves standard input unread.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use crate::{End, Error, Run, text};

/// Paths relative to the directory that the program runs in.
#[derive(Clone, Debug, Default)]
pub struct Files {
    pub read: BTreeSet<String>,
    pub written: BTreeSet<String>,
    habit: OnceLock<Habit>,
}

/// What the first run showed.
#[derive(Clone, Debug, Default)]
struct Habit {
    needs_files: bool,
    notes: Vec<String>,
}

impl Files {
    /// The names under which the input is to be laid out.
    pub fn supplied(&self) -> impl Iterator<Item = &String> {
        let needed = self.habit.get().is_some_and(|habit| habit.needs_files);
        self.read.iter().filter(move |_| needed)
    }

    /// Warns of files that the program has relied on, and that a judge neither provides nor reads.
    pub fn notes(&self) -> Vec<String> {
        let notes = self.habit.get().map(|habit| habit.notes.clone());
        notes.unwrap_or_default()
    }

    /// While the matter is open, decides it by calling `run` once or twice, and returns the run
    /// that counts.
    pub fn settle(
        &self,
        input: &[u8],
        run: impl Fn(&Self) -> Result<Run, Error>,
    ) -> Result<Option<Run>, Error> {
        let names_none = self.read.is_empty() && self.written.is_empty();
        if names_none || input.is_empty() || self.habit.get().is_some() {
            return Ok(None);
        }
        let trying = |needs_files| Self {
            habit: OnceLock::from(Habit {
                needs_files,
                notes: Vec::new(),
            }),
            ..self.clone()
        };
        let mut habit = Habit::default();
        let mut counted = run(&trying(false))?;
        if !self.read.is_empty() && counted.read_stdin != Some(true) {
            let supplied = run(&trying(true))?;
            // Not every system tells whether stdin was read, but a probe shows in this way too.
            let diverted = !self.written.is_empty()
                && supplied.stdout.is_empty()
                && !counted.stdout.is_empty();
            if !diverted {
                if (&supplied.end, &supplied.stdout) != (&counted.end, &counted.stdout) {
                    habit.notes.push(format!(
                        "the program reads {}; it gets each input there, \
                         but a judge provides only standard input",
                        list(&self.read)
                    ));
                }
                (habit.needs_files, counted) = (true, supplied);
            }
        }
        if !self.written.is_empty() && counted.stdout.is_empty() && counted.end == End::Finished {
            habit.notes.push(format!(
                "the program prints nothing, and may write to {}; \
                 only standard output counts, here as on a judge",
                list(&self.written)
            ));
        }
        let _ = self.habit.set(habit);
        Ok(Some(counted))
    }
}

fn list(names: &BTreeSet<String>) -> String {
    let shown = names.iter().map(|name| text::printable(name.as_bytes()));
    shown.collect::<Vec<_>>().join(" and ")
}
