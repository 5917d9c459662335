//! Set-ups as contestants have them: arguments, samples, names, many tests, no brute force.

use crate::{GENERATOR, RIGHT, WRONG, problem, require, run, with};

const SIZED: &str = "import random, sys\nmost, top, seed = map(int, sys.argv[1:])\nrandom.seed(seed)\n\
    n = random.randint(1, most)\nprint(n)\nprint(*(random.randint(1, top) for _ in range(n)))\n";

#[test]
fn a_generator_with_arguments_is_steered_and_shrunk() {
    let folder = problem(&[("gen.py", SIZED)]);
    assert_eq!(
        run(&folder, "stress wrong.py --gen 'gen.py 30 9 {seed}' --json").input(),
        "2\n1 2\n"
    );
    let failed = run(&folder, "stress wrong.py --gen 'gen.py 30 9 {seed}'").exits(1);
    folder.run(&failed.command_after("Run it again:")).exits(1);
    run(&folder, "stress wrong.py")
        .exits(2)
        .says("--gen 'gen.py 10 5 {seed}'");
}

#[test]
fn a_value_of_gen_that_names_a_file_is_that_file() {
    let folder = problem(&[("my gen.py", GENERATOR)]);
    run(&folder, "stress wrong.py --gen 'my gen.py'").exits(1);
}

#[test]
fn samples_come_first_and_the_answer_is_saved_beside_the_input() {
    let record = r#"{"tests": [{"input": "2\r\n5 7", "output": "7"}], "timeLimit": 1000, "memoryLimit": 256}"#;
    for (flag, files) in [
        (
            "--samples cases",
            &[("cases/in1.txt", "2\n5 7\n"), ("cases/out1.txt", "7\n")][..],
        ),
        (
            "",
            &[
                ("test/sample-1.in", "2\n5 7\n"),
                ("test/sample-1.out", "7\n"),
            ],
        ),
        ("", &[(".cph/.wrong.py_0123.prob", record)]),
    ] {
        let folder = problem(files);
        let json = run(&folder, &format!("stress wrong.py {flag} --json"))
            .exits(1)
            .json();
        assert_eq!(json["cases"], 1);
        let (case, found) = (
            json["counterexample"]["file"].as_str().unwrap(),
            &json["counterexample"],
        );
        let answer = std::path::Path::new(case).with_extension("out");
        assert_eq!(folder.read(answer.to_str().unwrap()), found["expected"]);
    }
}

#[test]
fn a_brute_force_that_fails_a_sample_is_at_fault() {
    let folder = problem(&[
        ("brute.py", WRONG),
        ("sample1.in", "2\n5 7\n"),
        ("sample1.out", "7\n"),
    ]);
    run(&folder, "stress right.py")
        .exits(2)
        .says("brute.py fails the sample sample1.in");
}

#[test]
fn scratch_files_and_the_samples_of_other_problems_blame_nobody() {
    let folder = problem(&[
        ("in.txt", "2\n5 7\n"),
        ("out.txt", "5\n"),
        ("1.in", "2\n5 7\n"),
        ("1.out", "5\n"),
        ("input2.txt", "garbage"),
        ("output2.txt", ""),
        ("sample.in", "1\n1\n"),
        ("sample.out", ""),
        ("b.py", ""),
        ("b_sample.in", "1\n1\n"),
        ("b_sample.out", "NO\n"),
    ]);
    run(&folder, "stress right.py")
        .exits(0)
        .says("left out 1.in");
}

#[test]
fn roles_are_found_under_the_names_that_people_use() {
    for (brute, generator) in [
        ("brut.py", "random_cases.py"),
        ("baoli.py", "data.py"),
        ("main_bf.py", "TestGenerator.py"),
        ("X__Good.py", "X__Generator.py"),
    ] {
        let stress_loop = ("random_test.py", "import subprocess\n");
        let folder = with(&[
            ("X.py", WRONG),
            (brute, RIGHT),
            (generator, GENERATOR),
            stress_loop,
        ]);
        run(&folder, "stress X.py")
            .exits(1)
            .says(&format!("took {brute}"))
            .says(&format!("took {generator}"));
    }
    let folder = with(&[("X.py", WRONG), ("brut.py", RIGHT), ("baoli.py", RIGHT)]);
    run(&folder, "stress X.py")
        .exits(2)
        .says("choose with --brute");
}

#[test]
fn without_a_brute_force_crashes_are_found_and_a_pass_says_what_it_lacks() {
    let crashes = format!("{WRONG}assert len(a) != 3\n");
    let folder = with(&[
        ("gen.py", GENERATOR),
        ("wrong.py", WRONG),
        ("crashes.py", &crashes),
    ]);
    run(&folder, "stress wrong.py")
        .exits(2)
        .says("--no-brute")
        .says("docs/first-use.md");
    run(&folder, "stress wrong.py --no-brute")
        .exits(0)
        .says("No answer was compared")
        .says("Slowest case")
        .says("Most memory");
    assert!(
        run(&folder, "stress crashes.py --no-brute --json")
            .input()
            .starts_with("3\n")
    );

    let checker = "import sys\na, b = (open(name).read().split() for name in sys.argv[1:3])\n\
        sys.exit(int(b[0]) != max(map(int, a[1:])))\n";
    folder.write("checker.py", checker);
    run(&folder, "stress wrong.py --no-brute")
        .exits(1)
        .says("wrong answer");
}

#[test]
fn without_a_brute_force_undefined_behaviour_is_a_failure() {
    require("g++");
    let source = "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n);\nprintf(\"%d\\n\", n * 500000000); }\n";
    let folder = with(&[("gen.py", GENERATOR), ("sol.c", source)]);
    run(&folder, "stress sol.c --no-brute")
        .exits(1)
        .says("overflow");
}

const MANY: &str = "import random\nprint(60)\nfor _ in range(60):\n    n = random.randint(1, 4)\n    print(n)\n    \
    print(*(random.randint(1, 9) for _ in range(n)))\n";
const EACH: &str = "for _ in range(int(input())):\n    best = 0\n    input()\n    \
    for x in input().split(): best = max(best, int(x))\n    print(best)\n";

#[test]
fn of_many_tests_in_one_input_only_those_that_matter_are_shown() {
    let counted = MANY
        .replace("print(60)", "t = random.randint(40, 60)\nprint(t)")
        .replace("range(60)", "range(t)");
    let alone = EACH.replace("print(best)", "print(best + (best == 9))");
    let leftover = format!("best = 0\n{}", EACH.replace("    best = 0\n", ""));
    for generator in [MANY, &counted] {
        let folder = with(&[
            ("gen.py", generator),
            ("brute.py", EACH),
            ("alone.py", &alone),
            ("leftover.py", &leftover),
        ]);
        assert_eq!(run(&folder, "stress alone.py --json").input(), "1\n1\n9\n");
        let ran = run(&folder, "stress leftover.py --json").says("state is probably left over");
        assert!(ran.input().starts_with("2\n1\n"));
    }
}
