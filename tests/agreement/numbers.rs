//! Valid inputs from whatever numbers quickcheck makes. Fewer or lower numbers give a smaller input,
//! so its own shrinking applies.

use twincheck_puzzles::Puzzle;
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::cards::input::{Games, HIGHEST_CARD};
use twincheck_puzzles::game2048::Game2048;
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::input::{FISH, SIDE, Sea};

/// A style, and the numbers proper.
pub type Numbers = (u8, Vec<u16>);

pub trait FromNumbers: Puzzle {
    /// quickcheck's sizes, which bound how many numbers there are: for most inputs, and for the rest.
    const SIZES: [usize; 2];

    fn from_numbers(numbers: &Numbers) -> Self::Input;
}

/// The lowest three bits of a cell's number are its fish's direction, and the others rank the fish.
impl FromNumbers for Shark {
    const SIZES: [usize; 2] = [200, 20];

    fn from_numbers((_, numbers): &Numbers) -> Sea {
        let number = |cell: usize| numbers.get(cell).copied().unwrap_or(0);
        let rank = |cell: usize| (number(cell) / 8, cell);
        let fish = |cell: usize| {
            let lower = (0..FISH).filter(|&other| rank(other) < rank(cell)).count();
            (1 + lower as u8, 1 + number(cell) as u8 % 8)
        };
        Sea(std::array::from_fn(|row| {
            std::array::from_fn(|column| fish(row * SIDE + column))
        }))
    }
}

/// The highest number ends a game. The style decides how many values there are.
impl FromNumbers for Cards {
    const SIZES: [usize; 2] = [30, 400];

    fn from_numbers((style, numbers): &Numbers) -> Games {
        let values = [2, 5, 100, HIGHEST_CARD as u32][usize::from(style % 4)];
        let row = |numbers: &[u16]| match numbers {
            [] => vec![1],
            _ => numbers
                .iter()
                .map(|&number| 1 + u32::from(number) % values)
                .collect(),
        };
        Games(
            numbers
                .split(|&number| number == u16::MAX)
                .map(row)
                .collect(),
        )
    }
}

/// The numbers fill the smallest square that holds them. The style decides how many tiles there are.
impl<const MOVES: u32> FromNumbers for Game2048<MOVES> {
    const SIZES: [usize; 2] = [26, 401];

    fn from_numbers((style, numbers): &Numbers) -> Board {
        let side = numbers.len().saturating_sub(1).isqrt() + 1;
        let kinds = 2 + u16::from(style % 10);
        let mut tiles: Vec<u32> = numbers
            .iter()
            .map(|number| (1 << (number % kinds)) & !1)
            .collect();
        tiles.resize(side * side, 0);
        if tiles.iter().all(|&tile| tile == 0) {
            tiles[0] = 2;
        }
        Board { side, tiles }
    }
}
