//! Depth-first search for a tile larger than the best so far.

use super::prune::{MoveSet, promising};
use super::searchable::SearchableBoard;
use super::table::TranspositionTable;
use super::{Kernel, Move, exponent, value};

/// A deeper search starts with this many moves and doubles them, as it may well finish early.
const FIRST_HORIZON: u32 = 12;

/// Which boards go into the transposition table.
#[derive(Clone, Copy)]
pub struct Remember {
    /// Those with at least this many moves left.
    from: u32,
    /// The table has room for the boards of at most this many moves.
    levels: u32,
}

impl Remember {
    /// With fewer than seven moves left, searching a board again is cheaper than remembering it.
    pub const WHEN_IT_PAYS: Self = Self {
        from: 7,
        levels: u32::MAX,
    };
    /// For tests. The table is small, so that it is quick to set up and boards evict each other.
    pub const ALWAYS: Self = Self { from: 1, levels: 3 };
}

/// How much work a search did. No answer shows that a pruning rule has stopped working, but this does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    /// The moves that were played.
    pub moves: u64,
    /// The boards that were looked up in the table.
    pub lookups: u64,
    /// Those that were known with at least as many moves left.
    pub hits: u64,
}

/// The largest tile within reach, and the work that it took.
#[inline]
pub fn solve<P: SearchableBoard>(
    side: usize,
    tiles: &[u32],
    moves: u32,
    kernel: Kernel,
    remember: Remember,
) -> (u32, Traffic) {
    // Merging keeps the sum, so no tile can exceed it.
    let ceiling = exponent(tiles.iter().sum());
    let (mut horizon, mut best) = (moves.min(FIRST_HORIZON), 0);
    let mut traffic = Traffic::default();
    loop {
        let mut search = TileSearch::<P>::new(side, tiles, kernel, horizon, best, remember);
        search.traffic = traffic;
        search.run(ceiling);
        (best, traffic) = (search.best, search.traffic);
        if horizon == moves || best == ceiling || !search.horizon_mattered {
            return (value(best), traffic);
        }
        horizon = moves.min(horizon.saturating_mul(2));
    }
}

/// The largest tile within reach, and a shortest line that makes it.
pub fn best_line<P: SearchableBoard>(
    side: usize,
    tiles: &[u32],
    moves: u32,
    kernel: Kernel,
) -> (u32, Vec<Move>) {
    let remember = Remember::WHEN_IT_PAYS;
    let (answer, _) = solve::<P>(side, tiles, moves, kernel, remember);
    let goal = exponent(answer);
    // Taking the tile below the goal as made prunes all that cannot reach the goal itself.
    let made = goal.saturating_sub(1);
    let line = (0..=moves).find_map(|horizon| {
        let mut search = TileSearch::<P>::new(side, tiles, kernel, horizon, made, remember);
        search.run(goal);
        (search.best == goal).then(|| search.path.iter().map(|played| played.step).collect())
    });
    (answer, line.expect("the answer is reachable"))
}

/// One search to a fixed depth. All of its memory is reserved before it runs.
struct TileSearch<P: SearchableBoard> {
    board: P,
    table: TranspositionTable,
    remember: Remember,
    /// The moves that have been played and not yet undone.
    path: Vec<Played<P::Undo>>,
    horizon: u32,
    /// The exponent to beat.
    best: u8,
    /// Whether the number of moves left ever mattered. If not, more of them would find no more.
    horizon_mattered: bool,
    traffic: Traffic,
}

struct Played<U> {
    step: Move,
    undo: U,
    /// The moves still to be tried in place of this one.
    untried: MoveSet,
}

impl<P: SearchableBoard> TileSearch<P> {
    #[inline]
    fn new(
        side: usize,
        tiles: &[u32],
        kernel: Kernel,
        horizon: u32,
        best: u8,
        remember: Remember,
    ) -> Self {
        let board = P::with_room(side, tiles, kernel, horizon);
        let levels = horizon.saturating_sub(remember.from).min(remember.levels);
        Self {
            best: best.max(board.largest_exponent()),
            board,
            table: TranspositionTable::new(side, levels),
            remember,
            path: Vec::with_capacity(horizon as usize),
            horizon,
            horizon_mattered: false,
            traffic: Traffic::default(),
        }
    }

    /// Raises `best` as far as the horizon allows. On reaching `enough` it stops, and `path` is
    /// the line that did so.
    fn run(&mut self, enough: u8) {
        if self.best == enough {
            return;
        }
        let mut untried = self.candidates();
        loop {
            if let Some(step) = untried.next() {
                let undo = self.board.apply(step);
                self.traffic.moves += 1;
                self.path.push(Played {
                    step,
                    undo,
                    untried,
                });
                self.best = self.best.max(self.board.largest_exponent());
                if self.best == enough {
                    return;
                }
                untried = self.candidates();
            } else if let Some(played) = self.path.pop() {
                self.board.undo(played.undo);
                untried = played.untried;
            } else {
                return;
            }
        }
    }

    /// The moves to try from the board that has just been reached.
    #[inline(always)]
    fn candidates(&mut self) -> MoveSet {
        let remaining = self.horizon - self.path.len() as u32;
        // With more moves left than that, even a 2 is in time to be part of a larger tile.
        self.horizon_mattered |= remaining <= self.best.into();
        if remaining == 0 {
            return MoveSet::NONE;
        }
        let last = self.path.last();
        if let Some(last) = last {
            // The same board is being searched one move up, with one more move left.
            if self.board.stood_still(&last.undo) {
                return MoveSet::NONE;
            }
            // A known grid is this board or a mirror image, which makes the same tiles. That visit
            // had at least as many moves and no more to beat, so it misses nothing of this one's.
            if remaining >= self.remember.from {
                let (board, undo) = (&self.board, &last.undo);
                self.traffic.lookups += 1;
                if !self
                    .table
                    .visit(board.hash(undo), board.rows_from_wall(undo), remaining)
                {
                    self.traffic.hits += 1;
                    return MoveSet::NONE;
                }
            }
        }
        let last = last.map(|last| (last.step, self.board.facts(&last.undo)));
        promising(&mut self.board, last, self.best + 1, remaining)
    }
}

#[cfg(test)]
mod tests {
    use std::mem::needs_drop;

    use super::*;
    use crate::game2048::in_place::{Board, Undo};

    /// The table's own tests show that it keeps to the rows that it reserved.
    #[test]
    fn a_search_in_place_needs_only_the_memory_that_it_reserved() {
        assert!(
            !needs_drop::<(Board, Undo)>(),
            "they own nothing on the heap"
        );
        let tiles: Vec<u32> = (0..36).map(|i| 2 << (i * i % 7)).collect();
        let remember = Remember::WHEN_IT_PAYS;
        let mut search = TileSearch::<Board>::new(6, &tiles, Kernel::Fastest, 10, 0, remember);
        let reserved = search.path.capacity();
        search.run(u8::MAX);
        assert!(search.traffic.lookups > 0);
        assert_eq!(search.path.capacity(), reserved);
    }
}
