//! Finds the files that a program opens, from the string literals in its source.

use std::collections::BTreeSet;

use super::scan::{Literal, Scan};
use crate::os;
use crate::text::Pattern;

/// These bound the files that are written before every run.
const MOST_FILES: usize = 16;
const LONGEST_NAME: usize = 200;

/// How much code on either side of a literal is searched for its use.
const CONTEXT: usize = 80;

/// Matches the code before a literal that names a file to open.
static OPENS: Pattern = Pattern::new(
    r"(?x) \b (?:
            (?: freopen | fopen | open | i?fstream (?:\s+\w+)? | FileInputStream | FileReader | File
              | RandomAccessFile | Paths\.get | Path\.of | Path | Path::new | read_to_string | fs::read
              | readFileSync | createReadStream | os\.Open | ReadFile
            ) \s* [({]
            | (?: freopen_s | fopen_s ) \s* \( [^,]* ,
        ) \s* $",
);

/// Matches the code before a literal that names a file to write.
static CREATES: Pattern = Pattern::new(
    r"(?x) \b (?: ofstream (?:\s+\w+)? | FileOutputStream | FileWriter | PrintWriter | PrintStream
            | File::create | fs::write | writeFileSync | os\.Create )
            \s* [({] \s* (?: new \s+ File \s* \( \s* )? $",
);

/// Matches the text after a file name that is opened for writing.
static WRITE_MODE: Pattern =
    Pattern::new(r#"^\s*,\s*(?:(?:mode\s*=\s*)?["'][wax]|(?:std::)?ios\w*::(?:out|app))"#);

/// Matches the code before a literal that is not a file to open, whatever it looks like.
static OTHER_USE: Pattern =
    Pattern::new(r"\b(?:include|include_str|include_bytes|print\w*|puts)!?\s*\(?\s*$|<<\s*$");

/// Matches a name that is taken for a data file even when it only goes into a variable.
static DATA_NAME: Pattern = Pattern::new(r"(?i)[^\s./]\.(?:txt|in|inp|dat|out)$");

static OUTPUT_NAME: Pattern = Pattern::new(r"(?i)(?:^|[/\\])out[^/\\]*$|\.out$");

/// The data files that a source names, relative to the directory that the program runs in.
#[derive(Debug, Default)]
pub struct FileNames {
    pub read: BTreeSet<String>,
    pub written: BTreeSet<String>,
}

/// The files that `text` names, and the text with their absolute paths made relative, so that they
/// lead into the scratch folder and not to the user's own files.
pub fn find(text: &str, scan: &Scan) -> (FileNames, String) {
    let mut files = FileNames::default();
    let mut edited = String::with_capacity(text.len());
    let mut copied = 0;
    for literal in scan
        .strings
        .iter()
        .filter(|literal| could_be_a_file(&literal.value))
    {
        let start = literal.whole.start;
        let before = &scan.code[scan.code.ceil_char_boundary(start.saturating_sub(CONTEXT))..start];
        let Some(written) = is_written(literal, before, text) else {
            continue;
        };
        let mut name = literal.value.clone();
        if name.starts_with('/') {
            name.insert(0, '.');
            // In `folder + "/input.txt"` the slash is only a separator.
            if !before.trim_end().ends_with(['+', '"']) {
                edited.push_str(&text[copied..literal.inside.start]);
                edited.push('.');
                copied = literal.inside.start;
            }
        }
        let names = if written {
            &mut files.written
        } else {
            &mut files.read
        };
        if names.len() < MOST_FILES {
            names.insert(name);
        }
    }
    edited.push_str(&text[copied..]);
    (files, edited)
}

fn could_be_a_file(name: &str) -> bool {
    let is_device = (os::CONVENTIONS.device_folders.iter()).any(|folder| name.starts_with(folder));
    let is_folder = matches!(name.rsplit('/').next(), Some("" | "." | ".."));
    name.len() <= LONGEST_NAME && !is_device && !is_folder && !name.contains(['\0', '\n'])
}

/// Whether the literal names a file that is written or one that is read, if it names one at all.
fn is_written(literal: &Literal, before: &str, text: &str) -> Option<bool> {
    let end = literal.whole.end;
    let after = &text[end..text.floor_char_boundary(end + CONTEXT)];
    if CREATES.is_match(before) {
        return Some(true);
    }
    let named = OPENS.is_match(before)
        || (DATA_NAME.is_match(&literal.value) && !OTHER_USE.is_match(before));
    named.then(|| WRITE_MODE.is_match(after) || OUTPUT_NAME.is_match(&literal.value))
}
