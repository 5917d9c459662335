//! Takes nested text apart. Spaces, line breaks and a last comma do not matter.

/// An error quotes no more of the text than this.
const QUOTED_CHARACTERS: usize = 20;

/// Whether `character` ends a bare word. A value that has one is written in quotes.
pub(super) fn ends_word(character: char) -> bool {
    character.is_whitespace() || character.is_control() || "()[],\"".contains(character)
}

/// The text that is still to be read.
pub struct Scanner<'a>(pub(super) &'a str);

impl Scanner<'_> {
    /// Takes `token` if it comes next.
    pub(super) fn take(&mut self, token: &str) -> bool {
        let rest = self.0.trim_start().strip_prefix(token);
        rest.map(|rest| self.0 = rest).is_some()
    }

    pub(super) fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.take(token) {
            return Ok(());
        }
        Err(self.unexpected(&format!("{token:?}")))
    }

    pub(super) fn unexpected(&self, wanted: &str) -> String {
        let rest: String = self.0.trim().chars().take(QUOTED_CHARACTERS).collect();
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
        let rest = self.0.trim_start();
        let (word, rest) = rest.split_at(rest.find(ends_word).unwrap_or(rest.len()));
        if word.is_empty() {
            return Err(self.unexpected("a value"));
        }
        self.0 = rest;
        Ok(word.to_owned())
    }

    /// Reads up to the closing quote, and undoes the escapes that `Debug` writes.
    fn quoted(&mut self) -> Option<String> {
        let (mut word, mut rest) = (String::new(), self.0.chars());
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
        self.0 = rest.as_str();
        Some(word)
    }
}
