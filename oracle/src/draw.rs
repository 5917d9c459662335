//! Blocks of text next to each other, with differing words marked.

/// Panels that together are wider than this go below each other.
const PAGE_WIDTH: usize = 100;
const GAP: usize = 4;
const MARK: char = '*';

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

    fn width(&self) -> usize {
        self.0
            .iter()
            .map(|line| line.chars().count())
            .max()
            .unwrap_or(0)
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
    let widths: Vec<usize> = panels.iter().map(|panel| panel.width() + GAP).collect();
    if widths.iter().sum::<usize>() > PAGE_WIDTH {
        let blocks: Vec<String> = panels.iter().map(|panel| panel.0.join("\n")).collect();
        return blocks.join("\n\n");
    }
    let height = panels.iter().map(|panel| panel.0.len()).max().unwrap_or(0);
    let row = |row: usize| {
        let cells = panels.iter().zip(&widths).map(|(panel, &width)| {
            format!("{:width$}", panel.0.get(row).map_or("", String::as_str))
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    (0..height).map(row).collect::<Vec<String>>().join("\n")
}
