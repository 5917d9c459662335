//! The faults that generators may be tuned on.

use super::Bug;
use crate::faults::{Fault, fault};

pub fn faults() -> Vec<Fault<Bug>> {
    vec![
        fault(
            "directions-not-restored",
            "backtracking puts the fish back but leaves them turned",
            &[Bug::DirectionsNotRestored],
        ),
        fault(
            "shallow-copy",
            "the sea is copied shallowly, so one branch's swims stay for the next",
            &[true, false].map(|revives_prey| Bug::ShallowCopy { revives_prey }),
        ),
        fault(
            "shared-backup",
            "all depths of the search share one backup of the sea",
            &[Bug::SharedBackup],
        ),
        fault(
            "wrong-cell-cleared",
            "a long jump clears the cell behind the shark, not the one it left",
            &[false, true].map(|kills_fish| Bug::WrongCellCleared { kills_fish }),
        ),
        fault(
            "scores-only-at-edge",
            "a hunt that ends facing three empty cells is never scored",
            &[Bug::ScoresOnlyAtEdge],
        ),
        fault(
            "index-not-restored",
            "backtracking restores the grid but not the table of where each fish is",
            &[Bug::IndexNotRestored],
        ),
        fault(
            "undo-in-swim-order",
            "swaps are taken back from the first fish to the last, not in reverse",
            &[Bug::UndoInSwimOrder],
        ),
        fault(
            "count-not-restored",
            "backtracking leaves the count of living fish too low",
            &[Bug::CountNotRestored],
        ),
        fault(
            "stops-at-empty-cell",
            "the shark cannot pass over an empty cell",
            &[Bug::StopsAtEmptyCell],
        ),
        fault(
            "short-jumps",
            "the shark jumps one or two cells, never three",
            &[Bug::ShortJumps],
        ),
        fault(
            "last-fish-rests",
            "fish 16 never takes its turn to swim",
            &[Bug::LastFishRests],
        ),
        fault(
            "turns-clockwise",
            "a blocked fish turns clockwise",
            &[Bug::TurnsClockwise],
        ),
    ]
}
