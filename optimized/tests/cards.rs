//! The card solvers against the textbook table over all stretches of the row.

mod common;

use common::{Random, cases};
use twincheck_optimized::cards::{
    Game, Move, best_line, search, search_by_copying, search_by_snapshots, search_line, solve,
};

/// `table[start][end]` is the sum that the player to move gets from `cards[start..end]`.
fn table(cards: &[u32]) -> Vec<Vec<u64>> {
    let mut table = vec![vec![0; cards.len() + 1]; cards.len() + 1];
    for start in (0..cards.len()).rev() {
        let mut total = 0;
        for end in start + 1..=cards.len() {
            total += u64::from(cards[end - 1]);
            table[start][end] = total - table[start + 1][end].min(table[start][end - 1]);
        }
    }
    table
}

/// Narrow ranges of values give ties, and the widest tests the arithmetic.
fn rows(count: usize, longest: usize) -> impl Iterator<Item = Vec<u32>> {
    let mut random = Random(longest as u64);
    (0..cases(count)).map(move |case| {
        let range = [2, 3, 10, 10_000, u32::MAX as usize][case % 5];
        let length = random.below(longest + 1);
        (0..length)
            .map(|_| 1 + random.below(range) as u32)
            .collect()
    })
}

#[test]
fn the_samples_have_their_answers() {
    for solver in [solve, search] {
        assert_eq!(solver(&[1, 2, 5, 2]), 6);
        assert_eq!(solver(&[1, 1, 1, 1, 2, 2, 2, 2, 2]), 8);
    }
}

#[test]
fn both_solvers_agree_with_the_table() {
    for cards in rows(2000, 40).chain(rows(30, 1000)) {
        let sum = table(&cards)[0][cards.len()];
        assert_eq!((solve(&cards), search(&cards)), (sum, sum), "{cards:?}");
    }
}

#[test]
fn copying_gives_the_same_answers() {
    for cards in rows(1000, 20) {
        let sums = [search_by_copying(&cards), search_by_snapshots(&cards)];
        assert_eq!(sums, [search(&cards); 2], "{cards:?}");
    }
}

#[test]
fn the_search_of_a_long_row_needs_no_deep_stack() {
    let cards: Vec<u32> = (0..cases(4000) as u32)
        .map(|i| i * 7919 % 10_000 + 1)
        .collect();
    let sum = solve(&cards);
    let thread = std::thread::Builder::new().stack_size(32 << 10);
    let sums = thread.spawn(move || (search(&cards), search_line(&cards).0));
    assert_eq!(sums.unwrap().join().unwrap(), (sum, sum));
}

#[test]
fn every_move_of_the_best_line_is_optimal() {
    for cards in rows(5000, 40).chain(rows(30, 400)) {
        let table = table(&cards);
        for (sum, line) in [best_line(&cards), search_line(&cards)] {
            assert_eq!((sum, line.len()), (table[0][cards.len()], cards.len()));
            let (mut start, mut end) = (0, cards.len());
            for step in line {
                let (left, right) = (table[start + 1][end], table[start][end - 1]);
                match step {
                    Move::Left => start += 1,
                    Move::Right => end -= 1,
                }
                assert_eq!(table[start][end], left.min(right), "{cards:?}");
            }
        }
    }
}

#[test]
fn the_search_goes_right_only_where_that_is_better() {
    for cards in rows(5000, 12) {
        let table = table(&cards);
        let (mut start, mut end) = (0, cards.len());
        for step in search_line(&cards).1 {
            let right_is_better = table[start][end - 1] < table[start + 1][end];
            assert_eq!(step == Move::Right, right_is_better, "{cards:?}");
            match step {
                Move::Left => start += 1,
                Move::Right => end -= 1,
            }
        }
    }
}

#[test]
fn long_rows_of_awkward_shapes_take_linear_time() {
    let length = cases(200_000) as u32;
    let shapes: [&dyn Fn(u32) -> u32; 5] = [
        &|i| i + 1,
        &|i| i.abs_diff(length / 2) + 1,
        &|i| length - i.abs_diff(length / 2),
        &|i| if i == length - 1 { 1 } else { i + 1 },
        &|_| u32::MAX,
    ];
    for shape in shapes {
        let cards: Vec<u32> = (0..length).map(shape).collect();
        let (sum, line) = best_line(&cards);
        let mut game = Game::new(&cards);
        for step in line {
            game.apply(step);
        }
        assert_eq!((solve(&cards), game.scores()[0]), (sum, sum));
    }
}

#[test]
fn apply_deals_a_card_and_undo_returns_it() {
    let mut random = Random(1);
    for cards in rows(100, 30) {
        let mut game = Game::new(&cards);
        let (mut rest, mut scores, mut history) = (cards.clone(), [0, 0], Vec::new());
        for turn in (0..cards.len()).map(|played| played % 2) {
            assert_eq!(game.turn(), turn);
            assert!(game.moves().eq([Move::Left, Move::Right]));
            let (step, at) = [(Move::Left, 0), (Move::Right, rest.len() - 1)][random.below(2)];
            history.push((rest.clone(), game.derived(), game.apply(step)));
            scores[turn] += u64::from(rest.remove(at));
            assert_eq!((game.cards(), game.scores()), (&rest[..], scores));
            assert_eq!(game.derived(), game.recount());
        }
        assert_eq!(game.moves().count(), 0);
        for (rest, derived, undo) in history.into_iter().rev() {
            assert_ne!(game.derived(), derived);
            game.undo(undo);
            assert_eq!((game.cards(), game.derived()), (&rest[..], derived));
            assert_eq!(game.recount(), derived);
        }
    }
}

#[test]
#[should_panic(expected = "no card is left")]
fn a_move_needs_a_card() {
    let mut game = Game::new(&[1]);
    game.apply(Move::Right);
    game.apply(Move::Left);
}
