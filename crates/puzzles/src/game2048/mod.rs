//! 2048, at five moves and at ten.
//!
//! The methods here only forward to functions that are not generic. Those are compiled in this crate,
//! which is optimized in every profile, and not again in each crate that calls them.

pub mod difficulty;
mod draw;
pub mod engines;
mod families;
mod faults;
pub mod input;
mod limits;
mod shrink;
pub mod sides;

use std::sync::LazyLock;
use std::time::Duration;

use arbitrary::Unstructured;
use twincheck_oracle::{Rng, Shrinker, Twins};
use twincheck_text::counted;

use self::input::{Board, LARGEST_SIDE};
use super::selection::Mined;
use super::{
    Answer, Drawing, Facts, Family, Generating, Mix, Picture, Planting, Play, Reducing, Rules,
    Sides, Subject,
};

pub struct Game2048<const MOVES: u32>;
pub type Easy = Game2048<5>;
pub type Hard = Game2048<10>;

impl<const MOVES: u32> Game2048<MOVES> {
    pub const HARD: bool = MOVES > 5;
}

impl<const MOVES: u32> Rules for Game2048<MOVES> {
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
    const SAMPLES: &'static [(&'static str, &'static str)] = &[("3\n2 2 2\n4 4 4\n8 8 8", "16")];

    fn reference(board: &Board) -> Answer {
        twincheck_reference::game2048::solve(board.side, &board.tiles, MOVES).into()
    }

    fn memoised(board: &Board) -> Answer {
        let (tile, _) =
            twincheck_reference::game2048::best_line_memoised(board.side, &board.tiles, MOVES);
        tile.into()
    }

    fn best_play(board: &Board) -> Play {
        sides::best_play(board, MOVES)
    }
}

impl<const MOVES: u32> Sides for Game2048<MOVES> {
    const MIX: Mix = Mix {
        cases: if Self::HARD { 10_000 } else { 50_000 },
        weights: [41, 145, 14],
        slow_reference: Self::HARD,
        hang_after: Duration::from_secs(if Self::HARD { 120 } else { 1 }),
        script_steps: 2 * MOVES as usize,
        tree_depth: 2,
        diagnosis_depth: 5,
    };

    fn optimized(board: &Board) -> Answer {
        sides::solve(board, MOVES).into()
    }

    fn engines() -> Vec<Subject<Board>> {
        engines::engines(MOVES)
    }

    fn all_states() -> Twins<Board> {
        engines::all_states()
    }
}

impl<const MOVES: u32> Planting for Game2048<MOVES> {
    fn faults() -> Vec<Subject<Board>> {
        faults::faults(MOVES)
    }
}

impl<const MOVES: u32> Drawing for Game2048<MOVES> {
    fn summary(board: &Board) -> String {
        format!(
            "a board of {0}×{0} with {1}",
            board.side,
            counted(board.count(), "tile")
        )
    }

    fn draw(board: &Board, moves: &[String]) -> Picture {
        draw::line(board, moves, MOVES)
    }
}

impl<const MOVES: u32> Generating for Game2048<MOVES> {
    const FAMILIES: &'static [Family<Board>] = &families::families::<MOVES>();
    const SELECTION: usize = if Self::HARD { 4 } else { 16 };

    fn limits() -> Vec<Board> {
        limits::limits()
    }

    fn mined() -> &'static Mined<Board> {
        static EASY: LazyLock<Mined<Board>> =
            LazyLock::new(|| Mined::read(include_str!("mined.txt")));
        static HARD: LazyLock<Mined<Board>> =
            LazyLock::new(|| Mined::read(include_str!("mined-hard.txt")));
        if Self::HARD { &HARD } else { &EASY }
    }

    fn neighbour(board: &Board, rng: &mut Rng) -> Board {
        families::neighbour(board, rng)
    }

    fn from_bytes(bytes: &mut Unstructured) -> arbitrary::Result<Board> {
        // A fuzzer needs many runs, and ten moves on a large board take the reference seconds.
        families::from_bytes(if Self::HARD { 5 } else { LARGEST_SIDE }, bytes)
    }

    fn tier(board: &Board) -> usize {
        [3, 4, 8, LARGEST_SIDE - 1].partition_point(|&most| most < board.side)
    }

    fn difficulty(board: &Board) -> usize {
        difficulty::difficulty(board, MOVES)
    }
}

impl<const MOVES: u32> Reducing for Game2048<MOVES> {
    fn size(board: &Board) -> [usize; 2] {
        [board.side, board.count()]
    }

    fn shrink_stages(shrinker: Shrinker<Board>, patience: u64) -> Shrinker<Board> {
        shrink::stages(shrinker, patience)
    }

    fn is_tiny(board: &Board) -> bool {
        Self::size(board) <= [3, 5]
    }
}
