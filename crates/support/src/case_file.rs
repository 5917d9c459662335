//! The reader of saved cases, in both formats.
//!
//! A file has a line with its version, labels, an input and the line `end`. In format 1 each line
//! of the input follows a `|`, and a comparison comes before `end`. In format 2 the input has a
//! stated length and is kept byte for byte. Outside the input, blank lines, `#` comments,
//! indentation, CRLF and a byte-order mark do not matter.

use std::borrow::Cow;
use std::fmt::Display;
use std::iter;

/// The extension of a saved case's file.
pub const EXTENSION: &str = "case";
const MAGIC: &str = "twincheck-case";
/// An error quotes no more of a line than this.
const QUOTED_CHARACTERS: usize = 40;

/// A key and its value.
type Label = (String, String);

/// A saved case, read up to the end of its input.
pub struct CaseFile<'a> {
    pub labels: Vec<Label>,
    pub input: Vec<u8>,
    /// The number of the line on which the input starts.
    pub input_line: usize,
    /// What follows the input. In format 1, the caller reads the comparison from it.
    pub rest: LineReader<'a>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError {
    pub line: usize,
    pub cause: String,
}

/// The version that `bytes` state, or `None` if they are not meant as a saved case.
pub fn version(bytes: &[u8]) -> Option<String> {
    LineReader::new(bytes).take(version_line)
}

/// Reads a case whose format is at most `newest`.
pub fn read(bytes: &[u8], newest: u32) -> Result<CaseFile<'_>, LineError> {
    let mut lines = LineReader::new(bytes);
    let wanted = format!("\"{MAGIC} 1\", the first line of a saved case");
    let version = lines.expect(&wanted, version_line)?;
    match version.parse::<u32>() {
        Ok(1) => read_format_1(lines),
        Ok(2) if newest >= 2 => read_format_2(lines),
        _ if newest == 1 => Err(lines.error(format!(
            "this release reads format version 1, not {version:?}"
        ))),
        _ => Err(lines.error(format!(
            "this release reads format versions 1 to {newest}, not {version}"
        ))),
    }
}

fn read_format_1(mut lines: LineReader) -> Result<CaseFile, LineError> {
    let label = |line: &str| label_line(line).filter(|(key, _)| is_key(key));
    let labels = iter::from_fn(|| lines.take(label)).collect();
    lines.expect("\"key: value\" or \"input\"", |line| alone(line, "input"))?;
    let mut input = vec![lines.expect("a line of the input, after \"|\"", quoted_line)?];
    let input_line = lines.number;
    input.extend(iter::from_fn(|| lines.take(quoted_line)));
    Ok(CaseFile {
        labels,
        input: input.join("\n").into_bytes(),
        input_line,
        rest: lines,
    })
}

fn read_format_2(mut lines: LineReader) -> Result<CaseFile, LineError> {
    let labels = iter::from_fn(|| lines.take(label_line)).collect();
    let length = |line: &str| after(line, "input")?.parse().ok();
    let length = lines.expect("\"key: value\" or \"input LENGTH\"", length)?;
    let input;
    (input, lines.rest) = lines.rest.split_at_checked(length).unwrap_or_default();
    if !lines.rest.starts_with(b"\nend") || lines.clone().end().is_err() {
        return Err(lines.error(format!(
            "the input is not {length} bytes followed by \"end\"; the file is cut short, or an \
             editor has changed it"
        )));
    }
    Ok(CaseFile {
        labels,
        input: input.to_vec(),
        input_line: lines.number + 1,
        rest: lines,
    })
}

/// The lines that a file of this format has before its input.
pub fn header(version: u32, labels: &[Label]) -> String {
    let labels = labels
        .iter()
        .map(|(key, value)| format!("{key}: {}\n", one_line(value)));
    format!("{MAGIC} {version}\n{}", labels.collect::<String>())
}

