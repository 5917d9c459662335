//! The shark's input and its text.

use std::fmt::{self, Display};
use std::str::FromStr;

use twincheck_text::{Format, InputError, InputPlace, Numbers, join};

pub const SIDE: usize = 4;
pub const FISH: usize = SIDE * SIDE;
pub const DIRECTIONS: usize = 8;

/// Row and column steps of directions 1 to 8.
const STEPS: [(isize, isize); DIRECTIONS] = [
    (-1, 0),
    (-1, -1),
    (0, -1),
    (1, -1),
    (1, 0),
    (1, 1),
    (0, 1),
    (-1, 1),
];

/// The cell `distance` away, unless that is outside the sea. Cells are numbered row by
/// row, and directions from 0.
pub fn ahead(cell: usize, direction: usize, distance: u8) -> Option<usize> {
    let (down, right) = STEPS[direction];
    let row = (cell / SIDE).wrapping_add_signed(down * isize::from(distance));
    let column = (cell % SIDE).wrapping_add_signed(right * isize::from(distance));
    (row < SIDE && column < SIDE).then(|| row * SIDE + column)
}

/// Rows of `(fish number, direction)`, with `(0, 0)` where there is no fish.
pub type Cells = [[(u8, u8); SIDE]; SIDE];

/// A full sea, before the shark enters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sea(pub Cells);

impl Sea {
    /// The fish, row by row.
    pub fn fish_mut(&mut self) -> &mut [(u8, u8)] {
        self.0.as_flattened_mut()
    }
}

impl Format for Sea {
    fn read(numbers: &mut Numbers) -> Result<Self, InputError> {
        let mut cells: Cells = Cells::default();
        let mut seen: [Option<InputPlace>; FISH] = [None; FISH];
        numbers.begin_rows(2);
        for (index, row) in cells.iter_mut().enumerate() {
            let pairs = numbers
                .row(&format!("row {}", index + 1), 2 * SIDE)?
                .chunks(2);
            for (cell, pair) in row.iter_mut().zip(pairs) {
                let fish = pair[0].within("a fish's number", 1..=FISH)?;
                let direction = pair[1].within("a direction", 1..=DIRECTIONS)?;
                if let Some(first) = seen[fish - 1].replace(pair[0].place) {
                    let rule = format!(
                        "fish {fish} is repeated from {first}; each of 1 to 16 appears once"
                    );
                    return Err(pair[0].place.error(rule));
                }
                *cell = (fish as u8, direction as u8);
            }
        }
        Ok(Sea(cells))
    }
}

impl FromStr for Sea {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text)
    }
}

impl Display for Sea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: [(u8, u8); SIDE]| join(row.map(<[u8; 2]>::from).as_flattened(), " ");
        f.write_str(&join(self.0.map(row), "\n"))
    }
}
