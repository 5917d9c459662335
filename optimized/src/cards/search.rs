//! Minimax by apply and undo, with a memo. It shares no reasoning with the linear solver.

use super::{Game, Move, Undo};

/// The first player's sum under best play, by searching the game tree.
///
/// Each stretch of the row is searched once, so N cards take O(N²) time, against the O(N) of
/// [`solve`](super::solve). The search does not recurse, and reserves its O(N) memory at the start.
pub fn search(cards: &[u32]) -> u64 {
    minimax(&mut Game::new(cards), |_, _| {})
}

/// The answer of [`search`], and a whole game in which every move of both players is optimal.
/// Takes O(N²) time, and a byte for each stretch of the row.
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
    let mut game = Game::new(cards);
    let mut choices = vec![Move::Left; cards.len() * (cards.len() + 1) / 2];
    let sum = minimax(&mut game, |game, step| choices[stretch(game)] = step);
    let line = cards.iter().map(|_| {
        let step = choices[stretch(&game)];
        game.apply(step);
        step
    });
    (sum, line.collect())
}

/// A move that stands.
struct Played {
    undo: Undo,
    /// What `Left` led to, once this move is the `Right` that is tried after it.
    after_left: Option<u64>,
}

/// The first player's final sum under best play. `chosen` is told the best move of each position.
///
/// The two sums add up to a constant, so the second player does best by minimising the first's.
fn minimax(game: &mut Game, mut chosen: impl FnMut(&Game, Move)) -> u64 {
    let mut memo = Memo::new(game);
    let mut path = Vec::with_capacity(game.cards().len());
    loop {
        let mut sum = loop {
            if let Some(sum) = memo.recall(game) {
                break sum;
            }
            let (undo, after_left) = (game.apply(Move::Left), None);
            path.push(Played { undo, after_left });
        };
        loop {
            let Some(Played { undo, after_left }) = path.pop() else {
                return sum;
            };
            game.undo(undo);
            let Some(left) = after_left else {
                let (undo, after_left) = (game.apply(Move::Right), Some(sum));
                path.push(Played { undo, after_left });
                break;
            };
            let best = [left.max(sum), left.min(sum)][game.turn()];
            chosen(
                game,
                if best == left {
                    Move::Left
                } else {
                    Move::Right
                },
            );
            memo.record(game, best);
            sum = best;
        }
    }
}

/// What the first player has still to gain from a stretch of the row. That does not depend on the
/// moves that led there: the stretch's length says whose turn it is.
///
/// `Left` is tried first, so all stretches with one start are settled before any that starts a card
/// earlier, and only those ask for them. One entry for each end of a stretch therefore forgets
/// nothing that is wanted again.
struct Memo(Vec<Entry>);

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    gain: u64,
}

impl Memo {
    /// Knows the empty stretches, from which nothing is gained.
    fn new(game: &Game) -> Self {
        let empty = |end| Entry {
            start: end,
            gain: 0,
        };
        Self((0..game.window().end + 1).map(empty).collect())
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
        self.0[window.end] = Entry {
            start: window.start,
            gain: sum - game.scores()[0],
        };
    }
}
