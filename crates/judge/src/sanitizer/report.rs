//! Puts a sanitizer's report in one line, in the words of the user's program.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::array;
use crate::source::Source;
use crate::{Flaw, Place, text};

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";

/// With so many of the user's frames in a trace, the stack was filled by calls.
const RECURSION_FRAMES: usize = 16;

/// Patterns, and the words for each, where `$1` is what the pattern captured.
type Wordings = LazyLock<Vec<(Regex, &'static str)>>;

/// What follows [`UNDEFINED`].
#[rustfmt::skip]
static OPERATIONS: Wordings = LazyLock::new(|| wordings(&[
    (r"^signed integer overflow: (.+) cannot be represented in type '([^']+)'", "signed overflow: $1 does not fit in $2"),
    (r"^negation of (\S+) cannot be represented in type '([^']+)'", "signed overflow: -($1) does not fit in $2"),
    (r"^division of (\S+) by -1 cannot be represented in type '([^']+)'", "signed overflow: $1 / -1 does not fit in $2"),
    (r"^shift exponent (\S+) is too large for (\d+)-bit type '([^']+)'", "a shift by $1 bits, but $3 has only $2"),
    (r"^shift exponent (\S+) is negative", "a shift by $1 bits, which is negative"),
    (r"^execution reached the end of a value-returning function", "this function ends without returning a value"),
    (r"^passing zero to (?:__builtin_)?(\w+)", "__builtin_$1 of 0, which has no defined result"),
    (r"null pointer", "a null pointer is used"),
]));

/// What a program says before it aborts.
#[rustfmt::skip]
static LAST_WORDS: Wordings = LazyLock::new(|| wordings(&[
    (r"(?:basic_)?([a-z_]+)<[^()\n]*>::operator\[\].*: Assertion '", "an index is outside its $1"),
    (r"(?:basic_)?([a-z_]+)<[^()\n]*>::(\w+)\(.*: Assertion '!(?:this->)?empty\(\)'", "$2() of an empty $1"),
    (r"(\w+)\(\) called on an empty (\w+)", "$1() of an empty $2"),
    (r"(\w+)\[\] index out of bounds", "an index is outside its $1"),
    (r": Assertion '(.+)' failed", "the standard library requires $1"),
    (r"Assertion `(.+)' failed", "assert($1) fails"),
    (r"Assertion failed: \((.+)\), function", "assert($1) fails"),
    (r"an instance of 'std::out_of_range'\n.*\(which is (\d+)\) >=? .*\(which is (\d+)\)", "uncaught std::out_of_range: position $1, but the size is $2"),
    (r"an instance of '(.+)'\n *what\(\): *(.+)", "uncaught $1: $2"),
    (r"an instance of '(.+)'", "uncaught exception of type $1"),
    (r"uncaught exception of type (.+)", "uncaught $1"),
]));

/// What follows [`ADDRESS`].
#[rustfmt::skip]
static ACCESSES: Wordings = LazyLock::new(|| wordings(&[
    (r"^heap-buffer-overflow(?s:.*?)(?:to the left of|before) (\d+)-byte", "ACCESS before the start of an allocated block of $1 bytes"),
    (r"^heap-buffer-overflow(?s:.*?) (\d+)-byte", "ACCESS past the end of an allocated block of $1 bytes"),
    (r"^[a-z-]+-(?:overflow|underflow)", "ACCESS outside an array"),
    (r"^heap-use-after-free", "ACCESS of memory that was freed, or that a growing container has left"),
    (r"^stack-use-after-scope", "ACCESS of a variable that no longer exists"),
    (r"^attempting double-free", "memory is freed twice"),
    (r"^attempting free", "memory is freed that was never allocated"),
    (r"^(\w+)-param-overlap", "$1 copies between ranges that overlap"),
    (r"^negative-size-param", "a range ends before it starts"),
    (r"^(?:requested allocation size|allocator is out of memory|out of memory|out-of-memory)", "far too much memory is asked for"),
    (r"^SEGV(?s:.*?)points to the zero page", "a null pointer is used"),
    (r"^(?:SEGV|BUS|unknown-crash)", "ACCESS far outside any array"),
    (r"^FPE", "division by zero"),
    (r"^ABRT", "the program aborts"),
    (r"^(?:ILL|TRAP)", "the program reaches a trap"),
]));

fn wordings(rows: &[(&str, &'static str)]) -> Vec<(Regex, &'static str)> {
    (rows.iter().map(|&(source, words)| (pattern(source), words))).collect()
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

fn word(wordings: &Wordings, text: &str) -> Option<String> {
    wordings.iter().find_map(|(pattern, template)| {
        let mut words = String::new();
        pattern.captures(text)?.expand(template, &mut words);
        Some(words)
    })
}

/// The flaw that `stderr` ends with a report of.
pub fn flaw(stderr: &str, source: &Source) -> Option<Flaw> {
    let last = |mark: &'static str| Some((stderr.rfind(mark)?, mark));
    let (at, mark) = last(UNDEFINED).max(last(ADDRESS))?;
    let start = stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    let (before, report, finding) = (
        &stderr[..start],
        &stderr[start..],
        &stderr[at + mark.len()..],
    );
    let first_line = finding.lines().next().unwrap_or_default();

    // Later traces tell where the memory came from.
    let trace = report.split("\n\n").next().unwrap_or_default();
    let name = regex_lite::escape(&source.plain_name(source.language.extension()));
    let in_source = pattern(&format!(r"(?m)(?:^|[ /(]){name}:(\d+)(?::(\d+))?"));
    let number = |found: &Captures, group| found.get(group)?.as_str().parse::<usize>().ok();
    let mut places = (in_source.captures_iter(trace))
        .filter_map(|found| Some((number(&found, 1)?, number(&found, 2))))
        .filter(|&(line, _)| line > 0);
    let innermost = places.next();

    let stack_overflow = first_line.starts_with("stack-overflow");
    let message = if stack_overflow && places.count() >= RECURSION_FRAMES {
        Some("stack overflow: the recursion is endless, or too deep".to_owned())
    } else if stack_overflow {
        Some("stack overflow: the local variables are too large".to_owned())
    } else if mark == UNDEFINED {
        array::bad_index(first_line, source, innermost).or_else(|| word(&OPERATIONS, first_line))
    } else {
        let aborted = ["ABRT", "ILL", "TRAP"]
            .iter()
            .any(|kind| finding.starts_with(kind));
        let last_words = || {
            let lines: Vec<_> = before.lines().rev().take(5).collect();
            word(
                &LAST_WORDS,
                &lines.into_iter().rev().collect::<Vec<_>>().join("\n"),
            )
        };
        let access = if trace.contains("WRITE") {
            "a write"
        } else {
            "a read"
        };
        (aborted.then(last_words).flatten()).or_else(|| {
            let words = array::overrun(finding, source).or_else(|| word(&ACCESSES, finding))?;
            Some(words.replacen("ACCESS", access, 1))
        })
    };
    let message = message.as_deref().unwrap_or(first_line);
    Some(Flaw {
        message: text::head(&text::printable(message.as_bytes()), 1),
        place: innermost.and_then(|(line, _)| Place::new(&source.shown_name, &source.text, line)),
        stack_overflow,
    })
}

/// Why the sanitizers' runtime could not start, if that is what `stderr` says.
pub fn failure_to_start(stderr: &str) -> Option<String> {
    let has = |signs: &[&str]| signs.iter().any(|sign| stderr.contains(sign));
    let reason = if has(&[
        "ReserveShadowMemoryRange",
        "Shadow memory range",
        "AddressSanitizer failed to allocate",
    ]) {
        "the sanitizers cannot reserve their address space; lift `ulimit -v` and `ulimit -d`"
    } else if has(&["error while loading shared libraries"]) {
        "the sanitizers' libraries cannot be loaded; add their folder to LD_LIBRARY_PATH"
    } else {
        return None;
    };
    Some(reason.to_owned())
}
