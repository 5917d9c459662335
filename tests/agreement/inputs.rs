//! Generators and shrinkers yield only valid inputs, and the opening reaches every limit.

use twincheck_oracle::{Budget, Rng};
use twincheck_puzzles::Puzzle;
use twincheck_puzzles::cards::Cards;
use twincheck_puzzles::game2048::{Easy, Hard};
use twincheck_puzzles::selection::{InputKind, InputSequence, OPENING};
use twincheck_puzzles::shark::Shark;
use twincheck_puzzles::shrinking::shrinker;
use twincheck_text::Format;

use crate::common::{seed, test_each_puzzle};
use crate::soundness::test_engines;

test_each_puzzle!(every_family_and_neighbour_is_valid);
test_engines!(
    every_candidate_of_the_shrinker_is_valid<P>,
    the_opening_holds_every_limit_and_mined_input<P>,
    the_limits_include_the_smallest_and_largest_answers,
);

fn assert_valid<P: Puzzle>(input: &P::Input) {
    assert_eq!(P::Input::parse(&input.to_file()).as_ref(), Ok(input));
}

fn opening<P: Puzzle>(count: u64) -> Vec<(InputKind, P::Input)> {
    let sequence = InputSequence::<P>::default();
    (0..count)
        .map(|index| sequence.input(index, &mut Rng::new(seed(), index)))
        .collect()
}

fn up_to_the_limits<P: Puzzle>() -> Vec<P::Input> {
    opening::<P>(InputSequence::<P>::default().limits_end())
        .into_iter()
        .map(|(_, input)| input)
        .collect()
}

fn every_family_and_neighbour_is_valid<P: Puzzle>() {
    for (family, index) in P::FAMILIES
        .iter()
        .flat_map(|family| (0..400).map(move |index| (family, index)))
    {
        let rng = &mut Rng::new(seed(), index);
        let input = (family.make)(rng);
        assert_valid::<P>(&input);
        assert_valid::<P>(&P::neighbour(&input, rng));
    }
    for (input, index) in P::limits()
        .iter()
        .flat_map(|input| (0..40).map(move |index| (input, index)))
    {
        assert_valid::<P>(&P::neighbour(input, &mut Rng::new(seed(), index)));
    }
}

/// The predicate accepts at random, so that every stage runs on inputs of many shapes.
fn every_candidate_of_the_shrinker_is_valid<P: Puzzle>() {
    let rng = &mut Rng::new(seed(), 0);
    let mut candidates = 0;
    for start in up_to_the_limits::<P>() {
        let fails = |candidate: &P::Input| {
            assert_valid::<P>(candidate);
            candidates += 1;
            !P::mined().smallest.contains(candidate) && rng.range(0..=19) == 0
        };
        let smallest = shrinker::<P>(50).minimize(start.clone(), &mut Budget::new(600), fails);
        assert!(P::size(&smallest) <= P::size(&start));
    }
    assert!(candidates > 1_000);
}

fn the_opening_holds_every_limit_and_mined_input<P: Puzzle>() {
    let early = up_to_the_limits::<P>();
    assert!(early.len() <= 40 && P::limits().iter().all(|limit| early.contains(limit)));
    assert_eq!(P::tier(&early[0]), 0);
    let opening = opening::<P>(OPENING);
    opening
        .iter()
        .for_each(|(_, input)| assert_valid::<P>(input));
    assert_eq!(
        opening
            .iter()
            .filter(|(kind, _)| *kind == InputKind::Mined)
            .count(),
        P::mined().covering.len()
    );
}

fn the_limits_include_the_smallest_and_largest_answers() {
    fn range<P: Puzzle>() -> (i64, i64) {
        let answers: Vec<i64> = up_to_the_limits::<P>()
            .iter()
            .flat_map(|input| P::optimized(input).0)
            .collect();
        (
            *answers.iter().min().unwrap(),
            *answers.iter().max().unwrap(),
        )
    }
    assert_eq!(range::<Easy>(), (2, 32_768));
    assert_eq!(range::<Hard>(), (2, 262_144));
    assert_eq!(range::<Cards>(), (1, 5_000_000));
    assert_eq!(range::<Shark>().0, 1);
}
