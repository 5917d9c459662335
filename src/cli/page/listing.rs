//! The part of a text that a page shows, with one stretch marked.

use std::ops::Range;

use bstr::ByteSlice;
use serde::Serialize;
use twincheck_text::printable;

/// About this many bytes are shown before a mark, of it, and after it.
const CONTEXT_BYTES: usize = 4 << 10;
/// A cut moves up to this far to fall between lines or words.
const SLACK_BYTES: usize = 200;

#[derive(Serialize)]
pub struct Listing {
    title: String,
    first_line: usize,
    before: String,
    /// An empty mark stands where the text ends too early.
    marked: Option<String>,
    after: String,
    /// How much is left out at each end.
    bytes_above: usize,
    bytes_below: usize,
}

impl Listing {
    pub fn new(title: &str, bytes: &[u8], mark: Option<Range<usize>>) -> Self {
        let bytes = bytes.trim_ascii_end();
        let Range { start, end } = mark.clone().unwrap_or_default();
        let from = cut_near(bytes, start.saturating_sub(CONTEXT_BYTES));
        let to = cut_near(bytes, start + CONTEXT_BYTES);
        let end = end.min(to);
        Listing {
            title: printable(title.as_bytes()),
            first_line: 1 + bytes[..from].find_iter("\n").count(),
            before: printable(&bytes[from..start]),
            marked: mark.map(|_| printable(&bytes[start..end])),
            after: printable(bytes[end..to].trim_ascii_end()),
            bytes_above: from,
            bytes_below: bytes.len() - to,
        }
    }
}

/// A place at or shortly before `near`: the start of a line, or else of a word or a character.
fn cut_near(bytes: &[u8], near: usize) -> usize {
    if near == 0 || near >= bytes.len() {
        return near.min(bytes.len());
    }
    let nearby = || (near.saturating_sub(SLACK_BYTES).max(1)..=near).rev();
    let after = |separator: u8| nearby().find(|&at| bytes[at - 1] == separator);
    let character = || nearby().find(|&at| bytes[at] & 0xc0 != 0x80);
    let word = || after(b' ');
    after(b'\n')
        .or_else(word)
        .or_else(character)
        .unwrap_or(near)
}

fn words(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut next = 0;
    let pieces = bytes.split(u8::is_ascii_whitespace).map(move |piece| {
        let start = next;
        next += piece.len() + 1;
        start..start + piece.len()
    });
    pieces.filter(|word| !word.is_empty())
}

/// Where each text has the first word that differs. One that has run out has an empty range at its end.
pub fn first_difference(one: &[u8], other: &[u8]) -> Option<[Range<usize>; 2]> {
    let mut sides = [one, other].map(|bytes| (words(bytes), bytes.trim_ascii_end().len()));
    loop {
        let [a, b] = sides
            .each_mut()
            .map(|(words, end)| words.next().unwrap_or(*end..*end));
        if one[a.clone()] != other[b.clone()] {
            return Some([a, b]);
        }
        if a.is_empty() {
            return None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Listing, first_difference};

    fn marked(one: &str, other: &str) -> Listing {
        let [mark, _] = first_difference(one.as_bytes(), other.as_bytes()).unwrap();
        Listing::new("", one.as_bytes(), Some(mark))
    }

    #[test]
    fn spacing_is_no_difference_and_a_missing_word_is_one() {
        assert_eq!(first_difference(b"1 2\n", b" 1\r\n2"), None);
        assert_eq!(first_difference(b"1 2\n", b"1 23"), Some([2..3, 2..4]));
        assert_eq!(first_difference(b"1\n\n", b"1 2"), Some([1..1, 2..3]));
        assert_eq!(marked(" \n", "1").marked.as_deref(), Some(""));
    }

    #[test]
    fn a_long_text_is_cut_around_its_mark_between_lines_words_or_characters() {
        let lines: String = (1..=50_000).map(|line| format!("{line}\n")).collect();
        let listing = marked(&lines, &lines.replace("\n30000\n", "\n0\n"));
        assert_eq!(listing.marked.as_deref(), Some("30000"));
        assert!(
            listing
                .before
                .starts_with(&format!("{}\n", listing.first_line))
        );
        assert!(listing.bytes_above > 150_000 && listing.bytes_below > 100_000);

        let numbers = Listing::new("", "12345 ".repeat(5_000).as_bytes(), None);
        assert!(numbers.bytes_below > 0 && numbers.after.ends_with(" 12345"));
        let word = marked(&"가".repeat(5_000), "나");
        assert!(word.bytes_below > 0 && word.marked.unwrap().ends_with('가'));
    }
}
