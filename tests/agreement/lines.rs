//! Each side's best line, replayed by the reference, reaches the answer.

use twincheck_oracle::{Inputs, Reference};
use twincheck_puzzles::cards::input::Games;
use twincheck_puzzles::cards::{Cards, sides as cards};
use twincheck_puzzles::game2048::input::Board;
use twincheck_puzzles::game2048::{Game2048, sides as game2048};
use twincheck_puzzles::selection::from_families;
use twincheck_puzzles::shark::{Shark, sides as shark};
use twincheck_puzzles::shrinking::shrinker;
use twincheck_puzzles::{Answer, Play, Puzzle, answers, follow};

use crate::common::cases;
use crate::soundness::{holds, law, test_engines};

test_engines!(
    the_best_hunt_ends_with_the_answer,
    the_best_game_ends_with_the_answer_and_has_no_weak_move,
    the_best_slides_build_the_answer_and_none_is_spare,
);

/// Checks the plays of all sides on the limits, the mined inputs and one in so many of the cases.
fn every_play<P: Puzzle>(one_in: u64, check: fn(&P::Input, &Play)) {
    let fixed = [P::limits(), P::mined().covering.clone()].concat();
    let count = fixed.len() as u64 + cases() / one_in;
    let inputs = Inputs::cases(move |index, rng| {
        let input = fixed.get(index as usize).cloned();
        answers(input.unwrap_or_else(|| from_families::<P>(rng).1))
    });
    let engines = P::engines();
    let all_hold = law(move |input: &P::Input| {
        let is_quick = !P::MIX.slow_reference || P::tier(input) <= 1;
        let answer = P::optimized(input);
        let players = engines.iter().filter_map(|engine| engine.player.as_ref());
        let plays = players
            .map(|player| player(input))
            .chain(is_quick.then(|| P::best_play(input)));
        plays
            .inspect(|play| check(input, play))
            .all(|play| play.answer == answer)
    });
    holds::<P, _, _>(
        all_hold.shrinker(shrinker::<P>(0)),
        count,
        inputs,
        |input| vec![answers(input)],
    );
}

/// The start, and the state after each move.
fn states<R: Reference>(start: R, moves: &[String]) -> Vec<R> {
    let played = follow(&start, moves);
    assert_eq!(
        played.len(),
        moves.len(),
        "a move of {moves:?} is not legal"
    );
    std::iter::once(start)
        .chain(played.into_iter().map(|(_, state)| state))
        .collect()
}

fn the_best_hunt_ends_with_the_answer() {
    every_play::<Shark>(20, |sea, play| {
        let end = states(shark::ReferenceSea::new(sea), &play.moves)
            .pop()
            .unwrap();
        assert_eq!(Answer::from(end.view().score), play.answer);
        assert_eq!(end.moves(), []);
    });
}

fn the_best_game_ends_with_the_answer_and_has_no_weak_move() {
    use twincheck_reference::cards::solve;
    every_play::<Cards>(200, |games, play| {
        let mut moves = play.moves.as_slice();
        for (row, &answer) in games.0.iter().zip(&play.answer.0) {
            let own = moves.split_off(..row.len()).expect("every card is taken");
            let states = states(cards::ReferenceGame::new(&Games::one(row.clone())), own);
            let end = states.last().unwrap().view();
            assert_eq!(end.scores[0].cast_signed(), answer);
            for view in states
                .iter()
                .filter(|_| row.len() <= 16)
                .map(Reference::view)
            {
                assert_eq!(
                    view.scores[view.turn] + solve(&view.cards),
                    end.scores[view.turn]
                );
            }
        }
        assert!(moves.is_empty());
    });
}

fn the_best_slides_build_the_answer_and_none_is_spare() {
    fn check<const MOVES: u32>(board: &Board, play: &Play) {
        let mut states = states(game2048::ReferenceBoard::new(board), &play.moves);
        let end = states.pop().unwrap().0;
        assert_eq!(end.side(), board.side);
        let tile = end.largest();
        assert_eq!(Answer::from(tile), play.answer);
        let used = play.moves.len() as u32;
        assert!(used <= MOVES && (used == 0 || game2048::solve(board, used - 1) < tile));
    }
    every_play::<Game2048<5>>(100, check::<5>);
    every_play::<Game2048<10>>(2_000, check::<10>);
}

#[test]
fn a_drawing_says_when_a_line_does_not_bear_out_its_answer() {
    use twincheck_puzzles::selection::samples;
    use twincheck_text::layout::plain;
    fn check<P: Puzzle>() {
        let input = samples::<P>().next().unwrap();
        let best = P::best_play(&input);
        let drawn = |play: Play| plain(&play.drawn::<P>(&input));
        let honest = drawn(best.clone());
        assert!(!honest.contains("But") && !honest.contains("not legal"));
        let boastful = Play {
            answer: 999.into(),
            ..best.clone()
        };
        assert_eq!(
            drawn(boastful),
            format!("{honest}\nBut the answer given with this line is 999.")
        );
        assert!(
            drawn(Play {
                moves: Vec::new(),
                ..best.clone()
            })
            .contains("But the answer")
        );
        let astray = Play {
            moves: vec!["fly".to_owned()],
            ..best
        };
        assert!(drawn(astray).ends_with("\"fly\", which is not legal here."));
    }
    twincheck_puzzles::each_puzzle!(check)
        .iter()
        .for_each(|check| check());
}
