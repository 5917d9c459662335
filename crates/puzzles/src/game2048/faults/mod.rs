//! A plain solution to both 2048 puzzles, and the mistakes that can be planted in it.

mod engine;
mod held_out;
mod lane;
mod search;
#[cfg(test)]
mod tests;
mod tuned;

use std::sync::Arc;

use engine::Game;
use held_out::Rare;
use twincheck_oracle::Twins;

use super::input::Board;
use super::sides::{Copying, Move};
use crate::{Play, Role, Solver, Subject};

/// The moves allowed in the easier puzzle.
const FEW_MOVES: u32 = 5;

/// The order in which a search tries the moves.
type Order = [Move; 4];

/// The one mistake that is switched on. The catalogues describe each. A mistake with an `only`
/// direction is made in that one, or with `None` in all four.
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
    HeldOut(Rare),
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
                | Bug::HeldOut(
                    Rare::VisitedByRowSums | Rare::BehindAtDepth | Rare::StopsAtStillMove
                )
        )
    }
}

/// Every planted fault of the puzzle with this many moves, 5 or 10.
pub fn faults(moves: u32) -> Vec<Subject<Board>> {
    let catalogue = if moves <= FEW_MOVES {
        [tuned::five_moves(), held_out::five_moves()]
    } else {
        [tuned::ten_moves(), held_out::ten_moves()]
    };
    catalogue
        .iter()
        .flatten()
        .map(|fault| fault.subject(moves))
        .collect()
}

struct Fault {
    name: &'static str,
    description: &'static str,
    /// The first is the fault, and the others are its lookalikes.
    forms: Vec<Bug>,
}

fn fault(name: &'static str, description: &'static str, forms: &[Bug]) -> Fault {
    Fault {
        name,
        description,
        forms: forms.to_vec(),
    }
}

impl Fault {
    fn subject(&self, moves: u32) -> Subject<Board> {
        let bug = self.forms[0];
        let solver = |bug: Bug, order: Order| -> Solver<Board> {
            Arc::new(move |board| search::solve(board, moves, bug, order).0.into())
        };
        let all = self.forms.iter().flat_map(|&form| {
            let count = if form.depends_on_order() {
                usize::MAX
            } else {
                1
            };
            orders().take(count).map(move |order| solver(form, order))
        });
        let role = match bug {
            Bug::HeldOut(_) => Role::HeldOut,
            _ => Role::Tuned,
        };
        let states = move || Twins::new(Copying::new, move |board| Game::new(board, bug));
        let changes_answers = bug != Bug::LargestNotRestored;
        Subject::fault(
            self.name,
            self.description,
            role,
            changes_answers,
            all,
            states,
        )
        .playing(move |board| {
            let (tile, line) = search::solve(board, moves, bug, Move::ALL);
            Play::new(tile, line)
        })
    }
}

/// All 24, starting with [`Move::ALL`].
fn orders() -> impl Iterator<Item = Order> {
    (0..=u8::MAX)
        .map(|digits| [6, 4, 2, 0].map(|shift| Move::ALL[usize::from(digits >> shift & 3)]))
        .filter(|order| Move::ALL.iter().all(|mv| order.contains(mv)))
}
