//! Words as the system's usual shell reads them: PowerShell on Windows, and `sh` elsewhere.

use std::ffi::OsStr;

use crate::printable;

/// A word as it must be typed into the shell, and safe to print.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    match cfg!(windows) {
        true => for_powershell(&word.as_ref().to_string_lossy()),
        false => for_sh(word.as_ref().as_encoded_bytes()),
    }
}

/// The words of a command line, or `None` if a quote is left open.
pub fn split(line: &str) -> Option<Vec<String>> {
    match cfg!(windows) {
        true => split_keeping_backslashes(line),
        false => shlex::split(line),
    }
}

/// Whether `bytes` can be shown as they are, on one line.
fn is_plain(bytes: &[u8]) -> bool {
    printable(bytes).as_bytes() == bytes && !bytes.contains(&b'\n') && !bytes.contains(&b'\t')
}

fn for_sh(bytes: &[u8]) -> String {
    if is_plain(bytes) {
        let text = printable(bytes);
        return shlex::try_quote(&text).map_or_else(|_| text.clone(), String::from);
    }
    // Bash, zsh and the POSIX shell of 2024 read escapes in this form.
    let escaped = |&byte: &u8| match byte {
        b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("$'{}'", bytes.iter().map(escaped).collect::<String>())
}

fn for_powershell(word: &str) -> String {
    let is_bare = |c: char| c.is_alphanumeric() || r"_-+=./\:".contains(c);
    // It would take such a word for a parameter of its own, and split it in two.
    let is_parameter = word.starts_with('-') && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_bare) && !is_parameter {
        return word.to_owned();
    }
    if is_plain(word.as_bytes()) {
        // It takes the typographic single quotes for the plain one.
        let doubled = |c| match c {
            '\'' | '\u{2018}'..='\u{201b}' => format!("{c}{c}"),
            _ => c.to_string(),
        };
        return format!("'{}'", word.chars().map(doubled).collect::<String>());
    }
    let escaped = |unit: u16| match char::from_u32(unit.into()) {
        Some(c) if c.is_ascii() && is_bare(c) => c.to_string(),
        _ => format!("$([char]{unit})"),
    };
    format!(
        "\"{}\"",
        word.encode_utf16().map(escaped).collect::<String>()
    )
}

/// Quotes of either kind group words, and within them a doubled quote stands for itself.
fn split_keeping_backslashes(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word) = (Vec::new(), None::<String>);
    let mut rest = line.chars().peekable();
    while let Some(first) = rest.next() {
        if first.is_whitespace() {
            words.extend(word.take());
            continue;
        }
        let word = word.get_or_insert_default();
        if !matches!(first, '\'' | '"') {
            word.push(first);
            continue;
        }
        loop {
            let next = rest.next()?;
            if next == first && rest.next_if_eq(&first).is_none() {
                break;
            }
            word.push(next);
        }
    }
    words.extend(word);
    Some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_each_word_as_text() {
        for (word, typed) in [
            (r"C:\풀이\a.cpp", r"C:\풀이\a.cpp"),
            ("--seed", "--seed"),
            ("", "''"),
            (r"C:\my work\", r"'C:\my work\'"),
            ("$HOME;a,b", "'$HOME;a,b'"),
            ("it's ’", "'it''s ’’'"),
            ("-std=c++17.x", "'-std=c++17.x'"),
            ("a\n$\"", "\"a$([char]10)$([char]36)$([char]34)\""),
        ] {
            assert_eq!(for_powershell(word), typed);
        }
    }

    #[test]
    fn a_windows_line_keeps_its_backslashes() {
        let words = split_keeping_backslashes(r#" py tools\gen.py "C:\a b\" 'it''s' '' -I"x y" "#);
        let expected = ["py", r"tools\gen.py", r"C:\a b\", "it's", "", "-Ix y"];
        assert_eq!(words.unwrap(), expected);
        assert_eq!(split_keeping_backslashes("a 'b"), None);
    }
}
