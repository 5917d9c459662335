//! Depth-first search for a tile larger than the best so far.

use super::board::value;
use super::prune::{MoveSet, promising};
use super::table::Table;
use super::{Board, Kernel, Move};

/// A deeper search starts with this many moves and doubles them, as it may well finish early.
const FIRST_HORIZON: u32 = 12;

/// With fewer moves left than this, searching a board again is cheaper than remembering it.
const WORTH_REMEMBERING: u32 = 5;

/// The largest tile that at most `moves` moves can make.
///
/// # Panics
///
/// As [`Board::new`].
pub fn solve(side: usize, tiles: &[u32], moves: u32, kernel: Kernel) -> u32 {
    // Merging keeps the sum, so no tile can exceed it.
    let ceiling = exponent(tiles.iter().sum());
    let mut horizon = moves.min(FIRST_HORIZON);
    let mut best = 0;
    loop {
        let mut board = Board::with_room(side, tiles, kernel, horizon);
        let found = search(&mut board, horizon, best, ceiling);
        best = found.best;
        if horizon == moves || best == ceiling || !found.met_horizon {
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
        let mut board = Board::with_room(side, tiles, kernel, horizon);
        let found = search(&mut board, horizon, goal.saturating_sub(1), goal);
        (found.best == goal).then_some(found.line)
    });
    (answer, line.expect("the answer is reachable"))
}

fn exponent(value: u32) -> u8 {
    (value | 1).ilog2() as u8
}

struct Found {
    best: u8,
    line: Vec<Move>,
    met_horizon: bool,
}

fn search(board: &mut Board, horizon: u32, best: u8, ceiling: u8) -> Found {
    let mut found = Found {
        best: best.max(board.slid().largest),
        line: Vec::new(),
        met_horizon: false,
    };
    if found.best == ceiling || horizon == 0 {
        return found;
    }
    let side = board.grid().len();
    let mut table = (horizon > WORTH_REMEMBERING).then(|| Table::new(side, horizon));
    let mut path = Vec::with_capacity(horizon as usize);
    let mut untried = promising(board, None, found.best + 1, horizon);
    found.met_horizon = horizon <= found.best.into();
    loop {
        let Some(step) = untried.next() else {
            let Some((_, undo, siblings)) = path.pop() else {
                return found;
            };
            board.undo(undo);
            untried = siblings;
            continue;
        };
        let undo = board.apply(step);
        let still = board.stood_still(&undo);
        path.push((step, undo, untried));
        found.best = found.best.max(board.slid().largest);
        if found.best == ceiling {
            found.line = path.iter().map(|&(step, ..)| step).collect();
            return found;
        }
        let remaining = horizon - path.len() as u32;
        found.met_horizon |= remaining <= found.best.into();
        untried = if still
            || remaining == 0
            || (remaining >= WORTH_REMEMBERING
                && table
                    .as_mut()
                    .is_some_and(|table| !table.visit(board.grid(), remaining)))
        {
            MoveSet::NONE
        } else {
            promising(board, Some(step), found.best + 1, remaining)
        };
    }
}
