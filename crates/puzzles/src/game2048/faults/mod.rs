//! A plain solution to both 2048 puzzles, and the mistakes that can be planted in it.

mod engine;
mod held_out;
mod lane;
mod search;
#[cfg(test)]
mod tests;
mod tuned;

use std::sync::Arc;

use engine::FaultyBoard;
use itertools::Itertools;

use super::input::Board;
use super::sides::{Move, ReferenceBoard};
use crate::faults::subjects;
use crate::{Play, Subject};

/// The moves allowed in the easier puzzle.
const FEW_MOVES: u32 = 5;

/// The order in which a search tries the moves.
type MoveOrder = [Move; 4];

/// The one mistake that is switched on. `tuned.rs` and `held_out.rs` describe each.
/// A mistake with an `only` direction is made in that one, or with `None` in all four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    None,
    MergesTwice { only: Option<Move>, cascades: bool },
    MergesOnlyAdjacent { only: Option<Move> },
    FarPairMerges { only: Option<Move> },
    ReadsPastBoard { wall: Move, side: Option<usize> },
    SharedBackup,
    UndoOldestFirst,
    LargestNotRestored,
    ShortTiles,
    ExtraMoves(i32),
    NeverRepeats { skips_still: bool },
    MergeIsNoChange { only: Option<Move> },
    MustMerge,
    NarrowMergeMask,
    VisitedForgetsDepth,
    BoundTooTight,
    // The rest are held out.
    StaleMergeFlag(Move),
    ChangeMissesLastLane,
    NeverReverses,
    GivesUpWhenDry(u32),
    VisitedByRowSums,
    CeilingTooLow,
    StopsAtStillMove,
    BehindAtDepth,
    UnsignedShortTiles,
}

impl Bug {
    /// Whether the order of trying the moves can change the answer.
    fn depends_on_order(self) -> bool {
        matches!(
            self,
            Bug::SharedBackup
                | Bug::UndoOldestFirst
                | Bug::VisitedForgetsDepth
                | Bug::BoundTooTight
                | Bug::VisitedByRowSums
                | Bug::BehindAtDepth
                | Bug::StopsAtStillMove
        )
    }
}

/// Every planted fault of the puzzle with this many moves, 5 or 10.
pub fn faults(moves: u32) -> Vec<Subject<Board>> {
    let plant = |bug| plant(bug, moves);
    if moves <= FEW_MOVES {
        subjects(tuned::five_moves(), held_out::five_moves(), plant)
    } else {
        subjects(tuned::ten_moves(), held_out::ten_moves(), plant)
    }
}

/// The solution with one bug. Its lookalikes try the moves in other orders, where that matters.
fn plant(bug: Bug, moves: u32) -> Subject<Board> {
    let solver = |order| move |board: &Board| search::solve(board, moves, bug, order).0.into();
    let engine = move |board: &Board| FaultyBoard::new(board, bug);
    let mut subject = Subject::new(solver(Move::ALL), ReferenceBoard::new, engine);
    subject.changes_answers = bug != Bug::LargestNotRestored;
    let others = Move::ALL.into_iter().permutations(4).skip(1);
    for order in others.filter(|_| bug.depends_on_order()) {
        let order = MoveOrder::try_from(order).expect("it has every move");
        subject.lookalikes.push(Arc::new(solver(order)));
    }
    subject.playing(move |board| {
        let (tile, line) = search::solve(board, moves, bug, Move::ALL);
        Play::new(tile, line)
    })
}
