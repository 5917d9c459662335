//! Inputs from the user and from earlier runs, and what may be done to them.

use super::*;

#[test]
fn a_large_pasted_test_is_tidied_and_shrunk() {
    let numbers: String = (0..20_000).map(|at| format!("{} ", at % 90 + 1)).collect();
    let pasted = format!("\u{feff}20001 \r\n{numbers}99");
    let files = [
        ("brute.py", RIGHT),
        ("wrong.py", WRONG),
        ("valid.py", VALIDATOR),
        ("big.txt", &pasted),
    ];
    let folder = with(&files);
    let ran = run(
        &folder,
        "stress wrong.py --validator valid.py --input big.txt --json",
    );
    assert_eq!(ran.says("tidied").input(), "2\n1 2\n");

    folder.write("bad.txt", "3\n1 2\n");
    run(
        &folder,
        "stress wrong.py --validator valid.py --input bad.txt",
    )
    .exits(2)
    .says("wrong count");
}

#[test]
fn without_a_validator_no_text_is_edited() {
    let files = [(
        "gen.py",
        "import random\nprint(3)\nprint(53, 59, random.choice([61, 67, 71]))",
    )];
    let folder = problem(&files);
    assert_eq!(
        run(&folder, "stress wrong.py --json").input(),
        "3\n53 59 61\n"
    );

    let pasted = "2 \r\n50 60";
    let folder = with(&[
        ("brute.py", RIGHT),
        ("wrong.py", WRONG),
        ("test.txt", pasted),
    ]);
    assert_eq!(
        run(&folder, "stress wrong.py --input test.txt --json").input(),
        pasted
    );
}

#[test]
fn an_earlier_failure_counts_only_while_it_is_known_to_be_valid() {
    let folder = problem(&[("gen.py", "print(2)\nprint(3, 4)"), ("valid.py", VALIDATOR)]);
    run(&folder, "stress wrong.py").exits(1);
    run(&folder, "stress wrong.py --last").exits(1);
    folder.write("gen.py", "print(1)\nprint(3)");
    run(&folder, "stress wrong.py")
        .exits(0)
        .says("the generator has changed");
    run(&folder, "stress wrong.py --validator valid.py").exits(1);
}

#[test]
fn a_saved_input_of_the_users_does_not_outlive_its_trusted_solution() {
    let folder = problem(&[
        ("gen.py", "print(1)\nprint(333333)"),
        ("test.txt", "2\n3 4\n"),
    ]);
    run(&folder, "stress wrong.py --input test.txt")
        .exits(1)
        .says("Origin: given");
    run(&folder, "stress wrong.py").exits(1);
    folder.write("brute.py", format!("{RIGHT}# the next problem"));
    let report = run(&folder, "stress wrong.py --json").exits(0).json();
    assert!(
        report["notes"]
            .to_string()
            .contains("the trusted solution has changed"),
        "{report}"
    );
}

#[test]
fn a_validator_shrinks_an_earlier_failure_which_then_needs_it() {
    let folder = problem(&[
        ("gen.py", "print(4)\nprint(10, 20, 30, 40)"),
        ("valid.py", VALIDATOR),
    ]);
    assert_eq!(
        run(&folder, "stress wrong.py --json").input(),
        "4\n10 20 30 40\n"
    );
    assert_eq!(
        run(&folder, "stress wrong.py --validator valid.py --json").input(),
        "2\n1 2\n"
    );
    let ran = run(&folder, "stress wrong.py --json").says("the validator has been removed");
    assert_eq!(ran.input(), "4\n10 20 30 40\n");
}

#[test]
fn a_slow_generator_still_gets_shorter_inputs_tried() {
    let slow = "#!/bin/sh\nsleep 0.25\nif [ $(($1 % 2)) = 0 ]; then echo 2; echo 1 2; else echo 3; echo 7 8 9; fi\n";
    let folder = problem(&[("slow", slow), ("test.txt", "4\n1 2 3 4\n")]);
    assert_eq!(
        run(
            &folder,
            "stress wrong.py --gen slow --input test.txt --json"
        )
        .input(),
        "2\n1 2\n"
    );
}

#[test]
fn undefined_behaviour_on_a_pass_comes_with_its_smallest_input() {
    require("gcc");
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n\
                  int n, most = 0; scanf(\"%d\", &n); volatile int *a = malloc(n * sizeof(int));\n\
                  for (int i = 0, x; i < n; i++) { scanf(\"%d\", &x); if (x > most) most = x; }\n\
                  (void)a[n]; printf(\"%d\\n\", most); }";
    let folder = problem(&[("sol.c", source)]);
    let ran = run(&folder, "stress sol.c").exits(0);
    if ran.mentions("not checked for undefined behaviour") {
        twincheck_testing::ignore("the sanitizers do not work here");
    }
    ran.says("sol.c:6")
        .says("saved as .twincheck/stress/")
        .says("on a judge. 1 1");
}

#[test]
fn no_control_character_of_a_saved_case_or_an_input_reaches_the_terminal() {
    let folder = problem(&[
        ("gen.py", "print('\\x9b2J')"),
        ("brute.py", "print(1)"),
        ("sol.py", "print(2)"),
    ]);
    let json = run(&folder, "stress sol.py --json").exits(1);
    assert!(
        !json.stdout.contains('\u{9b}') && json.json()["counterexample"]["input"] == "\u{9b}2J\n"
    );

    let file = folder.path(json.json()["counterexample"]["file"].as_str().unwrap());
    let case = std::fs::read_to_string(&file).unwrap();
    let case = case
        .replace(
            "generator: ",
            "unusual: \x1b]0;A\x07\ngenerator: \x1b]0;B\x07",
        )
        .replace("draws: plain", "draws: steered");
    std::fs::write(file, case).unwrap();
    let shown = folder
        .command("stress sol.py --last")
        .env("CLICOLOR_FORCE", "1")
        .env_remove("NO_COLOR")
        .output()
        .unwrap();
    let shown = String::from_utf8_lossy(&shown.stdout);
    assert!(
        shown.contains("]0;A") && shown.contains("]0;B") && !shown.contains("\x1b]"),
        "{shown}"
    );
}
