//! The linear solver.
//!
//! A card `b` that is at least as large as its neighbours `a` and `c` is a *peak*. Whoever takes
//! one neighbour loses `b` to the other player and takes the other neighbour in return, so the
//! three act as one card `a - b + c`: merging them keeps the lead (first player minus second).
//! A row without peaks is a *valley*, which falls and then rises. Its largest card is always at
//! an end, so taking the larger end is best.
//!
//! A merged value is an alternating sum of cards, so an `i64` holds it for any row under 2³⁰ cards.

use std::hint::select_unpredictable;
use std::iter::repeat_n;

use super::Move;

/// The first player's sum under best play, in O(N) time and memory.
pub fn solve(cards: &[u32]) -> u64 {
    first_sum(cards, lead(&swept(cards), |_, _| {}))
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
    // The players go through a merged card from its outer end. Merging never raises a value above
    // its parts, so what is left of the card merges into a run that falls towards the valley and is
    // nowhere below the card's value: its end stays the larger end, and each move is optimal.
    let lead = lead(cards, |end, count| line.extend(repeat_n(end, count)));
    (first_sum(cards, lead), line)
}

/// A row with the same lead, in which most of the peaks are merged.
fn swept(cards: &[u32]) -> Vec<i64> {
    let mut row: Vec<i64> = cards.iter().map(|&card| card.into()).collect();
    // Sweeps go on only while each removes an eighth of the row, so together they are linear.
    while sweep(&mut row) > row.len() / 7 {}
    row
}

/// Merges some of the peaks, and returns how many cards that removed.
///
/// Peaks may be merged in any order. Finding them all means stepping back after each, on a branch
/// that is often mispredicted. A sweep never steps back, and so needs no branch.
fn sweep(row: &mut Vec<i64>) -> usize {
    let [mut a, mut b, ..] = row[..] else {
        return 0;
    };
    // The row so far is `row[..kept]`, then `a` unless a merge has just used it up, then `b`.
    let (mut kept, mut has_a) = (0, true);
    for next in 2..row.len() {
        let c = row[next];
        let peak = has_a & (b >= a.max(c));
        row[kept] = a;
        kept += usize::from(has_a & !peak);
        (a, b, has_a) = (b, select_unpredictable(peak, a - b + c, c), !peak);
    }
    row[kept] = a;
    kept += usize::from(has_a);
    row[kept] = b;
    row.drain(kept + 1..).len()
}

/// One or more neighbouring cards that act as one. The count is odd, so taking it passes the turn.
#[derive(Clone, Copy)]
struct MergedCard {
    value: i64,
    count: usize,
}

/// The lead under best play. `take` is told each end that is played and for how many moves.
fn lead(row: &[impl Copy + Into<i64>], mut take: impl FnMut(Move, usize)) -> i64 {
    let mut valley: Vec<MergedCard> = Vec::with_capacity(row.len());
    for &card in row {
        let mut c = MergedCard {
            value: card.into(),
            count: 1,
        };
        while let [.., a, b] = valley[..]
            && b.value >= a.value.max(c.value)
        {
            c.value += a.value - b.value;
            c.count += a.count + b.count;
            valley.truncate(valley.len() - 2);
        }
        valley.push(c);
    }

    let (mut rest, mut lead, mut sign) = (&valley[..], 0, 1);
    while let (Some(left), Some(right)) = (rest.first(), rest.last()) {
        let (end, taken, others) = if left.value >= right.value {
            (Move::Left, left, &rest[1..])
        } else {
            (Move::Right, right, &rest[..rest.len() - 1])
        };
        take(end, taken.count);
        (rest, lead, sign) = (others, lead + sign * taken.value, -sign);
    }
    lead
}

/// The two sums add up to the total and differ by the lead.
fn first_sum(cards: &[u32], lead: i64) -> u64 {
    let total: u64 = cards.iter().copied().map(u64::from).sum();
    total.strict_add_signed(lead) / 2
}

/// No answer shows how much the sweeps did, since [`lead`] merges whatever they leave.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sweeps_go_on_while_each_removes_more_than_an_eighth() {
        // Each sweep finds the one peak that the last has made, and so removes two cards.
        let left = |count: u32| swept(&Vec::from_iter((11..10 + count).chain([1]))).len();
        assert_eq!([15, 16, 17].map(left), [1, 14, 15]);
    }
}
