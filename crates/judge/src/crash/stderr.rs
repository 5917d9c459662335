//! Cuts stderr down to what is worth showing, and finds why a program died.

use bstr::ByteSlice;

use super::exception::StackTrace;
use crate::text::Pattern;

const START_BYTES: usize = 2048;
const END_BYTES: usize = 4096;
const LINE_BYTES: usize = 400;
const FRAMES_KEPT: usize = 4;
/// What stands in place of the part of stderr that is not kept.
pub const GAP: &[u8] = b"... (the middle is left out)\n";
const OUT_OF_MEMORY: &str = "out of memory";

/// Ways of dying without a stack trace, and the words for them, where `$1` is what was captured.
#[rustfmt::skip]
static FATAL_MESSAGES: [(Pattern, &str); 7] = [
    (Pattern::new(r"(?m)^(MemoryError)\b"), "$1"),
    (Pattern::new(r"terminate called after throwing an instance of '([\w:<>, *]+)'"), "$1"),
    (Pattern::new(r"uncaught exception of type (\w+(?:::\w+)*)"), "$1"),
    (Pattern::new(r"Assertion .*failed"), "assertion failed"),
    (Pattern::new(r"\*\*\* (stack smashing|buffer overflow) detected"), "$1"),
    (Pattern::new(r"memory allocation of \d+ bytes failed"), OUT_OF_MEMORY),
    (Pattern::new("JavaScript heap out of memory|Array buffer allocation failed"), OUT_OF_MEMORY),
];

/// The start and end of `stderr`, with long lines and long Java stack traces cut short.
pub fn excerpt(stderr: &[u8]) -> Vec<u8> {
    let is_frame = |line: &[u8]| line.starts_with(b"\tat ");
    let lines: Vec<_> = stderr.lines_with_terminator().collect();
    let groups: Vec<_> = lines.chunk_by(|a, b| is_frame(a) && is_frame(b)).collect();
    let mut end = take(groups.iter().rev(), END_BYTES);
    let mut kept = take(groups[..groups.len() - end.len()].iter(), START_BYTES);
    if kept.len() + end.len() < groups.len() {
        kept.push(GAP.to_vec());
    }
    end.reverse();
    [kept, end].concat().concat()
}

/// As many of `groups` as fit in `room` bytes. A group is a line, or a run of frames.
fn take<'a>(groups: impl Iterator<Item = &'a &'a [&'a [u8]]>, mut room: usize) -> Vec<Vec<u8>> {
    let fit = |group: &&[&[u8]]| {
        let lines = group.iter().take(FRAMES_KEPT);
        let mut shown: Vec<u8> = lines.flat_map(|line| both_ends(line)).collect();
        if group.len() > FRAMES_KEPT {
            shown.extend(format!("\t... {} more\n", group.len() - FRAMES_KEPT).bytes());
        }
        room = room.checked_sub(shown.len())?;
        Some(shown)
    };
    groups.map_while(fit).collect()
}

/// Keeps both ends of a long line, since an exception may follow unterminated debug text.
fn both_ends(line: &[u8]) -> Vec<u8> {
    if line.len() <= LINE_BYTES {
        return line.to_vec();
    }
    // Backs up over at most three continuation bytes, so as not to split a character.
    let boundary = |at: usize| {
        (at - 3..=at)
            .rev()
            .find(|&at| line[at] & 0xc0 != 0x80)
            .unwrap_or(at)
    };
    let (start, end) = (
        boundary(LINE_BYTES / 2),
        boundary(line.len() - LINE_BYTES / 2),
    );
    [&line[..start], b" ... ", &line[end..]].concat()
}

/// The last fatal message or exception, in a few words that do not vary with the input.
pub fn cause_of_death(stderr: &[u8]) -> Option<String> {
    let end = &stderr[stderr.len().saturating_sub(2 * END_BYTES)..];
    let name = StackTrace::find(stderr).and_then(|thrown| thrown.name);
    // Node's report of a failed allocation may be a stack trace too.
    match fatal_message(end) {
        Some(words) if name.is_none() || words == OUT_OF_MEMORY => Some(words),
        _ => name,
    }
}

fn fatal_message(tail: &[u8]) -> Option<String> {
    if tail.is_empty() {
        return None;
    }
    let tail = String::from_utf8_lossy(tail);
    let found = FATAL_MESSAGES
        .iter()
        .filter_map(|(pattern, words)| Some((pattern.captures_iter(&tail).last()?, words)));
    let (captures, template) =
        found.max_by_key(|(captures, _)| captures.get(0).map(|whole| whole.end()))?;
    let mut words = String::new();
    captures.expand(template, &mut words);
    Some(words)
}

/// Whether [`cause_of_death`] reports a failed allocation.
pub fn means_out_of_memory(words: &str) -> bool {
    words.ends_with("MemoryError") || words == "std::bad_alloc" || words == OUT_OF_MEMORY
}

/// Whether a thread died of a failed allocation, after which Python and the JVM still exit with 0.
pub fn thread_ran_out_of_memory(tail: &[u8]) -> bool {
    let has = |sign: &str| tail.contains_str(sign);
    (has("Exception in thread ") && has("\nMemoryError"))
        || has("\" java.lang.OutOfMemoryError")
        || has("java.lang.OutOfMemoryError thrown from")
}
