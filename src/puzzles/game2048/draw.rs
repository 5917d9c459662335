//! Draws a board, and the best line of play on it.

use std::fmt::{self, Display};

use super::input::Board;
use super::sides::{Move, View, best_line, merged_cells, slide};
use crate::layout::{MARKED, STRONG, gallery, paint};
use crate::text::{counted, join};

/// The board in cells `digits` wide, with brackets around those in `merged`.
fn grid(board: &Board, digits: usize, merged: &[usize]) -> String {
    let cell = |index: usize| {
        let width = digits + 1;
        match board.tiles[index] {
            0 => format!("{:>width$} ", "."),
            tile if merged.contains(&index) => {
                paint(MARKED, format!("{:>width$}]", format!("[{tile}")))
            }
            tile => format!("{tile:>width$} "),
        }
    };
    let row = |row: usize| {
        Move::Left
            .lane(board.side, row)
            .map(cell)
            .collect::<String>()
    };
    join((0..board.side).map(row), "\n")
}

fn digits(tile: u32) -> usize {
    tile.to_string().len()
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawing = grid(&self.0, digits(self.0.largest()).max(2), &[]);
        f.write_str(&join(drawing.lines().map(str::trim_end), "\n"))
    }
}

pub fn explain(input: &Board, moves: u32) -> String {
    let (answer, line) = best_line(input, moves);
    let titled = |title: &str, board: &Board, merged: &[usize]| {
        format!(
            "{}\n{}",
            paint(STRONG, title),
            grid(board, digits(answer), merged)
        )
    };
    let mut board = input.clone();
    let mut drawings: Vec<String> = vec![titled("start", &board, &[])];
    for (number, &mv) in (1..).zip(&line) {
        let after = slide(&board, mv);
        drawings.push(titled(
            &format!("{number}. {mv}"),
            &after,
            &merged_cells(&board, mv, &after),
        ));
        board = after;
    }
    let tile = paint(STRONG, answer);
    let outcome = match line.len() {
        0 => format!("The largest tile is {tile} from the start; {moves} moves make none larger."),
        used => format!(
            "The largest tile is {tile}, after {} of {moves}. [ ] marks a merge.",
            counted(used, "move")
        ),
    };
    format!("{}\n\n{outcome}", gallery(&drawings))
}
