//! Draws a board, and a line of play on it.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::layout::{MARKED, STRONG, paint};
use twincheck_text::{counted, join};

use super::input::Board;
use super::sides::{Move, ReferenceBoard, View, merged_cells};
use crate::picture::{Cell, Diagram, Frame};
use crate::trace::Depicted;
use crate::{Picture, follow};

fn diagram(board: &Board, merged: Vec<usize>) -> Diagram {
    let cell = |&tile: &u32| match tile {
        0 => Cell::Empty,
        _ => Cell::Tile(tile),
    };
    Diagram {
        columns: Some(board.side),
        cells: board.tiles.iter().map(cell).collect(),
        marked: merged,
        facts: Vec::new(),
    }
}

impl Depicted for ReferenceBoard {
    fn diagram(View(board): &View, _: &[(View, Move)]) -> Diagram {
        diagram(board, Vec::new())
    }
}

/// The board in cells `digits` wide, with brackets around those that have merged.
fn grid(diagram: &Diagram, digits: usize) -> String {
    let width = digits + 1;
    let draw = |(index, cell): (usize, &Cell)| match diagram.marked.contains(&index) {
        true => paint(MARKED, format!("{:>width$}]", format!("[{cell}"))),
        false => format!("{cell:>width$} "),
    };
    let cells: Vec<String> = diagram.cells.iter().enumerate().map(draw).collect();
    let side = diagram.columns.unwrap_or(0).max(1);
    join(cells.chunks(side).map(<[String]>::concat), "\n")
}

fn digits(tile: u32) -> usize {
    tile.to_string().len()
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let drawing = grid(
            &diagram(&self.0, Vec::new()),
            digits(self.0.largest()).max(2),
        );
        f.write_str(&join(drawing.lines().map(str::trim_end), "\n"))
    }
}

/// `allowed` is how many moves the puzzle gives.
pub fn line(input: &Board, moves: &[String], allowed: u32) -> Picture {
    let played = follow(
        &ReferenceBoard::new(input),
        &moves[..moves.len().min(allowed as usize)],
    );
    let mut board = input.clone();
    let mut frames = vec![Frame::new("start", diagram(&board, Vec::new()))];
    for (number, (mv, state)) in (1..).zip(&played) {
        let View(after) = state.view();
        let merged = merged_cells(&board, *mv, &after);
        frames.push(Frame::new(
            format!("{number}. {mv}"),
            diagram(&after, merged),
        ));
        board = after;
    }
    let answer = board.largest();
    let tile = paint(STRONG, answer);
    let outcome = match played.len() {
        0 => {
            format!("The largest tile is {tile} from the start; {allowed} moves make none larger.")
        }
        used => format!(
            "The largest tile is {tile}, after {} of {allowed}.",
            counted(used, "move")
        ),
    };
    let draw = |diagram: &Diagram| grid(diagram, digits(answer));
    let mut picture = Picture::of_grids(frames, draw, outcome, answer.into());
    if !played.is_empty() {
        picture.text += " [ ] marks a merge.";
    }
    picture
}
