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

/// The first player's total, found by solving each stretch of the row once. The time grows as N².
pub fn solve(cards: &[u32]) -> u64 {
    let whole_row = stretches(cards).last().expect("there is a length of 0");
    whole_row[0].mover
}

/// The answer of [`solve`] and a whole game in which both play perfectly.
pub fn best_line(cards: &[u32]) -> (u64, Vec<Move>) {
    let totals: Vec<Vec<Totals>> = stretches(cards).collect();
    let mut line = Vec::new();
    let mut start = 0;
    for length in (1..=cards.len()).rev() {
        let (chosen, _) = best_move(cards, start, length, &totals[length - 1]);
        line.push(chosen);
        if chosen == Move::Left {
            start += 1;
        }
    }
    (totals[cards.len()][0].mover, line)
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

/// Perfect play depends only on the cards left, which are always a stretch of the row. For each
/// length from 0 up, this gives the totals of the stretches of that length, by where they start.
fn stretches(cards: &[u32]) -> impl Iterator<Item = Vec<Totals>> {
    let mut length = 0;
    let empty = vec![Totals::NOTHING; cards.len() + 1];
    std::iter::successors(Some(empty), move |shorter| {
        length += 1;
        let starts = 0..cards.len().checked_sub(length)? + 1;
        let totals = starts.map(|start| best_move(cards, start, length, shorter).1);
        Some(totals.collect())
    })
}

/// `shorter` holds the totals of the stretches with one card fewer.
fn best_move(cards: &[u32], start: usize, length: usize, shorter: &[Totals]) -> (Move, Totals) {
    let left = Totals::taking(cards[start], shorter[start + 1]);
    let right = Totals::taking(cards[start + length - 1], shorter[start]);
    if left.mover >= right.mover {
        (Move::Left, left)
    } else {
        (Move::Right, right)
    }
}
