//! Titled blocks of text, with differing words marked.

use twincheck_support::PAGE_WIDTH;

const MARK: char = '*';
const GAP: &str = "… ";
/// In an excerpt, this many words stay on each side of one that differs.
const CONTEXT: usize = 4;

/// `text` below its title, with a mark on each word that differs from the word at the same place in
/// `other`. With `may_cut`, a line that is wider than the page becomes an excerpt.
pub(super) fn draw(title: &str, text: &str, other: &str, may_cut: bool) -> String {
    let (mut lines, mut others) = (vec![title.to_owned()], other.lines());
    for line in text.lines() {
        let line = mark(line, others.next().unwrap_or(""));
        let is_cut = may_cut && line.len() > PAGE_WIDTH && line.contains(MARK);
        lines.push(if is_cut { excerpt(&line) } else { line });
    }
    lines.join("\n")
}

/// `line` without the stretches that are far from any mark.
fn excerpt(line: &str) -> String {
    let words: Vec<&str> = line.split_inclusive([' ', MARK]).collect();
    let is_near_mark = |index: usize| {
        let near = index.saturating_sub(CONTEXT)..words.len().min(index + CONTEXT + 1);
        words[near].iter().any(|word| word.ends_with(MARK))
    };
    let shown = |index: usize| {
        if is_near_mark(index) {
            words[index]
        } else {
            GAP
        }
    };
    let mut kept: Vec<&str> = (0..words.len()).map(shown).collect();
    kept.dedup_by(|one, other| *one == GAP && one == other);
    kept.concat().trim_end().to_owned()
}

/// The mark takes the place of the space after a word, so that columns stay aligned.
fn mark(line: &str, other: &str) -> String {
    let mut others = other.split(' ').filter(|word| !word.is_empty());
    let mut marked = String::new();
    for piece in line.split(' ') {
        let differs = !piece.is_empty() && others.next() != Some(piece);
        marked.push_str(piece);
        marked.push(if differs { MARK } else { ' ' });
    }
    marked.trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::draw;

    #[test]
    fn an_excerpt_cuts_only_long_lines_and_keeps_each_difference() {
        let excerpt = |before: &str, after: &str| {
            let line = |word| format!("{before}a b c d {word} e f g h{after}");
            draw("", &line("old"), &line("new"), true)
                .trim_start_matches('\n')
                .to_owned()
        };
        let padding = " word ".repeat(30);
        assert_eq!(excerpt(&padding, &padding), "… a b c d old*e f g h …");
        assert_eq!(excerpt("", &padding), "a b c d old*e f g h …");
        assert_eq!(excerpt("x y ", " z"), "x y a b c d old*e f g h z");
        assert_eq!(draw("", &padding, &padding, true)[1..], *padding.trim_end());
    }
}
