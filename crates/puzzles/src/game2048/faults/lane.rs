//! Slides one row or column. A lane lists its cells from the wall outwards.

use super::{Bug, Move};

/// What a move has done so far, over all its lanes.
#[derive(Clone, Copy, Default)]
pub struct SlideEffect {
    /// A tile came to rest in another cell, other than by merging into one that stood still.
    pub slid: bool,
    /// The largest tile that a merge made, or 0 if nothing merged.
    pub made: u32,
    pub changed: bool,
    /// Whether the latest tile to land was made by a merge.
    just_merged: bool,
}

#[inline]
pub fn slide(lane: &mut [u32], wall: Move, bug: Bug, effect: &mut SlideEffect) {
    let here = |only: Option<Move>| only.is_none_or(|only| only == wall);
    match bug {
        Bug::MergesOnlyAdjacent { only } if here(only) => {
            merge_neighbours(lane, 1..lane.len(), effect);
            close_gaps(lane);
        }
        Bug::FarPairMerges { only } if here(only) => {
            close_gaps(lane);
            merge_neighbours(lane, (1..lane.len()).rev(), effect);
            close_gaps(lane);
        }
        Bug::MergesTwice { only, .. } if !here(only) => land(lane, wall, Bug::None, effect),
        _ => land(lane, wall, bug, effect),
    }
}

/// The usual single pass: each tile merges into the one that landed last, or lands behind it.
#[inline]
fn land(lane: &mut [u32], wall: Move, bug: Bug, effect: &mut SlideEffect) {
    let mut landed = 0;
    let mut stale = effect.just_merged && bug == Bug::StaleMergeFlag(wall);
    for from in 0..lane.len() {
        let tile = std::mem::take(&mut lane[from]);
        if tile == 0 {
            continue;
        }
        let locked = match bug {
            Bug::MergesTwice { .. } => false,
            Bug::NarrowMergeMask if landed > u16::BITS as usize => false,
            _ => effect.just_merged || stale,
        };
        stale &= landed == 0;
        effect.just_merged = landed > 0 && lane[landed - 1] == tile && !locked;
        if !effect.just_merged {
            effect.slid |= from != landed;
            lane[landed] = tile;
            landed += 1;
            continue;
        }
        lane[landed - 1] = double(tile, bug);
        if let Bug::MergesTwice { cascades: true, .. } = bug {
            while landed > 1 && lane[landed - 2] == lane[landed - 1] {
                landed -= 1;
                lane[landed - 1] += std::mem::take(&mut lane[landed]);
            }
        }
        effect.made = effect.made.max(lane[landed - 1]);
    }
}

/// A tile that overflows is negative or zero, and so never the largest. Here it vanishes.
fn double(tile: u32, bug: Bug) -> u32 {
    match bug {
        Bug::ShortTiles => ((2 * tile) as i16).max(0) as u32,
        Bug::UnsignedShortTiles => u32::from((2 * tile) as u16),
        _ => 2 * tile,
    }
}

/// Merges each cell of `order` with the one before it, if they are equal and neither has merged.
fn merge_neighbours(
    lane: &mut [u32],
    mut order: impl Iterator<Item = usize>,
    effect: &mut SlideEffect,
) {
    while let Some(cell) = order.next() {
        if lane[cell] != 0 && lane[cell] == lane[cell - 1] {
            lane[cell - 1] += std::mem::take(&mut lane[cell]);
            effect.made = effect.made.max(lane[cell - 1]);
            order.next();
        }
    }
}

fn close_gaps(lane: &mut [u32]) {
    let mut landed = 0;
    for from in 0..lane.len() {
        if lane[from] != 0 {
            lane.swap(landed, from);
            landed += 1;
        }
    }
}
