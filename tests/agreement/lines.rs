//! Each solver's best line, replayed by the reference, reaches the answer.

use twincheck::puzzles::cards::input::Games;
use twincheck::puzzles::cards::{Cards, sides as cards};
use twincheck::puzzles::game2048::{Easy, Hard, sides as game2048};
use twincheck::puzzles::shark::{Shark, sides as shark};
use twincheck::puzzles::sharp::from_families;
use twincheck::puzzles::{Puzzle, Rules};
use twincheck_oracle::{Reference, Rng};

use crate::common::{cases, seed};

fn inputs<P: Puzzle>(one_in: u64) -> impl Iterator<Item = P::Input> {
    let generated =
        (0..cases() / one_in).map(|index| from_families::<P>(&mut Rng::new(seed(), index)).1);
    P::limits()
        .into_iter()
        .chain(P::mined().sharp.clone())
        .chain(generated)
}

fn replay<R: Reference>(start: R, line: &[R::Move]) -> R {
    line.iter().fold(start, |state, mv| {
        assert!(state.moves().contains(mv), "{mv} is not legal");
        state.next(mv)
    })
}

#[test]
fn the_best_hunt_ends_with_the_answer() {
    for sea in inputs::<Shark>(20) {
        let (score, line) = shark::best_line(&sea);
        let end = replay(shark::Copying::new(&sea), &line);
        assert_eq!((end.view().score, end.moves().len()), (score, 0), "{sea}");
        assert_eq!(Shark::reference(&sea), score.into(), "{sea}");
    }
}

#[test]
fn the_best_game_ends_with_the_answer_and_has_no_weak_move() {
    use twincheck_reference::cards::solve;
    for row in inputs::<Cards>(200).flat_map(|games| games.0) {
        let (score, line) = cards::best_line(&row);
        let start = || cards::Copying::new(&Games::one(row.clone()));
        let end = replay(start(), &line).view();
        assert_eq!(
            (end.scores[0], end.cards.len(), score),
            (solve(&row), 0, solve(&row)),
            "{row:?}"
        );
        for played in (1..row.len()).filter(|_| row.len() <= 16) {
            let view = replay(start(), &line[..played]).view();
            assert_eq!(
                view.scores[view.turn] + solve(&view.cards),
                end.scores[view.turn],
                "{row:?}"
            );
        }
    }
}

#[test]
fn the_best_slides_build_the_answer_and_none_is_spare() {
    let boards = inputs::<Easy>(100)
        .map(|board| (board, 5))
        .chain(inputs::<Hard>(2_000).map(|board| (board, 10)));
    for (board, moves) in boards {
        let (tile, line) = game2048::best_line(&board, moves);
        assert_eq!(
            replay(game2048::Copying::new(&board), &line)
                .view()
                .0
                .largest(),
            tile,
            "{board}"
        );
        assert_eq!(game2048::solve(&board, moves), tile, "{board}");
        let used = line.len() as u32;
        assert!(
            used <= moves && (used == 0 || game2048::solve(&board, used - 1) < tile),
            "{board}"
        );
    }
}
