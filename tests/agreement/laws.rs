//! Laws that need no second implementation, so that they catch a mistake common to both sides.

use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use twincheck::puzzles::Puzzle;
use twincheck::puzzles::cards::Cards;
use twincheck::puzzles::cards::input::Games;
use twincheck::puzzles::game2048::Easy;
use twincheck::puzzles::game2048::input::Board;
use twincheck::puzzles::game2048::sides::{Move, slide, solve};
use twincheck::puzzles::shark::input::Sea;
use twincheck::puzzles::shark::{Shark, sides as shark};
use twincheck::puzzles::sharp::from_families;
use twincheck::text::Format;
use twincheck_oracle::{Reference, Rng};

use crate::common::{cases, seed, test_each_puzzle};

test_each_puzzle!(text_reads_back_as_the_same_input);

/// A valid input, which shrinks through valid inputs.
struct Valid<P: Puzzle>(P::Input);

impl<P: Puzzle> Clone for Valid<P> {
    fn clone(&self) -> Self {
        Valid(self.0.clone())
    }
}

impl<P: Puzzle> std::fmt::Debug for Valid<P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "\n{}\n", self.0)
    }
}

impl<P: Puzzle> Arbitrary for Valid<P> {
    fn arbitrary(g: &mut Gen) -> Self {
        Valid(from_families::<P>(&mut Rng::new(u64::arbitrary(g), u64::arbitrary(g))).1)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (input, size) = (self.0.clone(), P::size(&self.0));
        let near = (0..400).map(move |index| P::neighbour(&input, &mut Rng::new(0, index)));
        let candidates = P::mined().smallest.iter().cloned().chain(near);
        Box::new(
            candidates
                .filter(move |candidate| P::size(candidate) < size)
                .map(Valid),
        )
    }
}

fn holds(law: impl Testable) {
    let tests = (cases() / 500).max(50);
    // Without `max_tests`, quickcheck silently stops at 10,000.
    let check = QuickCheck::new().rng(Gen::from_size_and_seed(100, seed()));
    check
        .tests(tests)
        .max_tests(tests)
        .min_tests_passed(tests)
        .quickcheck(law);
}

/// Whether `law` holds for the reference's answers and for the optimized ones.
fn on_both<P: Puzzle>(law: impl Fn(&dyn Fn(&P::Input) -> Vec<i64>) -> bool) -> bool {
    law(&|input| P::reference(input).0) && law(&|input| P::optimized(input).0)
}

fn text_reads_back_as_the_same_input<P: Puzzle>() {
    let law: fn(Valid<P>) -> bool = |Valid(input)| {
        let text = input.to_file();
        [text.clone(), text.replace('\n', " ")]
            .iter()
            .all(|text| P::Input::parse(text).as_ref() == Ok(&input))
    };
    holds(law);
}

#[test]
fn turning_or_mirroring_a_board_keeps_its_answer() {
    let law: fn(Valid<Easy>, u8) -> bool = |Valid(board), which| {
        on_both::<Easy>(|answer| {
            answer(&board) == answer(&board.symmetry(usize::from(which % 7 + 1)))
        })
    };
    holds(law);
}

#[test]
fn doubling_all_tiles_doubles_the_answer() {
    let law: fn(Valid<Easy>) -> bool = |Valid(board)| {
        on_both::<Easy>(|answer| answer(&board.map(|tile| 2 * tile))[0] == 2 * answer(&board)[0])
    };
    holds(law);
}

#[test]
fn a_move_keeps_the_sum_and_at_most_doubles_the_largest_tile() {
    let law: fn(Valid<Easy>, Vec<u8>) -> bool = |Valid(mut board), moves| {
        let sum = |board: &Board| board.tiles.iter().sum::<u32>();
        moves.iter().all(|&mv| {
            let next = slide(&board, Move::ALL[usize::from(mv % 4)]);
            let before = std::mem::replace(&mut board, next);
            sum(&before) == sum(&board) && [1, 2].contains(&(board.largest() / before.largest()))
        })
    };
    holds(law);
}

