//! Compares two outputs token by token. How tokens are spread over lines does not matter.

use twincheck_text::printable;
use twincheck_text::{counted, grouped};

/// The tolerances worth suggesting, the usual one first.
const TOLERANCES: [f64; 5] = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
/// How many bytes of a token are quoted.
const WIDTH: usize = 40;

/// Nothing if `output` matches `answer`, and otherwise sentences on how it does not.
pub fn differences(answer: &[u8], output: &[u8], float: Option<f64>) -> Option<Vec<String>> {
    let (wanted, printed) = first_difference(answer, output, float)?;
    let mut remarks = vec![match (wanted, printed) {
        (Some(wanted), Some(printed)) => {
            let same = wanted
                .iter()
                .zip(printed)
                .take_while(|(a, b)| a == b)
                .count();
            let mut place = place(output, printed);
            if same >= WIDTH / 2 {
                place += &format!(", character {}", grouped(same as u64 + 1));
            }
            let (wanted, printed) = (quote(wanted, same), quote(printed, same));
            format!("The first difference is at {place}: expected {wanted}, got {printed}.")
        }
        (Some(wanted), None) => format!(
            "The output ends after {} of {}: {} should be {}.",
            counted(tokens(output).count(), "token"),
            grouped(tokens(answer).count() as u64),
            place(answer, wanted),
            quote(wanted, 0)
        ),
        (None, printed) => {
            let printed = printed?;
            let (place, printed) = (place(output, printed), quote(printed, 0));
            format!("The output should end before {place}, but goes on with {printed}.")
        }
    }];
    let suffices = |tolerance: &f64| first_difference(answer, output, Some(*tolerance)).is_none();
    if float.is_some() && wanted.is_some_and(is_nan) {
        remarks.push("The expected output has a NaN, which matches nothing: look at the trusted solution too.".into());
    } else if let (None, Some(tolerance)) = (float, TOLERANCES.into_iter().find(suffices)) {
        remarks.push(format!(
            "Only the decimals differ. If the problem allows such an error, add --float {tolerance:e}."
        ));
    } else if is_among(answer, output) {
        remarks.push(
            "The expected output is all there, among other text. Remove any debug prints, or send \
             them to stderr."
                .into(),
        );
    }
    Some(remarks)
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty())
}

type Pair<'a> = (Option<&'a [u8]>, Option<&'a [u8]>);

fn first_difference<'a>(
    answer: &'a [u8],
    output: &'a [u8],
    float: Option<f64>,
) -> Option<Pair<'a>> {
    let (mut wanted, mut printed) = (tokens(answer), tokens(output));
    loop {
        match (wanted.next(), printed.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if float.map_or(a == b, |tolerance| is_close(a, b, tolerance)) => {}
            pair => return Some(pair),
        }
    }
}

/// Two whole numbers must be equal: a count beside the decimals has no rounding error, and a
/// double could not tell large ones apart.
fn is_close(wanted: &[u8], printed: &[u8], tolerance: f64) -> bool {
    let is_whole = |token: &[u8]| {
        token
            .strip_prefix(b"-")
            .unwrap_or(token)
            .iter()
            .all(u8::is_ascii_digit)
    };
    if wanted == printed {
        return !is_nan(wanted);
    }
    if is_whole(wanted) && is_whole(printed) {
        return matches!((wanted, printed), (b"0", b"-0") | (b"-0", b"0"));
    }
    let finite = |token| number(token).filter(|value| value.is_finite());
    finite(wanted)
        .zip(finite(printed))
        .is_some_and(|(wanted, printed)| {
            let scale = wanted.abs().max(1.0);
            // The slack keeps an error of exactly the tolerance from failing by how it was parsed.
            (wanted - printed).abs() <= (tolerance + 2.0 * f64::EPSILON) * scale
        })
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok()
}

fn is_nan(token: &[u8]) -> bool {
    number(token).is_some_and(f64::is_nan)
}

