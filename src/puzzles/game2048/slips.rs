//! Small changes to the rules, each in one direction or in all. Mining looks for boards whose
//! answer depends on each of them: solutions tend to write the slide four times, and slip in one.

use std::collections::HashSet;

use super::input::Board;
use super::sides::{Move, slide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Slip {
    NewTileTakesTheNext,
    NewTileJoinsThePrevious,
    MergesPastATile,
    MergesAcrossLanes,
    FarPairMerges,
    OnlyNeighboursMerge,
    OneMergeALane,
    NoMergeAfterAMerge,
    NoMergeWhereTheLastLaneMerged,
    GapStaysAfterAMerge,
    FirstLaneStays,
    LastLaneStays,
    NearCellStays,
    FarCellStays,
}

use Slip::*;

/// These can beat the answer. The others are of interest only when they spoil the best line.
const GENEROUS: [Slip; 5] = [
    NewTileTakesTheNext,
    NewTileJoinsThePrevious,
    MergesPastATile,
    MergesAcrossLanes,
    FarPairMerges,
];
const STINGY: [Slip; 9] = [
    OnlyNeighboursMerge,
    OneMergeALane,
    NoMergeAfterAMerge,
    NoMergeWhereTheLastLaneMerged,
    GapStaysAfterAMerge,
    FirstLaneStays,
    LastLaneStays,
    NearCellStays,
    FarCellStays,
];
/// Orders in which solutions commonly try the moves, as indexes into `Move::ALL`.
const ORDERS: [[usize; 4]; 4] = [[0, 1, 2, 3], [2, 3, 0, 1], [0, 3, 1, 2], [3, 1, 2, 0]];

/// The names of the slips that change the answer, which `best` reaches.
pub fn exposed(board: &Board, moves: u32, answer: u32, best: &[Move]) -> Vec<String> {
    // Each slip may cost a whole search without pruning.
    let (largest_generous, largest_stingy) = if moves > 5 { (0, 3) } else { (6, usize::MAX) };
    let generous = GENEROUS.iter().filter(|_| board.side <= largest_generous);
    let mut names: Vec<String> = Vec::new();
    for &slip in generous.chain(STINGY.iter().filter(|_| board.side <= largest_stingy)) {
        for only in Move::ALL.map(Some).into_iter().chain([None]) {
            let play = |board: &Board, mv: Move| {
                if only.is_none_or(|only| only == mv) {
                    slip.slide(board, mv)
                } else {
                    slide(board, mv)
                }
            };
            let replayed = || {
                best.iter()
                    .fold(board.clone(), |board, &mv| play(&board, mv))
                    .largest()
            };
            if (GENEROUS.contains(&slip) || replayed() != answer)
                && largest_within(board, moves, play) != answer
            {
                names.push(format!("{slip:?} in {only:?}"));
            }
        }
    }
    for order in ORDERS.iter().filter(|_| board.side <= 4) {
        if first_visits_only(board.clone(), moves, order, &mut HashSet::new()) != answer {
            names.push(format!(
                "a board on the best line is first met later, in order {order:?}"
            ));
        }
    }
    names
}

fn largest_within(board: &Board, moves: u32, play: impl Fn(&Board, Move) -> Board) -> u32 {
    let mut seen: HashSet<Board> = HashSet::from([board.clone()]);
    let mut level: Vec<Board> = vec![board.clone()];
    for _ in 0..moves {
        let next = level
            .iter()
            .flat_map(|board| Move::ALL.map(|mv| play(board, mv)));
        level = next.filter(|board| seen.insert(board.clone())).collect();
    }
    seen.iter().map(Board::largest).max().unwrap_or(0)
}

/// A depth-first search that skips a board it has seen, however many moves were left then.
fn first_visits_only(
    board: Board,
    moves: u32,
    order: &[usize; 4],
    seen: &mut HashSet<Board>,
) -> u32 {
    if moves == 0 || !seen.insert(board.clone()) {
        return board.largest();
    }
    let after =
        |&index: &usize| first_visits_only(slide(&board, Move::ALL[index]), moves - 1, order, seen);
    order.iter().map(after).max().unwrap_or(0)
}

impl Slip {
    fn slide(self, board: &Board, mv: Move) -> Board {
        let (side, mut next) = (board.side, board.clone());
        let (skip, take) = (
            usize::from(self == NearCellStays),
            side - usize::from(self == FarCellStays),
        );
        let (mut tiles, mut packed): (Vec<u32>, Lane) = (Vec::new(), Lane::default());
        for lane in usize::from(self == FirstLaneStays)..side - usize::from(self == LastLaneStays) {
            let cells = mv.lane(side, lane).take(take).skip(skip);
            tiles.clear();
            tiles.extend(cells.clone().map(|cell| board.tiles[cell]));
            packed.refill(self, &mut tiles);
            for (index, cell) in cells.enumerate() {
                next.tiles[cell] = packed.tiles.get(index).copied().unwrap_or(0);
            }
        }
        next
    }
}

/// The tiles that have landed, from the wall, with a bit for each place where a merge made one.
#[derive(Default)]
struct Lane {
    tiles: Vec<u32>,
    merged: u32,
}

impl Lane {
    fn refill(&mut self, slip: Slip, sliding: &mut [u32]) {
        let (last_tile, last_merged) =
            (self.tiles.last().copied(), std::mem::take(&mut self.merged));
        self.tiles.clear();
        if slip == FarPairMerges {
            sliding.reverse();
        }
        for (index, &tile) in sliding.iter().enumerate().filter(|&(_, &tile)| tile != 0) {
            let count = self.tiles.len();
            let allowed = match slip {
                OnlyNeighboursMerge => index > 0 && sliding[index - 1] != 0,
                OneMergeALane => self.merged == 0,
                NoMergeAfterAMerge => (self.merged << 2) >> count & 1 == 0,
                NoMergeWhereTheLastLaneMerged => (last_merged << 1) >> count & 1 == 0,
                _ => true,
            };
            let merges = allowed && self.merge(slip, 1, tile);
            if merges && slip == GapStaysAfterAMerge {
                self.tiles.push(0);
            } else if merges && slip == NewTileJoinsThePrevious && self.merge(slip, 2, 2 * tile) {
                self.tiles.pop();
                self.merged &= !(1 << (count - 1));
            } else if slip == MergesAcrossLanes && count == 0 && last_tile == Some(tile) {
                self.tiles.push(2 * tile);
                self.merged = 1;
            } else if !(merges || (slip == MergesPastATile && self.merge(slip, 2, tile))) {
                self.tiles.push(tile);
            }
        }
        if slip == FarPairMerges {
            self.tiles.reverse();
        }
    }

    /// Merges `tile` into the one `back` places from the end, if that may happen.
    fn merge(&mut self, slip: Slip, back: usize, tile: u32) -> bool {
        let Some(place) = self.tiles.len().checked_sub(back) else {
            return false;
        };
        let merges = self.tiles[place] == tile
            && (self.merged >> place & 1 == 0 || slip == NewTileTakesTheNext);
        if merges {
            self.tiles[place] *= 2;
            self.merged |= 1 << place;
        }
        merges
    }
}
