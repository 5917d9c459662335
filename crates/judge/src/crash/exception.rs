//! Reads the stack traces of Python, the JVM, Node, Go and Rust.

use std::path::{Path, PathBuf};

use regex_lite::{Captures, Regex};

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

/// The most calls that Python's fault handler lists for a thread.
const LONGEST_PYTHON_DUMP: usize = 100;

impl StackTrace {
    /// The exception that `stderr` tells of. Debug prints may come before, among or after its lines.
    pub fn find(stderr: &[u8]) -> Option<Self> {
        let stderr = String::from_utf8_lossy(stderr);
        let lines: Vec<_> = stderr.lines().collect();
        let readers = [python, python_dump, jvm, node, go, rust];
        readers.iter().find_map(|read| read(&lines))
    }

    /// Leaves out the calls in these files, whose lines must not be taken for the source's.
    pub fn without(mut self, others: &[PathBuf]) -> Self {
        (self.frames).retain(|(file, _)| !others.iter().any(|other| other.ends_with(file)));
        self
    }

    /// The exception, at its innermost line in `source`. A command's files are read where they are.
    pub fn flaw(&self, source: Option<&SourceFile>) -> Flaw {
        let place = |(file, line): &FileAndLine| match source {
            // A script also has frames in other files, such as its prelude, so its name must match.
            // The copy of a compiled program's source may have any name.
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

    fn new(name: &str, message: &str, frames: impl IntoIterator<Item = FileAndLine>) -> Self {
        Self {
            name: Some(name.to_owned()).filter(|name| !name.is_empty()),
            message: message.trim().to_owned(),
            frames: frames.into_iter().collect(),
        }
    }
}

fn first_with(lines: &[&str], words: &str) -> Option<usize> {
    lines.iter().position(|line| line.contains(words))
}

fn last_with(lines: &[&str], words: &str) -> Option<usize> {
    lines.iter().rposition(|line| line.contains(words))
}

/// The last line that `pattern` matches, by its index and with what was captured.
fn last_match<'a>(lines: &[&'a str], pattern: &Regex) -> Option<(usize, Captures<'a>)> {
    let mut numbered = lines.iter().enumerate().rev();
    numbered.find_map(|(at, line)| Some((at, pattern.captures(line)?)))
}

/// The frames among `lines`. `pattern` captures a file and a line, and `library` matches the
/// files of the runtime's own.
fn frames(lines: &[&str], pattern: &Regex, library: Option<&Regex>) -> Vec<FileAndLine> {
    let frame = |line: &&str| {
        let (_, [file, number]) = pattern.captures(line)?.extract();
        let is_own = library.is_none_or(|library| !library.is_match(file));
        is_own.then_some((file.to_owned(), number.parse().ok()?))
    };
    lines.iter().filter_map(frame).collect()
}

