//! Reads the stack traces of Python, the JVM, Node, Go and Rust.

use std::path::Path;

use regex_lite::Captures;

use super::flaw::{Flaw, SourceLine};
use crate::source::SourceFile;
use crate::text::{self, regex};

/// An exception or panic, as a runtime printed it.
#[derive(Debug)]
pub struct StackTrace {
    /// A few words that do not vary with the input, such as `IndexError`.
    pub name: Option<String>,
    message: String,
    /// Files and line numbers outside the runtime's own library, the innermost first.
    frames: Vec<FileAndLine>,
}

type FileAndLine = (String, usize);

impl StackTrace {
    /// The exception that `stderr` tells of. Debug prints may come before, among or after its lines.
    pub fn find(stderr: &[u8]) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let lines: Vec<_> = stderr.lines().collect();
        let readers = [python, python_dump, jvm, node, go, rust];
        readers.iter().find_map(|read| read(&lines))
    }

    /// The exception, at its innermost line in `source`. A command's files are read where they are.
    pub fn flaw(&self, source: Option<&SourceFile>) -> Flaw {
        let place = |(file, line): &FileAndLine| match source {
            // A script also has frames in other files, such as its prelude, so its name must match.
            // A compiled program has only one file, whose copy may have any name.
            Some(source)
                if *file == source.shown_name
                    || !file.ends_with(".py") && !file.ends_with("js") =>
            {
                SourceLine::new(&source.shown_name, &source.text, *line)
            }
            Some(_) => None,
            None => {
                let path = Path::new(file);
                let here = std::env::current_dir().ok()?;
                let shown = text::path(path.strip_prefix(here).unwrap_or(path));
                let bytes = path.is_file().then(|| std::fs::read(path))?.ok()?;
                SourceLine::new(&shown, &twincheck_text::decode_lossy(&bytes), *line)
            }
        };
        let overflows = regex!(
            "^RecursionError|StackOverflowError|stack overflow|Maximum call stack|calls deep$"
        );
        Flaw {
            message: text::head(&self.message, 1),
            place: self.frames.iter().find_map(place),
            stack_overflow: overflows.is_match(&self.message),
        }
    }

    fn new(
        name: &str,
        message: &str,
        frames: impl IntoIterator<Item = FileAndLine>,
    ) -> Option<Self> {
        Some(Self {
            name: Some(name.to_owned()).filter(|name| !name.is_empty()),
            message: message.trim().to_owned(),
            frames: frames.into_iter().collect(),
        })
    }
}

fn frame(captures: Captures) -> Option<FileAndLine> {
    Some((captures[1].to_owned(), captures[2].parse().ok()?))
}

