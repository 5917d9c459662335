//! Titled blocks of text, with differing words marked.

use twincheck_support::PAGE_WIDTH;

const MARK: char = '*';
/// In an excerpt, this many words stay on each side of one that differs.
const CONTEXT: usize = 4;

/// A title and the lines below it.
pub(crate) struct Panel(Vec<String>);

impl Panel {
    pub(crate) fn plain(title: &str, text: &str) -> Self {
        Panel::marked(title, text, text)
    }

    /// Marks each word of `text` that differs from the word at the same place in `other`.
    pub(crate) fn marked(title: &str, text: &str, other: &str) -> Self {
        let mut others = other.lines();
        let body = text
            .lines()
            .map(|line| mark(line, others.next().unwrap_or("")));
        Panel(std::iter::once(title.to_owned()).chain(body).collect())
    }

    /// Cuts from each line that is wider than the page the stretches far from any mark.
    pub(crate) fn excerpt(self) -> Self {
        let shorten = |line: String| {
            let words: Vec<&str> = line.split_inclusive([' ', MARK]).collect();
            let is_near = |index: usize| {
                let near = index.saturating_sub(CONTEXT)..words.len().min(index + CONTEXT + 1);
                words[near].iter().any(|word| word.ends_with(MARK))
            };
            let shown = |index: usize| if is_near(index) { words[index] } else { "… " };
            let mut kept: Vec<&str> = (0..words.len()).map(shown).collect();
            kept.dedup_by(|one, other| *one == "… " && one == other);
            let is_cut = line.len() > PAGE_WIDTH && line.contains(MARK);
            if is_cut {
                kept.concat().trim_end().to_owned()
            } else {
                line.clone()
            }
        };
        Panel(self.0.into_iter().map(shorten).collect())
    }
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

pub(crate) fn side_by_side(panels: &[Panel]) -> String {
    let blocks: Vec<String> = panels.iter().map(|panel| panel.0.join("\n")).collect();
    twincheck_support::side_by_side(&blocks)
}

#[cfg(test)]
mod tests {
    use super::Panel;

    #[test]
    fn an_excerpt_cuts_only_long_lines_and_keeps_each_difference() {
        let excerpt = |before: &str, after: &str| {
            let line = |word| format!("{before}a b c d {word} e f g h{after}");
            Panel::marked("", &line("old"), &line("new"))
                .excerpt()
                .0
                .remove(1)
        };
        let padding = " word ".repeat(30);
        assert_eq!(excerpt(&padding, &padding), "… a b c d old*e f g h …");
        assert_eq!(excerpt("", &padding), "a b c d old*e f g h …");
        assert_eq!(excerpt("x y ", " z"), "x y a b c d old*e f g h z");
        assert_eq!(
            Panel::plain("", &padding).excerpt().0[1],
            padding.trim_end()
        );
    }
}