fn python_frames(lines: &[&str]) -> Vec<FileAndLine> {
    let library = Some(regex!(r"^<|/lib(64)?/(python|pypy)|-packages/|\\Lib\\"));
    frames(lines, regex!(r#"^ +File "(.*)", line (\d+)"#), library)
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
    let frames = python_frames(&rest[..end]).into_iter().rev();
    Some(StackTrace::new(name, rest[end], frames))
}

/// What Python's fault handler prints at a signal.
fn python_dump(lines: &[&str]) -> Option<StackTrace> {
    let rest = &lines[last_with(lines, "Fatal Python error: ")?..];
    let (_, cause) = rest[0].split_once("Fatal Python error: ")?;
    // The thread that matters is the one whose list is full, or else the one that got the signal.
    // Only some versions end a full list with a line of dots.
    let is_full = |calls: &[&str]| calls.iter().all(|line| line.starts_with("  File "));
    let (thread, depth) = match rest.windows(LONGEST_PYTHON_DUMP).position(is_full) {
        Some(first) => (Some(first), ", over 100 calls deep"),
        None => (first_with(rest, "Current thread"), ""),
    };
    let frames = python_frames(&rest[thread.unwrap_or(0)..]);
    Some(StackTrace::new("", &format!("{cause}{depth}"), frames))
}

/// The message and frames are those of the root cause, which a wrapper only passes on.
fn jvm(lines: &[&str]) -> Option<StackTrace> {
    let uncaught = regex!(r#"Exception in thread "[^"]*" (([\w.$]+).*)"#);
    let printed = regex!(r"^(([\w.$]+(?:Exception|Error))(?::.*)?)$");
    let header = |at: usize| match lines[at..] {
        [line, ..] if line.contains("Exception in thread \"") => uncaught.captures(line),
        [line, next, ..] if next.starts_with("\tat ") => printed.captures(line),
        _ => None,
    };
    let (start, header) = (0..lines.len())
        .rev()
        .find_map(|at| Some((at, header(at)?)))?;
    let causes = lines[start..].chunk_by(|_, next| !next.starts_with("Caused by: "));
    let mut root_first: Vec<&str> = causes.rev().flatten().copied().collect();
    let message = root_first[0].strip_prefix("Caused by: ");
    // Here it is the method that shows a frame to be the library's, and not the file.
    let library = regex!(r"^\tat (?:javax?|jdk|sun|com\.sun|kotlin|twincheck)\.");
    root_first.retain(|line| !library.is_match(line));
    let frames = frames(&root_first, regex!(r"^\tat .*\((.*):(\d+)\)$"), None);
    Some(StackTrace::new(
        &header[2],
        message.unwrap_or(&header[1]),
        frames,
    ))
}

fn node(lines: &[&str]) -> Option<StackTrace> {
    let is_frame = |line: &&str| line.starts_with("    at ");
    let place = regex!(r"^(?:    at (?:[^(]* \()?)?(?:file://)?(.*?):(\d+)(?::\d+\)?(?: \{)?)?$");
    let library = Some(regex!("^node:|^internal/|node_modules"));
    // A thrown value that is no Error has no frames: only its line, a caret, and a hint below it.
    if let Some(hint) = last_with(lines, " --trace-uncaught ") {
        let (caret, _) = last_match(&lines[..hint], regex!(r"^\s*\^"))?;
        let value = (lines[caret + 1..hint].iter()).find(|line| !line.is_empty())?;
        let frames = frames(&[lines[caret.checked_sub(2)?]], place, library);
        return Some(StackTrace::new("", &format!("uncaught {value}"), frames));
    }
    let error = regex!(r"^(\w*(?:Error|Exception))(?: \[\w+\])?(?::|$)");
    let (start, name) = last_match(&lines[..lines.iter().rposition(is_frame)?], error)?;
    let calls: Vec<_> = lines[start..].iter().copied().filter(is_frame).collect();
    let frames = frames(&calls, place, library);
    Some(StackTrace::new(&name[1], lines[start], frames))
}

fn go(lines: &[&str]) -> Option<StackTrace> {
    let is_heading = |line: &&str| line.starts_with("goroutine ") && line.ends_with("]:");
    let (before, stacks) = lines.split_at(lines.iter().position(is_heading)?);
    let death = regex!(r"(?:(panic): |fatal error: (?:runtime: )?|^SIG[A-Z]+: )(.*)");
    let (_, death) = last_match(before, death)?;
    // A call takes two lines: the function, and then its place.
    let own =
        (stacks.windows(2)).filter_map(|call| call[0].starts_with("main.").then_some(call[1]));
    let frames = frames(&Vec::from_iter(own), regex!(r"^\t(.*\.go):(\d+)"), None);
    let name = death.get(1).map_or(&death[2], |panic| panic.as_str());
    Some(StackTrace::new(name, &death[0], frames))
}

/// The first panic, since a later one is usually the `join` that passes it on.
fn rust(lines: &[&str]) -> Option<StackTrace> {
    if (lines.iter()).any(|line| line.ends_with("has overflowed its stack")) {
        return Some(StackTrace::new("stack overflow", "stack overflow", None));
    }
    let rest = &lines[first_with(lines, " panicked at ")?..];
    let panic =
        regex!(r"thread '.*' .*panicked at (?:'(.*)', )?(.*):(\d+):\d+").captures(rest[0])?;
    // Before Rust 1.73, the message came first, on the same line.
    let old_message = panic.get(1).map(|message| message.as_str());
    let message = old_message.or(rest.get(1).copied())?;
    let own = !regex!("^(?:/rustc/|library/)|/rustlib/").is_match(&panic[2]);
    let frame = own.then_some((panic[2].to_owned(), panic[3].parse().ok()?));
    Some(StackTrace::new(
        "panic",
        &format!("panic: {message}"),
        frame,
    ))
}