fn python_frame(line: &&str) -> Option<FileAndLine> {
    let (file, line) = frame(regex!(r#"^ +File "(.*)", line (\d+)"#).captures(line)?)?;
    (!regex!(r"^<|/lib(64)?/(python|pypy)|-packages/").is_match(&file)).then_some((file, line))
}

fn python(lines: &[&str]) -> Option<StackTrace> {
    // An exception that is raised while the interpreter shuts down changes nothing.
    let starts = |&at: &usize| {
        lines[at].ends_with("Traceback (most recent call last):")
            && !lines[at.saturating_sub(1)].starts_with("Exception ignored")
    };
    let rest = &lines[(0..lines.len()).rfind(starts)? + 1..];
    let end = rest.iter().position(|line| !line.starts_with(' '))?;
    let name = regex!(r"^([A-Za-z_][\w.]*)(?::|$)").captures(rest[end]);
    let name = name.as_ref().map_or("", |name| &name[1]);
    StackTrace::new(
        name,
        rest[end],
        rest[..end].iter().rev().filter_map(python_frame),
    )
}

/// What Python's fault handler prints at a signal. It lists a hundred calls at most.
fn python_dump(lines: &[&str]) -> Option<StackTrace> {
    let start = lines
        .iter()
        .rposition(|line| line.contains("Fatal Python error: "))?;
    let (_, cause) = lines[start].split_once("Fatal Python error: ")?;
    let rest = &lines[start..];
    // The thread that matters is the one whose list is cut short, or else the one that got the signal.
    let (thread, depth) = match rest.iter().position(|line| *line == "  ...") {
        Some(cut) => {
            let heading = rest[..cut].iter().rposition(|line| !line.starts_with(' '));
            (heading, ", over 100 calls deep")
        }
        None => (
            rest.iter()
                .position(|line| line.starts_with("Current thread")),
            "",
        ),
    };
    let frames = rest[thread.unwrap_or(0)..].iter().filter_map(python_frame);
    StackTrace::new("", &format!("{cause}{depth}"), frames)
}

/// The message and frames are those of the root cause, which a wrapper only passes on.
fn jvm(lines: &[&str]) -> Option<StackTrace> {
    let uncaught = regex!(r#"Exception in thread "[^"]*" (([\w.$]+).*)"#);
    let printed = regex!(r"^(([\w.$]+(?:Exception|Error))(?::.*)?)$");
    let header = |at: usize| {
        let is_followed = lines
            .get(at + 1)
            .is_some_and(|next| next.starts_with("\tat "));
        let captures = match lines[at].contains("Exception in thread \"") {
            true => uncaught.captures(lines[at]),
            false => is_followed.then(|| printed.captures(lines[at]))?,
        };
        Some((at, captures?))
    };
    let (start, header) = (0..lines.len()).rev().find_map(header)?;
    let mut causes: Vec<_> = lines[start..]
        .chunk_by(|_, next| !next.starts_with("Caused by: "))
        .collect();
    causes.reverse();
    let message = causes[0][0]
        .strip_prefix("Caused by: ")
        .unwrap_or(&header[1]);
    let frames = (causes.iter().copied().flatten())
        .filter(|line| {
            !regex!(r"^\tat (?:javax?|jdk|sun|com\.sun|kotlin|twincheck)\.").is_match(line)
        })
        .filter_map(|line| frame(regex!(r"^\tat .*\((.*):(\d+)\)$").captures(line)?));
    StackTrace::new(&header[2], message, frames)
}

fn node(lines: &[&str]) -> Option<StackTrace> {
    let is_frame = |line: &&str| line.starts_with("    at ");
    let located = |line: &&str| {
        let place =
            regex!(r"^(?:    at (?:[^(]* \()?)?(?:file://)?(.*?):(\d+)(?::\d+\)?(?: \{)?)?$");
        frame(place.captures(line)?)
            .filter(|(file, _)| !regex!("^node:|^internal/|node_modules").is_match(file))
    };
    // A thrown value that is no Error has no frames: only its line, a caret, and a hint below it.
    if let Some(hint) = lines
        .iter()
        .rposition(|line| line.contains(" --trace-uncaught "))
    {
        let caret = lines[..hint]
            .iter()
            .rposition(|line| line.trim().starts_with('^'))?;
        let value = lines[caret + 1..hint]
            .iter()
            .find(|line| !line.is_empty())?;
        let frames = lines.get(caret.checked_sub(2)?).and_then(located);
        return StackTrace::new("", &format!("uncaught {value}"), frames);
    }
    let before = &lines[..lines.iter().rposition(is_frame)?];
    let error = regex!(r"^(\w*(?:Error|Exception))(?: \[\w+\])?(?::|$)");
    let (start, name) = (0..before.len())
        .rev()
        .find_map(|at| Some((at, error.captures(before[at])?)))?;
    let frames = lines[start..]
        .iter()
        .filter(|line| is_frame(line))
        .filter_map(located);
    StackTrace::new(&name[1], lines[start], frames)
}

fn go(lines: &[&str]) -> Option<StackTrace> {
    let stacks =
        (lines.iter()).position(|line| line.starts_with("goroutine ") && line.ends_with("]:"))?;
    let death = regex!(r"(?:(panic): |fatal error: (?:runtime: )?|^SIG[A-Z]+: )(.*)");
    let death = lines[..stacks]
        .iter()
        .rev()
        .find_map(|line| death.captures(line))?;
    let own = lines[stacks..]
        .windows(2)
        .filter(|pair| pair[0].starts_with("main."));
    let frames = own.filter_map(|pair| frame(regex!(r"^\t(.*\.go):(\d+)").captures(pair[1])?));
    let name = death.get(1).map_or(&death[2], |panic| panic.as_str());
    StackTrace::new(name, &death[0], frames)
}

/// The first panic, since a later one is usually the `join` that passes it on.
fn rust(lines: &[&str]) -> Option<StackTrace> {
    if lines
        .iter()
        .any(|line| line.ends_with("has overflowed its stack"))
    {
        return StackTrace::new("stack overflow", "stack overflow", None);
    }
    let start = lines
        .iter()
        .position(|line| line.contains(" panicked at "))?;
    let panic =
        regex!(r"thread '.*' .*panicked at (?:'(.*)', )?(.*):(\d+):\d+").captures(lines[start])?;
    // Before Rust 1.73, the message came first, on the same line.
    let message = panic
        .get(1)
        .map(|old| old.as_str())
        .or(lines.get(start + 1).copied())?;
    let own = !regex!("^(?:/rustc/|library/)|/rustlib/").is_match(&panic[2]);
    let frames = own.then_some((panic[2].to_owned(), panic[3].parse().ok()?));
    StackTrace::new("panic", &format!("panic: {message}"), frames)
}
