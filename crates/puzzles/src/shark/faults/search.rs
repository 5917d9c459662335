//! Tries every hunt by apply and undo.

use std::collections::HashMap;

use twincheck_oracle::Engine;

use super::Bug;
use super::engine::{FaultySea, LONGEST_JUMP};
use crate::shark::input::{FISH, Sea};
use crate::shark::sides::Move;

/// A damaged sea can regrow its fish. A program would overflow its stack; this search panics here.
const MOST_MEALS: usize = 2 * FISH;

/// The order in which a search tries the lengths of a jump.
pub type JumpOrder = [u8; LONGEST_JUMP as usize];
pub const NEAREST_FIRST: JumpOrder = [1, 2, 3];
pub const FARTHEST_FIRST: JumpOrder = [3, 2, 1];

struct FaultySearch {
    bug: Bug,
    jumps: JumpOrder,
    hunt: FaultySea,
    best: u32,
    /// The moves so far, and what they were at the best score.
    line: Vec<Move>,
    best_line: Vec<Move>,
    /// The best score so far under each key, for the faults that remember states.
    seen: HashMap<[usize; 3], u32>,
}

pub fn solve(sea: &Sea, bug: Bug, jumps: JumpOrder) -> (u32, Vec<Move>) {
    let mut search = FaultySearch {
        bug,
        jumps,
        hunt: FaultySea::new(sea, bug),
        best: 0,
        line: Vec::new(),
        best_line: Vec::new(),
        seen: HashMap::new(),
    };
    search.visit(1);
    (search.best, search.best_line)
}

impl FaultySearch {
    fn visit(&mut self, meals: usize) {
        let room = match self.bug {
            Bug::FewBackups(room) => room,
            _ => MOST_MEALS,
        };
        assert!(meals <= room, "the hunt is too long for the stack");
        self.record();
        if self.prunes(meals) {
            return;
        }
        let swim = self.hunt.apply(&Move::Swim);
        for distance in self.jumps {
            if self.hunt.can_jump(distance) {
                let jump = self.hunt.apply(&Move::Jump(distance));
                self.line.extend([Move::Swim, Move::Jump(distance)]);
                self.visit(meals + 1);
                self.line.truncate(2 * (meals - 1));
                self.hunt.undo(jump);
            }
        }
        self.hunt.undo(swim);
    }

    fn record(&mut self) {
        let score = match self.bug {
            Bug::ScoresOnlyAtEdge if self.hunt.target(LONGEST_JUMP).is_some() => return,
            Bug::ByteScore => (self.hunt.score as i8).max(0) as u32,
            _ => self.hunt.score,
        };
        if score > self.best {
            self.best = score;
            self.best_line.clone_from(&self.line);
            self.best_line.push(Move::Swim);
        }
    }

    fn prunes(&mut self, meals: usize) -> bool {
        let FaultySea { shark, score, .. } = self.hunt;
        let key = match self.bug {
            Bug::BoundNotRestored => return score + self.hunt.uneaten <= self.best,
            Bug::VisitedByMeals => [self.hunt.eaten as usize, 0, 0],
            Bug::BestScoreByPlace => [meals, shark.cell, shark.direction],
            _ => return false,
        };
        let earlier = self.seen.entry(key).or_default();
        let beaten = score <= *earlier;
        *earlier = score.max(*earlier);
        beaten
    }
}