/// Whether `output` is the answer with words in between. Surplus numbers alone prove nothing.
fn is_among(answer: &[u8], output: &[u8]) -> bool {
    let (mut wanted, mut has_words) = (tokens(answer).peekable(), false);
    let has_answer = wanted.peek().is_some();
    for token in tokens(output) {
        has_words |= wanted.next_if_eq(&token).is_none() && number(token).is_none();
    }
    has_answer && has_words && wanted.next().is_none()
}

/// Where `token`, a slice of `text`, stands in it.
fn place(text: &[u8], token: &[u8]) -> String {
    let before = &text[..token.as_ptr().addr() - text.as_ptr().addr()];
    let mut lines = before.rsplit(|&byte| byte == b'\n');
    let number = lines.next().map_or(0, |line| tokens(line).count()) + 1;
    format!("line {}, token {number}", lines.count() + 1)
}

/// The part of `token` around the byte at `focus`.
fn quote(token: &[u8], focus: usize) -> String {
    let start = if token.len() <= WIDTH {
        0
    } else {
        focus.saturating_sub(WIDTH / 2)
    };
    let end = token.len().min(start + WIDTH);
    let dots = |is_cut| if is_cut { "..." } else { "" };
    format!(
        "`{}{}{}`",
        dots(start > 0),
        printable(&token[start..end]),
        dots(end < token.len())
    )
}

#[cfg(test)]
mod tests {
    use super::differences;

    fn said(answer: &str, output: &str, float: Option<f64>) -> String {
        let remarks = differences(answer.as_bytes(), output.as_bytes(), float);
        remarks.unwrap_or_default().join(" ")
    }

    #[test]
    fn only_tokens_count() {
        assert_eq!(said("1 2\n3\n", "1\r\n2   3", None), "");
        assert_eq!(said("", " \n", None), "");
        assert!(said("7", "07", None).contains("expected `7`, got `07`"));
    }

    #[test]
    fn the_first_difference_is_placed() {
        assert!(
            said("1\n2 3 4\n", "1\n2 3 5\n", None)
                .contains("line 2, token 3: expected `4`, got `5`")
        );
        assert!(
            said("1\n2 3\n", "1 2", None)
                .contains("after 2 tokens of 3: line 2, token 2 should be `3`")
        );
        assert!(
            said("1\n", "1\n\n9", None).contains("before line 3, token 1, but goes on with `9`")
        );
        assert!(said("1\n", "", None).contains("after 0 tokens of 1"));
        let long = |middle| format!("{0}{middle}{0}", "a".repeat(500));
        let remark = said(&long('x'), &long('y'), None);
        assert!(remark.contains("character 501") && remark.contains("aya") && remark.len() < 200);
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative() {
        let matches = |answer, output| said(answer, output, Some(1e-6)).is_empty();
        for (answer, output) in [
            ("0.1", "0.100001"),
            ("1e9", "1000000900.0"),
            ("2", "2.0000"),
            ("0", "-0"),
            ("inf", "inf"),
        ] {
            assert!(matches(answer, output), "{answer} {output}");
        }
        for (answer, output) in [
            ("0.1", "0.100002"),
            ("1e9", "1000001100.0"),
            ("1.0", "nan"),
            ("nan", "nan"),
            ("inf", "1e308"),
            ("1.0", "inf"),
            ("YES", "yes"),
            ("9007199254740993", "9007199254740992"),
            ("-", "0"),
        ] {
            assert!(!matches(answer, output), "{answer} {output}");
        }
    }

    #[test]
    fn a_tolerance_is_suggested_only_where_it_would_do() {
        assert!(said("a 0.3333333", "a 0.333333333", None).ends_with("--float 1e-6."));
        assert!(said("0.33333", "0.333", None).ends_with("--float 1e-3."));
        for (answer, output) in [
            ("0.5", "1.5"),
            ("0.50 3", "0.5 4"),
            ("1000000000", "1000000001"),
            ("0.50", "0.5 1"),
        ] {
            assert!(
                !said(answer, output, None).contains("--float"),
                "{answer} {output}"
            );
        }
    }

    #[test]
    fn debug_prints_are_told_from_surplus_numbers() {
        assert!(said("3", "n = 2\n3", None).contains("debug"));
        assert!(!said("3", "2 3", None).contains("debug"));
    }
}
