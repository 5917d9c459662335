//! The linear solver.
//!
//! A card `b` that is at least as large as its neighbours `a` and `c` is a *peak*. Whoever takes
//! one neighbour loses `b` to the other player and takes the other neighbour in return, so the
//! three act as one card `a - b + c`: fusing them keeps the lead (first player minus second).
//! A row without peaks is a *valley*, which falls and then rises. Its largest card is always at
//! an end, so taking the larger end is best.

use super::Move;
use std::iter::repeat_n;

/// The first player's sum under best play, in O(N) time and memory.
pub fn solve(cards: &[u32]) -> u64 {
    play(cards, |_, _| {})
}

/// The first player's sum, and a whole game in which every move of both players is optimal.
/// Takes O(N) time and memory.
///
/// ```
/// use twincheck_optimized::cards::{Game, best_line};
///
/// let (sum, line) = best_line(&[1, 2, 5, 2]);
/// let mut game = Game::new(&[1, 2, 5, 2]);
/// for step in line {
///     game.apply(step);
/// }
/// assert_eq!(game.scores(), [sum, 4]);
/// ```
pub fn best_line(cards: &[u32]) -> (u64, Vec<Move>) {
    let mut line = Vec::with_capacity(cards.len());
    let sum = play(cards, |end, count| line.extend(repeat_n(end, count)));
    (sum, line)
}

fn play(cards: &[u32], mut take: impl FnMut(Move, usize)) -> u64 {
    let mut valley: Vec<(i64, usize)> = Vec::with_capacity(cards.len());
    for &card in cards {
        let (mut c, mut count) = (i64::from(card), 1);
        while let [.., (a, in_a), (b, in_b)] = valley[..]
            && b >= a.max(c)
        {
            (c, count) = (a - b + c, in_a + in_b + count);
            valley.truncate(valley.len() - 2);
        }
        valley.push((c, count));
    }
    let (mut rest, mut lead, mut sign) = (&valley[..], 0, 1);
    while let (Some(&left), Some(&right)) = (rest.first(), rest.last()) {
        let (end, (value, count), others) = if left.0 >= right.0 {
            (Move::Left, left, &rest[1..])
        } else {
            (Move::Right, right, &rest[..rest.len() - 1])
        };
        take(end, count);
        (rest, lead, sign) = (others, lead + sign * value, -sign);
    }
    let total: u64 = cards.iter().copied().map(u64::from).sum();
    total.wrapping_add_signed(lead) / 2
}
