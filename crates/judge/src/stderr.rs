//! Cuts stderr down to what is worth showing, and finds why a program died.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::exception::Thrown;
use super::stream::Stream;
use super::{Error, text};

/// How much of each end of stderr is examined: room for several of the JVM's 1,024-frame traces.
const WINDOW: u64 = 256 << 10;

const START_BYTES: usize = 2048;
const END_BYTES: usize = 4096;
const LINE_BYTES: usize = 400;
const FRAMES_KEPT: usize = 4;
const GAP: &[u8] = b"... (the middle is left out)\n";
const OUT_OF_MEMORY: &str = "out of memory";

/// Ways of dying without a stack trace, and the words for them, where `$1` is what was captured.
static DEATHS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    [
        (r"(?m)^(MemoryError)\b", "$1"),
        (
            r"terminate called after throwing an instance of '([\w:<>, *]+)'",
            "$1",
        ),
        (r"uncaught exception of type (\w+(?:::\w+)*)", "$1"),
        (r"Assertion .*failed", "assertion failed"),
        (r"\*\*\* (stack smashing|buffer overflow) detected", "$1"),
        (r"memory allocation of \d+ bytes failed", OUT_OF_MEMORY),
        (
            r"JavaScript heap out of memory|Array buffer allocation failed",
            OUT_OF_MEMORY,
        ),
    ]
    .into_iter()
    .map(|(pattern, words)| (Regex::new(pattern).expect("the pattern is valid"), words))
    .collect()
});

/// All of stderr, or both ends of a very long one.
pub fn transcript(stream: &Stream) -> Result<Vec<u8>, Error> {
    match stream.length() {
        0 => Ok(Vec::new()),
        length if length <= 2 * WINDOW => stream.read(0, length),
        length => {
            let end = stream.read(length - WINDOW, WINDOW)?;
            Ok([&stream.read(0, WINDOW)?[..], b"\n", GAP, &end].concat())
        }
    }
}

/// The start and end of `stderr`, with long lines and long Java stack traces cut short.
pub fn excerpt(stderr: &[u8]) -> Vec<u8> {
    let is_frame = |line: &[u8]| line.starts_with(b"\tat ");
    let lines: Vec<_> = stderr.split_inclusive(|&byte| byte == b'\n').collect();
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
        let mut shown: Vec<u8> = lines.flat_map(|line| shorten(line)).collect();
        if group.len() > FRAMES_KEPT {
            shown.extend(format!("\t... {} more\n", group.len() - FRAMES_KEPT).bytes());
        }
        room = room.checked_sub(shown.len())?;
        Some(shown)
    };
    groups.map_while(fit).collect()
}

/// Keeps both ends of a long line, since an exception may follow unterminated debug text.
fn shorten(line: &[u8]) -> Vec<u8> {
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
pub fn last_words(transcript: &[u8]) -> Option<String> {
    let end = &transcript[transcript.len().saturating_sub(2 * END_BYTES)..];
    let name = Thrown::find(transcript).and_then(|thrown| thrown.name);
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
    let found = DEATHS
        .iter()
        .filter_map(|(pattern, words)| Some((pattern.captures_iter(&tail).last()?, words)));
    let (captures, template) =
        found.max_by_key(|(captures, _)| captures.get(0).map(|whole| whole.end()))?;
    let mut words = String::new();
    captures.expand(template, &mut words);
    Some(words)
}

/// Whether [`last_words`] report a failed allocation.
pub fn means_out_of_memory(words: &str) -> bool {
    words.ends_with("MemoryError") || words == "std::bad_alloc" || words == OUT_OF_MEMORY
}

/// Python and the JVM exit with 0 when any thread but the first dies.
pub fn thread_ran_out_of_memory(tail: &[u8]) -> bool {
    let has = |sign: &str| text::find(tail, sign.as_bytes()).is_some();
    (has("Exception in thread ") && has("\nMemoryError"))
        || [
            "\" java.lang.OutOfMemoryError",
            "java.lang.OutOfMemoryError thrown from",
        ]
        .into_iter()
        .any(has)
}
