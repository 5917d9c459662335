//! The input of both 2048 puzzles and its text.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use twincheck_text::{Format, InputError, Numbers, join};

pub const LARGEST_SIDE: usize = 20;
pub const LARGEST_TILE: u32 = 1024;

/// A square board. It is also the view that both sides project to, where tiles may be larger.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    pub side: usize,
    /// Row by row, with 0 for an empty cell.
    pub tiles: Vec<u32>,
}

impl Board {
    /// The board whose value at each row and column is `tile` of them.
    pub fn from_fn(side: usize, mut tile: impl FnMut(usize, usize) -> u32) -> Self {
        let mut tiles = Vec::with_capacity(side * side);
        for row in 0..side {
            tiles.extend((0..side).map(|column| tile(row, column)));
        }
        Board { side, tiles }
    }

    pub fn at(&self, row: usize, column: usize) -> u32 {
        self.tiles[row * self.side + column]
    }

    /// The cells that hold a tile.
    pub fn filled(&self) -> Vec<usize> {
        self.tiles.iter().positions(|&tile| tile != 0).collect()
    }

    pub fn count(&self) -> usize {
        self.tiles.iter().filter(|&&tile| tile != 0).count()
    }

    pub fn largest(&self) -> u32 {
        self.tiles.iter().copied().max().unwrap_or(0)
    }

    /// Whether it keeps the limits of an input.
    pub fn is_valid(&self) -> bool {
        let sized = (1..=LARGEST_SIDE).contains(&self.side);
        sized && self.largest() > 0 && self.tiles.iter().all(|&tile| is_tile(tile))
    }

    /// One of the board's eight rotations and mirror images; 0 is the board itself.
    pub fn symmetry(&self, which: usize) -> Self {
        let flip = |index: usize, bit: usize| {
            if which & bit == 0 {
                index
            } else {
                self.side - 1 - index
            }
        };
        Board::from_fn(self.side, |row, column| {
            let (row, column) = if which & 4 == 0 {
                (row, column)
            } else {
                (column, row)
            };
            self.at(flip(row, 1), flip(column, 2))
        })
    }

    pub fn map(&self, change: impl Fn(u32) -> u32) -> Self {
        Board {
            side: self.side,
            tiles: self.tiles.iter().copied().map(change).collect(),
        }
    }
}

fn is_tile(value: u32) -> bool {
    value == 0 || (value.is_power_of_two() && (2..=LARGEST_TILE).contains(&value))
}

impl Format for Board {
    fn read(numbers: &mut Numbers) -> Result<Self, InputError> {
        let side = match numbers.side_of_bare_square() {
            Some(side) if side <= LARGEST_SIDE => side,
            Some(side) => {
                let rule =
                    format!("the list has {side} rows, but N must be from 1 to {LARGEST_SIDE}");
                return Err(numbers.start().error(rule));
            }
            None => numbers.take("N (the side of the board)", 1..=LARGEST_SIDE)?,
        };
        numbers.begin_rows(1);
        let mut tiles: Vec<u32> = Vec::new();
        for row in 1..=side {
            for tile in numbers.row(&format!("row {row}"), side)? {
                if !is_tile(tile.value) {
                    let rule = "but must be 0 or a power of two from 2 to 1,024";
                    return Err(tile
                        .place
                        .error(format!("a tile is {}, {rule}", tile.value)));
                }
                tiles.push(tile.value);
            }
        }
        let board = Board { side, tiles };
        if board.count() == 0 {
            return Err(numbers
                .start()
                .error("the board is empty, but must have at least one tile"));
        }
        Ok(board)
    }
}

impl FromStr for Board {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        Self::parse(text)
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.side)?;
        self.tiles
            .chunks(self.side)
            .try_for_each(|row| write!(f, "\n{}", join(row, " ")))
    }
}
