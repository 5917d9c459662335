//! What a near miss probably means.

use super::tokens::{Comparison, Tolerance, is_nan, number, tokens};

/// The tolerances worth suggesting, the usual one first.
const TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
const CHECKER: &str =
    "If the problem accepts any of several answers, it needs a checker (--checker).";

/// Advice on an `output` that does not match `answer`, if the way in which it differs suggests any.
pub fn hint(answer: &[u8], output: &[u8], comparison: Comparison) -> Option<String> {
    let float = comparison.tolerance;
    let (wanted, printed): (Vec<&[u8]>, Vec<&[u8]>) =
        (tokens(answer).collect(), tokens(output).collect());
    let all = |alike: fn(&[u8], &[u8]) -> bool| {
        wanted.len() == printed.len() && wanted.iter().zip(&printed).all(|(a, b)| alike(a, b))
    };
    let suffices = |&error: &f64| {
        let tolerance = Some(Tolerance::of(error));
        let lenient = Comparison {
            tolerance,
            ..comparison
        };
        lenient.first_difference(answer, output).is_none()
    };
    Some(
        if float.is_some() && wanted.iter().any(|token| is_nan(token)) {
            "The expected output has a NaN, which matches nothing: look at the trusted solution too.".into()
        } else if let (None, Some(tolerance)) = (float, TOLERANCES.into_iter().find(suffices)) {
            format!(
                "Only the decimals differ. If the problem allows such an error, add --float {tolerance:e}."
            )
        } else if all(<[u8]>::eq_ignore_ascii_case) {
            "Only the case of the letters differs.".into()
        } else if all(|a, b| without_padding(a) == without_padding(b)) {
            "The numbers are the same, but differ in leading zeros or plus signs.".into()
        } else if wanted.concat() == printed.concat() {
            "The characters are the same, but a blank between them is missing or surplus.".into()
        } else if is_among(&wanted, &printed) {
            "The expected output is all there, among other text. Remove any debug prints, or send them to stderr.".into()
        } else if wanted.len() > 1 && sorted(&wanted) == sorted(&printed) {
            format!("The tokens are the same, in another order. {CHECKER}")
        } else if has_same_summary(answer, output) {
            format!("The first line is right, and only what follows it differs. {CHECKER}")
        } else {
            return None;
        },
    )
}

fn without_padding(token: &[u8]) -> &[u8] {
    let padding = token.iter().take_while(|byte| b"+0".contains(byte)).count();
    if number(token).is_some() {
        &token[padding..]
    } else {
        token
    }
}

fn sorted<'a>(tokens: &[&'a [u8]]) -> Vec<&'a [u8]> {
    let mut sorted = tokens.to_vec();
    sorted.sort_unstable();
    sorted
}

/// Whether the output is the answer with words in between. Surplus numbers alone prove nothing.
fn is_among(wanted: &[&[u8]], printed: &[&[u8]]) -> bool {
    let (mut missing, mut has_words) = (wanted.iter().peekable(), false);
    for token in printed {
        has_words |= missing.next_if_eq(&token).is_none() && number(token).is_none();
    }
    !wanted.is_empty() && has_words && missing.next().is_none()
}

/// Whether both open with the same single token, such as `YES` or a cost, and go on to a list. The
/// list is then likely to be one of several ways to achieve it.
fn has_same_summary(answer: &[u8], output: &[u8]) -> bool {
    let summary = |text: &[u8]| {
        let mut lines = text
            .split(|&byte| byte == b'\n')
            .map(|line| Vec::from_iter(tokens(line)));
        match (lines.next()?.as_slice(), lines.next()?.len()) {
            ([token], 2..) => Some(token.to_vec()),
            _ => None,
        }
    };
    summary(answer).is_some() && summary(answer) == summary(output)
}
