//! `verify`

use serde_json::Value;

use crate::folder::{Folder, Ran};
use crate::packages::kattis;
use crate::{GENERATOR, RIGHT, WRONG, with};

fn verify(folder: &Folder, line: &str) -> Ran {
    folder.run(&format!("verify {line} --seed 1 --jobs 1"))
}

#[track_caller]
fn row(ran: &Ran, solution: &str) -> Value {
    let is_wanted = |row: &Value| row["solution"].as_str().unwrap().ends_with(solution);
    ran.objects().into_iter().find(is_wanted).unwrap()
}

#[test]
fn each_solution_gets_its_verdict_and_a_wrong_one_its_counterexample() {
    let folder = kattis(&[
        ("p/.timelimit", "0.5"),
        ("p/submissions/wrong_answer/last.py", WRONG),
        ("p/submissions/run_time_error/crash.py", "1 / 0"),
        (
            "p/submissions/time_limit_exceeded/loop.py",
            "while True: pass",
        ),
        (
            "p/submissions/submissions.yaml",
            "accepted/two: {entrypoint: run.py}",
        ),
        ("p/submissions/accepted/two/helper.py", ""),
        ("p/submissions/accepted/two/run.py", RIGHT),
        ("p/submissions/accepted/other.hs", "main = pure ()"),
    ]);
    let ran = verify(&folder, "p --time 0.5 --json --html page.html").exits(0);
    assert!(folder.read("page.html").contains("p: a text of 2 lines"));
    for (solution, verdict) in [
        ("a.py", "pass"),
        ("last.py", "wrong-answer"),
        ("crash.py", "runtime-error"),
        ("loop.py", "time-limit"),
    ] {
        let row = row(&ran, solution);
        assert_eq!([&row["expected"], &row["verdict"]], [verdict; 2]);
        assert_eq!(
            (&row["problem"], &row["as_expected"]),
            (&"p".into(), &true.into())
        );
    }
    assert_eq!(row(&ran, "last.py")["counterexample"]["input"], "2\n1 2\n");
    assert_eq!(row(&ran, "other.hs")["verdict"], "skipped");
}

#[test]
fn what_the_tests_miss_is_found_and_saved_with_its_answer() {
    let misses_one = "input()\nprint(max(2, *map(int, input().split())))\n";
    let folder = kattis(&[
        ("p/submissions/accepted/b.py", &format!("{RIGHT}#")),
        ("p/submissions/accepted/c.py", misses_one),
    ]);
    let ran = verify(&folder, "p --time 20 --json").exits(1);
    assert_eq!(
        [row(&ran, "/a.py"), row(&ran, "b.py")].map(|row| row["as_expected"].clone()),
        [true; 2]
    );
    let row = row(&ran, "c.py");
    assert_eq!(
        (&row["as_expected"], &row["counterexample"]["input"]),
        (&false.into(), &"1\n1\n".into())
    );
    let case = std::path::Path::new(row["counterexample"]["file"].as_str().unwrap());
    assert_eq!(
        folder.read(case.with_extension("out").to_str().unwrap()),
        "1\n"
    );
}

#[test]
fn a_wrong_solution_that_passes_and_a_faulty_test_are_reported() {
    let folder = kattis(&[("p/submissions/wrong_answer/right.py", &format!("{RIGHT}#"))]);
    verify(&folder, "p --time 0.2")
        .exits(1)
        .says("unexpected")
        .says("it passes every test");

    let folder = kattis(&[
        ("p/problem.yaml", "validation: custom"),
        (
            "p/output_validators/check.py",
            "exit(43 if input() == '5' else 42)",
        ),
        ("p/data/secret/bad.in", "2\n7\n"),
        ("p/data/secret/bad.ans", "7\n"),
    ]);
    verify(&folder, "p")
        .exits(1)
        .says("rejects the test secret/bad")
        .says("rejects the jury's answer to sample/1");
}

#[test]
fn a_time_near_the_limit_is_a_doubt() {
    let busy =
        |seconds: f64| format!("import time\nwhile time.process_time() < {seconds}: pass\n{RIGHT}");
    let folder = kattis(&[
        ("p/.timelimit", "1"),
        ("p/submissions/accepted/a.py", &busy(1.3)),
        ("p/submissions/time_limit_exceeded/b.py", &busy(0.7)),
    ]);
    std::fs::remove_dir_all(folder.path("p/data/secret")).unwrap();
    verify(&folder, "p --time 0.1").exits(0).says("2 in doubt");
}

#[test]
fn one_broken_package_stops_no_other_and_shards_divide_them() {
    let folder = with(&[
        ("all/a/problem.yaml", "type: multi-pass"),
        ("all/b/correct.py", RIGHT),
        ("all/b/generator.py", GENERATOR),
        ("all/b/wrong.py", WRONG),
    ]);
    let ran = verify(&folder, "all --json").exits(2).says("multi-pass");
    assert_eq!(row(&ran, "wrong.py")["verdict"], "wrong-answer");
    verify(&folder, "all --shard 2/2")
        .exits(0)
        .says("2 solutions of 1 problem");
    folder.run("solve all").exits(2).says("name one");
    verify(&folder, "all --shard 3/2").exits(2);
    verify(&folder, "tmp")
        .exits(2)
        .says("there is no package in tmp");
}
