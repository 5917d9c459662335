//! Negamax by apply and undo, with a memo. It shares no reasoning with the linear solver.

use super::{Game, Move, Undo};

/// What the search needs of a game.
pub(super) trait SearchableGame {
    fn game(&self) -> &Game;
    fn play(&mut self, step: Move);
    /// Takes back the latest move, which was `step`.
    fn take_back(&mut self, step: Move);
}

impl SearchableGame for Game {
    #[inline]
    fn game(&self) -> &Game {
        self
    }

    #[inline]
    fn play(&mut self, step: Move) {
        self.apply(step);
    }

    #[inline]
    fn take_back(&mut self, step: Move) {
        self.undo(Undo(step));
    }
}

/// The first player's sum under best play, by searching the game tree.
///
/// Each stretch of the row is searched once, so N cards take O(N²) time, against the O(N) of
/// [`solve`](super::solve). The search does not recurse, and reserves its O(N) memory at the start.
pub fn search(cards: &[u32]) -> u64 {
    negamax(Game::new(cards), |_, _| {})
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
    let sum = negamax(Game::new(cards), |game, step| choices[stretch(game)] = step);
    let mut game = Game::new(cards);
    let line = cards.iter().map(|_| {
        let step = choices[stretch(&game)];
        game.apply(step);
        step
    });
    (sum, line.collect())
}

/// The first player's final sum under best play, from a game that has not begun. `chosen` is told
/// the best move of each position.
///
/// The search is depth first, and tries `Left` first. So all stretches with one start are settled
/// before any that starts a card earlier, and only those ask for them. Two things follow. The memo
/// needs only one entry for each end of a stretch. And once a `Right` has been played, every `Left`
/// leads to a stretch in the memo, and need not be played: the path is always some `Left` moves and
/// then some `Right` ones, and takes no stack. Each stretch costs one apply and one undo.
#[inline(always)]
pub(super) fn negamax(mut state: impl SearchableGame, mut chosen: impl FnMut(&Game, Move)) -> u64 {
    let cards = state.game().cards();
    let total: u64 = cards.iter().copied().map(u64::from).sum();
    // By the last card of a stretch: how much its player to move will add to their lead.
    let mut gains = vec![0; cards.len()];
    // The final lead, under best play, of whoever is to move now.
    let mut best = 0;
    play_out(&mut state, Move::Left);
    while state.game().window().start > 0 {
        state.take_back(Move::Left);
        let leftmost = i64::from(state.game().cards()[0]);
        play_out(&mut state, Move::Right);
        best = state.game().lead();
        // Each card that comes back makes the next longer stretch, until the row ends.
        while let Some(gain) = gains.get_mut(state.game().window().end) {
            state.take_back(Move::Right);
            let game = state.game();
            // Until it is overwritten, the entry is that of the stretch which `Left` leads to.
            let (left, right) = (game.lead() + leftmost - *gain, -best);
            best = left.max(right);
            chosen(game, [Move::Left, Move::Right][usize::from(left < right)]);
            *gain = best - game.lead();
        }
    }
    total.strict_add_signed(best) / 2
}

/// Plays one move again and again, until no card is left.
#[inline(always)]
fn play_out(state: &mut impl SearchableGame, step: Move) {
    while !state.game().window().is_empty() {
        state.play(step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A game, and how many moves have been played and taken back.
    impl SearchableGame for &mut (Game, [usize; 2]) {
        fn game(&self) -> &Game {
            &self.0
        }

        fn play(&mut self, step: Move) {
            self.0.play(step);
            self.1[0] += 1;
        }

        fn take_back(&mut self, step: Move) {
            self.0.take_back(step);
            self.1[1] += 1;
            assert_eq!(self.0.derived(), self.0.recount());
        }
    }

    #[test]
    fn each_stretch_costs_one_apply_and_one_undo() {
        let cards = [3, 1, 4, 1, 5, 9, 2, 6];
        let mut counted = (Game::new(&cards), [0; 2]);
        negamax(&mut counted, |_, _| {});
        // Eight cards have 36 stretches, and the first descent to them takes eight moves.
        assert_eq!(counted.1, [36 + 8; 2]);
        assert_eq!(counted.0.derived(), Game::new(&cards).derived());
    }
}
