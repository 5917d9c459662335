//! Grades an output against the answer, where there is no checker.

mod hints;
mod tokens;

use bstr::ByteSlice;
pub use tokens::{Blanks, Comparison, Tolerance, tokens};
use twincheck_text::{counted, grouped, printable};

use crate::check::problem::Grade;

/// How many bytes of a token are quoted.
const WIDTH: usize = 40;

pub fn grade(answer: &[u8], output: &[u8], comparison: Comparison) -> Grade {
    if answer == output && comparison.tolerance.is_none() {
        return Grade::Right;
    }
    if let Some(remarks) = differences(answer, output, comparison) {
        return Grade::Wrong(remarks);
    }
    let line = match comparison.blanks {
        Blanks::Exact => line_with_any_other_blank(answer, output),
        Blanks::Ignored => None,
        // A tolerance compares numbers, which may be of any width.
        _ if comparison.tolerance.is_some() => None,
        Blanks::Unknown | Blanks::Trimmed => line_with_other_blanks(answer, output),
    };
    let wrong = |line: usize, counted: &str| {
        Grade::Wrong(vec![format!(
            "The tokens are right, but the blanks differ from line {line} on. The judge counts {counted}."
        )])
    };
    match (line, comparison.blanks) {
        (None, _) => Grade::Right,
        (Some(line), Blanks::Exact) => wrong(line, "every blank and line break"),
        (Some(line), Blanks::Trimmed) => wrong(line, "leading and repeated blanks"),
        (Some(line), _) => Grade::Tolerated(format!(
            "the tokens match, but the blanks differ from line {line} on, which matters in a drawing and to some judges."
        )),
    }
}

/// Without the blanks at the ends of its lines and at its own end.
pub fn trimmed(text: &[u8]) -> Vec<u8> {
    bstr::join(
        "\n",
        text.trim_ascii_end().lines().map(<[u8]>::trim_ascii_end),
    )
}

/// The line of `output` on which the trimmed texts part. A line break counts as one blank.
fn line_with_other_blanks(answer: &[u8], output: &[u8]) -> Option<usize> {
    let (answer, output) = (trimmed(answer), trimmed(output));
    let flat = |byte: &u8| if *byte == b'\n' { b' ' } else { *byte };
    let at = answer
        .iter()
        .zip(&output)
        .position(|(a, b)| flat(a) != flat(b))?;
    Some(output[..at].find_iter("\n").count() + 1)
}

/// The line of `output` on which the blanks before, between or after the tokens first differ.
fn line_with_any_other_blank(answer: &[u8], output: &[u8]) -> Option<usize> {
    // A line end is one byte on every system, and a token is one mark whatever its width.
    let layout = |text: &[u8]| {
        let mut layout = text.replace("\r\n", "\n");
        let in_tokens = layout.iter_mut().filter(|byte| !byte.is_ascii_whitespace());
        in_tokens.for_each(|byte| *byte = b'x');
        layout.dedup_by(|a, b| *a == b'x' && *b == b'x');
        layout
    };
    let (answer, output) = (layout(answer), layout(output));
    let same = answer.iter().zip(&output).take_while(|(a, b)| a == b);
    (answer != output).then(|| same.filter(|(byte, _)| **byte == b'\n').count() + 1)
}

/// Nothing if `output` matches `answer`, and otherwise sentences on how it does not.
pub fn differences(answer: &[u8], output: &[u8], comparison: Comparison) -> Option<Vec<String>> {
    let (wanted, printed) = comparison.first_difference(answer, output)?;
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
    // Where the judge's rules are known, advice on how to change them would mislead.
    if matches!(comparison.blanks, Blanks::Unknown | Blanks::Trimmed) {
        remarks.extend(hints::hint(answer, output, comparison));
    }
    Some(remarks)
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
    use super::*;

    fn said(answer: &str, output: &str, float: Option<f64>) -> String {
        let comparison = Comparison {
            tolerance: float.map(Tolerance::of),
            ..Comparison::default()
        };
        let remarks = differences(answer.as_bytes(), output.as_bytes(), comparison);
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
    fn near_misses_are_named() {
        for (answer, output, hint) in [
            ("YES 3", "Yes 3", "case of the letters"),
            ("7 09", "+7 9", "leading zeros"),
            ("1 0 1", "101", "a blank between them"),
            ("1 2 3", "3 1 2", "--checker"),
            ("YES\n1 2 3", "YES\n4 5 6", "--checker"),
        ] {
            assert!(
                said(answer, output, None).contains(hint),
                "{answer} {output}"
            );
        }
        for (answer, output) in [("YES", "NO"), ("5\n6\n", "5\n7\n"), ("3\n1 2", "4\n1 2")] {
            assert!(
                said(answer, output, None).ends_with("`."),
                "{answer} {output}"
            );
        }
    }

    #[test]
    fn leading_and_repeated_blanks_count_but_trailing_ones_and_line_breaks_do_not() {
        let grade = |answer: &str, output: &str, blanks| {
            grade(
                answer.as_bytes(),
                output.as_bytes(),
                Comparison {
                    blanks,
                    ..Comparison::default()
                },
            )
        };
        for output in ["1 2\n3", "1 2 \r\n3\t\n\n", "1\n2 3\n"] {
            assert_eq!(
                grade("1 2\n3\n", output, Blanks::Trimmed),
                Grade::Right,
                "{output:?}"
            );
        }
        for output in [" 1 2\n3", "1  2\n3", "1 2\n\n3", "1\t2\n3"] {
            assert!(
                matches!(grade("1 2\n3\n", output, Blanks::Trimmed), Grade::Wrong(_)),
                "{output:?}"
            );
            assert!(
                matches!(
                    grade("1 2\n3\n", output, Blanks::Unknown),
                    Grade::Tolerated(_)
                ),
                "{output:?}"
            );
        }
    }

    #[test]
    fn a_package_may_ignore_case_count_every_blank_and_bound_each_error_apart() {
        let is_right = |answer: &str, output: &str, comparison| {
            grade(answer.as_bytes(), output.as_bytes(), comparison) == Grade::Right
        };
        let lax = Comparison {
            ignores_case: true,
            blanks: Blanks::Ignored,
            tolerance: None,
        };
        assert!(is_right("YES 1\n", " yes\n\n1", lax) && !is_right("1", "1.0", lax));
        let exact = Comparison {
            blanks: Blanks::Exact,
            ..lax
        };
        assert!(is_right("a b\n", "A b\r\n", exact));
        for output in ["a b", "a b \n", "a\nb\n", " a b\n"] {
            assert!(!is_right("a b\n", output, exact), "{output:?}");
        }
        let within = |absolute, relative| Comparison {
            tolerance: Some(Tolerance {
                absolute,
                relative,
                covers_whole_numbers: true,
                nan_is_a_word: true,
            }),
            ..lax
        };
        assert!(is_right("1000", "1001", within(0.0, 1e-3)));
        assert!(!is_right("0.001", "0.0011", within(0.0, 1e-3)));
        assert!(is_right("0.001", "0.0011", within(1e-3, 0.0)));
        assert!(!is_right("1000", "1001", within(1e-3, 0.0)));
    }

    #[test]
    fn debug_prints_are_told_from_surplus_numbers() {
        assert!(said("3", "n = 2\n3", None).contains("debug"));
        assert!(!said("3", "2 3", None).contains("debug"));
    }
}
