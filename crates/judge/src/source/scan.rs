//! Tells code from comments and literals. It accepts any text: errors are the compiler's to report.

use std::ops::Range;

use crate::language::Language;

/// A string or character literal.
struct Literal {
    /// The part between the quotes.
    inside: Range<usize>,
    /// Where its closing quote ends.
    end: usize,
}

/// The text, byte for byte, with spaces for comments and for the insides of literals.
/// Its lines are those of the text.
pub fn code(text: &str, language: Language) -> String {
    let language = match language {
        Language::PyPy | Language::Python2 => Language::Python,
        other => other,
    };
    let mut code = String::with_capacity(text.len());
    while let Some(next) = text[code.len()..].chars().next() {
        let (at, rest) = (code.len(), &text[code.len()..]);
        if let Some(length) = comment(rest, language) {
            code.extend(blanked(&rest[..length]));
        } else if let Some(literal) = literal(text, at, language) {
            code.push_str(&text[at..literal.inside.start]);
            code.extend(blanked(&text[literal.inside.clone()]));
            code.push_str(&text[literal.inside.end..literal.end]);
        } else if next.is_ascii_digit()
            && language != Language::Python
            && word_before(text, at).is_empty()
        {
            // A whole number at once, because of the separators in 1'000'000.
            let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '\'');
            code.push_str(&rest[..end.unwrap_or(rest.len())]);
        } else {
            code.push(next);
        }
    }
    code
}

fn blanked(text: &str) -> impl Iterator<Item = char> {
    text.bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' })
}

/// The length of the comment that `rest` starts with.
fn comment(rest: &str, language: Language) -> Option<usize> {
    let is_python = language == Language::Python;
    if rest.starts_with(if is_python { "#" } else { "//" }) {
        return Some(rest.find('\n').unwrap_or(rest.len()));
    }
    if is_python || !rest.starts_with("/*") {
        return None;
    }
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < rest.len() {
        match rest.as_bytes()[at..] {
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            [b'/', b'*', ..] if matches!(language, Language::Rust | Language::Kotlin) => {
                (at, depth) = (at + 2, depth + 1)
            }
            _ => at += 1,
        }
    }
    Some(at)
}

/// The last few letters before `at`: enough for any prefix of a literal.
fn word_before(text: &str, at: usize) -> &str {
    let letters = text[..at].bytes().rev().take(4);
    let length = letters
        .take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_')
        .count();
    &text[at - length..at]
}

/// The string or character literal whose first quote is at `at`.
fn literal(text: &str, at: usize, language: Language) -> Option<Literal> {
    let rest = &text[at..];
    let quote = rest.get(..1).filter(|&first| match first {
        "`" => matches!(language, Language::Go | Language::JavaScript),
        _ => first == "\"" || first == "'",
    })?;
    if language == Language::Rust
        && quote == "'"
        && !rest.starts_with("'\\")
        && rest.chars().nth(2) != Some('\'')
    {
        return None; // A lifetime or a label.
    }
    let hashes = at - text[..at].trim_end_matches('#').len();
    let prefix = word_before(text, at - hashes);
    let raw = match language {
        Language::C | Language::Cpp => {
            quote == "\"" && ["R", "LR", "uR", "UR", "u8R"].contains(&prefix)
        }
        Language::Rust => quote == "\"" && ["r", "br", "cr"].contains(&prefix),
        Language::Python | Language::Python2 | Language::PyPy => {
            ["r", "rb", "br", "rf", "fr"].contains(&prefix.to_ascii_lowercase().as_str())
        }
        Language::Go => quote == "`",
        Language::Kotlin => rest.starts_with("\"\"\""),
        Language::Java | Language::JavaScript => false,
    };
    let triple = quote.repeat(3);
    let (opening, closing) = match language {
        Language::C | Language::Cpp if raw => {
            let parenthesis = rest.bytes().take(18).position(|byte| byte == b'(')?;
            (parenthesis + 1, format!("){}\"", &rest[1..parenthesis]))
        }
        Language::Rust if raw => (1, format!("\"{}", "#".repeat(hashes))),
        Language::Python | Language::Java | Language::Kotlin if rest.starts_with(&triple) => {
            (3, triple)
        }
        _ => (1, quote.to_owned()),
    };
    let spans_lines = language == Language::Rust || quote == "`" || closing.len() > 1;
    let has_escapes = !raw || language == Language::Python;

    let start = at + opening;
    let mut characters = text[start..].char_indices();
    let (mut inside_end, mut end) = (text.len(), text.len());
    while let Some((offset, character)) = characters.next() {
        let here = start + offset;
        if text[here..].starts_with(&closing) {
            (inside_end, end) = (here, here + closing.len());
            break;
        } else if character == '\n' && !spans_lines {
            (inside_end, end) = (here, here);
            break;
        } else if character == '\\' && has_escapes {
            characters.next();
        }
    }
    Some(Literal {
        inside: start..inside_end,
        end,
    })
}
