//! What happens when the trusted solution is the one at fault.

use twincheck_testing::require;

use super::*;

#[test]
fn a_crash_on_a_plain_input_is_trouble() {
    let files = [
        ("brute.py", "print(1 // 0)"),
        ("gen.py", "print(1)\nprint(77)"),
    ];
    let folder = problem(&files);
    let ran = run(&folder, "stress right.py").exits(2);
    ran.says("the trusted solution brute.py")
        .says("ZeroDivisionError")
        .says("1 77");
}

/// By luck alone, its two numbers differ.
const LUCKY: &str =
    "import random\nprint(2)\nprint(random.randint(1, 10**9), random.randint(1, 10**9))";

#[test]
fn a_crash_on_a_steered_input_is_counted() {
    let brute = "input()\na, b = map(int, input().split())\nassert a != b\nprint(max(a, b))";
    let folder = problem(&[("brute.py", brute), ("gen.py", LUCKY)]);
    run(&folder, "stress right.py")
        .exits(0)
        .says("skipped because the trusted solution brute.py failed on steered");
}

#[test]
fn a_steered_counterexample_is_flagged_unless_it_is_validated() {
    let files = [
        (
            "sol.py",
            "input()\na, b = map(int, input().split())\nprint(max(a, b) * (a != b))",
        ),
        ("gen.py", LUCKY),
        (
            "valid.py",
            "assert input() == '2'\na, b = map(int, input().split(' '))\nassert min(a, b) > 0",
        ),
    ];
    let folder = problem(&files);
    run(&folder, "stress sol.py").exits(1).says("steered");
    run(&folder, "stress sol.py --validator valid.py")
        .exits(1)
        .omits("Warning");
}

#[test]
fn a_search_in_which_the_trusted_solution_never_finishes_is_no_pass() {
    let files = [
        ("brute", "#!/bin/sh\nexec sleep 60\n"),
        ("gen.py", "print(1)\nprint(77)"),
    ];
    let folder = problem(&files);
    run(&folder, "stress right.py --brute brute")
        .exits(2)
        .says("ran out of time");
}

#[test]
fn a_trusted_solution_that_changes_its_mind_is_doubted() {
    let files = [
        ("brute.py", "import time\nprint(time.time_ns())"),
        ("gen.py", "print(1)\nprint(77)"),
    ];
    let folder = problem(&files);
    run(&folder, "stress right.py").says("gave another output");
}

#[test]
fn a_trusted_solution_that_overflows_is_doubted() {
    let files = [
        (
            "square.c",
            "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n * n); }\n",
        ),
        ("sol.py", "print(int(input()) ** 2)"),
        ("gen.py", "print(100000)"),
    ];
    require("gcc");
    let folder = with(&files);
    let ran = run(&folder, "stress sol.py --brute square.c").exits(1);
    if !ran.mentions("was not checked for undefined behaviour") {
        ran.says("a sanitized build of the trusted solution square.c is flagged")
            .says("square.c:2");
    }
}

#[test]
fn a_folders_other_solutions_and_answers_are_heard() {
    let files = [
        ("p/correct_a.py", WRONG),
        ("p/correct_b.py", RIGHT),
        ("p/1.in", "2\n3 4\n"),
        ("p/1.out", "4\n"),
        ("p/2.in", "2\n30 40\n"),
    ];
    let folder = problem(&files);
    let ran = run(&folder, "check p right.py").exits(1);
    ran.says("p/correct_a.py fails the test 1.in")
        .says("p/correct_b.py is marked correct too and disagrees");
}

/// Each fails only if the two numbers are equal: by its answer, by a crash, by its time.
const NEED_DISTINCT: [&str; 3] = [
    "print(max(a, b) * (a != b))",
    "print(max(a, b) + 0 // (a - b))",
    "while a == b: pass\nprint(max(a, b))",
];
const READS_TWO: &str = "input()\na, b = map(int, input().split())\n";

