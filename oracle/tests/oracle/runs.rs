//! `Test`: replay, generate, compare, shrink, save.

use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{fs, thread};

use tempfile::tempdir;
use twincheck_oracle::{Inputs, Kind, Rng, Saved, Test, Twins};

use crate::child;
use crate::toys::{after_ab, case, downwards, endless, script, sound};

fn numbers() -> Inputs<u32> {
    Inputs::from_fn(|rng| rng.range(0..=9_999) as u32)
}

fn run(twins: &Twins<u32>, set: fn(Test<u32>) -> Test<u32>) -> Result<u64, String> {
    set(twins.test(tempdir().unwrap().path()).cases(16)).try_run(numbers())
}

#[test]
fn a_pass_counts_its_cases_and_writes_nothing() {
    let root = tempdir().unwrap();
    let folder = root.path().join("cases");
    assert_eq!(sound().test(&folder).cases(20).try_run(numbers()), Ok(20));
    assert!(!folder.exists());
}

#[test]
fn a_run_that_compares_nothing_fails() {
    assert_eq!(
        run(&sound(), |test| test.cases(0)),
        Err("no case ran".to_owned())
    );
}

#[test]
#[should_panic(expected = "steps: apply a, apply b, undo")]
fn run_panics_with_the_report() {
    after_ab(Kind::Undo)
        .test(tempdir().unwrap().path())
        .run(Inputs::one_of([0]));
}

#[test]
fn a_failure_is_saved_shrunk_and_replayed_before_anything_is_generated() {
    let folder = tempdir().unwrap();
    let twins = endless(|&n, line, _| (n >= 37 && line.ends_with("ab")).then_some(Kind::Apply))
        .shrinker(downwards());
    let report = twins.test(folder.path()).try_run(numbers()).unwrap_err();
    let [file] = &Saved::files_in(folder.path()).unwrap()[..] else {
        panic!("{report}")
    };
    assert!(report.contains(&format!("Saved as {}.", file.display())));
    assert_eq!(
        fs::read_to_string(file).unwrap(),
        Saved::new(&case(37, script("ab")))
            .with_label("test", thread::current().name().unwrap())
            .to_string()
    );

    let never = Inputs::from_fn(|_| unreachable!());
    let replay = twins.test(folder.path()).try_run(never).unwrap_err();
    assert!(replay.starts_with(&format!("{}: this saved case fails", file.display())));
    assert_eq!(
        sound().test(folder.path()).cases(3).try_run(numbers()),
        Ok(4)
    );
}

#[test]
fn a_saved_case_that_cannot_be_used_fails_the_run() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("bad.case");
    let illegal = Saved::new(&case(0, script("x"))).to_string();
    for bytes in [b"", b"\xff".as_slice(), illegal.as_bytes()] {
        fs::write(&file, bytes).unwrap();
        let error = sound().test(folder.path()).try_run(numbers()).unwrap_err();
        assert!(
            error.starts_with(&format!("{}: ", file.display())),
            "{error}"
        );
    }
}

#[test]
fn a_case_that_cannot_be_saved_is_printed() {
    let root = tempdir().unwrap();
    let folder = root.path().join("cases");
    let obstacle = folder.clone();
    let inputs = Inputs::from_fn(move |_| fs::write(&obstacle, "").map_or(1, |()| 0));
    let report = after_ab(Kind::Apply)
        .test(folder)
        .try_run(inputs)
        .unwrap_err();
    assert!(report.contains("Cannot save it in "), "{report}");
    assert!(
        report.ends_with("script\napply a\napply b\nend\n"),
        "{report}"
    );
}

#[test]
fn finding_shrinking_and_replaying_all_get_a_large_stack() {
    let hungry = |_: &u32| black_box(&[black_box(0_u8); 3 << 20]).len();
    let twins = sound().answers(hungry, |_| 0);
    let folder = tempdir().unwrap();
    for expected in ["Saved as", "this saved case fails"] {
        let report = twins.test(folder.path()).try_run(Inputs::one_of([1, 2]));
        assert!(report.unwrap_err().contains(expected));
    }
}

#[test]
#[should_panic(expected = "no input")]
fn a_panic_of_the_generator_reaches_the_caller() {
    sound()
        .test(tempdir().unwrap().path())
        .run(Inputs::from_fn(|_| panic!("no input")));
}

#[test]
fn steps_and_depth_each_bound_their_comparison() {
    let twins = endless(|_, line, _| (line.len() == 3).then_some(Kind::Apply));
    assert_eq!(run(&twins, |test| test.steps(2).depth(2)), Ok(16));
    assert!(run(&twins, |test| test.steps(3).depth(2)).is_err());
    assert!(
        run(&twins, |test| test.steps(2).depth(3))
            .unwrap_err()
            .starts_with("case 2 of seed 0")
    );
}

#[test]
fn one_case_in_eight_compares_answers() {
    static ASKED: AtomicUsize = AtomicUsize::new(0);
    let twins = sound().answers(|_| ASKED.fetch_add(1, Relaxed) < usize::MAX, |_| true);
    assert_eq!(
        (run(&twins, |test| test.cases(24)), ASKED.load(Relaxed)),
        (Ok(24), 3)
    );
}

#[test]
fn without_answers_every_case_plays_moves() {
    static PLAYED: AtomicUsize = AtomicUsize::new(0);
    let twins = endless(|_, line, _| {
        PLAYED.fetch_add(line.len(), Relaxed);
        None
    });
    let played = |cases| {
        twins
            .test(tempdir().unwrap().path())
            .cases(cases)
            .run(numbers());
        PLAYED.swap(0, Relaxed)
    };
    assert!([1, 2, 3, 4].map(played).is_sorted_by(|a, b| a < b));
}

/// The case and the seed that a report names.
fn head(result: Result<u64, String>) -> String {
    result.map_or_else(
        |report| report.split(':').next().unwrap().to_owned(),
        |cases| format!("{cases} pass"),
    )
}

fn rare() -> Twins<u32> {
    endless(|&n, _, _| (n % 20 == 0).then_some(Kind::Start))
}

#[test]
fn the_seed_alone_decides_which_case_fails() {
    for seed in 0..3 {
        let fails = |&index: &u64| Rng::new(seed, index).range(0..=9_999).is_multiple_of(20);
        for jobs in [1, 3] {
            let inputs = Inputs::cases(|_, rng| case(rng.range(0..=9_999) as u32, script("")));
            let result = Test::new(&rare()).seed(seed).jobs(jobs).try_run(inputs);
            assert_eq!(
                head(result),
                format!("case {} of seed {seed}", (0..).find(fails).unwrap() + 1)
            );
        }
    }
}

#[test]
fn the_environment_overrides_the_cases_and_the_seed() {
    if child::is_child() {
        let always = endless(|_, _, _| Some(Kind::Start));
        return eprint!(
            "{}; {}",
            head(run(&sound(), |test| test)),
            head(run(&always, |test| test.seed(4)))
        );
    }
    let with = |cases, seed| {
        // The variables without ORACLE belong to other suites.
        child::rerun(&[
            ("TWINCHECK_ORACLE_CASES", cases),
            ("TWINCHECK_ORACLE_SEED", seed),
            ("TWINCHECK_CASES", "1"),
            ("TWINCHECK_SEED", "1"),
        ])
    };
    assert_eq!(with("3", "9"), "3 pass; case 1 of seed 9");
    assert_eq!(with("", ""), "16 pass; case 1 of seed 4");
    assert!(
        with("1e6", "9").starts_with("TWINCHECK_ORACLE_CASES must be a whole number, not \"1e6\"")
    );
}
