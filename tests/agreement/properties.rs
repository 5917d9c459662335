//! Scripts and answers from proptest, whose strategies share nothing with the families.

use std::fmt::Debug;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use twincheck_oracle::{Case, Comparison, Inputs, Kind, Test, Twins};
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::cards::input::Games;
use twincheck_puzzles::cross::{Cross, kept};
use twincheck_puzzles::game2048::Easy;
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::input::Sea;
use twincheck_puzzles::{Puzzle, answers};
use twincheck_text::Format;

use crate::common::cases;
use crate::soundness::{holds, law, test_engines};

test_engines!(
    shark_scripts_and_answers_agree,
    card_scripts_and_answers_agree,
    board_scripts_and_answers_agree,
    the_strategies_find_faults_and_shrink_them,
);

fn seas() -> impl Strategy<Value = Sea> {
    (
        Just(Vec::from_iter(1..=16u8)).prop_shuffle(),
        vec(1..=8u8, 16),
        5..=7u8,
    )
        .prop_map(|(fish, mut directions, first)| {
            directions[0] = first;
            Sea(std::array::from_fn(|row| {
                std::array::from_fn(|column| (fish[4 * row + column], directions[4 * row + column]))
            }))
        })
}

fn games() -> impl Strategy<Value = Games> {
    let row = prop_oneof![vec(1..=4u32, 1..=14), vec(1..=10_000u32, 1..=60)];
    vec(row, 1..=3).prop_map(Games)
}

/// Rows of one length that shrink on their own: the side is how many rows are left.
fn boards() -> impl Strategy<Value = Board> {
    (vec(vec(0..=4u32, 7), 1..=7), 0..=6u32).prop_map(|(rows, shift)| {
        let tile = |exponent: u32| {
            if exponent == 0 {
                0
            } else {
                1 << (exponent + shift)
            }
        };
        let mut board = Board::from_fn(rows.len(), |row, column| tile(rows[row][column]));
        if board.count() == 0 {
            board.tiles[0] = 2;
        }
        board
    })
}

/// An input, and the choices of a walk on it.
type Scripted<I> = (I, Vec<u16>);

fn scripted<I: Debug + 'static>(
    inputs: impl Strategy<Value = I> + Send + Sync + 'static,
) -> Inputs<Scripted<I>> {
    Inputs::proptest((inputs, vec(any::<u16>(), 0..60)))
}

fn both_cases<I: Clone>((input, choices): Scripted<I>) -> Vec<Case<I>> {
    let comparison = Comparison::Walk(choices);
    vec![
        Case {
            input: input.clone(),
            comparison,
        },
        answers(input),
    ]
}

/// The input is valid, and the sides agree on the walk and on the answers.
fn agreement<P: Puzzle>(cross: Cross<P>) -> Twins<Scripted<P::Input>> {
    law(move |scripted: &Scripted<P::Input>| {
        P::Input::parse(&scripted.0.to_file()).expect("the strategy makes valid inputs");
        both_cases(scripted.clone())
            .iter()
            .all(|case| cross.twins().compare(case).is_none())
    })
}

fn agree<P: Puzzle>(inputs: Inputs<Scripted<P::Input>>) {
    let twins = agreement(Cross::<P>::unguarded());
    holds::<P, _, _>(twins, (cases() / 400).max(500), inputs, both_cases);
}

fn shark_scripts_and_answers_agree() {
    agree::<Shark>(scripted(seas()));
}

fn card_scripts_and_answers_agree() {
    agree::<Cards>(scripted(games()));
}

fn board_scripts_and_answers_agree() {
    agree::<Easy>(scripted(boards()));
}

fn the_strategies_find_faults_and_shrink_them() {
    /// The input's size and the walk's length, as found and as shrunk.
    fn sizes<P: Puzzle>(
        fault: &str,
        inputs: fn() -> Inputs<Scripted<P::Input>>,
    ) -> [([usize; 2], usize); 2] {
        let fault = kept::named(P::faults(), "fault", fault).unwrap();
        let twins = agreement(Cross::<P>::fault(fault));
        [0, 100_000].map(|tries| {
            let failure = Test::new(&twins)
                .shrinking(tries, Duration::MAX)
                .check(inputs());
            let found = failure.unwrap_err().counterexample.unwrap();
            assert_eq!(found.divergence.kind, Kind::Answer, "{}", found.divergence);
            (P::size(&found.case.input.0), found.case.input.1.len())
        })
    }
    // Only a walk shows these two, and its first move does.
    let [found, shrunk] = sizes::<Cards>("total-not-restored", || scripted(games()));
    assert!(found.0 > [1, 1] && found.1 > 1, "{found:?}");
    assert_eq!(shrunk, ([1, 1], 1));
    let [found, shrunk] = sizes::<Easy>("largest-not-restored", || scripted(boards()));
    assert!(
        shrunk.0 < found.0 && shrunk.1 < found.1,
        "{found:?} to {shrunk:?}"
    );
    assert!(shrunk.0[1] <= 3 && shrunk.1 <= 3, "{shrunk:?}");
    let [found, shrunk] = sizes::<Shark>("count-not-restored", || scripted(seas()));
    assert!(found.1 > 2, "{found:?}");
    assert_eq!(shrunk.1, 2);
}
