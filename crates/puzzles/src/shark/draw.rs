//! Draws a sea, and a hunt in it.

use std::fmt::{self, Display};

use twincheck_oracle::Reference;
use twincheck_text::join;
use twincheck_text::layout::{MARKED, STRONG, paint, plain};

use super::Shark;
use super::faults::meals;
use super::input::{SIDE, Sea};
use super::sides::{Move, ReferenceSea, View};
use crate::picture::{Cell, Diagram, Frame};
use crate::trace::Depicted;
use crate::{Drawing, Picture, follow};

fn diagram(view: &View) -> Diagram {
    let (row, column, heading) = view.shark;
    let cell = |(index, &(number, direction)): (usize, &(u8, u8))| match number {
        _ if (index / SIDE, index % SIDE) == (row, column) => Cell::Shark {
            direction: heading,
            above: (number != 0).then_some(number),
        },
        0 => Cell::Empty,
        _ => Cell::Fish { number, direction },
    };
    Diagram {
        columns: Some(SIDE),
        cells: view.cells.iter().flatten().enumerate().map(cell).collect(),
        marked: Vec::new(),
        facts: vec![("score", view.score.to_string())],
    }
}

impl Depicted for ReferenceSea {
    fn diagram(view: &View, _: &[(View, Move)]) -> Diagram {
        diagram(view)
    }
}

fn sea(diagram: &Diagram) -> String {
    let draw = |cell: &Cell| match cell {
        Cell::Shark { above: None, .. } => paint(MARKED, format!("{cell:>3}")),
        Cell::Empty => format!("{cell:^3}"),
        _ => format!("{cell:>3}"),
    };
    let rows = diagram.cells.chunks(SIDE);
    join(rows.map(|row| join(row.iter().map(draw), "  ")), "\n")
}

impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\nscore {}", plain(&sea(&diagram(self))), self.score)
    }
}

impl Drawing for Shark {
    fn summary(input: &Sea) -> String {
        format!("a sea whose best hunt eats {} fish", meals(input))
    }

    fn draw(input: &Sea, moves: &[String]) -> Picture {
        let start = ReferenceSea::new(input);
        let played = follow(&start, moves);
        let mut meals: Vec<u32> = vec![start.view().score];
        let entry = format!("enters, eats {}", meals[0]);
        let mut frames = vec![Frame::new(entry, diagram(&start.view()))];
        for (mv, state) in &played {
            let view = state.view();
            let title = match mv {
                Move::Swim => "the fish swim".to_owned(),
                Move::Jump(distance) => {
                    let fish = view.score - meals.iter().sum::<u32>();
                    meals.push(fish);
                    format!("moves {distance}, eats {fish}")
                }
            };
            frames.push(Frame::new(title, diagram(&view)));
        }
        let end = played.last().map_or(&start, |(_, state)| state);
        let ending = if end.moves().is_empty() {
            "No fish is ahead of the shark (S), so the hunt ends"
        } else {
            "The shark (S) stops here"
        };
        let sum = if meals.len() > 1 {
            format!("{} = ", join(&meals, " + "))
        } else {
            String::new()
        };
        let score = end.view().score;
        let outcome = format!("{ending} with {sum}{}.", paint(STRONG, score));
        Picture::of_grids(frames, sea, outcome, score.into())
    }
}
