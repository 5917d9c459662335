//! A shark hunts numbered fish in a 4×4 sea (BOJ 19236).
//!
//! The fish and the shark take turns. The shark scores the number of each fish
//! it eats, and wants the highest total.
//!
//! ```
//! use twincheck_reference::shark::{self, Move};
//!
//! let cells = [
//!     [(7, 6), (2, 3), (15, 6), (9, 8)],
//!     [(3, 1), (1, 8), (14, 7), (10, 1)],
//!     [(6, 1), (13, 6), (4, 3), (11, 4)],
//!     [(16, 1), (8, 7), (5, 2), (12, 2)],
//! ];
//! let sea = shark::Sea::enter(&cells, 0, 0).next(Move::Swim);
//! assert_eq!(sea.next(Move::Jump(2)).score(), 7 + 15);
//! assert_eq!(shark::solve(&cells), 33);
//! ```

const SIDE: usize = 4;
const LAST_FISH: u8 = 16;
const LONGEST_JUMP: u8 = 3;
const NO_FISH: (u8, u8) = (0, 0);
const TOP_LEFT: Cell = Cell { row: 0, column: 0 };

/// The sea as rows of `(fish number, direction)`, with `(0, 0)` for no fish.
///
/// Fish have distinct numbers in `1..=16`. Directions `1..=8` are ↑ ↖ ← ↙ ↓ ↘ → ↗.
pub type Cells = [[(u8, u8); 4]; 4];

/// One turn of the hunt. The two kinds alternate, starting with `Swim`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Every living fish swims, in order of number.
    Swim,
    /// The shark goes this many cells ahead, 1 to 3, and eats the fish there.
    Jump(u8),
}

/// A hunt in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sea {
    fish: [[Option<Fish>; SIDE]; SIDE],
    shark: Shark,
    score: u32,
    turn: Turn,
}

impl Sea {
    /// The shark arrives at the given cell and eats its fish. The fish move next.
    ///
    /// # Panics
    ///
    /// If that cell is outside the sea or empty, or a fish's direction is not in `1..=8`.
    pub fn enter(cells: &Cells, row: usize, column: usize) -> Sea {
        let cell = Cell { row, column };
        let mut fish = cells.map(|row| row.map(Fish::from_pair));
        let prey = fish[row][column].take().expect("no fish to enter on");
        let direction = prey.direction;
        Sea {
            fish,
            shark: Shark { cell, direction },
            score: u32::from(prey.number),
            turn: Turn::Fish,
        }
    }

    /// The legal moves: `Swim` on the fish's turn, even if all are eaten, and
    /// otherwise the jumps, shortest first. Empty once the hunt is over.
    pub fn moves(&self) -> Vec<Move> {
        match self.turn {
            Turn::Fish => vec![Move::Swim],
            Turn::Shark => (1..=LONGEST_JUMP)
                .filter(|&distance| self.prey_at(distance).is_some())
                .map(Move::Jump)
                .collect(),
        }
    }

    /// The sea after a move.
    ///
    /// # Panics
    ///
    /// If the move is not one of [`Sea::moves`].
    pub fn next(&self, chosen: Move) -> Sea {
        let mut sea = self.clone();
        match (self.turn, chosen) {
            (Turn::Fish, Move::Swim) => {
                for number in 1..=LAST_FISH {
                    sea.swim(number);
                }
                sea.turn = Turn::Shark;
            }
            (Turn::Shark, Move::Jump(distance)) => {
                sea.jump(distance);
                sea.turn = Turn::Fish;
            }
            _ => panic!("{chosen:?} is out of turn"),
        }
        sea
    }

    /// The living fish. The shark's cell reads `(0, 0)`.
    pub fn cells(&self) -> Cells {
        self.fish.map(|row| row.map(Fish::to_pair))
    }

    /// The shark's row, column and direction.
    pub fn shark(&self) -> (usize, usize, u8) {
        let Shark { cell, direction } = self.shark;
        (cell.row, cell.column, direction as u8)
    }

    /// The total of the numbers eaten so far.
    pub fn score(&self) -> u32 {
        self.score
    }

    fn swim(&mut self, number: u8) {
        let Some((from, mut fish)) = self.find(number) else {
            return;
        };
        // This ends: a cell has at least three neighbours and the shark blocks only one.
        let to = loop {
            match from.ahead(fish.direction, 1) {
                Some(cell) if cell != self.shark.cell => break cell,
                _ => fish.direction = fish.direction.anticlockwise(),
            }
        };
        self.put(from, self.fish_at(to));
        self.put(to, Some(fish));
    }

