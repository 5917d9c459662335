//! Turns bytes of unknown origin into text.

use std::borrow::Cow;
use std::fmt::Write;
use std::path::Path;

use twincheck_text::decode_lossy;

/// Shows any bytes as text that is safe on a terminal.
///
/// Newlines, tabs and readable text, in UTF-8 or CP949, are kept, and CRLF becomes a newline.
/// Control characters, invisible characters and binary data are written as escapes.
///
/// ```
/// use twincheck_judge::printable;
///
/// assert_eq!(printable(b"\x1b[2J42\r\n\xff"), "\\x1b[2J42\n\\xff");
/// ```
pub fn printable(bytes: &[u8]) -> String {
    let korean = str::from_utf8(bytes).err().and_then(|_| hangul(bytes));
    let bytes = korean.as_deref().map_or(bytes, str::as_bytes);
    let mut shown = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().replace("\r\n", "\n").chars() {
            let _ = match character {
                '\n' | '\t' => shown.write_char(character),
                _ if character.is_ascii_control() => write!(shown, "\\x{:02x}", character as u8),
                _ if is_hidden(character) => write!(shown, "{}", character.escape_unicode()),
                _ => shown.write_char(character),
            };
        }
        for byte in chunk.invalid() {
            let _ = write!(shown, "\\x{byte:02x}");
        }
    }
    shown
}

/// Controls, and characters that have no shape or reorder their neighbours.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// Decodes only what then reads as Korean, since much binary data is valid in some encoding.
fn hangul(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_korean = |c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ');
    Some(decode_lossy(bytes)).filter(|text| {
        text.chars().any(is_korean) && text.chars().all(|c| c.is_ascii() || is_korean(c))
    })
}

/// A path on one line, safe on a terminal.
pub(super) fn path(path: &Path) -> String {
    printable(path.as_os_str().as_encoded_bytes()).replace('\n', "\\n")
}

/// The start of `text`: at most `lines` lines, each cut to a length that a screen can show.
pub(super) fn head(text: &str, lines: usize) -> String {
    let mut rest = text.trim_end().lines();
    let mut kept: Vec<_> = rest.by_ref().take(lines).map(shorten).collect();
    if rest.next().is_some() {
        kept.push("... (the rest is left out)".into());
    }
    kept.join("\n")
}

fn shorten(line: &str) -> Cow<'_, str> {
    const WIDTH: usize = 240;
    match line.char_indices().nth(WIDTH) {
        Some((cut, _)) => format!("{}...", &line[..cut]).into(),
        None => line.into(),
    }
}

/// Where `needle`, which must not be empty, first occurs in `bytes`.
pub(super) fn find(bytes: &[u8], needle: &[u8]) -> Option<usize> {
    bytes
        .windows(needle.len().max(1))
        .position(|window| window == needle)
}

/// `bytes` with every `from` replaced by `to`.
pub(super) fn replace(mut bytes: &[u8], from: &[u8], to: &[u8]) -> Vec<u8> {
    let mut replaced = Vec::new();
    while let Some(at) = find(bytes, from) {
        replaced.extend([&bytes[..at], to].concat());
        bytes = &bytes[at + from.len()..];
    }
    replaced.extend(bytes);
    replaced
}