#[test]
fn a_steered_input_on_which_a_correct_solution_fails_alike_is_skipped() {
    for rest in NEED_DISTINCT {
        let source = format!("{READS_TWO}{rest}\n");
        let files = [
            ("p/correct_a.py", RIGHT),
            ("p/generator.py", LUCKY),
            ("p/metadata.yaml", "timeLimitMs: 10"),
            ("sol.py", &format!("{source}# not a copy")),
        ];
        let folder = problem(&files);
        let check = || folder.run("check p sol.py --seed 1 --cases 6 --time-limit 0.3");
        folder.write("p/correct_b.py", &source);
        check()
            .exits(0)
            .says("Warning: p/correct_b.py is marked correct, and fails just as")
            .says("skipped because p/correct_b.py failed alike");
        folder.write("p/correct_b.py", format!("{RIGHT}# another"));
        check().exits(1);
    }
}

#[test]
fn a_correct_solution_that_fails_on_sound_inputs_excuses_nothing() {
    let crashes = format!("{READS_TWO}{}", NEED_DISTINCT[1]);
    let solutions = [
        (GENERATOR, WRONG, WRONG, "disagrees"),
        (LUCKY, "print(1 // 0)", &crashes, "crashes"),
    ];
    for (generator, witness, solution, doubt) in solutions {
        let files = [
            ("p/correct_a.py", RIGHT),
            ("p/correct_b.py", witness),
            ("p/generator.py", generator),
            ("sol.py", &format!("{solution}\n# not a copy")),
        ];
        let folder = problem(&files);
        run(&folder, "check p sol.py")
            .exits(1)
            .says(&format!("p/correct_b.py is marked correct too and {doubt}"));
    }
}

#[test]
fn two_silent_solutions_are_no_pass() {
    let files = [
        ("brute.py", "import sys\nprint(1, file=sys.stderr)"),
        ("sol.py", "pass"),
    ];
    let folder = problem(&files);
    run(&folder, "stress sol.py")
        .exits(2)
        .says("neither solution had printed anything on stdout");
}

