//! Two players take turns drawing from either end of a row of cards (BOJ 11062).
//!
//! Both play perfectly for their own total; the first player's is the answer.
//!
//! ```
//! use twincheck_reference::cards::{self, Game, Move};
//!
//! let game = Game::new(&[1, 2, 5, 2]).next(Move::Left).next(Move::Right);
//! assert_eq!(game.cards(), [2, 5]);
//! assert_eq!(game.scores(), [1, 2]);
//! assert_eq!(cards::solve(&[1, 2, 5, 2]), 6);
//! ```

const FIRST: usize = 0;
const SECOND: usize = 1;

/// The end of the row to draw from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Take the leftmost card.
    Left,
    /// Take the rightmost card.
    Right,
}

/// A game in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    cards: Vec<u32>,
    scores: [u64; 2],
    turn: usize,
}

impl Game {
    /// The game before any card is taken.
    pub fn new(cards: &[u32]) -> Game {
        Game {
            cards: cards.to_vec(),
            scores: [0, 0],
            turn: FIRST,
        }
    }

    /// `Left` and `Right` while there is a card, even a single one; then nothing.
    pub fn moves(&self) -> Vec<Move> {
        if self.cards.is_empty() {
            Vec::new()
        } else {
            vec![Move::Left, Move::Right]
        }
    }

    /// The game after the player to move takes a card.
    ///
    /// # Panics
    ///
    /// If no card is left.
    pub fn next(&self, end: Move) -> Game {
        let taken = match end {
            Move::Left => self.cards.split_first(),
            Move::Right => self.cards.split_last(),
        };
        let (&card, rest) = taken.expect("no card to take");
        let mut scores = self.scores;
        scores[self.turn] += u64::from(card);
        Game {
            cards: rest.to_vec(),
            scores,
            turn: if self.turn == FIRST { SECOND } else { FIRST },
        }
    }

    /// The cards still in the row, from the left.
    pub fn cards(&self) -> &[u32] {
        &self.cards
    }

    /// The totals of the first and the second player.
    pub fn scores(&self) -> [u64; 2] {
        self.scores
    }

    /// Who moves next: 0 for the first player, 1 for the second.
    pub fn turn(&self) -> usize {
        self.turn
    }
}

/// The first player's total, found by playing all 2<sup>N</sup> games. For small N.
pub fn solve_tree(cards: &[u32]) -> u64 {
    final_scores(&Game::new(cards))[FIRST]
}

/// The first player's total, found by solving each stretch of the row once.
///
/// Time and memory grow as N². It recurses N deep; 1,000 cards fit a 2 MB stack.
pub fn solve(cards: &[u32]) -> u64 {
    Memo::new(cards).totals(0, cards.len()).mover
}

/// The answer of [`solve`] and a whole game in which both play perfectly.
pub fn best_line(cards: &[u32]) -> (u64, Vec<Move>) {
    let mut memo = Memo::new(cards);
    let mut line = Vec::new();
    let (mut start, mut end) = (0, cards.len());
    while start < end {
        let (chosen, _) = memo.best_move(start, end);
        line.push(chosen);
        match chosen {
            Move::Left => start += 1,
            Move::Right => end -= 1,
        }
    }
    (memo.totals(0, cards.len()).mover, line)
}

fn final_scores(game: &Game) -> [u64; 2] {
    game.moves()
        .into_iter()
        .map(|end| final_scores(&game.next(end)))
        .max_by_key(|scores| scores[game.turn])
        .unwrap_or(game.scores)
}

/// What each player collects from a stretch of the row under perfect play.
#[derive(Clone, Copy)]
struct Totals {
    mover: u64,
    opponent: u64,
}

impl Totals {
    const NOTHING: Totals = Totals {
        mover: 0,
        opponent: 0,
    };

    /// The mover takes `card`, and the players change roles for the `rest`.
    fn taking(card: u32, rest: Totals) -> Totals {
        Totals {
            mover: u64::from(card) + rest.opponent,
            opponent: rest.mover,
        }
    }
}

/// Perfect play depends only on the cards left, which are always some `cards[start..end]`.
struct Memo<'a> {
    cards: &'a [u32],
    known: Vec<Option<Totals>>,
}

impl Memo<'_> {
    fn new(cards: &[u32]) -> Memo<'_> {
        let known = vec![None; cards.len() * cards.len()];
        Memo { cards, known }
    }

    fn totals(&mut self, start: usize, end: usize) -> Totals {
        if start == end {
            return Totals::NOTHING;
        }
        let slot = start * self.cards.len() + (end - 1);
        if let Some(totals) = self.known[slot] {
            return totals;
        }
        let (_, totals) = self.best_move(start, end);
        self.known[slot] = Some(totals);
        totals
    }

    fn best_move(&mut self, start: usize, end: usize) -> (Move, Totals) {
        let left = Totals::taking(self.cards[start], self.totals(start + 1, end));
        let right = Totals::taking(self.cards[end - 1], self.totals(start, end - 1));
        if left.mover >= right.mover {
            (Move::Left, left)
        } else {
            (Move::Right, right)
        }
    }
}
