//! Scripts and answers from proptest, whose strategies share nothing with the families.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use twincheck::cross::kept;
use twincheck::puzzles::cards::Cards;
use twincheck::puzzles::cards::input::Games;
use twincheck::puzzles::game2048::Easy;
use twincheck::puzzles::game2048::input::Board;
use twincheck::puzzles::shark::Shark;
use twincheck::puzzles::shark::input::Sea;
use twincheck::puzzles::{Puzzle, Subject, twins};
use twincheck::text::Format;
use twincheck_oracle::{Case, Comparison};

use crate::common::{agreement, cases, seed};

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
    vec(
        prop_oneof![vec(1..=4u32, 1..=14), vec(1..=10_000u32, 1..=60)],
        1..=3,
    )
    .prop_map(Games)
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

fn scripts() -> impl Strategy<Value = Comparison> {
    vec(any::<u16>(), 0..60).prop_map(Comparison::Walk)
}

/// The case that proptest shrinks a difference to, if it finds one.
fn difference<P: Puzzle>(
    subjects: &[Subject<P::Input>],
    inputs: impl Strategy<Value = P::Input>,
    comparisons: impl Strategy<Value = Comparison>,
) -> Option<(P::Input, Comparison)> {
    // The case itself is saved, which outlives any seed that proptest would persist.
    let config = Config {
        cases: (cases() / 400).max(500) as u32,
        rng_seed: RngSeed::Fixed(seed()),
        failure_persistence: None,
        ..Config::default()
    };
    let pairs: Vec<_> = subjects.iter().map(twins::<P>).collect();
    let result = TestRunner::new(config).run(&(inputs, comparisons), |(input, comparison)| {
        prop_assert!(P::Input::parse(&input.to_file()).is_ok());
        let case = Case { input, comparison };
        prop_assert!(pairs.iter().all(|pair| pair.compare(&case).is_none()));
        Ok(())
    });
    result.err().map(|error| match error {
        TestError::Fail(_, smallest) => smallest,
        TestError::Abort(reason) => panic!("{reason}"),
    })
}

fn agree<P: Puzzle>(
    inputs: impl Strategy<Value = P::Input>,
    comparisons: impl Strategy<Value = Comparison>,
) {
    if let Some((input, comparison)) = difference::<P>(&P::engines(), inputs, comparisons) {
        agreement::<P>()(&input, comparison);
        panic!("the strategy made an invalid input:\n{input}");
    }
}

#[test]
fn shark_scripts_and_answers_agree() {
    agree::<Shark>(seas(), scripts());
    agree::<Shark>(seas(), Just(Comparison::Answers));
}

#[test]
fn card_scripts_and_answers_agree() {
    agree::<Cards>(games(), scripts());
    agree::<Cards>(games(), Just(Comparison::Answers));
}

#[test]
fn board_scripts_and_answers_agree() {
    agree::<Easy>(boards(), scripts());
    agree::<Easy>(boards(), Just(Comparison::Answers));
}

#[test]
fn the_strategies_find_faults_and_shrink_to_valid_inputs() {
    fn shrunk<P: Puzzle>(fault: &str, inputs: impl Strategy<Value = P::Input>) -> P::Input {
        let fault = kept::named(P::faults(), "fault", fault).unwrap();
        P::Input::parse(
            &difference::<P>(&[fault], inputs, scripts())
                .unwrap()
                .0
                .to_file(),
        )
        .unwrap()
    }
    shrunk::<Shark>("directions-not-restored", seas());
    assert_eq!(shrunk::<Cards>("turn-not-restored", games()).0.len(), 1);
    assert!(shrunk::<Easy>("merges-twice", boards()).side >= 3);
}