    fn jump(&mut self, distance: u8) {
        let (cell, prey) = self.prey_at(distance).expect("no fish to jump on");
        self.put(cell, None);
        self.shark.cell = cell;
        self.shark.direction = prey.direction;
        self.score += u32::from(prey.number);
    }

    fn prey_at(&self, distance: u8) -> Option<(Cell, Fish)> {
        let cell = self.shark.cell.ahead(self.shark.direction, distance)?;
        Some((cell, self.fish_at(cell)?))
    }

    fn find(&self, number: u8) -> Option<(Cell, Fish)> {
        for row in 0..SIDE {
            for column in 0..SIDE {
                if let Some(fish) = self.fish[row][column]
                    && fish.number == number
                {
                    return Some((Cell { row, column }, fish));
                }
            }
        }
        None
    }

    fn fish_at(&self, cell: Cell) -> Option<Fish> {
        self.fish[cell.row][cell.column]
    }

    fn put(&mut self, cell: Cell, fish: Option<Fish>) {
        self.fish[cell.row][cell.column] = fish;
    }
}

/// The highest score of any hunt that starts in the top-left cell.
///
/// # Panics
///
/// As [`Sea::enter`] does.
pub fn solve(cells: &Cells) -> u32 {
    best_score(&Sea::enter(cells, TOP_LEFT.row, TOP_LEFT.column))
}

/// The answer of [`solve`] and a whole hunt that scores it, from the first
/// `Swim` to the `Swim` that leaves the shark without a jump.
///
/// # Panics
///
/// As [`Sea::enter`] does.
pub fn best_line(cells: &Cells) -> (u32, Vec<Move>) {
    best_hunt(&Sea::enter(cells, TOP_LEFT.row, TOP_LEFT.column))
}

fn best_score(sea: &Sea) -> u32 {
    sea.moves()
        .into_iter()
        .map(|chosen| best_score(&sea.next(chosen)))
        .max()
        .unwrap_or(sea.score)
}

fn best_hunt(sea: &Sea) -> (u32, Vec<Move>) {
    let hunt = |chosen: Move| {
        let (score, mut line) = best_hunt(&sea.next(chosen));
        line.insert(0, chosen);
        (score, line)
    };
    sea.moves()
        .into_iter()
        .map(hunt)
        .max_by_key(|&(score, _)| score)
        .unwrap_or((sea.score, Vec::new()))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Turn {
    Fish,
    Shark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shark {
    cell: Cell,
    direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fish {
    number: u8,
    direction: Direction,
}

impl Fish {
    fn from_pair((number, direction): (u8, u8)) -> Option<Fish> {
        ((number, direction) != NO_FISH).then(|| Fish {
            number,
            direction: Direction::from_number(direction),
        })
    }

    fn to_pair(fish: Option<Fish>) -> (u8, u8) {
        fish.map_or(NO_FISH, |fish| (fish.number, fish.direction as u8))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell `distance` steps away, unless that is outside the sea.
    fn ahead(self, direction: Direction, distance: u8) -> Option<Cell> {
        let (down, right) = direction.step();
        let distance = isize::from(distance);
        let row = self.row.checked_add_signed(down * distance)?;
        let column = self.column.checked_add_signed(right * distance)?;
        (row < SIDE && column < SIDE).then_some(Cell { row, column })
    }
}

/// Listed anticlockwise and numbered as in [`Cells`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Direction {
    Up = 1,
    UpLeft,
    Left,
    DownLeft,
    Down,
    DownRight,
    Right,
    UpRight,
}

impl Direction {
    fn from_number(number: u8) -> Direction {
        match number {
            1 => Self::Up,
            2 => Self::UpLeft,
            3 => Self::Left,
            4 => Self::DownLeft,
            5 => Self::Down,
            6 => Self::DownRight,
            7 => Self::Right,
            8 => Self::UpRight,
            _ => panic!("direction {number} is not in 1..=8"),
        }
    }

    fn anticlockwise(self) -> Direction {
        match self {
            Self::UpRight => Self::Up,
            _ => Self::from_number(self as u8 + 1),
        }
    }

    /// One step, as (rows down, columns right).
    fn step(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::UpLeft => (-1, -1),
            Self::Left => (0, -1),
            Self::DownLeft => (1, -1),
            Self::Down => (1, 0),
            Self::DownRight => (1, 1),
            Self::Right => (0, 1),
            Self::UpRight => (-1, 1),
        }
    }
}
