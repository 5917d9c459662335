//! The judge's samples on both sides, and their best play as snapshots.

use twincheck::puzzles::Puzzle;
use twincheck::puzzles::shark::Shark;
use twincheck::puzzles::shark::sides::{Copying, InPlace, Move};
use twincheck::puzzles::sharp::samples;
use twincheck::text::join;
use twincheck_oracle::{Engine, Reference};

use crate::common::{assert_snapshot, test_each_puzzle};

test_each_puzzle!(both_sides_give_the_published_answers);

fn both_sides_give_the_published_answers<P: Puzzle>() {
    assert!(!P::SAMPLES.is_empty());
    for (number, (input, (_, answer))) in (1..).zip(samples::<P>().zip(P::SAMPLES)) {
        assert_eq!(P::reference(&input).to_string(), *answer);
        P::engines()
            .iter()
            .for_each(|engine| assert_eq!((engine.solver)(&input).to_string(), *answer));
        assert_snapshot(
            &format!("sample-{}-{number}", P::FACTS.name),
            &P::explain(&input),
        );
    }
}

#[test]
fn the_first_sea_after_each_of_its_three_swims() {
    let sea = samples::<Shark>().next().unwrap();
    let (mut reference, mut engine) = (Copying::new(&sea), InPlace::new(&sea));
    let mut swims = Vec::new();
    for mv in [
        Move::Swim,
        Move::Jump(2),
        Move::Swim,
        Move::Jump(1),
        Move::Swim,
    ] {
        reference = reference.next(&mv);
        engine.apply(&mv);
        assert_eq!(engine.view(), reference.view());
        swims.extend((mv == Move::Swim).then(|| reference.view()));
    }
    assert_snapshot("shark-three-swims", &join(swims, "\n\n"));
}
