//! The rules that spare the search a move without playing it.

use super::{Board, Move};

/// A set of moves, which iterates in the order of [`Move::ALL`].
#[derive(Clone, Copy)]
pub struct MoveSet(u8);

impl MoveSet {
    pub const NONE: Self = Self(0);
    const ALL: Self = Self(0b1111);

    fn axis(horizontal: bool) -> u8 {
        if horizontal { 0b1100 } else { 0b0011 }
    }
}

impl Iterator for MoveSet {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        let step = *Move::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(step)
    }
}

/// The moves worth playing, after the move `last`, to make a tile of the exponent `target` within
/// `remaining` moves, which is at least one. Every tile is smaller than the target.
#[inline]
pub fn promising(board: &mut Board, last: Option<Move>, target: u8, remaining: u32) -> MoveSet {
    let mut moves = MoveSet::ALL;
    let shortfall = shortfall(board, target, remaining);
    if let Some((tile, pairs)) = shortfall {
        if (board.engine.count)(board.padded(), tile) < 2 * pairs {
            return MoveSet::NONE;
        }
        for horizontal in [false, true] {
            if board.pairs(horizontal, tile) < pairs {
                moves.0 &= !MoveSet::axis(horizontal);
            }
        }
    }
    if let Some(last) = last {
        let (again, back) = (1 << last as u8, 1 << (last as u8 ^ 1));
        if !board.slid().triple {
            moves.0 &= !back;
        }
        if moves.0 & again != 0
            && (!board.slid().merged || (board.engine.is_settled)(board.padded()))
        {
            moves.0 &= !again;
        }
    }
    moves
}

#[inline]
fn shortfall(board: &Board, target: u8, remaining: u32) -> Option<(u8, u32)> {
    if remaining >= target.into() {
        return None;
    }
    let smallest = target - remaining as u8;
    let mut missing = 1u32 << (remaining - 1);
    for tile in smallest + 1..board.slid().largest + 1 {
        let weight = (board.engine.count)(board.padded(), tile) << (tile - smallest - 1);
        if weight >= missing {
            return None;
        }
        missing -= weight;
    }
    Some((smallest, missing))
}
