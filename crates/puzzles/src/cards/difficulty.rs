//! Which short-sighted players a row defeats.

use twincheck_optimized::cards::solve;

use super::input::Games;
use super::sides::Move;

/// The best lead over the next `moves` moves, as if the game ended there.
fn lead_within(row: &[u32], moves: u32) -> i64 {
    if moves == 0 || row.is_empty() {
        return 0;
    }
    let [left, right] = leads_of_ends(row, moves);
    left.max(right)
}

fn leads_of_ends(row: &[u32], moves: u32) -> [i64; 2] {
    let last = row.len() - 1;
    [(row[0], &row[1..]), (row[last], &row[..last])]
        .map(|(card, rest)| i64::from(card) - lead_within(rest, moves - 1))
}

/// The first player's sum and the moves, when both look `sight` moves ahead and break ties towards
/// `tie`.
pub fn short_sighted(mut row: &[u32], sight: u32, tie: Move) -> (u64, Vec<Move>) {
    let (mut sums, mut line) = ([0, 0], Vec::with_capacity(row.len()));
    for turn in 0..row.len() {
        let ([left, right], last) = (leads_of_ends(row, sight), row.len() - 1);
        let (mv, card, rest) = if left > right || (left == right && tie == Move::Left) {
            (Move::Left, row[0], &row[1..])
        } else {
            (Move::Right, row[last], &row[..last])
        };
        sums[turn % 2] += u64::from(card);
        line.push(mv);
        row = rest;
    }
    (sums[0], line)
}

/// How far ahead a player may look and still go wrong in some game.
pub fn difficulty(games: &Games) -> usize {
    let defeats = |row: &[u32]| {
        (1..=3)
            .filter(|&sight| short_sighted(row, sight, Move::Left).0 != solve(row))
            .count()
    };
    games.0.iter().map(|row| defeats(row)).max().unwrap_or(0)
}
