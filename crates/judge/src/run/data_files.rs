//! Decides whether a program gets its input in the files that it names.
//!
//! A judge provides no such file, and many programs only probe for one. So the first input is run
//! without them, and they are supplied only to a program that then leaves standard input unread.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use twincheck_text::printable;

use super::request::{RunRequest, Start};
use super::result::{End, Run};
use crate::error::Result;
use crate::source::FileNames;

/// How one program uses its data files. The first run on an input that is not empty decides it.
#[derive(Debug, Default)]
pub struct FileUse(OnceLock<FileDecision>);

#[derive(Debug, Default)]
struct FileDecision {
    input_in_files: bool,
    notes: Vec<String>,
}

impl FileUse {
    /// Warns of files that the program has relied on, and that a judge neither provides nor reads.
    pub fn notes(&self) -> &[String] {
        self.0.get().map_or(&[], |decision| &decision.notes)
    }

    /// Passes `request` to `run`, with the input in files if the program needs that. To find that
    /// out, it may make two fresh runs, and then returns the one that counts.
    pub fn run(&self, request: RunRequest, run: impl Fn(RunRequest) -> Result<Run>) -> Result<Run> {
        let run = |input_in_files, start| {
            run(RunRequest {
                input_in_files,
                start,
                ..request
            })
        };
        let FileNames { read, written } = request.data_files();
        if let Some(decision) = self.0.get() {
            return run(decision.input_in_files, request.start);
        } else if (read.is_empty() && written.is_empty()) || request.feed.stdin.is_empty() {
            return run(false, request.start);
        }
        let mut decision = FileDecision::default();
        let mut counted = run(false, Start::Fresh)?;
        if !read.is_empty() && counted.read_stdin != Some(true) {
            let supplied = run(true, Start::Fresh)?;
            // Not every system tells whether stdin was read. A program that only probes for its
            // files also shows itself by sending its output to one as soon as they exist.
            let diverted =
                !written.is_empty() && supplied.stdout.is_empty() && !counted.stdout.is_empty();
            if !diverted {
                if (&supplied.end, &supplied.stdout) != (&counted.end, &counted.stdout) {
                    decision.notes.push(format!(
                        "the program reads {}; it gets each input there, \
                         but a judge provides only standard input",
                        list(read)
                    ));
                }
                (decision.input_in_files, counted) = (true, supplied);
            }
        }
        if !written.is_empty() && counted.stdout.is_empty() && counted.end == End::Finished {
            decision.notes.push(format!(
                "the program prints nothing, and may write to {}; \
                 only standard output counts, here as on a judge",
                list(written)
            ));
        }
        let _ = self.0.set(decision);
        Ok(counted)
    }
}

fn list(names: &BTreeSet<String>) -> String {
    let shown = names.iter().map(|name| printable(name.as_bytes()));
    shown.collect::<Vec<_>>().join(" and ")
}
