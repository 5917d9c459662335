//! Shows other people's text on a terminal.

use std::borrow::Cow;

use bstr::ByteSlice;

use crate::decode::decode_lossy;

/// Shows any bytes as text that is safe on a terminal.
///
/// Newlines, tabs and readable text, in UTF-8 or CP949, are kept, and CRLF becomes a newline.
/// Control characters, invisible characters and binary data are written as escapes.
pub fn printable(bytes: &[u8]) -> String {
    let korean = as_korean(bytes);
    let bytes = korean.as_deref().map_or(bytes, str::as_bytes);
    let bytes = bytes.replace("\r\n", "\n");
    let mut shown = String::with_capacity(bytes.len());
    for (start, end, character) in bytes.char_indices() {
        let encoded = &bytes[start..end];
        if matches!(character, '\n' | '\t') {
            shown.push(character);
        } else if character.is_ascii_control() || !encoded.is_utf8() {
            shown.extend(encoded.iter().map(|byte| format!("\\x{byte:02x}")));
        } else if is_invisible(character) {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// `line` if it fits in `width` columns, and otherwise its start and `...`, which together do.
pub fn shorten(line: &str, width: usize) -> Cow<'_, str> {
    console::truncate_str(line, width, "...")
}

/// Whether `character` has no shape, or reorders its neighbours.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
        )
}

/// Decodes bytes that are not UTF-8, but only if the result reads as Korean, because much binary
/// data is valid in some encoding.
fn as_korean(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let is_hangul = |c| matches!(c, '가'..='힣' | 'ㄱ'..='ㅣ');
    let text = (!bytes.is_utf8()).then(|| decode_lossy(bytes))?;
    let has_only_hangul = text.chars().all(|c| c.is_ascii() || is_hangul(c));
    (has_only_hangul && !text.is_ascii()).then_some(text)
}

#[cfg(test)]
mod tests {
    use super::{printable, shorten};

    #[test]
    fn readable_text_stays_and_the_rest_is_escaped() {
        let examples: [(&[u8], &str); 5] = [
            (b"\x1b[2J42\r\n\xff", "\\x1b[2J42\n\\xff"),
            (b"a\tb\rc", "a\tb\\x0dc"),
            ("답\u{202e}\u{fffd}".as_bytes(), "답\\u{202e}\u{fffd}"),
            (b"\xb4\xe4 3", "답 3"),
            (b"\xe2\x82 ", "\\xe2\\x82 "),
        ];
        for (bytes, shown) in examples {
            assert_eq!(printable(bytes), shown);
        }
    }

    #[test]
    fn only_a_line_that_is_too_wide_is_shortened() {
        assert_eq!(shorten("1234567", 7), "1234567");
        assert_eq!(shorten("12345678", 7), "1234...");
        assert_eq!(shorten("가나다라", 7), "가나...");
    }
}
