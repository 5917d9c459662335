//! The optimized engines for 2048: two kinds of board, each with two kernels.

use twincheck_optimized::game2048::{self as optimized, Kernel, in_place};
use twincheck_oracle::{Engine, Twins};

use super::input::Board;
use super::sides::{Copying, Move, View};
use crate::engines::{Both, matches_recount};
use crate::{Play, Subject};

/// Adapts one of the two kinds of board, whose functions have the same names.
macro_rules! adapter {
    ($name:ident, $module:ident, {$($more:tt)*}) => {
        pub struct $name {
            side: usize,
            board: $module::Board,
        }

        impl $name {
            pub fn new(Board { side, tiles }: &Board, kernel: Kernel) -> Self {
                let board = $module::Board::new(*side, tiles, kernel);
                $name { side: *side, board }
            }

            /// The engine with each kernel, and with its table forced on. As it is, the table
            /// serves only the first three moves of ten, and seldom has the board that is sought.
            fn subjects(names: Names, moves: u32) -> [Subject<Board>; 3] {
                let states = |kernel: Kernel| {
                    move || Twins::new(Copying::new, move |board| $name::new(board, kernel))
                };
                let plain = |(name, description), kernel: Kernel| {
                    let solver = move |Board { side, tiles }: &Board| {
                        $module::solve(*side, tiles, moves, kernel).into()
                    };
                    let player = move |Board { side, tiles }: &Board| {
                        let (tile, line) = $module::best_line(*side, tiles, moves, kernel);
                        Play::new(tile, line.into_iter().map(from_optimized))
                    };
                    Subject::real(name, description, solver, states(kernel)).playing(player)
                };
                let with_table = move |Board { side, tiles }: &Board| {
                    let (tile, _) = $module::solve_with_table(*side, tiles, moves, Kernel::Fastest);
                    tile.into()
                };
                let [fastest, portable, (name, description)] = names;
                [
                    plain(fastest, Kernel::Fastest),
                    plain(portable, Kernel::Portable),
                    Subject::real(name, description, with_table, states(Kernel::Fastest)),
                ]
            }
        }

        impl Engine<Copying> for $name {
            type Undo = $module::Undo;
            type Derived = $module::Derived;

            fn moves(&self) -> Vec<Move> {
                self.board.moves().map(from_optimized).collect()
            }

            fn apply(&mut self, mv: &Move) -> Self::Undo {
                self.board.apply(match mv {
                    Move::Up => optimized::Move::Up,
                    Move::Down => optimized::Move::Down,
                    Move::Left => optimized::Move::Left,
                    Move::Right => optimized::Move::Right,
                })
            }

            fn undo(&mut self, undo: Self::Undo) {
                self.board.undo(undo);
            }

            fn view(&self) -> View {
                View(Board {
                    side: self.side,
                    tiles: self.board.tiles(),
                })
            }

            fn derived(&self) -> Self::Derived {
                self.board.derived()
            }

            $($more)*
        }
    };
}

/// Each subject's name and description.
type Names = [(&'static str, &'static str); 3];

adapter!(Stacked, optimized, {});
adapter!(InPlace, in_place, {
    fn check_invariants(&self) -> Result<(), String> {
        matches_recount(self.board.derived(), self.board.recount())
    }
});

fn from_optimized(mv: optimized::Move) -> Move {
    match mv {
        optimized::Move::Up => Move::Up,
        optimized::Move::Down => Move::Down,
        optimized::Move::Left => Move::Left,
        optimized::Move::Right => Move::Right,
    }
}

pub fn engines(moves: u32) -> Vec<Subject<Board>> {
    let stacked = [
        ("optimized", "a stack of boards, one for each move"),
        ("portable", "a stack of boards, without vector instructions"),
        (
            "forced-table",
            "a stack of boards, with the table on at every depth",
        ),
    ];
    let in_place = [
        ("in-place", "one board, whose moves are reversed"),
        (
            "in-place-portable",
            "one board, without vector instructions",
        ),
        (
            "in-place-forced-table",
            "one board, with the table on at every depth",
        ),
    ];
    [
        Stacked::subjects(stacked, moves),
        InPlace::subjects(in_place, moves),
    ]
    .concat()
}

/// This is not generic over the number of moves, so that it is compiled in this crate, which is
/// optimized in every profile, and not again in each crate that calls it.
pub fn all_states() -> Twins<Board> {
    Twins::new(Copying::new, |board| {
        let both = |kernel| Both(Stacked::new(board, kernel), InPlace::new(board, kernel));
        Both(both(Kernel::Fastest), both(Kernel::Portable))
    })
}
