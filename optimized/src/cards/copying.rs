//! The same game and search, with a copy for each move in place of `undo`.

use super::search::{SearchableGame, negamax};
use super::{Derived, Game, Move};
use crate::copies::Copies;

/// [`search`](super::search()) by copying the whole game, for the benchmarks.
pub fn search_by_copying(cards: &[u32]) -> u64 {
    negamax(Copies::new(Game::new(cards), cards.len()), |_, _| {})
}

/// The same, but all copies share the row, which no move changes.
pub fn search_by_snapshots(cards: &[u32]) -> u64 {
    let game = Game::new(cards);
    let earlier = vec![game.now; cards.len()];
    negamax(Snapshots { game, earlier }, |_, _| {})
}

impl SearchableGame for Copies<Game> {
    #[inline]
    fn game(&self) -> &Game {
        self.top()
    }

    #[inline]
    fn play(&mut self, step: Move) {
        self.push().apply(step);
    }

    #[inline]
    fn take_back(&mut self, _: Move) {
        self.pop();
    }
}

struct Snapshots {
    game: Game,
    /// The window and the sums before each move so far.
    earlier: Vec<Derived>,
}

impl SearchableGame for Snapshots {
    #[inline]
    fn game(&self) -> &Game {
        &self.game
    }

    #[inline]
    fn play(&mut self, step: Move) {
        self.earlier[self.game.played] = self.game.now;
        self.game.apply(step);
    }

    #[inline]
    fn take_back(&mut self, _: Move) {
        self.game.played -= 1;
        self.game.now = self.earlier[self.game.played];
    }
}
