//! The faults that stand for bugs nobody has listed. Never tune a generator on these.

use super::{Bug, Fault, Move, fault};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rare {
    StaleMergeFlag(Move),
    ChangeMissesLastLane,
    NeverReverses,
    GivesUpWhenDry(u32),
    VisitedByRowSums,
    CeilingTooLow,
    StopsAtStillMove,
    BehindAtDepth,
    UnsignedShortTiles,
}

fn rare(name: &'static str, description: &'static str, forms: &[Rare]) -> Fault {
    let forms: Vec<Bug> = forms.iter().copied().map(Bug::HeldOut).collect();
    fault(name, description, &forms)
}

pub fn five_moves() -> Vec<Fault> {
    vec![
        rare(
            "stale-merge-flag",
            "in one direction, a merge that ends one line blocks the first pair of the next",
            &[Move::Down, Move::Up, Move::Left, Move::Right].map(Rare::StaleMergeFlag),
        ),
        rare(
            "change-misses-last-line",
            "a move that changes only the last row or column is skipped",
            &[Rare::ChangeMissesLastLane],
        ),
        never_reverses(),
        rare(
            "gives-up-when-dry",
            "a line is dropped after a few moves in a row without a merge",
            &[3, 2].map(Rare::GivesUpWhenDry),
        ),
        rare(
            "visited-by-row-sums",
            "boards with the same row sums at the same depth count as one",
            &[Rare::VisitedByRowSums],
        ),
        rare(
            "ceiling-too-low",
            "the search stops at 16 times the largest starting tile",
            &[Rare::CeilingTooLow],
        ),
        rare(
            "stops-at-still-move",
            "after a move that changes nothing, the remaining directions are not tried",
            &[Rare::StopsAtStillMove],
        ),
    ]
}

pub fn ten_moves() -> Vec<Fault> {
    vec![
        never_reverses(),
        rare(
            "behind-at-depth",
            "a line is dropped when another had a larger tile after as many moves",
            &[Rare::BehindAtDepth],
        ),
        rare(
            "unsigned-short-tiles",
            "tiles are unsigned 16-bit numbers, so 65,536 overflows",
            &[Rare::UnsignedShortTiles],
        ),
    ]
}

fn never_reverses() -> Fault {
    rare(
        "never-reverses",
        "a move is never followed by its opposite",
        &[Rare::NeverReverses],
    )
}
