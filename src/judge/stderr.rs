//! Finds the part of stderr that says why a program died.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::text;

/// How much of the end of stderr is examined: room for several of the JVM's 1,024-frame traces.
pub const WINDOW: u64 = 512 << 10;

const TAIL_BYTES: usize = 4096;
const LINE_BYTES: usize = 400;
const FRAMES_KEPT: usize = 4;
const OUT_OF_MEMORY: &str = "out of memory";

/// Each runtime's way of dying, and the words for it, where `$1` is what the pattern captured.
static DEATHS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
    [
        (r#"Exception in thread "[^"\n]*" ([\w.$]+)"#, "$1"),
        (r"(?m)^ +File .*\n(?: .*\n)*([A-Za-z_][\w.]*)(?::|$)", "$1"),
        (r"(?m)^(MemoryError)\b", "$1"),
        (
            r"terminate called after throwing an instance of '([\w:<>, *]+)'",
            "$1",
        ),
        (r"uncaught exception of type (\w+(?:::\w+)*)", "$1"),
        (r"Assertion .*failed", "assertion failed"),
        (r"\*\*\* (stack smashing|buffer overflow) detected", "$1"),
        (r"thread '.*' .*panicked at", "panic"),
        (r"has overflowed its stack", "stack overflow"),
        (r"memory allocation of \d+ bytes failed", OUT_OF_MEMORY),
    ]
    .into_iter()
    .map(|(pattern, words)| (Regex::new(pattern).expect("the pattern is valid"), words))
    .collect()
});

/// The end of `stderr`, with long lines and long Java stack traces cut short.
pub fn tail(stderr: &[u8]) -> Vec<u8> {
    let is_frame = |line: &[u8]| line.starts_with(b"\tat ");
    let lines: Vec<_> = stderr.split_inclusive(|&byte| byte == b'\n').collect();
    let mut kept = Vec::new();
    let mut size = 0;
    for group in lines.chunk_by(|a, b| is_frame(a) && is_frame(b)).rev() {
        let mut shown: Vec<u8> = group
            .iter()
            .take(FRAMES_KEPT)
            .flat_map(|line| shorten(line))
            .collect();
        if group.len() > FRAMES_KEPT {
            shown.extend(format!("\t... {} more\n", group.len() - FRAMES_KEPT).bytes());
        }
        size += shown.len();
        if size > TAIL_BYTES {
            break;
        }
        kept.push(shown);
    }
    kept.into_iter().rev().flatten().collect()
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

/// The last exception or fatal message in `tail`, in a few words that do not vary with the input.
pub fn last_words(tail: &[u8]) -> Option<String> {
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

pub fn java_thread_ran_out_of_memory(tail: &[u8]) -> bool {
    [
        "\" java.lang.OutOfMemoryError",
        "java.lang.OutOfMemoryError thrown from",
    ]
    .iter()
    .any(|sign| text::find(tail, sign.as_bytes()).is_some())
}
