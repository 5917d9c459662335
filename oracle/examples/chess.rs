//! Cross-checks two real chess libraries: `owlchess`, which makes and unmakes moves, against
//! `cozy-chess`, which copies the board. Then it plants a bug in undo and prints the report.
//!
//! Run it with `cargo run -p twincheck-oracle --example chess`.

use cozy_chess::Board;
use cozy_chess::util::{display_uci_move, parse_uci_move};
use owlchess::moves::make::Uci;
use owlchess::{Color, MoveChain, movegen};
use twincheck_oracle::{Engine, Inputs, Reference, Twins};

// The pairing. Both libraries speak UCI and FEN, so those are the moves and the views.

struct Cozy(Board);

impl Reference for Cozy {
    type Move = String;
    type View = String;

    fn moves(&self) -> Vec<String> {
        let mut moves = Vec::new();
        self.0.generate_moves(|piece| {
            moves.extend(
                piece
                    .into_iter()
                    .map(|mv| display_uci_move(&self.0, mv).to_string()),
            );
            false
        });
        moves
    }
    fn next(&self, mv: &String) -> Self {
        let mut board = self.0.clone();
        board.play(parse_uci_move(&self.0, mv).unwrap());
        Cozy(board)
    }
    fn view(&self) -> String {
        self.0.to_string()
    }
}

impl Engine<Cozy> for MoveChain {
    type Undo = ();
    type Derived = u64;

    fn moves(&self) -> Vec<String> {
        let moves = movegen::legal::gen_all(self.last());
        moves.iter().map(ToString::to_string).collect()
    }
    fn apply(&mut self, mv: &String) {
        self.push(Uci(mv)).unwrap();
    }
    fn undo(&mut self, (): ()) {
        self.pop();
    }
    fn view(&self) -> String {
        self.last().as_fen()
    }
    fn derived(&self) -> u64 {
        self.last().zobrist_hash()
    }
}

fn cozy(board: &Board) -> Cozy {
    Cozy(board.clone())
}

fn owl(board: &Board) -> MoveChain {
    MoveChain::from_fen(&board.to_string()).unwrap()
}

/// The usual test positions for move generators: castling, en passant and promotion are all near.
fn positions() -> Inputs<Board> {
    let fens = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
        "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    ];
    Inputs::one_of(fens.map(|fen| fen.parse().unwrap()))
}

/// Returns how many cases ran, or the report. A project of your own would call `run`, with a
/// folder that it commits.
fn cross_check(twins: Twins<Board>, seed: u64) -> Result<u64, String> {
    let folder = tempfile::tempdir().unwrap();
    twins
        .test(folder.path())
        .cases(400)
        .seed(seed)
        .try_run(positions())
}

// Node counts. They are published, so they also catch a mistake that both libraries share.

const START_NODES: [u64; 4] = [20, 400, 8_902, 197_281];

fn nodes_by_copy(state: &Cozy, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let below = |mv| nodes_by_copy(&state.next(&mv), depth - 1);
    state.moves().into_iter().map(below).sum()
}

fn nodes_in_place(chain: &mut MoveChain, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut nodes = 0;
    for mv in chain.moves() {
        chain.apply(&mv);
        nodes += nodes_in_place(chain, depth - 1);
        chain.undo(());
    }
    nodes
}

fn check_node_counts() {
    let start = Board::default();
    for (depth, published) in (1..).zip(START_NODES) {
        let by_copy = nodes_by_copy(&cozy(&start), depth);
        let in_place = nodes_in_place(&mut owl(&start), depth);
        println!("depth {depth}: cozy-chess {by_copy}, owlchess {in_place}");
        assert_eq!((by_copy, in_place), (published, published));
    }
}

// The planted bug.

/// `owlchess` with a running count of the pieces, as an evaluation might keep. Undo looks for the
/// captured piece on the move's target square, where a pawn taken en passant never stood.
struct Counting {
    chain: MoveChain,
    pieces: u32,
}

fn pieces(chain: &MoveChain) -> u32 {
    (chain.last().color(Color::White) | chain.last().color(Color::Black)).len()
}

fn counting(board: &Board) -> Counting {
    let chain = owl(board);
    Counting {
        pieces: pieces(&chain),
        chain,
    }
}

impl Engine<Cozy> for Counting {
    type Undo = ();
    type Derived = u32;

    fn moves(&self) -> Vec<String> {
        self.chain.moves()
    }
    fn apply(&mut self, mv: &String) {
        let before = pieces(&self.chain);
        self.chain.apply(mv);
        self.pieces -= before - pieces(&self.chain);
    }
    fn undo(&mut self, (): ()) {
        let mv = self.chain.pop().unwrap();
        self.pieces += u32::from(self.chain.last().get(mv.dst()).is_occupied());
    }
    fn view(&self) -> String {
        self.chain.view()
    }
    fn derived(&self) -> u32 {
        self.pieces
    }
}

fn main() {
    check_node_counts();
    let cases = cross_check(Twins::new(cozy, owl), 0).unwrap_or_else(|report| panic!("{report}"));
    println!("\nThe two libraries agree on {cases} cases.");
    let report = cross_check(Twins::new(cozy, counting), 0).expect_err("the bug went unnoticed");
    println!("\nWith a bug planted in undo:\n\n{report}");
}

#[test]
fn both_libraries_give_the_published_node_counts() {
    check_node_counts();
}

#[test]
fn the_libraries_agree() {
    cross_check(Twins::new(cozy, owl), 0).unwrap_or_else(|report| panic!("{report}"));
}

#[test]
fn the_planted_bug_shrinks_to_two_moves_and_an_undo() {
    for seed in 0..20 {
        let report = cross_check(Twins::new(cozy, counting), seed).unwrap_err();
        assert!(
            report.contains("does not restore the derived state"),
            "{report}"
        );
        assert_eq!(report.matches("apply ").count(), 2, "{report}");
        assert_eq!(report.matches(", undo").count(), 1, "{report}");
    }
}
