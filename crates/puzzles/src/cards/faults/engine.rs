//! A game that is played and taken back in place.

use twincheck_oracle::Engine;

use super::Bug;
use crate::cards::sides::{Move, ReferenceGame, View};

pub const FIRST: usize = 0;

pub struct FaultyGame {
    bug: Bug,
    row: Vec<u32>,
    /// The cards left are `row[start..end]`.
    pub start: usize,
    pub end: usize,
    pub scores: [i64; 2],
    pub turn: usize,
    /// Of the cards left.
    total: i64,
}

impl FaultyGame {
    pub fn new(row: &[u32], bug: Bug) -> Self {
        FaultyGame {
            bug,
            row: row.to_vec(),
            start: 0,
            end: row.len(),
            scores: [0, 0],
            turn: FIRST,
            total: row.iter().copied().map(i64::from).sum(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.start == self.end
    }

    /// The card that `mv` would take, or 0 if there is none.
    pub fn card(&self, mv: Move) -> i64 {
        match mv {
            _ if self.is_over() => 0,
            Move::Left => self.row[self.start].into(),
            Move::Right => self.row[self.end - 1].into(),
        }
    }
}

impl Engine<ReferenceGame> for FaultyGame {
    /// The move, and who made it.
    type Undo = (Move, usize);
    type Derived = i64;

    fn moves(&self) -> Vec<Move> {
        if self.is_over() {
            Vec::new()
        } else {
            vec![Move::Left, Move::Right]
        }
    }

    fn apply(&mut self, &mv: &Move) -> Self::Undo {
        let (card, player) = (self.card(mv), self.turn);
        match mv {
            Move::Left => self.start += 1,
            Move::Right => self.end -= 1,
        }
        self.scores[player] += card;
        self.total -= card;
        self.turn = 1 - player;
        (mv, player)
    }

    fn undo(&mut self, (mv, player): Self::Undo) {
        match mv {
            Move::Left => self.start -= 1,
            Move::Right => self.end += 1,
        }
        let card = self.card(mv);
        self.scores[player] -= card;
        if self.bug != Bug::TotalNotRestored {
            self.total += card;
        }
        if !matches!(self.bug, Bug::TurnNotRestored { .. }) {
            self.turn = player;
        }
    }

    fn view(&self) -> View {
        View {
            cards: self.row[self.start..self.end].to_vec(),
            scores: self.scores.map(i64::cast_unsigned),
            turn: self.turn,
        }
    }

    fn derived(&self) -> i64 {
        self.total
    }
}
