//! What the best lines of play on a board look like.
//!
//! The answer is a maximum, so a bug shows only if it spoils every best line or opens a better one.

use std::collections::BTreeSet;

use twincheck_puzzles::game2048::Game2048;
use twincheck_puzzles::game2048::difficulty::{MOST_LINES, best_lines};
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::game2048::sides::{Move, merged_cells, slide, solve};

use crate::{Mining, Tier, in_all};

impl<const MOVES: u32> Mining for Game2048<MOVES> {
    const FILE: &'static str = if Self::HARD {
        "game2048/mined-hard.txt"
    } else {
        "game2048/mined.txt"
    };
    const TIERS: &'static [Tier] = &[
        Tier {
            quota: 44,
            candidates: if Self::HARD { 400 } else { 600 },
        },
        Tier {
            quota: 44,
            candidates: if Self::HARD { 120 } else { 200 },
        },
        Tier {
            quota: 34,
            candidates: if Self::HARD { 80 } else { 60 },
        },
        Tier {
            quota: if Self::HARD { 14 } else { 32 },
            candidates: if Self::HARD { 12 } else { 40 },
        },
        Tier {
            quota: 6,
            candidates: if Self::HARD { 3 } else { 10 },
        },
    ];

    fn features(board: &Board) -> Vec<String> {
        features(board, MOVES)
    }
}

fn features(board: &Board, moves: u32) -> Vec<String> {
    let (side, answer) = (board.side, solve(board, moves));
    let lines = best_lines(board, moves, answer);
    let mut features: Vec<String> = vec![
        format!("answer {answer}"),
        format!("the largest tile grows {} times", answer / board.largest()),
    ];
    let facts = [
        ("needs every move", solve(board, moves - 1) < answer),
        ("one more move would gain", solve(board, moves + 1) > answer),
        (
            "has at most two best lines",
            lines.len() <= 2 && answer > board.largest(),
        ),
    ];
    let full = board.count() == board.tiles.len();
    for (fact, _) in facts.iter().filter(|(_, holds)| *holds) {
        // Three names each give the sides some weight against the many features of a line.
        features.extend((0..3).map(|copy| format!("side {side} {fact} ({copy})")));
        features.push(format!("{fact}, full: {full}"));
    }
    if lines.len() <= MOST_LINES {
        features.extend(in_all(lines.iter().map(|line| events(board, line))));
    }
    features
}

fn events(start: &Board, line: &[Move]) -> BTreeSet<String> {
    let mut events: BTreeSet<String> = BTreeSet::new();
    let mut board = start.clone();
    // How many moves in a row have made no merge, have left the largest tile, have doubled it.
    let (mut quiet, mut idle, mut doubling) = (0, 0, 0);
    for (step, &mv) in line.iter().enumerate() {
        let next = slide(&board, mv);
        let (merges, grows) = (
            board.count() - next.count(),
            next.largest() > board.largest(),
        );
        quiet = if merges == 0 { quiet + 1 } else { 0 };
        (idle, doubling) = if grows {
            (0, doubling + 1)
        } else {
            (idle + 1, 0)
        };
        let manner = manner(&board, mv, &next);
        let recent = |count: usize| &line[(step + 1).saturating_sub(count)..=step];
        events.extend([
            format!("move {step} is {mv}"),
            format!("move {step} {manner}"),
            format!("move {step} doubles the largest tile: {grows}"),
            format!("{mv} {manner}"),
            format!("plays {:?}", recent(2)),
            format!("plays {:?}", recent(3)),
            format!("{quiet} moves in a row without a merge"),
            format!("{idle} moves in a row without a larger tile"),
            format!("{doubling} moves in a row with a larger tile"),
        ]);
        if step > 0 {
            let turn = (
                line[step - 1] == mv,
                line[step - 1] as usize / 2 == mv as usize / 2,
            );
            events.insert(format!("move {step} repeats, stays on the axis: {turn:?}"));
            events.insert(format!(
                "a move that repeats, stays on the axis: {turn:?}, {manner}"
            ));
        }
        board = next;
    }
    let edge = |index: usize| (index == 0, index + 1 == board.side);
    let winners = (0..board.tiles.len()).filter(|&cell| board.tiles[cell] == board.largest());
    events.extend(in_all(winners.map(|cell| {
        BTreeSet::from([
            format!("ends in row {:?}", edge(cell / board.side)),
            format!("ends in column {:?}", edge(cell % board.side)),
        ])
    })));
    events.insert(format!(
        "plays {} different directions",
        Move::ALL.iter().filter(|mv| line.contains(mv)).count()
    ));
    events
}

/// Tests for "nothing changed" go wrong on moves that do only one of the two things.
fn manner(before: &Board, mv: Move, after: &Board) -> &'static str {
    let merged = merged_cells(before, mv, after);
    let changed = |cell: &usize| before.tiles[*cell] != after.tiles[*cell];
    let has_gap = |lane: usize| {
        !mv.lane(before.side, lane)
            .is_sorted_by_key(|cell| before.tiles[cell] == 0)
    };
    if merged.is_empty() {
        if before == after {
            "does nothing"
        } else {
            "only slides"
        }
    } else if (0..before.side).any(has_gap) {
        "slides and merges"
    } else if (0..before.tiles.len()).filter(changed).count() == 2 * merged.len() {
        "merges and moves no other tile"
    } else {
        "merges with no gap to close"
    }
}
