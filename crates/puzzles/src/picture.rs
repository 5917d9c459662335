//! States and lines of play as plain data, which a terminal and a page each draw in their own way.

use std::fmt::{self, Display};

use serde::Serialize;
use twincheck_text::layout::{STRONG, gallery, paint};

use crate::Answer;

/// No more frames of one line of play or one script are kept. A game of 1,000 cards fits.
pub const MOST_FRAMES: usize = 1_200;
const ARROWS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Cell {
    Empty,
    Tile(u32),
    /// Direction 1 is up, and each next one is 45° further counterclockwise.
    Fish {
        number: u8,
        direction: u8,
    },
    /// Only a faulty engine has the shark `above` a fish.
    Shark {
        direction: u8,
        above: Option<u8>,
    },
    /// The `taker` is 0 for the first player, and `None` while the card lies on the table.
    Card {
        value: u32,
        taker: Option<u8>,
    },
    /// Stands for the cards that are left out of a long row.
    Gap {
        cards: usize,
        taken: bool,
    },
}

/// A faulty engine may hold any number where a direction belongs.
fn arrow(direction: u8) -> char {
    *ARROWS
        .get(usize::from(direction.wrapping_sub(1)))
        .unwrap_or(&'?')
}

/// The cell as a terminal shows it.
impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Cell::Empty => ".".to_owned(),
            Cell::Tile(value) | Cell::Card { value, .. } => value.to_string(),
            Cell::Fish { number, direction } => format!("{number}{}", arrow(direction)),
            Cell::Shark { direction, above } => match above {
                Some(fish) => format!("S/{fish}"),
                None => format!("S{}", arrow(direction)),
            },
            Cell::Gap { cards, .. } => format!("({cards} more)"),
        })
    }
}

/// One state of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagram {
    /// The width of a grid. A row of cards has none.
    pub columns: Option<usize>,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// The cells that the move brings out: tiles that have merged, or the card that is taken.
    pub marked: Vec<usize>,
    /// The rest of the state, such as the score, by name.
    pub facts: Vec<(&'static str, String)>,
}

/// The indexes of the cells and facts in which two diagrams differ.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Differences {
    pub cells: Vec<usize>,
    pub facts: Vec<usize>,
}

impl Diagram {
    pub fn differences(&self, other: &Diagram) -> Differences {
        fn indexes<T: PartialEq>(one: &[T], other: &[T]) -> Vec<usize> {
            let all = 0..one.len().max(other.len());
            all.filter(|&at| one.get(at) != other.get(at)).collect()
        }
        Differences {
            cells: indexes(&self.cells, &other.cells),
            facts: indexes(&self.facts, &other.facts),
        }
    }
}

/// A state, and what led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub title: String,
    pub diagram: Diagram,
    /// In the last frame of a game, a sentence about its result. It may hold a terminal's styles.
    pub outcome: Option<String>,
}

impl Frame {
    pub fn new(title: impl Display, diagram: Diagram) -> Self {
        Frame {
            title: title.to_string(),
            diagram,
            outcome: None,
        }
    }
}

/// What the rules make of a line of play. Its `Display` is the drawing for a terminal.
pub struct Picture {
    /// The first [`MOST_FRAMES`] frames. There is at least the start.
    pub frames: Vec<Frame>,
    /// Whether there were more.
    pub is_cut: bool,
    /// All frames, drawn for a terminal.
    pub text: String,
    pub reached: Answer,
    /// How many of the moves were legal.
    pub played: usize,
    /// Why the line does not bear out the answer that was given with it.
    pub objection: Option<String>,
}

impl Picture {
    /// One game on a grid, with a frame for the start and one for each move.
    pub(crate) fn of_grids(
        mut frames: Vec<Frame>,
        draw: impl Fn(&Diagram) -> String,
        outcome: String,
        reached: Answer,
    ) -> Self {
        let titled =
            |frame: &Frame| format!("{}\n{}", paint(STRONG, &frame.title), draw(&frame.diagram));
        let drawings: Vec<String> = frames.iter().map(titled).collect();
        let text = format!("{}\n\n{outcome}", gallery(&drawings));
        let played = frames.len() - 1;
        frames[played].outcome = Some(outcome);
        Picture {
            frames,
            is_cut: false,
            text,
            reached,
            played,
            objection: None,
        }
    }
}

impl Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        self.objection
            .iter()
            .try_for_each(|line| write!(f, "\n{line}"))
    }
}
