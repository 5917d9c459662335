//! Two plain functions.

use std::sync::Mutex;

use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Kind, Side, Test, Twins};

fn lists() -> Inputs<Vec<u32>> {
    Inputs::from_fn(|rng| (0..rng.range(0..=20)).map(|_| rng.int(0..=1_000)).collect())
}

#[test]
fn every_case_is_compared() {
    let twins = Twins::functions(<[u32]>::len, |list: &[u32]| list.iter().map(|_| 1).sum());
    let counts = Test::new(&twins).cases(1_234).check(lists()).unwrap();
    assert_eq!(counts.to_string(), "1,234 cases: 1,234 answers");
}

#[test]
fn a_list_shrinks_with_no_code_and_is_saved_as_it_is_written() {
    let below = |list: &[u32]| list.iter().copied().filter(|&item| item < 900).collect();
    let twins = Twins::functions(<[u32]>::to_vec, below);
    for seed in 0..10 {
        let folder = tempdir().unwrap();
        let test = || {
            twins
                .test(folder.path())
                .seed(seed)
                .check(lists())
                .unwrap_err()
        };
        let (found, replayed) = (test(), test());
        let text = std::fs::read_to_string(found.file.as_ref().unwrap()).unwrap();
        assert!(text.ends_with("input\n| [900]\nanswers\nend\n"), "{text}");
        assert!(
            found.to_string().contains("[900]*            []*"),
            "{found}"
        );
        assert_eq!(
            (found.cause, replayed.cause),
            (Cause::Difference, Cause::SavedCase)
        );
        assert_eq!(replayed.file, found.file);
        assert_eq!(replayed.counterexample.unwrap().case.input, [900]);
    }
}

#[test]
fn a_listed_input_runs_once_in_order_whatever_the_number_of_cases() {
    static SEEN: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let twins = Twins::functions(|word: &str| SEEN.lock().unwrap().push(word.into()), |_| ());
    let words = ["c", "a", "b"].map(String::from);
    let counts = Test::new(&twins)
        .cases(2)
        .jobs(1)
        .check(Inputs::each(words.clone()));
    assert_eq!(counts.unwrap().cases, 3);
    assert_eq!(*SEEN.lock().unwrap(), words);
}

#[test]
fn the_report_says_which_function_panicked_and_shrinking_keeps_to_it() {
    let sound = |_: &u32| ();
    let (from_50, below_50) = (|&n: &u32| assert!(n < 50), |&n: &u32| assert!(n >= 50));
    let cases = [
        (
            Twins::functions(from_50, below_50),
            Side::Reference,
            "the first function panics",
        ),
        (
            Twins::functions(sound, from_50),
            Side::Engine,
            "the second function panics",
        ),
    ];
    for (twins, side, words) in cases {
        let numbers = || Inputs::from_fn(|rng| rng.int(0..=1_000_u32));
        let failures = (0..).map(|seed| Test::new(&twins).seed(seed).check(numbers()).unwrap_err());
        let failure = failures
            .take(20)
            .find(|failure| failure.to_string().contains(words));
        let found = failure.unwrap().counterexample.unwrap();
        assert_eq!(
            (found.divergence.kind, found.divergence.side),
            (Kind::Panic, Some(side))
        );
        assert_eq!(found.case.input, 50);
    }
}
