//! Reads a saved case. Blank lines, `#` comments, indentation, CRLF and a BOM do not matter.

use std::iter::Peekable;
use std::str::FromStr;
use std::vec::IntoIter;

use super::{MAGIC, Saved, SavedError, VERSION};
use crate::case::{Case, Comparison, Step};

/// An error quotes no more of a line than this.
const QUOTED_CHARACTERS: usize = 40;

pub(super) fn is_key(key: &str) -> bool {
    !key.is_empty()
        && key
            .bytes()
            .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}

/// The lines that say something, with their numbers.
struct Lines<'a> {
    rest: Peekable<IntoIter<(usize, &'a str)>>,
    /// The number of the line last taken.
    number: usize,
}

impl<'a> Lines<'a> {
    fn new(text: &'a str) -> Self {
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim_start);
        let numbered = (1..)
            .zip(lines)
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
        Lines {
            rest: numbered.collect::<Vec<_>>().into_iter().peekable(),
            number: 1,
        }
    }

    /// Takes the next line if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let value = read(self.rest.peek()?.1)?;
        (self.number, _) = self.rest.next()?;
        Some(value)
    }

    fn expect<T>(
        &mut self,
        wanted: &str,
        read: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, SavedError> {
        self.take(read).ok_or_else(|| self.unexpected(wanted))
    }

    fn unexpected(&mut self, wanted: &str) -> SavedError {
        let (line, found) = match self.rest.peek() {
            Some(&(number, line)) => (
                number,
                format!(
                    "{:?}",
                    line.chars().take(QUOTED_CHARACTERS).collect::<String>()
                ),
            ),
            None => (self.number, "the end of the file".to_owned()),
        };
        SavedError {
            line,
            cause: format!("expected {wanted}, found {found}"),
        }
    }
}

impl FromStr for Saved {
    type Err = SavedError;

    fn from_str(text: &str) -> Result<Self, SavedError> {
        let mut lines = Lines::new(text);
        let header = format!("\"{MAGIC} {VERSION}\", the first line of a saved case");
        let version = lines.expect(&header, |line| after(line, MAGIC))?;
        if version != VERSION {
            let cause = format!("this release reads format version {VERSION}, not {version:?}");
            return Err(SavedError {
                line: lines.number,
                cause,
            });
        }
        let labels = std::iter::from_fn(|| lines.take(label)).collect();
        lines.expect("\"key: value\" or \"input\"", |line| alone(line, "input"))?;
        let mut input = vec![lines.expect("a line of the input, after \"|\"", input_line)?];
        let mut numbers = vec![lines.number];
        input.extend(std::iter::from_fn(|| lines.take(input_line)));
        let wanted = "\"answers\", \"script\", \"tree DEPTH\" or \"walk NUMBERS\"";
        let mut comparison = lines.expect(wanted, comparison)?;
        if let Comparison::Script(steps) = &mut comparison {
            while let Some(step) = lines.take(step) {
                steps.push(step);
                numbers.push(lines.number);
            }
        }
        // Without a last line, a file cut short would read as a shorter case that passes.
        lines.expect("\"end\"", |line| alone(line, "end"))?;
        if lines.rest.peek().is_some() {
            return Err(lines.unexpected("nothing after \"end\""));
        }
        Ok(Saved {
            labels,
            case: Case {
                input: input.join("\n"),
                comparison,
            },
            lines: numbers,
        })
    }
}

/// The rest of a line whose first word is `word`.
fn after<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (first == word).then(|| rest.trim())
}

fn alone(line: &str, word: &str) -> Option<()> {
    after(line, word)?.is_empty().then_some(())
}

fn label(line: &str) -> Option<(String, String)> {
    let (key, value) = line.split_once(':')?;
    is_key(key).then(|| (key.to_owned(), value.trim().to_owned()))
}

fn input_line(line: &str) -> Option<&str> {
    let rest = line.strip_prefix('|')?.trim_end_matches('\r');
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

fn comparison(line: &str) -> Option<Comparison> {
    if let Some(depth) = after(line, "tree") {
        return depth.parse().ok().map(Comparison::Tree);
    }
    if let Some(choices) = after(line, "walk") {
        let choices = choices.split_whitespace().map(|choice| choice.parse().ok());
        return choices.collect::<Option<_>>().map(Comparison::Walk);
    }
    let answers = alone(line, "answers").map(|()| Comparison::Answers);
    answers.or_else(|| alone(line, "script").map(|()| Comparison::Script(Vec::new())))
}

fn step(line: &str) -> Option<Step> {
    let undo = alone(line, "undo").map(|()| Step::Undo);
    undo.or_else(|| after(line, "apply").map(|name| Step::Apply(name.to_owned())))
}
