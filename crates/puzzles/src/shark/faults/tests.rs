use twincheck_oracle::{Case, Comparison, Rng};
use twincheck_reference::shark as reference;

use super::*;
use crate::shark::input::{Cells, DIRECTIONS};

fn random_sea(rng: &mut Rng) -> Sea {
    let mut sea = Sea(Cells::default());
    for (number, fish) in (1..).zip(sea.fish_mut()) {
        *fish = (number, rng.range(1..=DIRECTIONS) as u8);
    }
    rng.shuffle(sea.fish_mut());
    sea
}

#[test]
fn without_a_bug_it_agrees_with_the_reference() {
    let sound = plant(Bug::None);
    let twins = (sound.states)();
    for index in 0..2_000 {
        let input = random_sea(&mut Rng::new(0, index));
        for solver in sound.lookalikes.iter().chain([&sound.solver]) {
            assert_eq!(solver(&input), reference::solve(&input.0).into(), "{input}");
        }
        let (_, line) = reference::best_line(&input.0);
        assert_eq!(meals(&input), line.len().div_ceil(2), "{input}");
        let comparison = Comparison::Tree(32);
        assert_eq!(twins.compare(&Case { input, comparison }), None);
    }
}

#[test]
fn the_edge_bug_answers_as_real_programs_do() {
    let text = "1 6 10 6 4 6 2 3\n9 2 8 8 12 3 3 5\n11 4 7 3 6 2 5 7\n14 4 13 4 16 2 15 1";
    let sea: Sea = text.parse().unwrap();
    let answer = |bug: Bug| search::solve(&sea, bug, NEAREST_FIRST).0;
    assert_eq!([Bug::None, Bug::ScoresOnlyAtEdge].map(answer), [42, 37]);
}
