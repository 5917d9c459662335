//! 2048, at five moves and at ten.

mod draw;
mod families;
mod faults;
mod features;
pub mod input;
mod limits;
mod shrink;
pub mod sides;
mod slips;

use std::sync::LazyLock;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker};

use self::input::{Board, LARGEST_SIDE};
use super::{Answer, Facts, Family, Mix, Puzzle, Subject, Tier};
use crate::puzzles::sharp::Mined;
use crate::text::counted;

pub struct Game2048<const MOVES: u32>;
pub type Easy = Game2048<5>;
pub type Hard = Game2048<10>;

impl<const MOVES: u32> Game2048<MOVES> {
    const HARD: bool = MOVES > 5;
}

impl<const MOVES: u32> Puzzle for Game2048<MOVES> {
    type Input = Board;

    const FACTS: Facts = Facts {
        name: if Self::HARD { "2048-hard" } else { "2048" },
        number: if Self::HARD { "12094" } else { "12100" },
        title: if Self::HARD {
            "2048 in ten moves"
        } else {
            "2048 in five moves"
        },
        limits: "a board of 1×1 to 20×20; at least one tile; tiles 2 to 1,024",
        seconds: 1,
        megabytes: 512,
        extra_time: true,
    };
    const MIX: Mix = Mix {
        cases: if Self::HARD { 10_000 } else { 50_000 },
        // The reference plays a million lines for one ten-move answer.
        weights: if Self::HARD {
            [1, 900, 99]
        } else {
            [41, 145, 14]
        },
        slow_reference: Self::HARD,
        script_steps: 2 * MOVES as usize,
        tree_depth: 2,
        parting_depth: 5,
    };
    const SAMPLES: &'static [(&'static str, &'static str)] = &[("3\n2 2 2\n4 4 4\n8 8 8", "16")];
    const FAMILIES: &'static [Family<Board>] = &families::families::<MOVES>();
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
    const SELECTION: usize = if Self::HARD { 4 } else { 16 };

    fn reference(board: &Board) -> Answer {
        twincheck_reference::game2048::solve(board.side, &board.tiles, MOVES).into()
    }

    fn optimized(board: &Board) -> Answer {
        sides::solve(board, MOVES).into()
    }

    fn engines() -> Vec<Subject<Board>> {
        sides::engines(MOVES)
    }

    fn faults() -> Vec<Subject<Board>> {
        faults::faults(MOVES)
    }

    fn explain(board: &Board) -> String {
        draw::explain(board, MOVES)
    }

    fn summary(board: &Board) -> String {
        format!(
            "a board of {0}×{0} with {1}",
            board.side,
            counted(board.count(), "tile")
        )
    }

    fn size(board: &Board) -> [usize; 2] {
        [board.side, board.count()]
    }

    fn shrink_stages(shrinker: Shrinker<Board>, patience: u64) -> Shrinker<Board> {
        shrink::stages(shrinker, patience)
    }

    fn neighbour(board: &Board, rng: &mut Rng) -> Board {
        families::neighbour(board, rng)
    }

    fn limits() -> Vec<Board> {
        limits::limits()
    }

    fn mined() -> &'static Mined<Board> {
        static EASY: LazyLock<Mined<Board>> =
            LazyLock::new(|| Mined::read(include_str!("../../../mined/2048.txt")));
        static HARD: LazyLock<Mined<Board>> =
            LazyLock::new(|| Mined::read(include_str!("../../../mined/2048-hard.txt")));
        if Self::HARD { &HARD } else { &EASY }
    }

    fn tier(board: &Board) -> usize {
        [3, 4, 8, LARGEST_SIDE - 1].partition_point(|&most| most < board.side)
    }

    fn sharpness(board: &Board) -> usize {
        features::sharpness(board, MOVES)
    }

    fn features(board: &Board) -> Vec<String> {
        features::features(board, MOVES)
    }

    fn classes() -> Vec<String> {
        if Self::HARD {
            return vec!["N ≤ 4".to_owned(), "N > 4".to_owned()];
        }
        (1..=LARGEST_SIDE).map(|side| format!("N={side}")).collect()
    }

    fn class(board: &Board) -> usize {
        if Self::HARD {
            usize::from(board.side > 4)
        } else {
            board.side - 1
        }
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Board> {
        families::from_bytes(bytes)
    }
}
