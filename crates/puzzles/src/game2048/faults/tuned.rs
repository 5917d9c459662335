//! The faults that generators may be tuned on.

use super::{Bug, Move};
use crate::faults::{Fault, fault};

const ALL_THEN_EACH: [Option<Move>; 5] = [
    None,
    Some(Move::Up),
    Some(Move::Down),
    Some(Move::Left),
    Some(Move::Right),
];

/// The side at which the real program's stray read found a tile.
const UNPADDED_SIDE: usize = 8;

pub fn five_moves() -> Vec<Fault<Bug>> {
    let mut each_then_all = ALL_THEN_EACH;
    each_then_all.rotate_left(1);
    let stray_reads = [Some(UNPADDED_SIDE), None]
        .map(|side| [Move::Left, Move::Right].map(|wall| Bug::ReadsPastBoard { wall, side }));
    vec![
        merges_twice(),
        fault(
            "merges-only-adjacent",
            "equal tiles merge only if they touch before the move",
            &ALL_THEN_EACH.map(|only| Bug::MergesOnlyAdjacent { only }),
        ),
        fault(
            "far-pair-merges",
            "of three equal tiles, the pair farthest from the wall merges",
            &ALL_THEN_EACH.map(|only| Bug::FarPairMerges { only }),
        ),
        fault(
            "reads-past-board",
            "a slide reads one cell past the end of a row",
            stray_reads.as_flattened(),
        ),
        fault(
            "shared-backup",
            "all depths of the search share one backup of the board",
            &[Bug::SharedBackup],
        ),
        fault(
            "undo-oldest-first",
            "backtracking restores the oldest saved board, not the latest",
            &[Bug::UndoOldestFirst],
        ),
        fault(
            "largest-not-restored",
            "backtracking restores the board but not its cached largest tile",
            &[Bug::LargestNotRestored],
        ),
        fault(
            "short-tiles",
            "tiles are signed 16-bit numbers, so 32,768 overflows",
            &[Bug::ShortTiles],
        ),
        fault(
            "four-moves",
            "the search stops after four moves",
            &[Bug::ExtraMoves(-1)],
        ),
        fault(
            "six-moves",
            "the search plays a sixth move",
            &[Bug::ExtraMoves(1)],
        ),
        fault(
            "never-repeats",
            "the same direction is never played twice in a row",
            &[true, false].map(|skips_still| Bug::NeverRepeats { skips_still }),
        ),
        fault(
            "merge-is-no-change",
            "a move that merges without sliding is skipped as if it changed nothing",
            &each_then_all.map(|only| Bug::MergeIsNoChange { only }),
        ),
        fault(
            "must-merge",
            "a move that merges nothing is never followed up",
            &[Bug::MustMerge],
        ),
        fault(
            "narrow-merge-mask",
            "the merged flags fit 16 cells, so tiles farther from the wall merge twice",
            &[Bug::NarrowMergeMask],
        ),
    ]
}

pub fn ten_moves() -> Vec<Fault<Bug>> {
    vec![
        merges_twice(),
        fault(
            "nine-moves",
            "the search stops after nine moves",
            &[Bug::ExtraMoves(-1)],
        ),
        fault(
            "visited-forgets-depth",
            "a board seen before is skipped, even with more moves left",
            &[Bug::VisitedForgetsDepth],
        ),
        fault(
            "bound-too-tight",
            "the pruning bound assumes that the largest tile doubles only every other move",
            &[Bug::BoundTooTight],
        ),
    ]
}

fn merges_twice() -> Fault<Bug> {
    let forms =
        [false, true].map(|cascades| ALL_THEN_EACH.map(|only| Bug::MergesTwice { only, cascades }));
    fault(
        "merges-twice",
        "a tile merges twice in one move",
        forms.as_flattened(),
    )
}
