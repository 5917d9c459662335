//! Depth-first search for a tile larger than the best so far.

use super::prune::{MoveSet, promising};
use super::table::Table;
use super::{Board, Kernel, Move, Undo, exponent, value};

/// A deeper search starts with this many moves and doubles them, as it may well finish early.
const FIRST_HORIZON: u32 = 12;

/// With fewer moves left than this, searching a board again is cheaper than remembering it.
const WORTH_REMEMBERING: u32 = 7;

/// The largest tile that at most `moves` moves can make.
///
/// Any number of moves is allowed. The time is exponential in it at worst, but the search ends as
/// soon as the sum of the tiles allows nothing larger or no new board can be reached. It does not
/// recurse, and takes under 20 MB for its table and under 2 kB for each move that it looks ahead.
///
/// # Panics
///
/// As [`Board::new`].
pub fn solve(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> u32 {
    // Merging keeps the sum, so no tile can exceed it.
    let ceiling = exponent(tiles.iter().sum());
    let (mut horizon, mut best) = (moves.min(FIRST_HORIZON), 0);
    loop {
        let mut search = Search::new(side, tiles, kernel, horizon, best);
        search.run(ceiling);
        best = search.best;
        if horizon == moves || best == ceiling || !search.felt_horizon {
            return value(best);
        }
        horizon = moves.min(horizon.saturating_mul(2));
    }
}

/// The answer of [`solve`], and a shortest line that reaches it. The line is empty if the board
/// already has that tile.
///
/// ```
/// use twincheck_optimized::game2048::{Kernel, Move, best_line};
///
/// let (largest, line) = best_line(2, &[2, 2, 4, 0], 5, Kernel::Fastest);
/// assert_eq!((largest, line), (8, vec![Move::Left, Move::Up]));
/// ```
///
/// # Panics
///
/// As [`Board::new`].
pub fn best_line(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> (u32, Vec<Move>) {
    let answer = solve(side, tiles, moves, kernel);
    let goal = exponent(answer);
    let line = (0..=moves).find_map(|horizon| {
        // Taking the tile below the goal as made prunes all that cannot reach the goal itself.
        let mut search = Search::new(side, tiles, kernel, horizon, goal.saturating_sub(1));
        search.run(goal);
        (search.best == goal).then(|| search.path.iter().map(|played| played.step).collect())
    });
    (answer, line.expect("the answer is reachable"))
}

/// One search to a fixed depth. All of its memory is reserved before it runs.
struct Search {
    board: Board,
    table: Table,
    /// The moves that stand on the board.
    path: Vec<Played>,
    horizon: u32,
    /// The exponent to beat.
    best: u8,
    /// Whether the number of moves left ever mattered. If not, more of them would find no more.
    felt_horizon: bool,
}

struct Played {
    step: Move,
    undo: Undo,
    /// The moves still to be tried in place of this one.
    untried: MoveSet,
}

impl Search {
    #[inline]
    fn new(side: usize, tiles: &[u32], kernel: Kernel, horizon: u32, best: u8) -> Self {
        let board = Board::with_room(side, tiles, kernel, horizon);
        Self {
            best: best.max(board.slid().largest),
            board,
            table: Table::new(side, horizon.saturating_sub(WORTH_REMEMBERING)),
            path: Vec::with_capacity(horizon as usize),
            horizon,
            felt_horizon: false,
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
                self.path.push(Played {
                    step,
                    undo,
                    untried,
                });
                self.best = self.best.max(self.board.slid().largest);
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
        self.felt_horizon |= remaining <= self.best.into();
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
            if remaining >= WORTH_REMEMBERING && !self.table.visit(self.board.grid(), remaining) {
                return MoveSet::NONE;
            }
        }
        let last = last.map(|last| last.step);
        promising(&mut self.board, last, self.best + 1, remaining)
    }
}
