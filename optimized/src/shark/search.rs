//! Depth-first search of the hunt. The recursion is at most sixteen deep, one level a fish.

use super::moves::Moves;
use super::{Cells, Move, Sea};

/// What the search needs of an engine. The methods are those of [`Sea`].
pub(super) trait SearchableSea {
    type Undo;
    fn moves(&self) -> Moves;
    fn apply(&mut self, step: Move) -> Self::Undo;
    fn undo(&mut self, undo: Self::Undo);
    fn score(&self) -> u32;
    fn faces_edge(&self) -> bool;
}

/// The largest sum of numbers that a shark entering at the top-left cell can eat.
///
/// # Panics
///
/// As [`Sea::enter`].
pub fn solve(cells: &Cells) -> u32 {
    best_score(&mut Sea::enter(cells, 0, 0))
}

/// The answer of [`solve`], and legal moves that reach it. They run to the end of the hunt, so they
/// start and end with [`Move::Swim`].
///
/// # Panics
///
/// As [`Sea::enter`].
pub fn best_line(cells: &Cells) -> (u32, Vec<Move>) {
    play_best(Sea::enter(cells, 0, 0))
}

/// Plays the best hunt from a sea in which the fish are to swim, and returns its score and moves.
pub(super) fn play_best(mut sea: impl SearchableSea) -> (u32, Vec<Move>) {
    let mut line = Vec::new();
    loop {
        sea.apply(Move::Swim);
        line.push(Move::Swim);
        let Some(jump) = sea
            .moves()
            .max_by_key(|&jump| best_score_after(&mut sea, jump))
        else {
            return (sea.score(), line);
        };
        sea.apply(jump);
        line.push(jump);
    }
}

/// The best final score of a sea in which the fish are to swim.
#[inline]
pub(super) fn best_score(sea: &mut impl SearchableSea) -> u32 {
    // A swim neither moves nor turns the shark, so one that faces the edge has had its last meal.
    if sea.faces_edge() {
        sea.score()
    } else {
        hunt(sea)
    }
}

fn hunt(sea: &mut impl SearchableSea) -> u32 {
    let undo = sea.apply(Move::Swim);
    let mut best = sea.score();
    for jump in sea.moves() {
        best = best.max(best_score_after(sea, jump));
    }
    sea.undo(undo);
    best
}

#[inline]
fn best_score_after(sea: &mut impl SearchableSea, jump: Move) -> u32 {
    let undo = sea.apply(jump);
    let score = best_score(sea);
    sea.undo(undo);
    score
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shark::in_place;

    /// No answer shows whether the shortcut is taken.
    #[test]
    fn a_shark_in_the_first_corner_faces_the_edge_in_five_directions() {
        for direction in 1..=8 {
            let mut cells = Cells::default();
            cells[0][0] = (1, direction);
            let faces_edge = !(5..=7).contains(&direction);
            assert_eq!(Sea::enter(&cells, 0, 0).faces_edge(), faces_edge);
            assert_eq!(in_place::Sea::enter(&cells, 0, 0).faces_edge(), faces_edge);
        }
    }
}
