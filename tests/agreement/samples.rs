//! The judge's samples on both sides, and their best play as snapshots.

use twincheck_oracle::Reference;
use twincheck_puzzles::selection::samples;
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shark::sides::{Move, ReferenceSea};
use twincheck_puzzles::{Puzzle, answers};
use twincheck_text::join;

use crate::common::assert_snapshot;
use crate::soundness::{agree_on, test_engines};

test_engines!(both_sides_give_the_published_answers<P>);

fn both_sides_give_the_published_answers<P: Puzzle>() {
    agree_on::<P>(samples::<P>().map(answers).collect());
    for (number, (input, (_, answer))) in (1..).zip(samples::<P>().zip(P::SAMPLES)) {
        assert_eq!(P::reference(&input).to_string(), *answer);
        assert_snapshot(
            &format!("sample-{}-{number}", P::FACTS.name),
            &P::best_play(&input).drawn::<P>(&input),
        );
    }
}

#[test]
fn the_first_sea_after_each_of_its_three_swims() {
    let sea = samples::<Shark>().next().unwrap();
    let mut reference = ReferenceSea::new(&sea);
    let mut swims = Vec::new();
    for mv in [
        Move::Swim,
        Move::Jump(2),
        Move::Swim,
        Move::Jump(1),
        Move::Swim,
    ] {
        reference = reference.next(&mv);
        swims.extend((mv == Move::Swim).then(|| reference.view()));
    }
    assert_snapshot("shark-three-swims", &join(swims, "\n\n"));
}
