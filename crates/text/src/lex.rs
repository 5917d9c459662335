//! From text to numbers, each with its place.

use super::margins::{is_caption, is_fence, quote, starts_with_answer_mark};
use super::numbers::{Number, Numbers};
use super::{InputError, InputPlace};

/// Captions after this many are skipped without a note.
const MOST_NOTES: usize = 5;

fn is_bracket(c: char) -> bool {
    "[](){}".contains(c)
}

fn is_separator(c: char) -> bool {
    let invisible = matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}');
    c.is_whitespace() || invisible || is_bracket(c) || ",;'\"".contains(c)
}

/// The words of a line, each with its byte offset and its column.
fn words(line: &str) -> impl Iterator<Item = (usize, u32, &str)> {
    let mut characters = line.char_indices().zip(1..);
    std::iter::from_fn(move || {
        let ((start, _), column) = characters.find(|&((_, c), _)| !is_separator(c))?;
        let end = characters.find(|&((_, c), _)| is_separator(c));
        Some((
            start,
            column,
            &line[start..end.map_or(line.len(), |((end, _), _)| end)],
        ))
    })
}

/// The numbers of `text`, without the captions above them and a marked answer below them.
pub fn lex(text: &str) -> Result<Numbers, InputError> {
    let mut numbers = Numbers::new();
    for (line, content) in (1..)
        .zip(text.lines())
        .filter(|(_, content)| !is_fence(content))
    {
        if numbers.data.is_empty() && is_caption(content) {
            if numbers.notes.len() < MOST_NOTES {
                numbers.notes.push(format!(
                    "skipped the caption on line {line}: {}",
                    quote(content)
                ));
            }
        } else {
            lex_line(line, content, &mut numbers)?;
        }
    }
    Ok(numbers)
}

fn lex_line(line: u32, content: &str, numbers: &mut Numbers) -> Result<(), InputError> {
    let mut previous_end: Option<usize> = None;
    for (start, column, word) in words(content) {
        let place = InputPlace { line, column };
        // The separators between this word and the one before it.
        let gap = &content[previous_end.unwrap_or(0)..start];
        let is_digits = word.bytes().all(|byte| byte.is_ascii_digit());
        if !is_digits && !numbers.data.is_empty() && starts_with_answer_mark(&content[start..]) {
            skip_answer(place, &content[start..], numbers);
            break;
        }
        if !is_digits {
            return Err(place.error(not_a_number(word)));
        }
        if gap == "," && word.len() == 3 && word.starts_with('0') {
            return Err(place.error("write numbers without thousands separators"));
        }
        let too_large = |_| place.error(format!("{} is too large for any limit", quote(word)));
        let value = word.parse().map_err(too_large)?;
        let starts_group = previous_end.is_none() || gap.contains(is_bracket);
        if numbers.answer.is_some() {
            numbers.below_answer.push(place);
        } else {
            numbers.bracketed |= numbers.data.is_empty() && gap.contains(is_bracket);
            numbers.data.push(Number {
                value,
                place,
                starts_group,
            });
            numbers.end = InputPlace {
                line,
                column: column + word.len() as u32,
            };
        }
        previous_end = Some(start + word.len());
    }
    Ok(())
}

/// Skips `text`, which starts with an answer mark. No number after it is data.
fn skip_answer(place: InputPlace, text: &str, numbers: &mut Numbers) {
    if numbers.answer.is_none() {
        numbers.notes.push(format!(
            "skipped the answer on line {}: {}",
            place.line,
            quote(text)
        ));
        numbers.answer = Some(place);
    }
    // One number on the mark's line may be part of the mark, as in `Output 1`.
    let runs = text
        .split(|c: char| !c.is_ascii_digit())
        .filter(|run| !run.is_empty());
    numbers.below_answer.extend(runs.skip(1).map(|_| place));
}

fn not_a_number(word: &str) -> String {
    let negative = word
        .strip_prefix(['-', '−'])
        .is_some_and(|rest| rest.parse::<u64>().is_ok());
    let fault = if negative {
        "is negative"
    } else {
        "is not a whole number"
    };
    format!(
        "{} {fault}; every value is a whole number written in digits",
        quote(word)
    )
}
