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

/// What [`Game::undo`] needs to take one move back, which is only the move.
#[derive(Debug)]
pub struct Undo(pub(super) Move);

/// What a [`Game`] updates move by move, although it follows from the moves so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Derived {
    /// The cards left are those at `start..end`.
    start: usize,
    end: usize,
    /// The two players' sums together.
    taken: u64,
    /// The sum of the player to move, less the other's. A search needs nothing else of the scores,
    /// and a move updates this without asking whose turn it is.
    lead: i64,
}

/// A game in progress.
#[derive(Debug)]
pub struct Game {
    row: Box<[u32]>,
    /// The moves so far are `line[..played]`.
    line: Box<[Move]>,
    pub(super) played: usize,
    pub(super) now: Derived,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            row: self.row.clone(),
            line: self.line.clone(),
            ..*self
        }
    }

    /// Does not allocate if both games have as many cards.
    fn clone_from(&mut self, source: &Self) {
        self.row.clone_from(&source.row);
        self.line.clone_from(&source.line);
        (self.played, self.now) = (source.played, source.now);
    }
}

impl Game {
    /// Lays out the cards, with player 0 to move.
    #[inline]
    pub fn new(cards: &[u32]) -> Self {
        Self {
            row: cards.into(),
            line: vec![Move::Left; cards.len()].into(),
            played: 0,
            now: Derived {
                start: 0,
                end: cards.len(),
                taken: 0,
                lead: 0,
            },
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
        let Derived { taken, lead, .. } = self.now;
        let mut scores = [lead, -lead].map(|lead| taken.strict_add_signed(lead) / 2);
        scores.rotate_left(self.turn());
        scores
    }

    /// The player to move: 0 or 1.
    #[inline]
    pub fn turn(&self) -> usize {
        self.played % 2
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
        let card = self.row[at];
        now.taken += u64::from(card);
        now.lead = -(now.lead + i64::from(card));
        self.line[self.played] = step;
        self.played += 1;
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
        let card = self.row[at];
        now.taken -= u64::from(card);
        now.lead = -now.lead - i64::from(card);
        self.played -= 1;
    }

    /// The window on the row and the sums, as the moves have updated them.
    pub fn derived(&self) -> Derived {
        self.now
    }

    /// What [`derived`](Self::derived) must equal, worked out afresh from the moves so far.
    pub fn recount(&self) -> Derived {
        let (mut rest, mut scores) = (0..self.row.len(), [0, 0]);
        for (number, step) in self.line[..self.played].iter().enumerate() {
            let at = match step {
                Move::Left => rest.next(),
                Move::Right => rest.next_back(),
            };
            scores[number % 2] += u64::from(self.row[at.expect("each move took a card")]);
        }
        Derived {
            start: rest.start,
            end: rest.end,
            taken: scores[0] + scores[1],
            lead: scores[self.turn()].cast_signed() - scores[1 - self.turn()].cast_signed(),
        }
    }

    /// The sum of the player to move, less the other's.
    #[inline]
    pub(super) fn lead(&self) -> i64 {
        self.now.lead
    }

    /// Where in the row the cards that are left lie.
    #[inline]
    pub(super) fn window(&self) -> Range<usize> {
        self.now.start..self.now.end
    }
}
