//! Laws that need no second implementation, so that they catch a mistake common to both sides.

use twincheck_oracle::{Inputs, Reference, Test};
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::cards::input::Games;
use twincheck_puzzles::game2048::Easy;
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::game2048::sides::{Move, slide, solve};
use twincheck_puzzles::shark::input::Sea;
use twincheck_puzzles::shark::{Shark, sides as shark};
use twincheck_puzzles::{Puzzle, answers};
use twincheck_text::Format;

use crate::common::cases;
use crate::numbers::{FromNumbers, Numbers};
use crate::soundness::{self, law, test_engines};

test_engines!(
    text_reads_back_as_the_same_input<P>,
    turning_or_mirroring_a_board_keeps_its_answer,
    doubling_all_tiles_doubles_the_answer,
    a_move_keeps_the_sum_and_at_most_doubles_the_largest_tile,
    another_move_never_hurts_and_at_most_doubles_the_answer,
    a_ten_move_answer_is_the_best_of_its_four_nine_move_answers,
    reversing_a_row_keeps_its_answer,
    scaling_and_raising_the_cards_scales_and_raises_the_answer,
    of_an_even_row_the_first_player_gets_at_least_every_second_card,
    the_score_and_the_living_fish_always_sum_to_136,
    the_shark_eats_a_second_fish_only_if_it_faces_the_sea,
);

/// quickcheck makes and shrinks the numbers of the input, and eight bytes for the law's own use.
fn holds<P: FromNumbers>(holds_for: fn(P::Input, [u8; 8]) -> bool) {
    let count = (cases() / 500).max(50);
    for (size, count) in P::SIZES.into_iter().zip([count - count / 5, count / 5]) {
        let twins = law(move |(numbers, bytes): &(Numbers, u64)| {
            holds_for(P::from_numbers(numbers), bytes.to_le_bytes())
        });
        soundness::holds::<P, _, _>(twins, count, Inputs::quickcheck(size), |(numbers, _)| {
            vec![answers(P::from_numbers(&numbers))]
        });
    }
}

/// Whether `law` holds for the reference's answers and for the optimized ones.
fn on_both<P: Puzzle>(law: impl Fn(&dyn Fn(&P::Input) -> Vec<i64>) -> bool) -> bool {
    law(&|input| P::reference(input).0) && law(&|input| P::optimized(input).0)
}

fn text_reads_back_as_the_same_input<P: FromNumbers>() {
    holds::<P>(|input, _| {
        let text = input.to_file();
        [text.clone(), text.replace('\n', " ")]
            .iter()
            .all(|text| P::Input::parse(text).as_ref() == Ok(&input))
    });
}

fn turning_or_mirroring_a_board_keeps_its_answer() {
    holds::<Easy>(|board, [which, ..]| {
        on_both::<Easy>(|answer| {
            answer(&board) == answer(&board.symmetry(usize::from(which % 7 + 1)))
        })
    });
}

fn doubling_all_tiles_doubles_the_answer() {
    holds::<Easy>(|board, _| {
        on_both::<Easy>(|answer| answer(&board.map(|tile| 2 * tile))[0] == 2 * answer(&board)[0])
    });
}

fn a_move_keeps_the_sum_and_at_most_doubles_the_largest_tile() {
    holds::<Easy>(|mut board, moves| {
        let sum = |board: &Board| board.tiles.iter().sum::<u32>();
        moves.iter().all(|&mv| {
            let next = slide(&board, Move::ALL[usize::from(mv % 4)]);
            let before = std::mem::replace(&mut board, next);
            sum(&before) == sum(&board) && [1, 2].contains(&(board.largest() / before.largest()))
        })
    });
}

fn another_move_never_hurts_and_at_most_doubles_the_answer() {
    holds::<Easy>(|board, [moves, ..]| {
        let moves = u32::from(moves) % if board.side <= 6 { 12 } else { 7 };
        [1, 2].contains(&(solve(&board, moves + 1) / solve(&board, moves)))
    });
}

/// Ten moves on a large board are beyond the reference, and they are where pruning does the most.
fn a_ten_move_answer_is_the_best_of_its_four_nine_move_answers() {
    holds::<Easy>(|board, _| {
        Move::ALL
            .map(|mv| solve(&slide(&board, mv), 9))
            .into_iter()
            .max()
            == Some(solve(&board, 10))
    });
}

fn each_row(games: &Games, change: impl Fn(&[u32]) -> Vec<u32>) -> Games {
    Games(games.0.iter().map(|row| change(row)).collect())
}

fn reversing_a_row_keeps_its_answer() {
    holds::<Cards>(|games, _| {
        let reversed = each_row(&games, |row| row.iter().rev().copied().collect());
        on_both::<Cards>(|answer| answer(&games) == answer(&reversed))
    });
}

fn scaling_and_raising_the_cards_scales_and_raises_the_answer() {
    holds::<Cards>(|games, [factor, raise, ..]| {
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
    });
}

fn of_an_even_row_the_first_player_gets_at_least_every_second_card() {
    holds::<Cards>(|games, _| {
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
    });
}

fn the_score_and_the_living_fish_always_sum_to_136() {
    fn conserved(sea: &shark::ReferenceSea) -> bool {
        let view = sea.view();
        let living: u32 = view
            .cells
            .as_flattened()
            .iter()
            .map(|&(fish, _)| u32::from(fish))
            .sum();
        view.score + living == 136 && sea.moves().iter().all(|mv| conserved(&sea.next(mv)))
    }
    holds::<Shark>(|sea, _| conserved(&shark::ReferenceSea::new(&sea)));
}

fn the_shark_eats_a_second_fish_only_if_it_faces_the_sea() {
    holds::<Shark>(|sea, _| {
        let Sea([[(fish, direction), ..], ..]) = sea;
        on_both::<Shark>(|answer| {
            (answer(&sea)[0] > i64::from(fish)) == (5..=7).contains(&direction)
        })
    });
}

#[test]
fn quickcheck_shrinks_the_input_of_a_false_law() {
    let twins = law(|numbers: &Numbers| Cards::from_numbers(numbers).longest() < 3);
    let failure = Test::new(&twins)
        .check(Inputs::quickcheck(100))
        .unwrap_err();
    let smallest = Cards::from_numbers(&failure.counterexample.unwrap().case.input);
    assert_eq!(smallest, Games::one(vec![1, 1, 1]));
}