#[test]
fn another_move_never_hurts_and_at_most_doubles_the_answer() {
    let law: fn(Valid<Easy>, u8) -> bool = |Valid(board), moves| {
        let moves = u32::from(moves) % if board.side <= 6 { 12 } else { 7 };
        [1, 2].contains(&(solve(&board, moves + 1) / solve(&board, moves)))
    };
    holds(law);
}

/// Ten moves on a large board are beyond the reference, and they are where pruning does the most.
#[test]
fn a_ten_move_answer_is_the_best_of_its_four_nine_move_answers() {
    let law: fn(Valid<Easy>) -> bool = |Valid(board)| {
        Move::ALL
            .map(|mv| solve(&slide(&board, mv), 9))
            .into_iter()
            .max()
            == Some(solve(&board, 10))
    };
    holds(law);
}

fn each_row(games: &Games, change: impl Fn(&[u32]) -> Vec<u32>) -> Games {
    Games(games.0.iter().map(|row| change(row)).collect())
}

#[test]
fn reversing_a_row_keeps_its_answer() {
    let law: fn(Valid<Cards>) -> bool = |Valid(games)| {
        let reversed = each_row(&games, |row| row.iter().rev().copied().collect());
        on_both::<Cards>(|answer| answer(&games) == answer(&reversed))
    };
    holds(law);
}

#[test]
fn scaling_and_raising_the_cards_scales_and_raises_the_answer() {
    let law: fn(Valid<Cards>, u8, u8) -> bool = |Valid(games), factor, raise| {
        let (factor, raise) = (u32::from(factor) + 1, u32::from(raise));
        let changed = each_row(&games, |row| {
            row.iter().map(|card| factor * card + raise).collect()
        });
        let expected = |(answer, row): (i64, &Vec<u32>)| {
            i64::from(factor) * answer + i64::from(raise) * row.len().div_ceil(2) as i64
        };
        on_both::<Cards>(|answer| {
            answer(&games)
                .into_iter()
                .zip(&games.0)
                .map(expected)
                .eq(answer(&changed))
        })
    };
    holds(law);
}

#[test]
fn of_an_even_row_the_first_player_gets_at_least_every_second_card() {
    let law: fn(Valid<Cards>) -> bool = |Valid(games)| {
        let mut row = games.0[0].clone();
        row.resize(row.len().next_multiple_of(2), 1);
        let half = |first| {
            row.iter()
                .skip(first)
                .step_by(2)
                .map(|&card| i64::from(card))
                .sum::<i64>()
        };
        on_both::<Cards>(|answer| answer(&Games::one(row.clone()))[0] >= half(0).max(half(1)))
    };
    holds(law);
}

#[test]
fn the_score_and_the_living_fish_always_sum_to_136() {
    fn conserved(sea: &shark::Copying) -> bool {
        let view = sea.view();
        let living: u32 = view
            .cells
            .as_flattened()
            .iter()
            .map(|&(fish, _)| u32::from(fish))
            .sum();
        view.score + living == 136 && sea.moves().iter().all(|mv| conserved(&sea.next(mv)))
    }
    let law: fn(Valid<Shark>) -> bool = |Valid(sea)| conserved(&shark::Copying::new(&sea));
    holds(law);
}

#[test]
fn the_shark_eats_a_second_fish_only_if_it_faces_the_sea() {
    let law: fn(Valid<Shark>) -> bool = |Valid(sea): Valid<Shark>| {
        let Sea([[(fish, direction), ..], ..]) = sea;
        on_both::<Shark>(|answer| {
            (answer(&sea)[0] > i64::from(fish)) == (5..=7).contains(&direction)
        })
    };
    holds(law);
}

#[test]
fn a_false_law_is_shrunk_to_a_valid_input() {
    let mut board = Valid::<Easy>(Board::from_fn(6, |_, _| 2));
    while let Some(smaller) = board
        .shrink()
        .find(|smaller| solve(&smaller.0, 5) > smaller.0.largest())
    {
        board = smaller;
    }
    assert_eq!(
        (board.0.is_valid(), board.0.side, board.0.count()),
        (true, 2, 2)
    );
}
