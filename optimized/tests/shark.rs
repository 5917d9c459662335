//! The shark against a model that follows the statement.

mod common;

use common::{Random, cases};
use twincheck_optimized::shark::{Cells, Move, Sea, best_line, in_place, solve};

#[derive(Clone, Copy)]
struct Model {
    cells: Cells,
    shark: (usize, usize, u8),
    score: u32,
}

fn ahead(row: usize, column: usize, direction: u8, distance: u8) -> Option<(usize, usize)> {
    let down = [-1, -1, 0, 1, 1, 1, 0, -1][usize::from(direction - 1)];
    let right = [0, -1, -1, -1, 0, 1, 1, 1][usize::from(direction - 1)];
    let row = row.checked_add_signed(down * isize::from(distance))?;
    let column = column.checked_add_signed(right * isize::from(distance))?;
    (row < 4 && column < 4).then_some((row, column))
}

impl Model {
    fn eat(mut cells: Cells, (row, column): (usize, usize), score: u32) -> Self {
        let (fish, direction) = std::mem::take(&mut cells[row][column]);
        Self {
            cells,
            shark: (row, column, direction),
            score: score + u32::from(fish),
        }
    }

    fn swim(mut self) -> Self {
        for fish in 1..=16 {
            let Some(at) = self
                .cells
                .as_flattened()
                .iter()
                .position(|cell| cell.0 == fish)
            else {
                continue;
            };
            let (row, column) = (at / 4, at % 4);
            let mut direction = self.cells[row][column].1;
            let to = loop {
                match ahead(row, column, direction, 1) {
                    Some(to) if to != (self.shark.0, self.shark.1) => break to,
                    _ => direction = direction % 8 + 1,
                }
            };
            self.cells[row][column] = self.cells[to.0][to.1];
            self.cells[to.0][to.1] = (fish, direction);
        }
        self
    }

    fn jumps(self) -> Vec<(Move, Self)> {
        let (row, column, direction) = self.shark;
        (1..=3)
            .filter_map(|distance| Some((distance, ahead(row, column, direction, distance)?)))
            .filter(|(_, to)| self.cells[to.0][to.1].0 != 0)
            .map(|(distance, to)| (Move::Jump(distance), Self::eat(self.cells, to, self.score)))
            .collect()
    }

    fn best(self) -> u32 {
        let jumps = self.swim().jumps();
        jumps
            .iter()
            .map(|(_, next)| next.best())
            .fold(self.score, u32::max)
    }
}

/// A shuffled sea with up to `holes` empty cells, none of them at `entry`.
fn sea(random: &mut Random, holes: usize, entry: usize) -> Cells {
    let mut cells = Cells::default();
    let flat = cells.as_flattened_mut();
    for i in 0..16 {
        flat[i] = (i as u8 + 1, random.below(8) as u8 + 1);
        flat.swap(i, random.below(i + 1));
    }
    for _ in 0..holes {
        flat[(entry + 1 + random.below(15)) % 16] = (0, 0);
    }
    cells
}

fn seas() -> impl Iterator<Item = Cells> {
    let mut random = Random(1);
    (0..cases(3000)).map(move |case| sea(&mut random, [0, 0, 4][case % 3], 0))
}

#[test]
fn the_samples_have_their_answers() {
    #[rustfmt::skip]
    let samples = [
        (33, [7, 6, 2, 3, 15, 6, 9, 8, 3, 1, 1, 8, 14, 7, 10, 1, 6, 1, 13, 6, 4, 3, 11, 4, 16, 1, 8, 7, 5, 2, 12, 2]),
        (43, [16, 7, 1, 4, 4, 3, 12, 8, 14, 7, 7, 6, 3, 4, 10, 2, 5, 2, 15, 2, 8, 3, 6, 4, 11, 8, 2, 4, 13, 5, 9, 4]),
        (76, [12, 6, 14, 5, 4, 5, 6, 7, 15, 1, 11, 7, 3, 7, 7, 5, 10, 3, 8, 3, 16, 6, 1, 1, 5, 8, 2, 7, 13, 6, 9, 2]),
        (39, [2, 6, 10, 8, 6, 7, 9, 4, 1, 7, 16, 6, 4, 2, 5, 8, 3, 7, 8, 6, 7, 6, 14, 8, 12, 7, 15, 4, 11, 3, 13, 3]),
    ];
    for (answer, numbers) in samples {
        let mut cells = Cells::default();
        for (cell, pair) in cells.as_flattened_mut().iter_mut().zip(numbers.chunks(2)) {
            *cell = (pair[0], pair[1]);
        }
        assert_eq!([solve(&cells), in_place::solve(&cells)], [answer; 2]);
    }
}

