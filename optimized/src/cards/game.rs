//! The state of a game: a shrinking window on a row that never changes.

/// The end of the row that the player to move takes a card from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Take the leftmost card.
    Left,
    /// Take the rightmost card.
    Right,
}

/// What [`Game::undo`] needs to take one move back.
#[derive(Debug)]
pub struct Undo(Move);

/// A snapshot of the bookkeeping that [`Game::undo`] restores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    /// The cards left are those at `start..end`.
    start: usize,
    end: usize,
    turn: usize,
    scores: [u64; 2],
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    row: Box<[u32]>,
    now: Derived,
}

impl Game {
    /// Lays out the cards, with player 0 to move.
    pub fn new(cards: &[u32]) -> Self {
        let now = Derived {
            start: 0,
            end: cards.len(),
            turn: 0,
            scores: [0; 2],
        };
        Self {
            row: cards.into(),
            now,
        }
    }

    /// The cards that are left.
    #[inline]
    pub fn cards(&self) -> &[u32] {
        &self.row[self.now.start..self.now.end]
    }

    /// The sum that each player has taken, the first player's first.
    #[inline]
    pub fn scores(&self) -> [u64; 2] {
        self.now.scores
    }

    /// The player to move: 0 or 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.now.turn
    }

    /// `Left` and `Right` while any card is left, then nothing.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let count = if self.cards().is_empty() { 0 } else { 2 };
        [Move::Left, Move::Right].into_iter().take(count)
    }

    /// Gives a card to the player to move, and passes the turn.
    ///
    /// # Panics
    ///
    /// If no card is left.
    #[inline]
    pub fn apply(&mut self, step: Move) -> Undo {
        let now = &mut self.now;
        assert!(now.start < now.end, "no card is left");
        let card = match step {
            Move::Left => {
                now.start += 1;
                self.row[now.start - 1]
            }
            Move::Right => {
                now.end -= 1;
                self.row[now.end]
            }
        };
        now.scores[now.turn] += u64::from(card);
        now.turn ^= 1;
        Undo(step)
    }

    /// Takes back the latest move that still stands.
    ///
    /// # Panics
    ///
    /// May panic if `undo` came from any other move.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        let now = &mut self.now;
        let card = match undo.0 {
            Move::Left => {
                now.start -= 1;
                self.row[now.start]
            }
            Move::Right => {
                now.end += 1;
                self.row[now.end - 1]
            }
        };
        now.turn ^= 1;
        now.scores[now.turn] -= u64::from(card);
    }

    /// The window on the row, the turn and the scores.
    pub fn derived(&self) -> Derived {
        self.now
    }
}
