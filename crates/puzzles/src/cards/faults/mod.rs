//! Plain solutions to the card game, and the mistakes that can be planted in them.

mod engine;
mod held_out;
mod search;
mod shortcuts;
#[cfg(test)]
mod tests;
mod tuned;

use engine::FaultyGame;

use super::difficulty::short_sighted;
use super::input::Games;
use super::sides::{Move, ReferenceGame, each_game};
use crate::Subject;
use crate::faults::subjects;

/// The one mistake that is switched on. `tuned.rs` and `held_out.rs` describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    #[cfg(test)]
    None,
    /// Both players look `sight` moves ahead, and take the end `tie` if both look as good.
    Greedy {
        sight: u32,
        tie: Move,
    },
    MemoTooSmall,
    RecursionLimit {
        crashes_from: usize,
    },
    /// Which of the first player's two rules are also applied to the second's turn.
    SecondAsFirst {
        maximises: bool,
        scores: bool,
    },
    /// `unknown` marks an entry of the memo that has not been computed.
    MemoNotCleared {
        unknown: i32,
    },
    TurnNotRestored {
        tried_first: Move,
    },
    TotalNotRestored,
    ShortSums {
        signed: bool,
    },
    // The rest are held out.
    LoneCardLost,
    ShortLineBuffer(usize),
    EqualEndsAlike(Move),
    MemoKeptForSameLength,
    FusesOnlyStrictPeaks,
}

/// Every planted fault of this puzzle.
pub fn faults() -> Vec<Subject<Games>> {
    subjects(tuned::faults(), held_out::faults(), plant)
}

/// The solution with one bug.
fn plant(bug: Bug) -> Subject<Games> {
    let engine = move |games: &Games| FaultyGame::new(&games.0[0], bug);
    let solver = move |games: &Games| search::solve(games, bug);
    let mut subject = Subject::new(solver, ReferenceGame::new, engine);
    // The search never reads the total, so only scripts and trees can see that it is wrong.
    subject.changes_answers = bug != Bug::TotalNotRestored;
    // Only a greedy player has a line of play to show. The others compute just the score.
    let Bug::Greedy { sight, tie } = bug else {
        return subject;
    };
    subject.playing(move |games| each_game(games, |row| short_sighted(row, sight, tie)))
}
