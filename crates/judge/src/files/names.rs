//! What the name of a file suggests about its use.

use std::path::Path;

use crate::language::Language;
use crate::text::{self, regex};

/// The last part of `path`, also if that is written for Windows.
fn last_part(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.rsplit('\\').next().unwrap_or_default().to_owned()
}

/// Such as `input.txt`, `in1` or `sample_input.txt`, which nobody would call anything but an input.
pub fn says_input(path: &Path) -> bool {
    regex!(r"(?i)^(?:[^.]*[_-])?(?:input|stdin|inp?|입력)[_-]?\d*(?:\.(?:txt|dat|inp?))?$")
        .is_match(&last_part(path))
}

/// As [`says_input`], or with the extension of an input, such as `milk.in`.
pub fn is_input(path: &Path) -> bool {
    says_input(path) || regex!(r"(?i)\.(?:inp?|in\.txt)$").is_match(&last_part(path))
}

/// Such as `output.txt`, `milk.out` or `answer.txt`.
pub fn is_output(path: &Path) -> bool {
    let output = regex!(
        r"(?ix) \.(?:out|ans|sol|res)(?:\.txt)?$
            | ^(?:[^.]*[_-])?(?:output|stdout|out|answer|ans|result|출력)[_-]?\d*(?:\.(?:txt|dat))?$"
    );
    output.is_match(&last_part(path))
}

/// Whether the name, or a statement of `source` that holds it, speaks of logging or of scratch work.
pub fn is_log(path: &Path, source: &str) -> bool {
    let words = regex!(
        r"(?ix) debug | dbg | logging | logger | logfile
            | (?:^|[^a-z]) (?:c?logs?|(?:c|std|set)?err|errors?|trace|te?mp|cache|dump) (?:$|[^a-z])"
    );
    let name = last_part(path);
    let mut statements = source.match_indices(&name).map(|(at, _)| {
        let ends = [';', '\n', '{', '}', '#'];
        let before = source[..at].rsplit(ends).next().unwrap_or_default();
        let after = source[at..].split(ends).next().unwrap_or_default();
        // The folders of the path say nothing about the file.
        let before = before.trim_end_matches(|c| !matches!(c, '"' | '\'' | '`'));
        format!("{before}{after}")
    });
    words.is_match(&name) || (!is_output(path) && statements.any(|it| words.is_match(&it)))
}

/// Whether it may hold an input under another name, as opposed to code or a runtime's settings.
pub fn may_hold_input(path: &Path, source: &str) -> bool {
    let name = last_part(path);
    let is_plain = regex!(r"(?i)\.(?:txt|dat)$").is_match(&name);
    let is_named = source.contains(&name) && Language::of(path).is_none();
    (is_plain || is_named) && !is_output(path) && !name.ends_with(".json")
}

/// Whether two names differ only in their extensions, as `milk.in` and `milk.out` do.
pub fn are_a_pair(one: &Path, other: &Path) -> bool {
    let stem = |path| Path::new(&last_part(path)).with_extension("");
    one != other && stem(one) == stem(other)
}

/// The names of `paths`, for a message.
pub fn list(paths: impl IntoIterator<Item: AsRef<Path>>) -> String {
    const MOST: usize = 4;
    let mut names = (paths.into_iter()).map(|path| text::path(last_part(path.as_ref())));
    let mut shown = Vec::from_iter(names.by_ref().take(MOST));
    shown.extend(names.next().map(|_| "others".to_owned()));
    shown.join(" and ")
}
