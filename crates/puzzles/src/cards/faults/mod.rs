//! Plain solutions to the card game, and the mistakes that can be planted in them.

mod engine;
mod held_out;
mod search;
mod shortcuts;
#[cfg(test)]
mod tests;
mod tuned;

use std::sync::Arc;

use engine::Game;
use held_out::Rare;
use twincheck_oracle::Twins;

use super::input::Games;
use super::sides::{Copying, Move, each_game};
use crate::{Role, Solver, Subject};

/// The one mistake that is switched on. The catalogues describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    None,
    Greedy { tie: Move },
    GreedyLookahead { tie: Move },
    MemoTooSmall,
    RecursionLimit { crashes_from: usize },
    SecondAsFirst { maximises: bool, scores: bool },
    MemoNotCleared { unknown: i32 },
    TurnNotRestored { tried_first: Move },
    TotalNotRestored,
    ShortSums { signed: bool },
    HeldOut(Rare),
}

/// Every planted fault of this puzzle.
pub fn faults() -> Vec<Subject<Games>> {
    [tuned::faults(), held_out::faults()].concat()
}

/// `forms[0]` is the fault, and the others are its lookalikes.
fn fault(name: &'static str, description: &'static str, forms: &[Bug]) -> Subject<Games> {
    let bug = forms[0];
    let role = match bug {
        Bug::HeldOut(_) => Role::HeldOut,
        _ => Role::Tuned,
    };
    let all = forms.iter().copied().map(solver);
    let states = move || {
        Twins::new(Copying::new, move |games: &Games| {
            Game::new(&games.0[0], bug)
        })
    };
    let fault = Subject::fault(
        name,
        description,
        role,
        bug != Bug::TotalNotRestored,
        all,
        states,
    );
    // The other faults fill a table, and follow no line.
    let (tie, looks_ahead) = match bug {
        Bug::Greedy { tie } => (tie, false),
        Bug::GreedyLookahead { tie } => (tie, true),
        _ => return fault,
    };
    let greedy = move |row: &[u32]| shortcuts::greedy(row, tie, looks_ahead);
    fault.playing(move |games| each_game(games, greedy, |mv| mv))
}

fn solver(bug: Bug) -> Solver<Games> {
    Arc::new(move |games| search::solve(games, bug))
}
