//! Takes nested text apart. Spaces, line breaks and a last comma do not matter.

/// An error quotes no more of the text than this.
const QUOTED_CHARACTERS: usize = 20;

/// Whether `character` ends a bare word. A value that has one is written in quotes.
pub(super) fn ends_word(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "()[],\"".contains(character)
}

/// The text that is still to be read.
pub struct Scanner<'a> {
    pub(super) rest: &'a str,
    /// Within a map or a set, `}` ends a bare word too. Elsewhere, older cases have it in words.
    pub(super) is_in_braces: bool,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(rest: &'a str) -> Self {
        Scanner {
            rest,
            is_in_braces: false,
        }
    }

    pub(super) fn is_at(&self, token: &str) -> bool {
        self.rest.trim_start().starts_with(token)
    }

    /// Takes `token` if it comes next.
    pub(super) fn take(&mut self, token: &str) -> bool {
        let rest = self.rest.trim_start().strip_prefix(token);
        rest.map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) {
            return Ok(());
        }
        Err(self.unexpected(&format!("{token:?}")))
    }

    /// Takes the comma that must follow an item unless `close` does.
    pub(super) fn end_item(&mut self, close: &str) -> Result<(), String> {
        if self.take(",") || self.is_at(close) {
            return Ok(());
        }
        Err(self.unexpected(&format!("\",\" or {close:?}")))
    }

    pub(super) fn unexpected(&self, wanted: &str) -> String {
        let rest: String = self.rest.trim().chars().take(QUOTED_CHARACTERS).collect();
        match rest.as_str() {
            "" => format!("expected {wanted}, found the end"),
            _ => format!("expected {wanted}, found {rest:?}"),
        }
    }

    /// A bare word, or the content of a quoted one.
    pub(super) fn word(&mut self) -> Result<String, String> {
        if self.take("\"") {
            let word = self.quoted();
            return word
                .ok_or_else(|| self.unexpected("a string with Rust's escapes and a last \""));
        }
        let (word, rest) = self.split_word();
        if word.is_empty() {
            return Err(self.unexpected("a value"));
        }
        self.rest = rest;
        Ok(word.to_owned())
    }

    /// Takes the next bare word up to the last `separator` in it, if it has one.
    pub(super) fn word_before(&mut self, separator: &str) -> Option<&'a str> {
        let length = self.split_word().0.rfind(separator)?;
        let word;
        (word, self.rest) = self.rest.trim_start().split_at(length);
        Some(word)
    }

    /// The next bare word, which may be empty, and the text after it.
    fn split_word(&self) -> (&'a str, &'a str) {
        let rest = self.rest.trim_start();
        let end = rest.find(|next| ends_word(next) || next == '}' && self.is_in_braces);
        rest.split_at(end.unwrap_or(rest.len()))
    }

    /// Reads up to the closing quote, and undoes the escapes that `Debug` writes.
    fn quoted(&mut self) -> Option<String> {
        let (mut word, mut rest) = (String::new(), self.rest.chars());
        loop {
            word.push(match rest.next()? {
                '"' => break,
                '\\' => match rest.next()? {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    'u' => {
                        let (code, after) = rest.as_str().strip_prefix('{')?.split_once('}')?;
                        rest = after.chars();
                        char::from_u32(u32::from_str_radix(code, 16).ok()?)?
                    }
                    itself @ ('\\' | '"' | '\'') => itself,
                    _ => return None,
                },
                plain => plain,
            });
        }
        self.rest = rest.as_str();
        Some(word)
    }
}