#[test]
fn an_input_that_only_the_validator_reaches_is_flagged() {
    let testlib = "#include <cstdio>\n#include <cstdlib>\nvoid registerValidation(int, char**) {}\n\
        struct { void readEoln() {} void readEof() {} void readInt(int low, int high) {\n\
        int n; if (scanf(\"%d\", &n) != 1 || n < low || n > high) exit(3); } } inf;";
    let validator = "#include \"testlib.h\"\nint main(int argc, char** argv) {\n\
        registerValidation(argc, argv); inf.readInt(1, 50); inf.readEoln(); inf.readEof(); }";
    let files = [
        ("testlib.h", testlib),
        ("valid.cpp", validator),
        ("brute.py", "print(input())"),
        ("sol.py", "print(min(int(input()), 9))"),
    ];
    require("g++");
    let folder = problem(&files);
    for (output, is_flagged) in [("9", true), ("10", false)] {
        folder.write("gen.py", format!("print({output})"));
        let _ = std::fs::remove_dir_all(folder.path(".twincheck"));
        let ran = run(&folder, "stress sol.py --validator valid.cpp").exits(1);
        assert_eq!(
            ran.mentions("from the validator's rules"),
            is_flagged,
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn neither_the_program_itself_nor_another_kind_of_crash_excuses_it() {
    let crashes = format!("{READS_TWO}{}", NEED_DISTINCT[1]);
    let files = [
        ("p/correct_a.py", RIGHT),
        ("p/correct_b.py", &crashes),
        ("p/generator.py", LUCKY),
        ("p/validator.py", "pass"),
    ];
    let folder = problem(&files);
    run(&folder, "check p p/correct_b.py")
        .exits(1)
        .says("runtime error");
    folder.write("sol.py", format!("{READS_TWO}print([max(a, b)][a == b])"));
    run(&folder, "check p sol.py")
        .exits(1)
        .says("IndexError")
        .says("p/correct_b.py is marked correct too and crashes");
}

#[test]
fn a_contradicted_trusted_solution_is_the_first_thing_said() {
    let contradictions = [
        [("p/correct_b.py", RIGHT), ("p/notes.txt", "")],
        [("p/1.in", "2\n3 4\n"), ("p/1.out", "4\n")],
    ];
    for contradiction in contradictions {
        let folder = problem(
            &[
                &[("p/correct_a.py", WRONG), ("p/generator.py", GENERATOR)],
                &contradiction[..],
            ]
            .concat(),
        );
        let ran = run(&folder, "check p right.py")
            .exits(1)
            .omits("wrong answer");
        let lines: Vec<&str> = ran.stdout.lines().collect();
        assert!(
            lines[0].contains("the trusted solution may be wrong")
                && lines[1].starts_with("Warning"),
            "{lines:?}"
        );
    }
}

#[test]
fn what_was_skipped_or_repeated_is_counted_in_text_and_json() {
    let folder = problem(&[("gen.py", "print(1)\nprint(77)")]);
    run(&folder, "stress right.py")
        .exits(0)
        .says("Compared: 1. Skipped: 0. The same input again: 29.");

    let brute = "input()\na, b = map(int, input().split())\nassert a != b\nprint(max(a, b))";
    let folder = problem(&[("brute.py", brute), ("gen.py", LUCKY), ("p.txt", "")]);
    let report = run(&folder, "stress right.py --json").exits(0).json();
    assert!(
        report["skips"]
            .to_string()
            .contains("brute.py failed on steered input"),
        "{report}"
    );
    folder.write("sol.py", format!("{READS_TWO}print(min(a, b))"));
    run(&folder, "stress sol.py")
        .exits(1)
        .says("Before it, 1 skipped because the trusted solution");
}

#[test]
fn an_interrupt_loses_no_doubt() {
    twincheck_testing::require_unix("its signals");
    let waits = "import os, time\nif a == b:\n with open(os.environ['CALLS'], 'a') as calls: calls.write('.')\n \
                 if os.path.getsize(os.environ['CALLS']) > 1:\n  while True: pass";
    let folder = problem(&[
        ("gen.py", LUCKY),
        (
            "sol.py",
            &format!("{READS_TWO}{waits}\n{}", NEED_DISTINCT[0]),
        ),
    ]);
    let mut command = folder.command("stress sol.py --seed 1 --jobs 1 --time-limit 100");
    let child = command.env("CALLS", folder.path("calls")).spawn().unwrap();
    folder::eventually("it runs again", || {
        std::fs::read(folder.path("calls")).is_ok_and(|calls| calls.len() > 1)
    });
    folder::interrupt(&child);
    let ran = folder.ended(child.wait_with_output().unwrap()).exits(130);
    ran.says("Origin: steered")
        .says("were not confirmed")
        .omits("wrong answer");
}

#[test]
fn a_folders_only_solution_is_doubted_if_the_difference_is_rare() {
    let generator = "import sys\nprint(1)\nprint(sys.argv[1])";
    let folder = problem(&[("p/correct.py", RIGHT), ("p/generator.py", generator)]);
    let inputs = folder.run("gen p --seed 1 --count 60").exits(0).stdout;
    let numbers: Vec<&str> = inputs.lines().filter(|line| line.len() > 1).collect();
    for (at, is_doubted) in [(2, false), (59, true)] {
        folder.write(
            "sol.py",
            format!(
                "input()\nx = int(input())\nprint(x * (x != {}))",
                numbers[at]
            ),
        );
        let ran = folder.run("check p sol.py --seed 1 --cases 99").exits(1);
        assert_eq!(
            ran.says("that of p/correct.py alone").mentions("Warning"),
            is_doubted
        );
    }
}
