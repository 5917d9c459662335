//! The rules that spare the search a move without playing it.
//!
//! A move is dropped for one of two reasons: no line through it can make the target in time, or the
//! board it leads to is searched anyway, with at least as many moves left.

use super::Move;
use super::row::SlideFacts;
use super::searchable::SearchableBoard;

/// A set of moves, which iterates in the order of [`Move::ALL`].
#[derive(Clone, Copy)]
pub struct MoveSet(u8);

impl MoveSet {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self(0b1111);

    fn contains(self, step: Move) -> bool {
        self.0 & 1 << step as u8 != 0
    }

    fn remove(&mut self, step: Move) {
        self.0 &= !(1 << step as u8);
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let step = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.remove(step);
        Some(step)
    }
}

/// The moves worth playing, after the move `last`, to make a tile of the exponent `target` within
/// `remaining` moves. At least one move remains, and every tile is below the target.
#[inline]
pub fn promising(
    board: &mut impl SearchableBoard,
    last: Option<(Move, SlideFacts)>,
    target: u8,
    remaining: u32,
) -> MoveSet {
    let mut moves = MoveSet::ALL;
    if let Some((last, facts)) = last {
        // Unless three equal tiles met, a move and its opposite leave the same tiles in the same
        // order in every line, and a slide sees only that order. So Up, Down ends where Down, Down
        // does. That line is searched: this rule never drops a repeat, and if Down's grid is found
        // in the table, the earlier visit had it packed the same way, and so had the same repeat.
        if !facts.triple {
            moves.remove(last.opposite());
        }
        // Without a merge the tiles are packed and no two equal ones touch: a repeat moves nothing.
        if !facts.merged {
            moves.remove(last);
        }
    }
    if let Some(Shortfall { tile, pairs }) = shortfall(board, target, remaining) {
        for (step, back) in [(Move::Up, Move::Down), (Move::Left, Move::Right)] {
            if (moves.contains(step) || moves.contains(back)) && board.pairs(step, tile) < pairs {
                moves.remove(step);
                moves.remove(back);
            }
        }
    } else if let Some((last, _)) = last
        && moves.contains(last)
        && board.is_settled()
    {
        // Nor does a repeat move anything if the merges left no equal tiles touching.
        moves.remove(last);
    }
    moves
}

/// The next move must merge at least `pairs` pairs of the exponent `tile`.
struct Shortfall {
    tile: u8,
    pairs: u32,
}

/// What the next move must achieve, if anything, for the target to stay within reach.
///
/// A move at most doubles a tile. So with `remaining - 1` moves left after the next one, the target
/// can be made only of tiles above the exponent `target - remaining`, and those must add up to it.
/// The next move adds to their sum in one way only: by merging tiles of just that exponent.
/// With one move left, this asks whether two largest tiles can meet.
#[inline]
fn shortfall(board: &impl SearchableBoard, target: u8, remaining: u32) -> Option<Shortfall> {
    if remaining >= target.into() {
        return None;
    }
    let tile = target - remaining as u8;
    // Sums are in units of one merged pair.
    let mut pairs = 1 << (remaining - 1);
    for larger in tile + 1..board.largest_exponent() + 1 {
        let sum = board.count(larger) << (larger - tile - 1);
        if sum >= pairs {
            return None;
        }
        pairs -= sum;
    }
    Some(Shortfall { tile, pairs })
}
