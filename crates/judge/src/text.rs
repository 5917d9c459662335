//! Small helpers for text: what messages show, and the patterns that read what programs print.

use std::ops::Deref;
use std::path::Path;
use std::sync::OnceLock;

use bstr::ByteSlice;
use regex_lite::Regex;
use twincheck_text::{printable, shorten};

use crate::os;

/// The most columns that a line of a message takes.
const WIDTH: usize = 240;

/// A path on one line, safe on a terminal.
pub fn path(path: impl AsRef<Path>) -> String {
    printable(path.as_ref().as_os_str().as_encoded_bytes()).replace('\n', "\\n")
}

/// The start of `text`, safe on a terminal: at most `lines` lines, none of them very long.
pub fn head(text: impl AsRef<[u8]>, lines: usize) -> String {
    let text = printable(text.as_ref());
    let mut rest = text.trim_end().lines().map(|line| shorten(line, WIDTH));
    let mut kept: Vec<_> = rest.by_ref().take(lines).collect();
    kept.extend(rest.next().map(|_| "... (the rest is left out)".into()));
    kept.join("\n")
}

/// What a program has `printed`, with the line ends that it would have on a judge.
pub fn with_plain_line_ends(printed: Vec<u8>) -> Vec<u8> {
    match os::CONVENTIONS.prints_crlf {
        true => printed.replace("\r\n", "\n"),
        false => printed,
    }
}

/// Whether `name` is among the words of `list`. A `*` at the end of a word stands for anything.
pub fn lists(list: &str, name: &str) -> bool {
    (list.split_whitespace()).any(|word| match word.strip_suffix('*') {
        Some(start) => name.starts_with(start),
        None => name == word,
    })
}

/// A regular expression for a `static`, which is compiled when it is first used.
pub struct Pattern(&'static str, OnceLock<Regex>);

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self(source, OnceLock::new())
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.1.get_or_init(|| compile(self.0))
    }
}

/// A regular expression that is put together at run time. The caller escapes the user's words.
pub fn compile(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

/// A [`Pattern`] that is written where it is used.
macro_rules! regex {
    ($source:literal) => {{
        static PATTERN: $crate::text::Pattern = $crate::text::Pattern::new($source);
        &*PATTERN
    }};
}
pub(crate) use regex;
