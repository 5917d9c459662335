//! How few ways there are to the best tile on a board.

use super::input::Board;
use super::sides::{Move, slide, solve};

/// With more best lines than this, a board is too forgiving to be worth a study.
pub const MOST_LINES: usize = 48;
/// Counting the lines of a larger board at ten moves costs more than running a user's program.
const QUICK_WORK: usize = 20 * 20 * 5 * 5 * 5;

/// The lines that reach `answer` and stop there, or a few more than `MOST_LINES` of them.
pub fn best_lines(board: &Board, moves: u32, answer: u32) -> Vec<Vec<Move>> {
    fn extend(
        board: &Board,
        moves: u32,
        answer: u32,
        line: &mut Vec<Move>,
        lines: &mut Vec<Vec<Move>>,
    ) {
        if board.largest() == answer {
            return lines.push(line.clone());
        }
        for mv in Move::ALL {
            let next = slide(board, mv);
            if lines.len() <= MOST_LINES && solve(&next, moves - 1) == answer {
                line.push(mv);
                extend(&next, moves - 1, answer, line, lines);
                line.pop();
            }
        }
    }
    let mut lines: Vec<Vec<Move>> = Vec::new();
    extend(board, moves, answer, &mut Vec::new(), &mut lines);
    lines
}

/// Few best lines expose bugs that fall short; a near miss exposes those that overshoot.
pub fn difficulty(board: &Board, moves: u32) -> usize {
    if board.tiles.len() * moves.pow(3) as usize > QUICK_WORK {
        return 0;
    }
    let answer = solve(board, moves);
    let near_miss = usize::from(solve(board, moves + 1) > answer);
    if solve(board, moves - 2) == answer {
        return near_miss;
    }
    let lines = best_lines(board, moves, answer).len();
    near_miss
        + [MOST_LINES, 8, 2, 1]
            .iter()
            .filter(|&&few| lines <= few)
            .count()
}
