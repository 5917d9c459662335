//! Draws a board, and a line of play on it.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::layout::{MARKED, STRONG, gallery, paint};
use twincheck_text::{counted, join};

use super::input::Board;
use super::sides::{Move, ReferenceBoard, View, merged_cells};
use crate::{Picture, follow};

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

/// `allowed` is how many moves the puzzle gives.
pub fn line(input: &Board, moves: &[String], allowed: u32) -> Picture {
    let played = follow(
        &ReferenceBoard::new(input),
        &moves[..moves.len().min(allowed as usize)],
    );
    let answer = played
        .last()
        .map_or(input.largest(), |(_, end)| end.0.largest());
    let titled = |title: &str, board: &Board, merged: &[usize]| {
        format!(
            "{}\n{}",
            paint(STRONG, title),
            grid(board, digits(answer), merged)
        )
    };
    let mut board = input.clone();
    let mut drawings: Vec<String> = vec![titled("start", &board, &[])];
    for (number, (mv, state)) in (1..).zip(&played) {
        let View(after) = state.view();
        drawings.push(titled(
            &format!("{number}. {mv}"),
            &after,
            &merged_cells(&board, *mv, &after),
        ));
        board = after;
    }
    let tile = paint(STRONG, answer);
    let outcome = match played.len() {
        0 => {
            format!("The largest tile is {tile} from the start; {allowed} moves make none larger.")
        }
        used => format!(
            "The largest tile is {tile}, after {} of {allowed}. [ ] marks a merge.",
            counted(used, "move")
        ),
    };
    Picture {
        text: format!("{}\n\n{outcome}", gallery(&drawings)),
        reached: answer.into(),
        played: played.len(),
    }
}
