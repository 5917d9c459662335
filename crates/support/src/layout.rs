//! Blocks of text next to each other.

use super::join;

/// No row of blocks is wider than this, unless one block is.
pub const PAGE_WIDTH: usize = 100;
const GAP: usize = 4;

/// The characters in the longest line of `block`, without its ANSI styles.
pub fn width(block: &str) -> usize {
    let visible = |line: &str| {
        let mut pieces = line.split("\x1b[");
        let first = pieces.next();
        let styled = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, text)| text));
        let texts = first.into_iter().chain(styled);
        texts.map(|text| text.chars().count()).sum()
    };
    block.lines().map(visible).max().unwrap_or(0)
}

/// A series of drawings in equal columns, from left to right, in as many rows as the page needs.
pub fn gallery(drawings: &[String]) -> String {
    let widest = drawings.iter().map(|drawing| width(drawing)).max();
    let column = widest.unwrap_or(0) + GAP;
    let rows = drawings.chunks(((PAGE_WIDTH + GAP) / column).max(1));
    join(rows.map(|drawings| row(drawings, |_| column)), "\n\n")
}

/// Blocks to compare: all in one row, or else all below each other.
pub fn side_by_side(blocks: &[String]) -> String {
    let column = |block: &str| width(block) + GAP;
    if blocks.iter().map(|block| column(block)).sum::<usize>() > PAGE_WIDTH {
        return blocks.join("\n\n");
    }
    row(blocks, column)
}

fn row(blocks: &[String], column: impl Fn(&str) -> usize) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max();
    let mut lines = vec![String::new(); height.unwrap_or(0)];
    for block in blocks {
        let (column, mut parts) = (column(block), block.lines());
        for line in &mut lines {
            let part = parts.next().unwrap_or("");
            *line += part;
            *line += &" ".repeat(column - width(part));
        }
    }
    join(lines.iter().map(|line| line.trim_end()), "\n")
}

#[cfg(test)]
mod tests {
    use super::gallery;

    #[test]
    fn styles_take_no_room_and_rows_wrap_at_the_page() {
        let bold = "\x1b[1;31mm\x1b[0m";
        let drawings = [format!("{bold}\nbc"), "d\ne".to_owned()];
        assert_eq!(gallery(&drawings), format!("{bold}     d\nbc    e"));
        let lines = |width| gallery(&vec!["x".repeat(width); 2]).lines().count();
        assert_eq!((lines(48), lines(49)), (1, 3));
    }
}
