//! The optimized engines for 2048: two kinds of board, each with two kernels.

use twincheck_optimized::game2048::{self as stacked, Kernel, in_place};
use twincheck_oracle::{Engine, Twins};

use super::input::Board;
use super::sides::{Move, ReferenceBoard, View};
use crate::engines::{Both, adapt_sides};
use crate::{Play, Subject};

adapt_sides! {
    reference: ReferenceBoard,
    view: |board| {
        #[allow(clippy::useless_conversion, reason = "only the reference lends its tiles")]
        let tiles = Vec::from(board.tiles());
        let side = tiles.len().isqrt();
        View(Board { side, tiles })
    },
    engines: [stacked::Board, in_place::Board checked by recount],
}

/// A solver of the optimized crate. It takes the side, the tiles, the number of moves and a kernel.
type Solve<T> = fn(usize, &[u32], u32, Kernel) -> T;

/// One kind of board with the fastest kernel, with the portable one, and with its table forced on.
/// Left to itself, the table serves only the first three moves of ten, and seldom has the board.
fn variants<E: Engine<ReferenceBoard> + 'static>(
    moves: u32,
    new: fn(usize, &[u32], Kernel) -> E,
    solve: Solve<u32>,
    best_line: Solve<(u32, Vec<stacked::Move>)>,
    solve_with_table: Solve<(u32, stacked::Traffic)>,
) -> [Subject<Board>; 3] {
    let engine = |kernel| move |board: &Board| new(board.side, &board.tiles, kernel);
    let [fastest, portable] = [Kernel::Fastest, Kernel::Portable].map(|kernel| {
        let solver = move |Board { side, tiles }: &Board| solve(*side, tiles, moves, kernel).into();
        Subject::new(solver, ReferenceBoard::new, engine(kernel)).playing(
            move |Board { side, tiles }| {
                let (tile, line) = best_line(*side, tiles, moves, kernel);
                Play::new(tile, line.into_iter().map(Move::from))
            },
        )
    });
    let with_table = move |Board { side, tiles }: &Board| {
        let (tile, _) = solve_with_table(*side, tiles, moves, Kernel::Fastest);
        tile.into()
    };
    let forced_table = Subject::new(with_table, ReferenceBoard::new, engine(Kernel::Fastest));
    [fastest, portable, forced_table]
}

pub fn engines(moves: u32) -> Vec<Subject<Board>> {
    let [optimized, portable, forced_table] = variants(
        moves,
        stacked::Board::new,
        stacked::solve,
        stacked::best_line,
        stacked::solve_with_table,
    );
    let [in_place, in_place_portable, in_place_forced_table] = variants(
        moves,
        in_place::Board::new,
        in_place::solve,
        in_place::best_line,
        in_place::solve_with_table,
    );
    vec![
        optimized.named("optimized", "a stack of boards, one for each move"),
        portable.named("portable", "a stack of boards, without vector instructions"),
        forced_table.named(
            "forced-table",
            "a stack of boards, with the table on at every depth",
        ),
        in_place.named("in-place", "one board, whose moves are reversed"),
        in_place_portable.named(
            "in-place-portable",
            "one board, without vector instructions",
        ),
        in_place_forced_table.named(
            "in-place-forced-table",
            "one board, with the table on at every depth",
        ),
    ]
}

pub fn all_engines(Board { side, tiles }: &Board) -> impl Engine<ReferenceBoard> + use<> {
    let both = |kernel| {
        let stacked = stacked::Board::new(*side, tiles, kernel);
        Both(stacked, in_place::Board::new(*side, tiles, kernel))
    };
    Both(both(Kernel::Fastest), both(Kernel::Portable))
}

pub fn all_states() -> Twins<Board> {
    Twins::new(ReferenceBoard::new, all_engines)
}
