//! Alpha-beta search by apply and undo. It shares no reasoning with the linear solver.

use super::Game;

/// The first player's sum under best play, by searching the game tree.
///
/// The cost is exponential: at most 2<sup>N</sup> lines for N cards, and a recursion N deep.
/// Sixteen cards take under a millisecond; for long rows use [`solve`](super::solve).
pub fn search(cards: &[u32]) -> u64 {
    value(&mut Game::new(cards), 0, u64::MAX)
}

/// The first player's final sum under best play, clamped to `low..=high`.
///
/// The two sums add up to a constant, so the second player does best by minimising the first's.
fn value(game: &mut Game, mut low: u64, mut high: u64) -> u64 {
    if game.cards().is_empty() {
        return game.scores()[0].clamp(low, high);
    }
    let maximising = game.turn() == 0;
    for step in game.moves() {
        let undo = game.apply(step);
        let sum = value(game, low, high);
        game.undo(undo);
        if maximising {
            low = sum;
        } else {
            high = sum;
        }
        // Once the window has closed, any other move is clamped to the same number.
        if low == high {
            break;
        }
    }
    if maximising { low } else { high }
}
