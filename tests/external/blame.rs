//! What happens when the trusted solution is the one at fault.

use super::*;

#[test]
fn a_crash_on_a_plain_input_is_trouble() {
    let files = [
        ("brute.py", "print(1 // 0)"),
        ("gen.py", "print(1)\nprint(77)"),
    ];
    let Some(folder) = problem(&files) else {
        return;
    };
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
    let Some(folder) = problem(&[("brute.py", brute), ("gen.py", LUCKY)]) else {
        return;
    };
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
    let Some(folder) = problem(&files) else {
        return;
    };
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
    let Some(folder) = problem(&files) else {
        return;
    };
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
    let Some(folder) = problem(&files) else {
        return;
    };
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
    let Some(folder) = with(&files).filter(|_| toolchain::available("gcc")) else {
        return;
    };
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
    let Some(folder) = problem(&files) else {
        return;
    };
    let ran = run(&folder, "check p right.py").exits(1);
    ran.says("p/correct_a.py fails the test 1.in")
        .says("p/correct_b.py is marked correct too and disagrees");
}

#[test]
fn two_silent_solutions_are_no_pass() {
    let files = [
        ("brute.py", "open('out.txt', 'w').write('1')"),
        ("sol.py", "pass"),
    ];
    let Some(folder) = problem(&files) else {
        return;
    };
    run(&folder, "stress sol.py")
        .exits(2)
        .says("neither solution had printed anything on stdout");
}
