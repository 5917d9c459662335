//! Tries every line of play by apply and undo.
//!
//! The shortcuts here are for speed. Each is off for the faults whose answers it would change.

use std::collections::HashMap;

use twincheck_oracle::Engine;

use super::engine::FaultyBoard;
use super::lane::SlideEffect;
use super::{Board, Bug, Move, MoveOrder};

/// With fewer moves left, searching a board again costs less than remembering it.
const FEWEST_REMEMBERED: u32 = 2;
/// In a shorter search too few boards repeat.
const SHORTEST_REMEMBERING: u32 = 6;

/// How the search came to a board.
#[derive(Clone, Copy)]
struct Arrival {
    left: u32,
    last: Option<Move>,
    /// How many moves have been played since the latest merge.
    since_merge: u32,
}

struct FaultySearch {
    bug: Bug,
    order: MoveOrder,
    moves: u32,
    game: FaultyBoard,
    best: u32,
    /// The moves so far, and what they were when the best tile was made.
    path: Vec<Move>,
    best_path: Vec<Move>,
    /// The search is over when it has made this tile.
    ceiling: u32,
    /// The most moves that were left at each board seen, by its hash.
    seen: HashMap<u64, u32>,
    /// The largest tile seen with each number of moves left.
    leaders: Vec<u32>,
}

pub fn solve(board: &Board, moves: u32, bug: Bug, order: MoveOrder) -> (u32, Vec<Move>) {
    let moves = match bug {
        Bug::ExtraMoves(extra) => moves.saturating_add_signed(extra),
        _ => moves,
    };
    // No tile outgrows the total, unless a stray read adds to that.
    let total = 1 << board.tiles.iter().sum::<u32>().max(1).ilog2();
    let ceiling = match bug {
        Bug::ReadsPastBoard { side, .. } if side.is_none_or(|side| side == board.side) => u32::MAX,
        Bug::ShortTiles => total.min(1 << 14),
        Bug::UnsignedShortTiles => total.min(1 << 15),
        Bug::CeilingTooLow => total.min(16 * board.largest()),
        _ => total,
    };
    let mut search = FaultySearch {
        bug,
        order,
        moves,
        game: FaultyBoard::new(board, bug),
        best: 0,
        path: Vec::new(),
        best_path: Vec::new(),
        ceiling,
        seen: HashMap::new(),
        leaders: vec![0; moves as usize + 1],
    };
    search.visit(Arrival {
        left: moves,
        last: None,
        since_merge: 0,
    });
    (search.best, search.best_path)
}

impl FaultySearch {
    fn visit(&mut self, line: Arrival) {
        if self.game.largest > self.best {
            self.best = self.game.largest;
            self.best_path.clone_from(&self.path);
        }
        if line.left == 0 || self.is_hopeless(line) || self.is_repeat(line) {
            return;
        }
        for mv in self.order {
            if self.best >= self.ceiling || self.never_tries(line, mv) {
                continue;
            }
            let undo = self.game.apply(&mv);
            if self.follows(mv, undo.effect) {
                let since_merge = if undo.effect.made == 0 {
                    line.since_merge + 1
                } else {
                    0
                };
                self.path.push(mv);
                self.visit(Arrival {
                    left: line.left - 1,
                    last: Some(mv),
                    since_merge,
                });
                self.path.pop();
            }
            let is_still = !undo.effect.changed;
            self.game.undo(undo);
            if is_still && self.bug == Bug::StopsAtStillMove {
                return;
            }
        }
    }

    fn never_tries(&self, line: Arrival, mv: Move) -> bool {
        match self.bug {
            Bug::NeverRepeats { .. } => line.last == Some(mv),
            // Opposite moves are neighbours in `Move::ALL`.
            Bug::NeverReverses => line.last == Some(Move::ALL[mv as usize ^ 1]),
            _ => false,
        }
    }

    /// Whether to search on after a move. One that changes nothing only wastes a turn.
    fn follows(&self, mv: Move, effect: SlideEffect) -> bool {
        match self.bug {
            Bug::SharedBackup | Bug::UndoOldestFirst | Bug::NeverRepeats { skips_still: false } => {
                true
            }
            Bug::MergeIsNoChange { only } if only.is_none_or(|only| only == mv) => effect.slid,
            Bug::MustMerge => effect.made != 0,
            _ => effect.changed,
        }
    }

    /// By the rules, a move at most doubles the largest tile.
    fn is_hopeless(&mut self, line: Arrival) -> bool {
        let largest = self.game.largest;
        let doublings = match self.bug {
            Bug::MergesTwice { .. } | Bug::SharedBackup | Bug::UndoOldestFirst => return false,
            Bug::NarrowMergeMask if self.game.board.side > u16::BITS as usize => {
                return false;
            }
            Bug::GivesUpWhenDry(moves) if line.since_merge >= moves => return true,
            Bug::BehindAtDepth => {
                let leader = &mut self.leaders[line.left as usize];
                if largest < *leader {
                    return true;
                }
                *leader = largest;
                line.left
            }
            Bug::BoundTooTight => line.left.div_ceil(2),
            _ => line.left,
        };
        u64::from(largest) << doublings <= u64::from(self.best)
    }

    /// A board that was searched with at least as many moves left has nothing new to give.
    fn is_repeat(&mut self, line: Arrival) -> bool {
        let Board { side, tiles } = &self.game.board;
        let board = |salt: u32| hash(salt, tiles.iter().copied());
        let key = match self.bug {
            Bug::VisitedForgetsDepth => return self.seen.insert(board(0), 0).is_some(),
            Bug::VisitedByRowSums => {
                hash(line.left, tiles.chunks(*side).map(|row| row.iter().sum()))
            }
            _ if self.moves < SHORTEST_REMEMBERING || line.left < FEWEST_REMEMBERED => {
                return false;
            }
            Bug::NeverReverses => board(line.last.map_or(0, |mv| mv as u32 + 1)),
            Bug::BehindAtDepth => board(line.left),
            _ => board(0),
        };
        let most = self.seen.entry(key).or_default();
        let repeat = line.left <= *most;
        *most = line.left.max(*most);
        repeat
    }
}

fn hash(salt: u32, values: impl Iterator<Item = u32>) -> u64 {
    const ODD_MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, value: u32| {
        (hash ^ u64::from(value))
            .wrapping_mul(ODD_MIXER)
            .rotate_left(29)
    };
    values.fold(mix(ODD_MIXER, salt), mix)
}
