//! The state of a game: a shrinking window on a row that never changes.

use std::ops::Range;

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

/// What a [`Game`] updates move by move, although it follows from who holds which card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    /// The cards left are those at `start..end`.
    start: usize,
    end: usize,
    turn: usize,
    scores: [u64; 2],
}

impl Derived {
    fn untouched(cards: usize) -> Self {
        Self {
            start: 0,
            end: cards,
            turn: 0,
            scores: [0; 2],
        }
    }

    /// The sum of the player to move. Indexing by the turn would keep the scores out of registers.
    #[inline]
    fn score(&self) -> u64 {
        let [first, second] = self.scores;
        if self.turn == 0 { first } else { second }
    }

    #[inline]
    fn set_score(&mut self, score: u64) {
        let [first, second] = self.scores;
        self.scores = if self.turn == 0 {
            [score, second]
        } else {
            [first, score]
        };
    }
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    row: Box<[u32]>,
    /// For each card that is taken, the player who holds it and the end that it came from.
    taken: Box<[Option<(u8, Move)>]>,
    now: Derived,
}

impl Game {
    /// Lays out the cards, with player 0 to move.
    #[inline]
    pub fn new(cards: &[u32]) -> Self {
        Self {
            row: cards.into(),
            taken: vec![None; cards.len()].into(),
            now: Derived::untouched(cards.len()),
        }
    }

    /// The cards that are left.
    #[inline]
    pub fn cards(&self) -> &[u32] {
        &self.row[self.window()]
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
        let at = match step {
            Move::Left => {
                now.start += 1;
                now.start - 1
            }
            Move::Right => {
                now.end -= 1;
                now.end
            }
        };
        self.taken[at] = Some((now.turn as u8, step));
        now.set_score(now.score() + u64::from(self.row[at]));
        now.turn ^= 1;
        Undo(step)
    }

    /// Takes back the latest move not yet undone.
    ///
    /// # Panics
    ///
    /// May panic if `undo` came from any other move.
    #[inline]
    pub fn undo(&mut self, undo: Undo) {
        let now = &mut self.now;
        let at = match undo.0 {
            Move::Left => {
                now.start -= 1;
                now.start
            }
            Move::Right => {
                now.end += 1;
                now.end - 1
            }
        };
        self.taken[at] = None;
        now.turn ^= 1;
        now.set_score(now.score() - u64::from(self.row[at]));
    }

    /// The window on the row, the turn and the scores, as the moves have updated them.
    pub fn derived(&self) -> Derived {
        self.now
    }

    /// What [`derived`](Self::derived) must equal, worked out afresh from who holds which card.
    pub fn recount(&self) -> Derived {
        let mut count = Derived::untouched(self.row.len());
        for (&card, &taken) in self.row.iter().zip(&self.taken) {
            let Some((player, end)) = taken else { continue };
            match end {
                Move::Left => count.start += 1,
                Move::Right => count.end -= 1,
            }
            count.scores[usize::from(player)] += u64::from(card);
            count.turn ^= 1;
        }
        count
    }

    /// Where in the row the cards that are left lie.
    #[inline]
    pub(super) fn window(&self) -> Range<usize> {
        self.now.start..self.now.end
    }
}
