//! From bytes to text.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{InputError, InputPlace};

const LARGEST_INPUT_MIB: u64 = 16;
const LATIN_NO_BREAK_SPACE: u8 = 0xa0;
/// Old Windows tools end a text file with this.
const CTRL_Z: char = '\u{1a}';

/// Reads all of `source`, but stops and fails as soon as it is larger than a puzzle's input may be.
pub fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    read_at_most(source, LARGEST_INPUT_MIB)
}

/// Reads all of `source`, but stops and fails as soon as it is larger than `mebibytes`.
pub fn read_at_most(source: impl Read, mebibytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    source.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > mebibytes << 20 {
        return Err(io::Error::other(format!(
            "the input is larger than the limit of {mebibytes} MiB"
        )));
    }
    Ok(bytes)
}

/// Any bytes as text, in the encoding that they seem to have. A byte-order mark overrides the guess.
pub fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    guess(bytes).decode(bytes).0
}

/// Decodes UTF-8, UTF-16, CP949 or Windows-1252 into text whose lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    // Text that passed twice through Windows has two carriage returns a line.
    let text = decode_lossy(bytes)
        .trim_end_matches(CTRL_Z)
        .replace("\r\r\n", "\n")
        .replace("\r\n", "\n");
    let text = text.replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n");
    let is_binary =
        |c: char| c == char::REPLACEMENT_CHARACTER || (c.is_control() && !c.is_whitespace());
    for (line, content) in (1..).zip(text.lines()) {
        if let Some((column, c)) = (1..).zip(content.chars()).find(|&(_, c)| is_binary(c)) {
            let rule = format!(
                "binary data (U+{:04X}); the input must be text",
                u32::from(c)
            );
            return Err(InputPlace { line, column }.error(rule));
        }
    }
    Ok(text)
}

/// The first of the supported encodings that fits. A statistical detector such as `chardetng` needs
/// more letters than an input or a short program has: it takes `답 16` in CP949 for Cyrillic.
fn guess(bytes: &[u8]) -> &'static Encoding {
    // ASCII in UTF-16 has a zero in every second byte.
    let is_mostly_zero = |offset: usize| {
        let zeros = bytes.chunks_exact(2).filter(|unit| unit[offset] == 0);
        bytes.len().is_multiple_of(2) && zeros.count() * 4 > bytes.len()
    };
    // Two no-break spaces of Windows-1252 are also one syllable of CP949.
    let is_letter = |&byte: &u8| !byte.is_ascii() && byte != LATIN_NO_BREAK_SPACE;
    if is_mostly_zero(1) {
        UTF_16LE
    } else if is_mostly_zero(0) {
        UTF_16BE
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else if bytes.iter().any(is_letter) && !EUC_KR.decode_without_bom_handling(bytes).1 {
        EUC_KR
    } else {
        WINDOWS_1252
    }
}
