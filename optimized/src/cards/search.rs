//! Minimax by apply and undo, with a memo. It shares no reasoning with the linear solver.

use super::{Game, Move, Undo};

/// The first player's sum under best play, by searching the game tree.
///
/// Each stretch of the row is searched once, so N cards take O(N²) time, against the O(N) of
/// [`solve`](super::solve). The search does not recurse, and reserves its O(N) memory at the start.
pub fn search(cards: &[u32]) -> u64 {
    minimax(cards, |_, _| {})
}

/// The answer of [`search`], and a whole game in which every move of both players is optimal.
/// A tie goes to `Left`. Takes O(N²) time, and a byte for each stretch of the row.
///
/// ```
/// use twincheck_optimized::cards::{Move, search_line};
///
/// assert_eq!(search_line(&[1, 5]), (5, vec![Move::Right, Move::Left]));
/// ```
pub fn search_line(cards: &[u32]) -> (u64, Vec<Move>) {
    let stretch = |game: &Game| {
        let window = game.window();
        window.end * (window.end - 1) / 2 + window.start
    };
    let mut choices = vec![Move::Left; cards.len() * (cards.len() + 1) / 2];
    let sum = minimax(cards, |game, step| choices[stretch(game)] = step);
    let mut game = Game::new(cards);
    let line = cards.iter().map(|_| {
        let step = choices[stretch(&game)];
        game.apply(step);
        step
    });
    (sum, line.collect())
}

/// The first player's final sum under best play. `chosen` is told the best move of each position.
///
/// The two sums add up to a constant, so the second player does best by minimising the first's.
fn minimax(cards: &[u32], mut chosen: impl FnMut(&Game, Move)) -> u64 {
    let game = &mut Game::new(cards);
    let mut memo = GainMemo::new(cards.len());
    // The moves so far. Beside a `Right` is the sum that `Left` led to from the same position.
    let mut path: Vec<(Undo, Option<u64>)> = Vec::with_capacity(cards.len());
    loop {
        let mut sum = loop {
            if let Some(sum) = memo.recall(game) {
                break sum;
            }
            let undo = game.apply(Move::Left);
            match memo.recall(game) {
                None => path.push((undo, None)),
                // Nearly always, so it pays to go straight on to `Right`.
                after_left => {
                    game.undo(undo);
                    path.push((game.apply(Move::Right), after_left));
                }
            }
        };
        loop {
            let Some((undo, after_left)) = path.pop() else {
                return sum;
            };
            game.undo(undo);
            let Some(left) = after_left else {
                path.push((game.apply(Move::Right), Some(sum)));
                break;
            };
            sum = if game.turn() == 0 {
                left.max(sum)
            } else {
                left.min(sum)
            };
            chosen(game, if sum == left { Move::Left } else { Move::Right });
            memo.record(game, sum);
        }
    }
}

/// What the first player has still to gain from a stretch of the row. That does not depend on the
/// moves that led there: the stretch's length says whose turn it is.
///
/// `Left` is tried first, so all stretches with one start are settled before any that starts a card
/// earlier, and only those ask for them. One entry for each end of a stretch therefore forgets
/// nothing that is wanted again.
struct GainMemo(Vec<KnownGain>);

#[derive(Clone, Copy)]
struct KnownGain {
    start: usize,
    gain: u64,
}

impl GainMemo {
    /// Knows the empty stretches, from which nothing is gained.
    fn new(cards: usize) -> Self {
        let empty = |end| KnownGain {
            start: end,
            gain: 0,
        };
        Self((0..cards + 1).map(empty).collect())
    }

    /// The first player's final sum, if it is known.
    #[inline]
    fn recall(&self, game: &Game) -> Option<u64> {
        let window = game.window();
        let entry = self.0[window.end];
        (entry.start == window.start).then(|| game.scores()[0] + entry.gain)
    }

    #[inline]
    fn record(&mut self, game: &Game, sum: u64) {
        let window = game.window();
        self.0[window.end] = KnownGain {
            start: window.start,
            gain: sum - game.scores()[0],
        };
    }
}
