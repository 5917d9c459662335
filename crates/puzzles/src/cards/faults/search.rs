//! Solves a whole input, and searches a game by apply and undo with a memo.

use twincheck_oracle::Engine;

use super::engine::{FIRST, FaultyGame};
use super::{Bug, shortcuts};
use crate::Answer;
use crate::cards::difficulty::short_sighted;
use crate::cards::input::{Games, MOST_CARDS};
use crate::cards::sides::{Move, each_row};

pub fn solve(games: &Games, bug: Bug) -> Answer {
    games.0.iter().for_each(|row| check_room(row, bug));
    let each =
        |solve: &dyn Fn(&[u32]) -> i64| Answer(games.0.iter().map(|row| solve(row)).collect());
    let repeats_a_length = games.0.windows(2).any(|two| two[0].len() == two[1].len());
    match bug {
        Bug::Greedy { sight, tie } => each_row(games, |row| short_sighted(row, sight, tie).0),
        Bug::FusesOnlyStrictPeaks => each(&shortcuts::merge_strict_peaks),
        Bug::TurnNotRestored { .. } => search(games, bug),
        Bug::MemoNotCleared { .. } if games.0.len() > 1 => search(games, bug),
        Bug::MemoKeptForSameLength if repeats_a_length => search(games, bug),
        // These do not depend on the order of the search, and the table is many times faster.
        _ => each(&|row| shortcuts::table(row, bug)),
    }
}

/// Panics where the faulty program would run out of room.
fn check_room(row: &[u32], bug: Bug) {
    match bug {
        Bug::MemoTooSmall => assert!(row.len() < MOST_CARDS, "the index is outside the memo"),
        Bug::RecursionLimit { crashes_from } => {
            assert!(row.len() < crashes_from, "the recursion is too deep")
        }
        Bug::ShortLineBuffer(bytes) => {
            // Each card has its digits and a space or a newline.
            let line: usize = row.iter().map(|card| card.ilog10() as usize + 2).sum();
            assert!(line <= bytes, "the line overflows its buffer");
        }
        _ => {}
    }
}

struct FaultyMemo {
    /// What the first player still collects, by the first and the last card left.
    values: Vec<i32>,
    stride: usize,
    unknown: i32,
    order: [Move; 2],
}

pub fn search(games: &Games, bug: Bug) -> Answer {
    let stride = games.longest();
    let unknown = match bug {
        Bug::MemoNotCleared { unknown } => unknown,
        _ => 0,
    };
    let mut memo = FaultyMemo {
        values: vec![unknown; stride * stride],
        stride,
        unknown,
        order: match bug {
            Bug::TurnNotRestored {
                tried_first: Move::Right,
            } => [Move::Right, Move::Left],
            _ => [Move::Left, Move::Right],
        },
    };
    let mut previous = 0;
    let play = |row: &Vec<u32>| {
        match bug {
            Bug::MemoNotCleared { .. } => {}
            Bug::MemoKeptForSameLength if row.len() == previous => {}
            _ => memo.clear(row.len()),
        }
        previous = row.len();
        i64::from(memo.value(&mut FaultyGame::new(row, bug)))
    };
    Answer(games.0.iter().map(play).collect())
}

impl FaultyMemo {
    fn clear(&mut self, cards: usize) {
        for line in self.values.chunks_mut(self.stride).take(cards) {
            line[..cards].fill(self.unknown);
        }
    }

    fn value(&mut self, game: &mut FaultyGame) -> i32 {
        if game.is_over() {
            return 0;
        }
        let slot = game.start * self.stride + game.end - 1;
        if self.values[slot] == self.unknown {
            let maximises = game.turn == FIRST;
            let one = self.after(game, self.order[0]);
            let other = self.after(game, self.order[1]);
            self.values[slot] = if maximises {
                one.max(other)
            } else {
                one.min(other)
            };
        }
        self.values[slot]
    }

    fn after(&mut self, game: &mut FaultyGame, mv: Move) -> i32 {
        let before = game.scores[FIRST];
        let undo = game.apply(&mv);
        let value = (game.scores[FIRST] - before) as i32 + self.value(game);
        game.undo(undo);
        value
    }
}
