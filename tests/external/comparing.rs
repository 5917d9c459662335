//! Tokens, tolerances and checkers.

use super::*;

#[test]
fn a_tolerance_is_suggested_and_then_accepted() {
    let third = |digits| format!("print(f'{{int(input()) / 7:.{digits}f}}')");
    let folder = problem(&[("brute.py", &third(12)), ("sol.py", &third(8))]);
    run(&folder, "stress sol.py")
        .exits(1)
        .says("line 1, token 1")
        .says("--float 1e-6");
    run(&folder, "stress sol.py --float 1e-6").exits(0);
}

/// Any number of the list is right.
const CHECKER: &str = "import sys
given, output = (open(name).read().split() for name in sys.argv[1:3])
if output[0] not in given[1:]:
    print(output[0], 'is not in the list', file=sys.stderr)
    sys.exit(2)
";

#[test]
fn a_checker_decides_and_is_quoted() {
    let folder = problem(&[("check.py", CHECKER), ("zero.py", "print(0)")]);
    run(&folder, "stress wrong.py --checker check.py").exits(0);
    run(&folder, "stress zero.py --checker check.py")
        .exits(1)
        .says("0 is not in the list");
}

#[test]
fn a_broken_checker_is_not_the_programs_fault() {
    let differ = "import sys\nif open(sys.argv[2]).read() != open(sys.argv[3]).read(): ";
    let checkers = [
        (format!("{differ}sys.exit(3)"), "exit status 3"),
        (format!("{differ}pritn('no')"), "NameError"),
        (
            "raise SystemExit('never')".to_owned(),
            "does not accept the trusted output",
        ),
    ];
    let folder = problem(&[("test.txt", "2\n5 17\n")]);
    for (checker, words) in checkers {
        folder.write("check.py", checker);
        let ran = run(
            &folder,
            "stress wrong.py --checker check.py --input test.txt",
        );
        ran.exits(2)
            .says("the checker check.py")
            .says(words)
            .says("5 17");
    }
}

#[test]
fn a_folders_checker_is_not_fussier_about_line_ends_than_a_judge() {
    let exact =
        "import sys\nsys.exit(open(sys.argv[2], 'rb').read() != open(sys.argv[3], 'rb').read())";
    let printing =
        |end: &str| format!("input()\nprint(max(map(int, input().split())), end='{end}')");
    let files = [
        ("p/correct.py", &*printing("")),
        ("p/generator.py", GENERATOR),
        ("p/checker.py", exact),
    ];
    let folder = problem(&files);
    for end in [r"\n", r" \r\n\n"] {
        folder.write("sol.py", printing(end));
        run(&folder, "check p sol.py").exits(0);
        run(
            &folder,
            "stress sol.py --brute p/correct.py --checker p/checker.py",
        )
        .exits(1);
    }
    run(&folder, "check p wrong.py").exits(1);
}

#[test]
fn a_checker_that_can_reject_nothing_gives_no_pass() {
    let folder = problem(&[("check.py", "print('WA')")]);
    run(&folder, "stress wrong.py --checker check.py")
        .exits(2)
        .says("check.py accepts even an output of nonsense");
    // Equal outputs need no checker's word.
    run(&folder, "stress right.py --checker check.py").exits(0);
}

#[test]
fn a_folders_checker_gets_both_outputs_trimmed_or_else_with_one_final_line_break() {
    let padded = "input()\nprint(max(map(int, input().split())), end=' \\n\\n')";
    let folder = problem(&[("p/correct.py", padded), ("p/1.in", "2\n3 4\n")]);
    for end in ["", "\\n"] {
        let checker = format!(
            "import sys\nsys.exit(any(open(name).read() != '4{end}' for name in sys.argv[2:4]))"
        );
        folder.write("p/checker.py", checker);
        run(&folder, "check p right.py").exits(0);
        run(&folder, "check p wrong.py").exits(1);
    }
}

#[test]
fn a_drawing_without_its_leading_blanks_fails_in_a_folder_and_is_doubted_in_stress() {
    let files = [
        ("p/correct.py", "print(' *\\n**')"),
        ("p/1.in", "2\n"),
        ("sol.py", "print('*\\n**')"),
    ];
    let folder = problem(&files);
    run(&folder, "check p sol.py")
        .exits(1)
        .says("blanks differ from line 1");
    run(&folder, "check p sol.py --float 0").exits(0);
    run(&folder, "stress sol.py --brute p/correct.py")
        .exits(0)
        .says("Warning: the tokens match, but the blanks differ");
}
