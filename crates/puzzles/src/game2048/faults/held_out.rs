//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::{Bug, Move};
use crate::faults::{Fault, fault};

pub fn five_moves() -> Vec<Fault<Bug>> {
    vec![
        fault(
            "stale-merge-flag",
            "in one direction, a merge that ends one line blocks the first pair of the next",
            &[Move::Down, Move::Up, Move::Left, Move::Right].map(Bug::StaleMergeFlag),
        ),
        fault(
            "change-misses-last-line",
            "a move that changes only the last row or column is skipped",
            &[Bug::ChangeMissesLastLane],
        ),
        never_reverses(),
        fault(
            "gives-up-when-dry",
            "a line is dropped after a few moves in a row without a merge",
            &[3, 2].map(Bug::GivesUpWhenDry),
        ),
        fault(
            "visited-by-row-sums",
            "boards with the same row sums at the same depth count as one",
            &[Bug::VisitedByRowSums],
        ),
        fault(
            "ceiling-too-low",
            "the search stops at 16 times the largest starting tile",
            &[Bug::CeilingTooLow],
        ),
        fault(
            "stops-at-still-move",
            "after a move that changes nothing, the remaining directions are not tried",
            &[Bug::StopsAtStillMove],
        ),
    ]
}

pub fn ten_moves() -> Vec<Fault<Bug>> {
    vec![
        never_reverses(),
        fault(
            "behind-at-depth",
            "a line is dropped when another had a larger tile after as many moves",
            &[Bug::BehindAtDepth],
        ),
        fault(
            "unsigned-short-tiles",
            "tiles are unsigned 16-bit numbers, so 65,536 overflows",
            &[Bug::UnsignedShortTiles],
        ),
    ]
}

fn never_reverses() -> Fault<Bug> {
    fault(
        "never-reverses",
        "a move is never followed by its opposite",
        &[Bug::NeverReverses],
    )
}
