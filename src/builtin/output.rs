//! Reads what a program printed.

use twincheck_puzzles::Answer;
use twincheck_text::counted;

/// The output as an answer, if it is one number a line and nothing else. Blank lines and blanks
/// around a number do not matter; `+7` and `07` do, as they would to a judge.
pub fn answer(stdout: &[u8]) -> Option<Answer> {
    let lines = str::from_utf8(stdout)
        .ok()?
        .lines()
        .map(str::trim_ascii)
        .filter(|line| !line.is_empty());
    let number = |line: &str| {
        line.parse::<i64>()
            .ok()
            .filter(|number| number.to_string() == line)
    };
    lines.map(number).collect::<Option<_>>().map(Answer)
}

/// What is amiss with an output that is not `expected`, other than being another answer.
pub fn hint(stdout: &[u8], expected: &Answer) -> Option<String> {
    let wanted: Vec<String> = expected.0.iter().map(i64::to_string).collect();
    let text = String::from_utf8_lossy(stdout);
    if text.split_whitespace().eq(&wanted) {
        return Some("The numbers are right, but each belongs on a line of its own.".to_owned());
    }
    let values = text.split_whitespace().map(|word| word.parse::<f64>().ok());
    if values.eq(expected.0.iter().map(|&value| Some(value as f64))) {
        return Some("The values are right, but must be printed as plain integers.".to_owned());
    }
    if let Some(Answer(numbers)) = answer(stdout) {
        let differs = numbers.iter().zip(&expected.0).position(|(a, b)| a != b);
        return match differs {
            _ if numbers.len() != wanted.len() => Some(format!(
                "The output has {}, and the answer has {}.",
                counted(numbers.len(), "number"),
                wanted.len()
            )),
            Some(index) if wanted.len() > 1 => Some(format!(
                "The first difference is at number {}: expected {}, got {}.",
                index + 1,
                wanted[index],
                numbers[index]
            )),
            _ => None,
        };
    }
    // A number that stands alone on its line, or after a label. One in a row of others may be chance.
    let is_label = |c: char| !c.is_ascii_digit() && c != '-';
    let mut ends = text
        .lines()
        .map(|line| line.trim_start_matches(is_label).trim_end());
    let is_among = wanted.iter().all(|number| ends.any(|end| end == number));
    is_among.then(|| {
        "The right answer is among the output. A judge takes anything else on stdout as a wrong \
         answer: remove the rest, or send it to stderr."
            .to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hint_needs_its_evidence() {
        let outputs = [
            ("64.0", Some("plain integers")),
            ("064", Some("plain integers")),
            ("64\n64", Some("has 2 numbers")),
            ("depth 3\n64", Some("among")),
            ("answer = 64", Some("among")),
            ("64.5", None),
            ("-64", None),
            ("2 64\n4 8", None),
            ("32", None),
        ];
        for (output, words) in outputs {
            let hint = hint(output.as_bytes(), &64.into());
            assert_eq!(hint.is_some(), words.is_some(), "{output}: {hint:?}");
            assert!(hint.unwrap_or_default().contains(words.unwrap_or_default()));
        }
    }
}
