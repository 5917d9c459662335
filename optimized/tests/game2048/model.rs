//! The rules, one line at a time, and a search without pruning.

use std::collections::HashSet;

use twincheck_optimized::game2048::Move;

use crate::MOVES;
use crate::common::Random;

pub fn slide(side: usize, tiles: &[u32], step: Move) -> Vec<u32> {
    let mut slid = vec![0; tiles.len()];
    for line in 0..side {
        let cell = |from_wall: usize| match step {
            Move::Up => from_wall * side + line,
            Move::Down => (side - 1 - from_wall) * side + line,
            Move::Left => line * side + from_wall,
            Move::Right => line * side + side - 1 - from_wall,
        };
        let mut rest = (0..side)
            .map(|i| tiles[cell(i)])
            .filter(|&tile| tile != 0)
            .peekable();
        let mut placed = 0;
        while let Some(tile) = rest.next() {
            slid[cell(placed)] = tile + rest.next_if_eq(&tile).unwrap_or(0);
            placed += 1;
        }
    }
    slid
}

pub fn largest(tiles: &[u32]) -> u32 {
    *tiles.iter().max().unwrap()
}

/// The largest tile within 0, 1, 2, … moves, breadth first, up to `moves` or until no board is new.
pub fn answers(side: usize, tiles: &[u32], moves: u32) -> Vec<u32> {
    let mut seen = HashSet::from([tiles.to_vec()]);
    let (mut level, mut answers) = (vec![tiles.to_vec()], vec![largest(tiles)]);
    while answers.len() <= moves as usize && !level.is_empty() {
        level = level
            .iter()
            .flat_map(|tiles| MOVES.map(|step| slide(side, tiles, step)))
            .filter(|tiles| seen.insert(tiles.clone()))
            .collect();
        answers.push(
            level
                .iter()
                .map(|tiles| largest(tiles))
                .fold(largest(&answers), u32::max),
        );
    }
    answers
}

/// A board of any density, with few or many kinds of tile, small or large.
pub fn board(random: &mut Random, side: usize) -> Vec<u32> {
    let kinds = [1, 2, 3, 5, 10, 20][random.below(6)];
    let smallest = 1 + random.below(2) * (20 - kinds);
    let eighths = [1, 2, 4, 6, 7, 8][random.below(6)];
    (0..side * side)
        .map(|_| u32::from(random.below(8) < eighths) << (smallest + random.below(kinds)))
        .collect()
}

/// The tiles 2, 2, 4, 8 and so on up to 512, anywhere. Only one pair can merge at a time, so the
/// largest tile comes late.
pub fn scattered_chain(random: &mut Random, side: usize) -> Vec<u32> {
    let mut tiles = vec![0; side * side];
    for cell in 0..side * side {
        tiles[cell] = if cell < 10 { 1 << cell.max(1) } else { 0 };
        tiles.swap(cell, random.below(cell + 1));
    }
    tiles
}