#[test]
fn solve_agrees_with_the_model() {
    for cells in seas() {
        assert_eq!(
            [solve, in_place::solve, in_place::solve_by_copying].map(|solve| solve(&cells)),
            [Model::eat(cells, (0, 0), 0).best(); 3],
            "{cells:?}"
        );
    }
}

#[test]
fn the_best_line_is_a_whole_hunt_with_the_best_score() {
    for cells in seas() {
        let (score, line) = best_line(&cells);
        assert_eq!(in_place::best_line(&cells), (score, line.clone()));
        let mut sea = Sea::enter(&cells, 0, 0);
        for step in line {
            assert!(sea.moves().any(|legal| legal == step), "{cells:?}");
            sea.apply(step);
        }
        assert_eq!((sea.moves().count(), sea.score()), (0, score));
        assert_eq!(score, solve(&cells));
    }
}

/// Both engines, which are given the same moves.
struct Seas(Sea, in_place::Sea);

impl Seas {
    #[track_caller]
    fn assert_shows(&self, model: Model) {
        let (Self(packed, sea), view) = (self, (model.cells, model.shark, model.score));
        assert_eq!((packed.cells(), packed.shark(), packed.score()), view);
        assert_eq!((sea.cells(), sea.shark(), sea.score()), view);
        assert_eq!(sea.derived(), sea.recount());
    }

    /// Plays every hunt from here, where the model allows `moves`.
    fn walk(&mut self, model: Model, moves: Vec<(Move, Model)>) {
        self.assert_shows(model);
        let (before, legal) = (self.0.derived(), moves.iter().map(|next| next.0));
        for &(step, next) in &moves {
            let undos = (self.0.apply(step), self.1.apply(step));
            assert_ne!(self.0.derived(), before);
            match step {
                Move::Swim => self.walk(next, next.jumps()),
                Move::Jump(_) => self.walk(next, vec![(Move::Swim, next.swim())]),
            }
            self.0.undo(undos.0);
            self.1.undo(undos.1);
            self.assert_shows(model);
            assert_eq!(self.0.derived(), before);
        }
        assert!(self.0.moves().eq(legal.clone()) && self.1.moves().eq(legal));
    }
}

#[test]
fn apply_and_undo_follow_the_model_from_every_entry() {
    let mut random = Random(2);
    for case in 0..cases(2400) {
        let (entry, holes) = (case % 16, [0, 6, 100][case % 3]);
        let (cells, row, column) = (sea(&mut random, holes, entry), entry / 4, entry % 4);
        let model = Model::eat(cells, (row, column), 0);
        let sea = in_place::Sea::enter(&cells, row, column);
        Seas(Sea::enter(&cells, row, column), sea).walk(model, vec![(Move::Swim, model.swim())]);
    }
}

#[test]
#[should_panic(expected = "must enter on a fish")]
fn the_shark_cannot_enter_an_empty_cell() {
    Sea::enter(&Cells::default(), 0, 0);
}

#[test]
#[should_panic(expected = "must enter on a fish")]
fn the_in_place_shark_cannot_enter_an_empty_cell() {
    in_place::Sea::enter(&Cells::default(), 0, 0);
}

#[test]
fn a_recount_notices_the_undo_of_another_hunt() {
    let [mut sea, mut other] = [1, 2].map(|seed| {
        let mut sea = in_place::Sea::enter(&sea(&mut Random(seed), 0, 0), 0, 0);
        sea.apply(Move::Swim);
        sea
    });
    sea.undo(other.apply(Move::Swim));
    assert_ne!(sea.derived(), sea.recount());
}

#[test]
fn derived_state_lists_the_cell_of_each_fish() {
    let cells = [0, 4, 8, 12].map(|start| [1, 2, 3, 4].map(|i| (start + i, 1)));
    let text = format!("{:?}", Sea::enter(&cells, 0, 0).derived());
    assert!(text.contains("fish_cells: [0, 1, 2, 3, 4, "), "{text}");
}
