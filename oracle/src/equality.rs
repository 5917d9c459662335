//! Equality in which NaN equals NaN.
//!
//! A NaN may be anywhere inside a value, where generic code cannot reach it. But it makes the whole
//! value differ from itself, and it shows in the value's text.

use std::fmt::Debug;
use std::mem::take;

/// Whether two values are equal, or would be but for NaNs in the same places.
pub(crate) fn is_equal<T: PartialEq + Debug>(one: &T, other: &T) -> bool {
    is_equal_as(one, other, |value| format!("{value:?}"))
}

/// As [`is_equal`], for values whose text comes from `show`.
#[inline]
pub(crate) fn is_equal_as<T: PartialEq>(one: &T, other: &T, show: impl Fn(&T) -> String) -> bool {
    let has_nan = |value: &T| !value.eq(value);
    one == other || has_nan(one) && has_nan(other) && is_same_text(&show(one), &show(other))
}

fn is_same_text(one: &str, other: &str) -> bool {
    one.contains("NaN") && normalized(one) == normalized(other)
}

/// The text without what `==` would ignore: the sign of a zero, and the order of the entries
/// within braces, which is chance for a `HashMap`. Text in quotes stays as it is.
fn normalized(text: &str) -> String {
    // The entries so far within the innermost bracket, and within each one around that.
    let (mut entries, mut entry, mut outer) = (Vec::new(), String::new(), Vec::new());
    let (mut is_quoted, mut is_escaped) = (false, false);
    for (at, character) in text.char_indices() {
        is_quoted ^= character == '"' && !is_escaped;
        is_escaped = character == '\\' && !is_escaped;
        match character {
            _ if is_quoted => entry.push(character),
            '-' if starts_with_zero(&text[at + 1..]) => {}
            ',' => entries.push(take(&mut entry).trim().to_owned()),
            '(' | '[' | '{' => {
                entry.push(character);
                outer.push((take(&mut entries), take(&mut entry)));
            }
            ')' | ']' | '}' if let Some((earlier, start)) = outer.pop() => {
                entries.push(entry.trim().to_owned());
                if character == '}' {
                    entries.sort();
                }
                entry = format!("{start}{}{character}", entries.join(","));
                entries = earlier;
            }
            _ => entry.push(character),
        }
    }
    format!("{outer:?}{entries:?}{entry}")
}

fn starts_with_zero(text: &str) -> bool {
    let mut words = text.split(|character: char| !character.is_alphanumeric() && character != '.');
    matches!(words.next(), Some("0" | "0.0"))
}
