use twincheck_oracle::{Case, Comparison, Rng};
use twincheck_reference::cards as reference;

use super::*;
use crate::cards::input::{HIGHEST_CARD, MOST_CARDS};
use crate::cards::sides::each_row;

fn random_row(rng: &mut Rng, cards: usize) -> Vec<u32> {
    let highest = *rng.pick(&[3, HIGHEST_CARD]);
    (0..cards).map(|_| rng.range(1..=highest) as u32).collect()
}

#[test]
fn without_a_bug_it_agrees_with_the_reference() {
    let sound = plant(Bug::None);
    let twins = (sound.states)();
    for index in 0..300 {
        let rng = &mut Rng::new(0, index);
        let last = if index == 0 {
            MOST_CARDS
        } else {
            rng.range(1..=40)
        };
        let lengths = [rng.range(1..=12), rng.range(1..=12), last];
        let input = Games(lengths.map(|cards| random_row(rng, cards)).to_vec());
        let expected = each_row(&input, reference::solve);
        assert_eq!((sound.solver)(&input), expected, "{input}");
        assert_eq!(search::search(&input, Bug::None), expected, "{input}");
        let comparison = Comparison::Tree(7);
        assert_eq!(twins.compare(&Case { input, comparison }), None);
    }
}

#[test]
fn one_move_of_lookahead_passes_the_sample() {
    let sample = Games(vec![vec![1, 2, 5, 2], vec![1, 1, 1, 1, 2, 2, 2, 2, 2]]);
    let bug = Bug::Greedy {
        sight: 2,
        tie: Move::Left,
    };
    assert_eq!(search::solve(&sample, bug).0, [6, 8]);
}
