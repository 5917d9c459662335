//! The judge's sample, and the memo checked against the game tree.

use twincheck_reference::cards::Move::{Left, Right};
use twincheck_reference::cards::{Game, best_line, solve, solve_tree};

#[test]
fn the_sample_has_the_judges_answers() {
    assert_eq!(solve(&[1, 2, 5, 2]), 6);
    assert_eq!(solve(&[1, 1, 1, 1, 2, 2, 2, 2, 2]), 8);
}

#[test]
fn the_last_card_can_be_taken_from_either_end() {
    let game = Game::new(&[3, 7]).next(Right);
    assert_eq!((game.turn(), game.moves()), (1, vec![Left, Right]));
    assert_eq!(game.next(Left), game.next(Right));
    assert_eq!(game.next(Left).scores(), [7, 3]);
    assert_eq!(game.next(Left).moves(), []);
}

#[test]
fn tree_memo_and_line_agree_on_every_short_row() {
    const VALUES: [u32; 3] = [1, 2, 5];
    for length in 0..=7 {
        for code in 0..VALUES.len().pow(length) {
            let cards: Vec<u32> = (0..length)
                .map(|place| VALUES[code / VALUES.len().pow(place) % VALUES.len()])
                .collect();
            let answer = solve_tree(&cards);
            assert_eq!(solve(&cards), answer, "{cards:?}");
            let (score, line) = best_line(&cards);
            let start = Game::new(&cards);
            let end = line.iter().fold(start, |game, &end| game.next(end));
            assert_eq!((score, end.scores()[0]), (answer, answer), "{cards:?}");
            assert_eq!(end.cards(), []);
        }
    }
}

#[test]
fn a_thousand_cards_fit_a_two_megabyte_stack() {
    let cards = [10_000; 1_000];
    let answers = std::thread::Builder::new()
        .stack_size(2_000_000)
        .spawn(move || (solve(&cards), best_line(&cards).0))
        .unwrap();
    assert_eq!(answers.join().unwrap(), (5_000_000, 5_000_000));
}
