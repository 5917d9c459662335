//! A plain solution to the shark, and the mistakes that can be planted in it.

mod engine;
mod held_out;
mod search;
mod swim;
#[cfg(test)]
mod tests;
mod tuned;

use std::sync::Arc;

use engine::Chase;
use held_out::Rare;
use search::Order;
use twincheck_oracle::Twins;

use super::input::Sea;
use super::sides::Copying;
use crate::{Play, Role, Solver, Subject};

/// The one mistake that is switched on. The catalogues describe each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Bug {
    #[cfg(test)]
    None,
    DirectionsNotRestored,
    ShallowCopy {
        revives_prey: bool,
    },
    SharedBackup,
    WrongCellCleared {
        kills_fish: bool,
    },
    ScoresOnlyAtEdge,
    IndexNotRestored,
    UndoInSwimOrder,
    CountNotRestored,
    StopsAtEmptyCell,
    ShortJumps,
    LastFishRests,
    TurnsClockwise,
    HeldOut(Rare),
}

/// Every planted fault of this puzzle.
pub fn faults() -> Vec<Subject<Sea>> {
    [tuned::faults(), held_out::faults()].concat()
}

/// `forms[0]` is the fault. Its lookalikes are the other forms, and all of them with the jumps
/// tried in the other order.
fn fault(name: &'static str, description: &'static str, forms: &[Bug]) -> Subject<Sea> {
    let bug = forms[0];
    let orders = [Order::NearestFirst, Order::FarthestFirst];
    let all = forms
        .iter()
        .flat_map(|&form| orders.map(|order| solver(form, order)));
    let role = match bug {
        Bug::HeldOut(_) => Role::HeldOut,
        _ => Role::Tuned,
    };
    let states = move || Twins::new(Copying::new, move |sea| Chase::new(sea, bug));
    Subject::fault(
        name,
        description,
        role,
        bug != Bug::CountNotRestored,
        all,
        states,
    )
    .playing(move |sea| {
        let (score, line) = search::solve(sea, bug, Order::NearestFirst);
        Play::new(score, line)
    })
}

fn solver(bug: Bug, order: Order) -> Solver<Sea> {
    Arc::new(move |sea| search::solve(sea, bug, order).0.into())
}
