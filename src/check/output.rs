//! Reads what a program printed.

use crate::puzzles::Answer;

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
pub fn hint(stdout: &[u8], expected: &Answer) -> Option<&'static str> {
    let wanted: Vec<String> = expected.0.iter().map(i64::to_string).collect();
    let text = String::from_utf8_lossy(stdout);
    if text.trim().is_empty() {
        return Some("The program printed nothing. Is its output flushed, and written to stdout?");
    }
    if text.split_whitespace().eq(&wanted) {
        return Some("The numbers are right, but each belongs on a line of its own.");
    }
    let is_plain_answer = answer(stdout).is_some_and(|answer| answer.0.len() == wanted.len());
    let mut printed = text.split(|c: char| !c.is_ascii_digit() && c != '-');
    let among = wanted
        .iter()
        .all(|number| printed.any(|word| word == number));
    (among && !is_plain_answer).then_some(
        "The right answer is among the output. A judge takes anything else on stdout as a wrong \
         answer: remove the debug prints, or send them to stderr.",
    )
}
