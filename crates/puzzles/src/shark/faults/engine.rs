//! A hunt that is played and taken back in place.

use twincheck_oracle::Engine;

use super::Bug;
use super::swim::{EMPTY, Fish, SHARK, School, SwimRecord};
use crate::shark::input::{Cells, FISH, SIDE, Sea, ahead};
use crate::shark::sides::{Move, ReferenceSea, View};

pub const LONGEST_JUMP: u8 = 3;
const HOME: usize = 0;

#[derive(Clone, Copy)]
pub struct SharkPose {
    pub cell: usize,
    pub direction: usize,
}

pub struct FaultySea {
    bug: Bug,
    school: School,
    /// Only [`Bug::SharedBackup`] uses it.
    backup: School,
    pub shark: SharkPose,
    pub score: u32,
    /// The total of the living fish's numbers.
    pub uneaten: u32,
    /// One bit for each number.
    pub eaten: u32,
    living: usize,
    fish_to_move: bool,
}

pub enum Undo {
    Swim(SwimRecord),
    /// `cleared` is the cell that was emptied and what it held.
    Jump {
        shark: SharkPose,
        prey: usize,
        cleared: (usize, usize),
    },
}

impl FaultySea {
    pub fn new(sea: &Sea, bug: Bug) -> Self {
        let school = School::new(sea);
        let mut hunt = FaultySea {
            bug,
            school,
            backup: school,
            shark: SharkPose {
                cell: HOME,
                direction: 0,
            },
            score: 0,
            uneaten: (1..=FISH as u32).sum(),
            eaten: 0,
            living: FISH,
            fish_to_move: true,
        };
        hunt.eat(HOME);
        hunt
    }

    /// The cell `distance` ahead of the shark, unless that is outside the sea.
    pub fn target(&self, distance: u8) -> Option<usize> {
        ahead(self.shark.cell, self.shark.direction, distance)
    }

    pub fn can_jump(&self, distance: u8) -> bool {
        let has_fish = |distance: u8| {
            self.target(distance)
                .is_some_and(|cell| !matches!(self.school.grid[cell], EMPTY | SHARK))
        };
        match self.bug {
            Bug::StopsAtEmptyCell => (1..=distance).all(has_fish),
            Bug::ShortJumps if distance == LONGEST_JUMP => false,
            Bug::NeverReturnsHome if self.target(distance) == Some(HOME) => false,
            _ => has_fish(distance),
        }
    }

    fn jump(&mut self, distance: u8) -> Undo {
        let shark = self.shark;
        let behind = if matches!(self.bug, Bug::WrongCellCleared { .. }) {
            distance - 1
        } else {
            0
        };
        let [left, to] = [behind, distance]
            .map(|distance| self.target(distance).expect("a jump stays in the sea"));
        let held = std::mem::replace(&mut self.school.grid[left], EMPTY);
        if self.bug == (Bug::WrongCellCleared { kills_fish: true }) {
            self.school.fish[held].alive = false;
        }
        Undo::Jump {
            shark,
            prey: self.eat(to),
            cleared: (left, held),
        }
    }

    fn eat(&mut self, cell: usize) -> usize {
        let prey = std::mem::replace(&mut self.school.grid[cell], SHARK);
        self.school.fish[prey].alive = false;
        self.shark = SharkPose {
            cell,
            direction: self.school.fish[prey].direction,
        };
        self.score += prey as u32;
        self.eaten ^= 1 << prey;
        // A fault can leave these two too low.
        self.uneaten = self.uneaten.saturating_sub(prey as u32);
        self.living = self.living.saturating_sub(1);
        prey
    }

    fn unjump(&mut self, shark: SharkPose, prey: usize, (left, held): (usize, usize)) {
        if self.bug
            == (Bug::ShallowCopy {
                revives_prey: false,
            })
        {
            self.school.grid[self.shark.cell] = EMPTY;
        } else {
            self.school.grid[self.shark.cell] = prey;
            self.school.fish[prey].alive = true;
        }
        self.school.grid[left] = held;
        if self.bug == (Bug::WrongCellCleared { kills_fish: true }) {
            self.school.fish[held].alive = !matches!(held, EMPTY | SHARK);
        }
        self.shark = shark;
        self.score -= prey as u32;
        self.eaten ^= 1 << prey;
        if self.bug != Bug::BoundNotRestored {
            self.uneaten += prey as u32;
        }
        if self.bug != Bug::CountNotRestored {
            self.living += 1;
        }
    }
}

impl Engine<ReferenceSea> for FaultySea {
    type Undo = Undo;
    /// The index of living fish, their count and their total.
    type Derived = (Vec<Fish>, usize, u32);

    fn moves(&self) -> Vec<Move> {
        if self.fish_to_move {
            return vec![Move::Swim];
        }
        (1..=LONGEST_JUMP)
            .filter(|&distance| self.can_jump(distance))
            .map(Move::Jump)
            .collect()
    }

    fn apply(&mut self, mv: &Move) -> Undo {
        self.fish_to_move = !self.fish_to_move;
        match *mv {
            Move::Swim => {
                if self.bug == Bug::SharedBackup {
                    self.backup = self.school;
                }
                Undo::Swim(self.school.swim(self.bug))
            }
            Move::Jump(distance) => self.jump(distance),
        }
    }

    fn undo(&mut self, undo: Undo) {
        self.fish_to_move = !self.fish_to_move;
        match (undo, self.bug) {
            (Undo::Swim(_), Bug::ShallowCopy { .. }) => {}
            (Undo::Swim(_), Bug::SharedBackup) => self.school = self.backup,
            (Undo::Swim(record), bug) => self.school.unswim(&record, bug),
            (
                Undo::Jump {
                    shark,
                    prey,
                    cleared,
                },
                _,
            ) => self.unjump(shark, prey, cleared),
        }
    }

    fn view(&self) -> View {
        let mut cells: Cells = Cells::default();
        for (cell, &number) in cells.as_flattened_mut().iter_mut().zip(&self.school.grid) {
            if !matches!(number, EMPTY | SHARK) {
                *cell = (number as u8, self.school.fish[number].direction as u8 + 1);
            }
        }
        let SharkPose { cell, direction } = self.shark;
        View {
            cells,
            shark: (cell / SIDE, cell % SIDE, direction as u8 + 1),
            score: self.score,
        }
    }

    fn derived(&self) -> Self::Derived {
        let index = self.school.fish.into_iter().filter(|fish| fish.alive);
        (index.collect(), self.living, self.uneaten)
    }
}
