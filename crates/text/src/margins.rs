//! What people put around an input: a caption above it, its answer below.

/// Compared without regard to case. A mark of letters must be a whole word.
const ANSWER_MARKS: [&str; 20] = [
    "=",
    "->",
    "-->",
    ">",
    "→",
    "⇒",
    "#",
    "//",
    "답",
    "정답",
    "출력",
    "예제 출력",
    "예제출력",
    "결과",
    "ans",
    "answer",
    "out",
    "output",
    "expected",
    "sample output",
];
/// A line with more numbers than this is a row with a typing mistake, not a caption.
const MOST_NUMBERS_IN_CAPTION: usize = 3;
const QUOTED_CHARACTERS: usize = 40;

/// Whether `line`, which has no data above it, is a title.
pub fn is_caption(line: &str) -> bool {
    let line = line.trim();
    let numbers = line
        .split([' ', '\t', ',', '\u{a0}'])
        .filter(|word| word.parse::<u64>().is_ok());
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    // `3x` and `2e3` are bad numbers; `1번` and `2048 easy` are titles.
    let worded = letters >= 2 || line.chars().any(|c| c.is_alphabetic() && !c.is_ascii());
    (worded || line.starts_with(['#', '/'])) && numbers.count() <= MOST_NUMBERS_IN_CAPTION
}

/// Whether `line` only opens or closes a block of code in Markdown.
pub fn is_fence(line: &str) -> bool {
    let language = line.trim().strip_prefix("```");
    language.is_some_and(|language| language.chars().all(char::is_alphabetic))
}

pub fn starts_with_answer_mark(text: &str) -> bool {
    ANSWER_MARKS.iter().any(|mark| {
        text.split_at_checked(mark.len())
            .is_some_and(|(start, rest)| {
                let longer_word =
                    mark.ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic);
                start.eq_ignore_ascii_case(mark) && !longer_word
            })
    })
}

/// The start of `text`, in quotes and safe to print.
pub fn quote(text: &str) -> String {
    let text = text.trim();
    let start: String = text.chars().take(QUOTED_CHARACTERS).collect();
    format!(
        "{start:?}{}",
        if start.len() < text.len() { "…" } else { "" }
    )
}
