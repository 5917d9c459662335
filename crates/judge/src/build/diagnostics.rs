//! Turns what a compiler said about our copy into an error about the user's file.

use std::io::ErrorKind;
use std::path::Path;

use crate::error::Error;
use crate::source::SourceFile;
use crate::text::{self, Pattern};

/// How much of a tool's error message is shown.
pub const LINES: usize = 30;

static MISSING_HEADER: Pattern =
    Pattern::new(r"(?m)fatal error: (?:(.+): No such file or directory|'(.+)' file not found)$");

/// The error for the `message` that a compiler gave about `copy`.
pub fn error(message: &str, source: &SourceFile, copy: &Path) -> Error {
    let file = source.shown_name.clone();
    if let Some(header) = missing_header(message) {
        let header = header.to_owned();
        return Error::MissingHeader { file, header };
    }
    if message.contains("No space left on device") || message.contains("Disk quota exceeded") {
        let folder = copy.parent().unwrap_or(copy);
        return Error::temporary(folder)(ErrorKind::StorageFull.into());
    }
    // Some compilers give the copy's path from the current directory, and some its bare name.
    let whole = text::path(copy);
    let name = text::path(copy.file_name().unwrap_or_default());
    let pattern = format!(
        r"(?m)(^|--> )(?:\S*[/\\]work[/\\])?{}:",
        regex_lite::escape(&name)
    );
    // A zero byte holds the place of the user's path, so that no later step changes that path.
    let message = without_warnings(message).replace(&whole, "\0");
    let message = text::compile(&pattern)
        .replace_all(&message, "$1\0:")
        .replace(whole.trim_end_matches(&name), "")
        .replace('\0', &file);
    let mut message = text::head(&message, LINES);
    message.extend(invisible_character(source).map(|hint| format!("\n{hint}")));
    Error::Compile { file, message }
}

/// The header that a C or C++ compiler stopped for.
pub fn missing_header(message: &str) -> Option<&str> {
    let mut located = message.lines().filter(|line| is_located_error(line));
    let found = located.find_map(|line| MISSING_HEADER.captures(line))?;
    Some(found.get(1).or(found.get(2))?.as_str())
}

/// How many errors a C or C++ compiler gave at a line of some file.
pub fn located_errors(message: &str) -> usize {
    message
        .lines()
        .filter(|line| is_located_error(line))
        .count()
}

fn is_located_error(line: &str) -> bool {
    let split = (line.split_once(": error")).or_else(|| line.split_once(": fatal error"));
    split.is_some_and(|(place, _)| {
        place.contains(':') && place.ends_with(|last: char| last.is_ascii_digit())
    })
}

/// Drops each warning and the source quoted under it, lest they crowd out the errors.
fn without_warnings(message: &str) -> String {
    let mut in_warning = false;
    let is_kept = |line: &&str| {
        if !line.starts_with(' ') {
            in_warning = line.contains(": warning: ")
                || line.contains("may have been intended to silence earlier diagnostics")
                || (in_warning && line.contains(": note: "));
        }
        !in_warning
    };
    message.split_inclusive('\n').filter(is_kept).collect()
}

/// Points out the first character outside comments and literals that looks like a space or nothing.
fn invisible_character(source: &SourceFile) -> Option<String> {
    let kind = |character: char| match character {
        '\u{a0}' | '\u{202f}' => Some("a non-breaking space"),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {
            Some("a zero-width character")
        }
        _ if character.is_whitespace() && !character.is_ascii() => Some("an unusual space"),
        _ => None,
    };
    (1..).zip(source.code.lines()).find_map(|(number, line)| {
        let (character, kind) = line.chars().find_map(|c| Some((c, kind(c)?)))?;
        Some(format!(
            "hint: {}:{number} holds {kind} (U+{:04X}), as code copied from a web page often does; \
             retype the blanks on that line and on others like it",
            source.shown_name,
            u32::from(character)
        ))
    })
}
