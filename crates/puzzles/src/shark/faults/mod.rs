//! A plain solution to the shark, and the mistakes that can be planted in it.

mod engine;
mod held_out;
mod search;
mod swim;
#[cfg(test)]
mod tests;
mod tuned;

use std::sync::Arc;

use engine::FaultySea;
use search::{FARTHEST_FIRST, NEAREST_FIRST};

use super::input::Sea;
use super::sides::ReferenceSea;
use crate::faults::subjects;
use crate::{Play, Subject};

/// The one mistake that is switched on. `tuned.rs` and `held_out.rs` describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    None,
    DirectionsNotRestored,
    ShallowCopy { revives_prey: bool },
    SharedBackup,
    WrongCellCleared { kills_fish: bool },
    ScoresOnlyAtEdge,
    IndexNotRestored,
    UndoInSwimOrder,
    CountNotRestored,
    StopsAtEmptyCell,
    ShortJumps,
    LastFishRests,
    TurnsClockwise,
    // The rest are held out.
    FewBackups(usize),
    ByteScore,
    VisitedByMeals,
    BestScoreByPlace,
    BoundNotRestored,
    NeverReturnsHome,
}

/// Every planted fault of this puzzle.
pub fn faults() -> Vec<Subject<Sea>> {
    subjects(tuned::faults(), held_out::faults(), plant)
}

/// How many fish the best hunt eats. Shrinking measures every candidate by this. So it asks this
/// solution without a bug: an engine may be the broken one, and the reference is several times slower.
pub fn meals(sea: &Sea) -> usize {
    // Of several best hunts, this order finds the one that the reference gives.
    let (_, line) = search::solve(sea, Bug::None, FARTHEST_FIRST);
    line.len().div_ceil(2)
}

/// The solution with one bug. Its lookalike tries the jumps in the other order.
fn plant(bug: Bug) -> Subject<Sea> {
    let solver = |order| move |sea: &Sea| search::solve(sea, bug, order).0.into();
    let engine = move |sea: &Sea| FaultySea::new(sea, bug);
    let mut subject = Subject::new(solver(NEAREST_FIRST), ReferenceSea::new, engine);
    subject.changes_answers = bug != Bug::CountNotRestored;
    subject.lookalikes = vec![Arc::new(solver(FARTHEST_FIRST))];
    subject.playing(move |sea| {
        let (score, line) = search::solve(sea, bug, NEAREST_FIRST);
        Play::new(score, line)
    })
}
