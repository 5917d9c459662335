//! Each source of inputs, and its shrinking.

use twincheck_oracle::{Inputs, Kind, Twins};

use crate::toys::endless;

/// Fails from 37 on, by the moves `a` and `b`.
fn from_37() -> Twins<u32> {
    endless(|&n, line, _| (n >= 37 && line.ends_with("ab")).then_some(Kind::Apply))
}

/// The input that the report ends on.
fn shrunk(twins: &Twins<u32>, inputs: Inputs<u32>, seed: u64) -> u32 {
    let folder = tempfile::tempdir().unwrap();
    let report = twins
        .test(folder.path())
        .cases(200)
        .seed(seed)
        .try_run(inputs)
        .unwrap_err();
    report.lines().nth(3).unwrap().parse().unwrap()
}

#[test]
fn a_function_is_asked_for_smaller_inputs() {
    let inputs = Inputs::from_fn(|rng| rng.range(30..=60) as u32);
    assert_eq!(shrunk(&from_37(), inputs, 0), 37);
}

#[test]
fn of_a_list_the_input_with_the_shortest_script_wins() {
    let twins =
        endless(|&n, line, _| (line.len() == if n == 500 { 1 } else { 2 }).then_some(Kind::Apply));
    for seed in 0..4 {
        assert_eq!(shrunk(&twins, Inputs::one_of([1, 2, 500, 3]), seed), 500);
    }
}

#[test]
#[should_panic(expected = "needs at least one input")]
fn an_empty_list_is_refused() {
    Inputs::<u32>::one_of([]);
}

#[cfg(feature = "proptest")]
#[test]
fn a_strategy_shrinks_its_inputs() {
    assert_eq!(
        shrunk(&from_37(), Inputs::proptest(0..1_000_000_u32), 0),
        37
    );
}

#[cfg(feature = "proptest")]
#[test]
fn a_fresh_input_that_fails_sooner_is_simplified_too() {
    let twins = endless(|&n, line, _| {
        (line.len() == if n >= 900_000 { 1 } else { 2 }).then_some(Kind::Apply)
    });
    for seed in 0..2 {
        assert_eq!(
            shrunk(&twins, Inputs::proptest(0..1_000_000_u32), seed) % 900_000,
            0
        );
    }
}

#[cfg(feature = "quickcheck")]
#[test]
fn quickcheck_shrinks_its_inputs() {
    assert_eq!(shrunk(&from_37(), Inputs::quickcheck(100), 0), 37);
}

#[cfg(feature = "arbitrary")]
mod fuzzer {
    use arbitrary::{Arbitrary, Unstructured};
    use twincheck_oracle::{Case, Comparison};

    use super::from_37;
    use crate::toys::{case, downwards, sound};

    fn from_bytes(bytes: &[u8]) -> Case<u32> {
        Case::arbitrary(&mut Unstructured::new(bytes)).unwrap()
    }

    #[test]
    fn bytes_of_any_length_give_an_input_and_a_walk() {
        let bytes = [99, 0, 0, 0, 1, 0, 5, 1, 7, 0, 9];
        assert_eq!(
            from_bytes(&bytes),
            case(99, Comparison::Walk(vec![1, 261, 7]))
        );
        (0..bytes.len()).for_each(|length| sound().fuzz(from_bytes(&bytes[..length])));
    }

    #[test]
    #[should_panic(expected = "input\n| 37\nscript\napply a\napply b\nend\n")]
    fn a_finding_is_shrunk_and_printed_as_a_saved_case() {
        from_37()
            .shrinker(downwards())
            .fuzz(from_bytes(&[99, 0, 0, 0, 5, 0, 1, 0, 5, 0]));
    }

    #[test]
    #[should_panic(expected = "the answers differ")]
    fn the_answers_are_compared_too() {
        sound().answers(|_| 1, |_| 2).fuzz(from_bytes(&[]));
    }
}
