//! Hangs and crashes, shrunk and saved like any other difference.

use std::hint::black_box;
use std::time::Duration;
use std::{fs, process, thread};

use tempfile::tempdir;
use twincheck_oracle::{Cause, Comparison, Inputs, Kind, Side, Test, Twins};

use crate::child;
use crate::operations::pushes;
use crate::toys::{after_ab, case, endless, sound, steps};

/// For sides that do not hang, however busy the machine is.
const AMPLE: Duration = Duration::from_secs(60);
const BRIEF: Duration = Duration::from_millis(300);

fn numbers() -> Inputs<u32> {
    Inputs::from_fn(|rng| rng.int(0..=99))
}

fn hang() {
    loop {
        thread::park();
    }
}

fn overflow() {
    let frame = black_box([0_u8; 1 << 16]);
    if black_box(true) {
        overflow();
    }
    black_box(&frame);
}

#[test]
fn each_way_to_die_gives_a_shrunk_saved_case_that_is_replayed() {
    type Way = (fn(), Duration, Kind, &'static str);
    let ways: [Way; 4] = [
        (hang, BRIEF, Kind::Hang, "did not return within 300ms"),
        (overflow, AMPLE, Kind::Crash, "overflowed the stack"),
        (
            || process::abort(),
            AMPLE,
            Kind::Crash,
            "ended the process with SIGABRT",
        ),
        (
            || process::exit(0),
            AMPLE,
            Kind::Crash,
            "ended the process with status 0",
        ),
    ];
    for (die, limit, kind, words) in ways {
        let twins = || {
            Twins::functions(
                |_: &u32| (),
                move |&n| {
                    if n >= 37 {
                        die()
                    }
                },
            )
        };
        let folder = tempdir().unwrap();
        // The saved case asks for isolation by itself.
        for (twins, cause) in [
            (twins().isolated(limit), Cause::Difference),
            (twins(), Cause::SavedCase),
        ] {
            let failure = twins.test(folder.path()).check(numbers()).unwrap_err();
            assert_eq!(failure.cause, cause, "{failure}");
            assert!(
                failure
                    .to_string()
                    .contains(&format!("the second function {words}")),
                "{failure}"
            );
            let found = failure.counterexample.unwrap();
            assert_eq!((found.case.input, found.divergence.kind), (37, kind));
        }
    }
}

#[test]
fn a_crash_in_a_script_or_a_tree_is_cut_down_to_its_steps() {
    let twins =
        endless(|_, line, _| line.ends_with("ba").then(|| process::abort())).isolated(AMPLE);
    for comparison in [
        Comparison::Walk(vec![1, 1, 0, 5, 5, 1, 1]),
        Comparison::Tree(3),
    ] {
        let failure = Test::new(&twins)
            .check_case(case(0, comparison))
            .unwrap_err();
        let found = failure.counterexample.unwrap();
        assert_eq!(found.case.comparison, Comparison::Script(steps("ba")));
        assert_eq!(found.divergence.side, Some(Side::Engine));
    }
}

#[test]
fn an_undo_that_hangs_shrinks_with_its_arguments() {
    let undo = |list: &mut Vec<u32>| {
        if list.pop() >= Some(9) {
            hang()
        }
    };
    let twins = pushes().undo(undo).twins().isolated(BRIEF);
    let report = Test::new(&twins)
        .check(Inputs::none())
        .unwrap_err()
        .to_string();
    assert!(
        report.contains("the system hangs") && report.contains(":\npush(9)\nundo\n\n"),
        "{report}"
    );
}

#[test]
fn a_model_that_crashes_is_named() {
    let twins = pushes().operation(
        "end",
        |_, _| (),
        |list, ()| {
            if !list.is_empty() {
                process::abort()
            }
        },
        |_, ()| (),
    );
    let failure = Test::new(&twins.twins().isolated(AMPLE))
        .check(Inputs::none())
        .unwrap_err();
    let divergence = failure.counterexample.unwrap().divergence;
    assert_eq!(
        (divergence.side, divergence.path.len()),
        (Some(Side::Reference), 2)
    );
}

#[test]
fn isolation_changes_no_count_and_no_report() {
    let run = |twins: Twins<u32>, jobs| {
        let test = Test::new(&twins).cases(300).shard(1, 3).jobs(jobs);
        let test = test.classify(|_, case, count| count(&format!("ends in {}", case.input % 3)));
        let inputs = Inputs::cases(|index, rng| {
            case(index as u32, Comparison::Walk(vec![rng.bits() as u16; 3]))
        });
        test.check(inputs)
            .map_err(|failure| (failure.to_string(), failure.counts.cases))
    };
    let late: fn() -> Twins<u32> =
        || endless(|&n, line, _| (n > 200 && line.len() == 2).then_some(Kind::Undo));
    for twins in [sound, late, || after_ab(Kind::Panic)] {
        assert_eq!(run(twins().isolated(AMPLE), 3), run(twins(), 1));
    }
}

#[test]
fn a_case_that_stalls_once_is_counted_and_passes() {
    let folder = tempdir().unwrap();
    let mark = folder.path().join("stalled");
    let once = move |_: &u32| {
        if fs::File::create_new(&mark).is_ok() {
            hang()
        }
    };
    let twins = Twins::functions(|_| (), once).isolated(BRIEF);
    let counts = Test::new(&twins).cases(9).check(numbers()).unwrap();
    assert!(counts.cases == 9 && counts.stalls > 0, "{counts}");
}

#[test]
fn a_source_that_dies_is_named_and_no_side_is_blamed() {
    let twins = sound().isolated(AMPLE);
    let inputs = Inputs::cases(|index, _| {
        assert!(index != 4, "no fifth input");
        case(0, Comparison::Tree(1))
    });
    let failure = Test::new(&twins).check(inputs).unwrap_err();
    assert_eq!((failure.cause, failure.index), (Cause::Setup, Some(4)));
    assert!(failure.to_string().contains("no fifth input"), "{failure}");
}

#[test]
fn the_environment_turns_isolation_on() {
    if child::is_child() {
        let twins = Twins::functions(|_: &u32| (), |_| process::abort());
        return eprint!(
            "{}",
            twins
                .test(tempdir().unwrap().path())
                .check(numbers())
                .unwrap_err()
        );
    }
    let with = |seconds| {
        child::rerun(&[
            ("TWINCHECK_ORACLE_ISOLATE", seconds),
            ("TWINCHECK_ORACLE_JOBS", "1"),
        ])
    };
    assert!(with("59.5").starts_with("case 1 of seed 0: the second function crashes"));
    assert!(with("-1").starts_with("TWINCHECK_ORACLE_ISOLATE must be a number of seconds"));
}
