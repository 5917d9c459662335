//! Puts a sanitizer's report in one line, in the words of the user's program.

use regex_lite::Captures;

use super::array;
use crate::crash::{Flaw, SourceLine};
use crate::source::SourceFile;
use crate::text::{self, Pattern, regex};

const UNDEFINED: &str = ": runtime error: ";
const ADDRESS: &str = "ERROR: AddressSanitizer: ";

/// With so many of the user's frames in a trace, the stack was filled by calls.
const RECURSION_FRAMES: usize = 16;

/// A pattern and the words for it, where `$1` is what the pattern captured.
type Wording = (Pattern, &'static str);

/// What follows [`UNDEFINED`].
#[rustfmt::skip]
static OPERATIONS: [Wording; 8] = [
    (Pattern::new(r"^signed integer overflow: (.+) cannot be represented in type '([^']+)'"), "signed overflow: $1 does not fit in $2"),
    (Pattern::new(r"^negation of (\S+) cannot be represented in type '([^']+)'"), "signed overflow: -($1) does not fit in $2"),
    (Pattern::new(r"^division of (\S+) by -1 cannot be represented in type '([^']+)'"), "signed overflow: $1 / -1 does not fit in $2"),
    (Pattern::new(r"^shift exponent (\S+) is too large for (\d+)-bit type '([^']+)'"), "a shift by $1 bits, but $3 has only $2"),
    (Pattern::new(r"^shift exponent (\S+) is negative"), "a shift by $1 bits, which is negative"),
    (Pattern::new(r"^execution reached the end of a value-returning function"), "this function ends without returning a value"),
    (Pattern::new(r"^passing zero to (?:__builtin_)?(\w+)"), "__builtin_$1 of 0, which has no defined result"),
    (Pattern::new(r"null pointer"), "a null pointer is used"),
];

/// What a program says before it aborts.
#[rustfmt::skip]
static ABORTS: [Wording; 11] = [
    (Pattern::new(r"(?:basic_)?([a-z_]+)<[^()\n]*>::operator\[\].*: Assertion '"), "an index is outside its $1"),
    (Pattern::new(r"(?:basic_)?([a-z_]+)<[^()\n]*>::(\w+)\(.*: Assertion '!(?:this->)?empty\(\)'"), "$2() of an empty $1"),
    (Pattern::new(r"(\w+)\(\) called on an empty (\w+)"), "$1() of an empty $2"),
    (Pattern::new(r"(\w+)\[\] index out of bounds"), "an index is outside its $1"),
    (Pattern::new(r": Assertion '(.+)' failed"), "the standard library requires $1"),
    (Pattern::new(r"Assertion `(.+)' failed"), "assert($1) fails"),
    (Pattern::new(r"Assertion failed: \((.+)\), function"), "assert($1) fails"),
    (Pattern::new(r"an instance of 'std::out_of_range'\n.*\(which is (\d+)\) >=? .*\(which is (\d+)\)"), "uncaught std::out_of_range: position $1, but the size is $2"),
    (Pattern::new(r"an instance of '(.+)'\n *what\(\): *(.+)"), "uncaught $1: $2"),
    (Pattern::new(r"an instance of '(.+)'"), "uncaught exception of type $1"),
    (Pattern::new(r"uncaught exception of type (.+)"), "uncaught $1"),
];

/// What follows [`ADDRESS`]. `ACCESS` stands for "a read" or "a write".
#[rustfmt::skip]
static ACCESSES: [Wording; 15] = [
    (Pattern::new(r"^heap-buffer-overflow(?s:.*?)(?:to the left of|before) (\d+)-byte"), "ACCESS before the start of an allocated block of $1 bytes"),
    (Pattern::new(r"^heap-buffer-overflow(?s:.*?) (\d+)-byte"), "ACCESS past the end of an allocated block of $1 bytes"),
    (Pattern::new(r"^[a-z-]+-(?:overflow|underflow)"), "ACCESS outside an array"),
    (Pattern::new(r"^heap-use-after-free"), "ACCESS of memory that was freed, or that a growing container has left"),
    (Pattern::new(r"^stack-use-after-scope"), "ACCESS of a variable that no longer exists"),
    (Pattern::new(r"^attempting double-free"), "memory is freed twice"),
    (Pattern::new(r"^attempting free"), "memory is freed that was never allocated"),
    (Pattern::new(r"^(\w+)-param-overlap"), "$1 copies between ranges that overlap"),
    (Pattern::new(r"^negative-size-param"), "a range ends before it starts"),
    (Pattern::new(r"^(?:requested allocation size|allocator is out of memory|out of memory|out-of-memory)"), "far too much memory is asked for"),
    (Pattern::new(r"^SEGV(?s:.*?)points to the zero page"), "a null pointer is used"),
    (Pattern::new(r"^(?:SEGV|BUS|unknown-crash)"), "ACCESS far outside any array"),
    (Pattern::new(r"^FPE"), "division by zero"),
    (Pattern::new(r"^ABRT"), "the program aborts"),
    (Pattern::new(r"^(?:ILL|TRAP)"), "the program reaches a trap"),
];

/// The words for the first pattern that matches `text`.
fn word(wordings: &[Wording], text: &str) -> Option<String> {
    wordings.iter().find_map(|(pattern, template)| {
        let mut words = String::new();
        pattern.captures(text)?.expand(template, &mut words);
        Some(words)
    })
}

/// The flaw that `stderr` ends with a report of.
pub fn flaw(stderr: &str, source: &SourceFile) -> Option<Flaw> {
    let last = |mark: &'static str| Some((stderr.rfind(mark)?, mark));
    let (at, mark) = last(UNDEFINED).max(last(ADDRESS))?;
    let start = stderr[..at].rfind('\n').map_or(0, |end| end + 1);
    let (before, report) = stderr.split_at(start);
    let finding = &stderr[at + mark.len()..];
    let first_line = finding.lines().next().unwrap_or_default();

    // Later traces tell where the memory came from.
    let trace = report.split("\n\n").next().unwrap_or_default();
    let name = regex_lite::escape(&source.plain_name());
    let in_source = text::compile(&format!(r"(?m)(?:^|[ /(]){name}:(\d+)(?::(\d+))?"));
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
        let access = if trace.contains("WRITE") {
            "a write"
        } else {
            "a read"
        };
        abort_message(finding, before).or_else(|| {
            let words = array::overrun(finding, source).or_else(|| word(&ACCESSES, finding))?;
            Some(words.replacen("ACCESS", access, 1))
        })
    };
    let message = message.as_deref().unwrap_or(first_line);
    Some(Flaw {
        message: text::head(message, 1),
        place: innermost
            .and_then(|(line, _)| SourceLine::new(&source.shown_name, &source.text, line)),
        stack_overflow,
    })
}

/// If `finding` is an abort, the words for what the program said in the lines just `before` it.
fn abort_message(finding: &str, before: &str) -> Option<String> {
    regex!("^(?:ABRT|ILL|TRAP)").find(finding)?;
    let lines: Vec<_> = before.lines().collect();
    word(&ABORTS, &lines[lines.len().saturating_sub(5)..].join("\n"))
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