/// A label as it will be read back. Panics unless the key is made of lower-case letters and hyphens.
pub fn new_label(key: &str, value: impl Display) -> Label {
    assert!(is_key(key), "{key:?} cannot be the key of a label");
    (key.to_owned(), one_line(&value.to_string()))
}

/// The value of the first label with this key.
pub fn find_label<'a>(labels: &'a [Label], key: &str) -> Option<&'a str> {
    let label = labels.iter().find(|(own, _)| own == key);
    label.map(|(_, value)| value.as_str())
}

/// Reads the lines that are neither blank nor comments.
#[derive(Clone)]
pub struct LineReader<'a> {
    rest: &'a [u8],
    /// The number of the line that was taken last.
    pub number: usize,
}

impl<'a> LineReader<'a> {
    fn new(mut rest: &'a [u8]) -> Self {
        while let Some(unmarked) = rest.strip_prefix("\u{feff}".as_bytes()) {
            rest = unmarked;
        }
        LineReader { rest, number: 0 }
    }

    /// The next line, and the reader as it is after that line.
    fn peek(&self) -> Option<(Cow<'a, str>, Self)> {
        let mut after = self.clone();
        self.rest
            .split_inclusive(|&byte| byte == b'\n')
            .find_map(|line| {
                after.rest = &after.rest[line.len()..];
                after.number += 1;
                let line = String::from_utf8_lossy(line);
                let is_skipped = matches!(line.trim_start().chars().next(), None | Some('#'));
                (!is_skipped).then(|| (line, after.clone()))
            })
    }

    /// Takes the next line, unless `parse` returns `None` for it.
    pub fn take<T>(&mut self, parse: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let (line, after) = self.peek()?;
        let value = parse(trimmed(&line))?;
        *self = after;
        Some(value)
    }

    /// As [`take`](Self::take), with an error that says what was `wanted`.
    pub fn expect<T>(
        &mut self,
        wanted: &str,
        parse: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, LineError> {
        self.take(parse).ok_or_else(|| self.unexpected(wanted))
    }

    /// Takes the last line. Without it, a file cut short would read as a shorter case that passes.
    pub fn end(mut self) -> Result<(), LineError> {
        self.expect("\"end\"", |line| alone(line, "end"))?;
        match self.peek() {
            None => Ok(()),
            Some(_) => Err(self.unexpected("nothing after \"end\"")),
        }
    }

    fn unexpected(&self, wanted: &str) -> LineError {
        let Some((line, after)) = self.peek() else {
            return self.error(format!("expected {wanted}, found the end of the file"));
        };
        let start: String = trimmed(&line).chars().take(QUOTED_CHARACTERS).collect();
        after.error(format!("expected {wanted}, found {start:?}"))
    }

    fn error(&self, cause: String) -> LineError {
        let line = self.number.max(1);
        LineError { line, cause }
    }
}

/// The rest of a line whose first word is `word`.
pub fn after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first == word).then(|| rest.trim())
}

/// Accepts a line that has only `word` on it.
pub fn alone(line: &str, word: &str) -> Option<()> {
    (line.trim_end() == word).then_some(())
}

/// Spaces at the end stay, because in a line of the input they are data.
fn trimmed(line: &str) -> &str {
    line.trim_start().trim_end_matches(['\r', '\n'])
}

fn version_line(line: &str) -> Option<String> {
    Some(line.strip_prefix(MAGIC)?.trim().to_owned())
}

fn label_line(line: &str) -> Option<Label> {
    let (key, value) = line.split_once(':')?;
    Some((key.to_owned(), value.trim().to_owned()))
}

fn quoted_line(line: &str) -> Option<String> {
    let text = line.strip_prefix('|')?;
    Some(text.strip_prefix(' ').unwrap_or(text).to_owned())
}

fn is_key(key: &str) -> bool {
    !key.is_empty() && key.chars().all(|c| c.is_ascii_lowercase() || c == '-')
}

fn one_line(value: &str) -> String {
    value.replace(['\r', '\n'], " ").trim().to_owned()
}
