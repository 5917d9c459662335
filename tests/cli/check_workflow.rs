//! What a person does with `check`, from the first failure to the fix.

use twincheck::builtin::Judged;
use twincheck::check::Verdict;
use twincheck::check::problem::Problem;
use twincheck_puzzles::game2048::Easy;
use twincheck_testing::require;

use crate::folder::{Folder, TWINCHECK, program};

#[test]
fn a_failure_is_saved_tried_first_and_then_reported_fixed() {
    require("g++");
    let (folder, name) = (Folder::new(), "내 풀이/it's $(x).cpp");
    let source = shlex::try_quote(name).unwrap();
    folder.write(name, program("2048.cpp", &[("MOVES = 5", "MOVES = 6")]));
    let first = folder
        .run(&format!("check 2048 {source} --seed 1"))
        .exits(1);
    let first = first
        .prints("wrong answer at case")
        .prints("Expected: ")
        .prints("Actual: ")
        .prints("Best play:");
    let first = first.prints("behaves like: the search plays a sixth move");
    assert!(first.stdout.lines().count() <= 40, "{}", first.stdout);
    folder
        .run(&first.command_after("Run it again:"))
        .exits(1)
        .prints("at case 1 ")
        .notes("still fails");

    folder.write(name, program("2048.cpp", &[]));
    folder.write(".twincheck/2048/damaged.case", "twincheck-case 1\n");
    let fixed = folder
        .run(&format!("check 2048 {source} --time 0.01"))
        .exits(0)
        .notes("is fixed")
        .notes("damaged.case: line 1");
    fixed
        .prints("earlier failure, 1 sample, and inputs up to every limit")
        .prints("Slowest case")
        .prints("not a proof");
}

#[test]
fn a_given_input_is_shrunk() {
    require("g++");
    let folder = Folder::new();
    folder.write(
        "a.cpp",
        program(
            "2048.cpp",
            &[(
                "printf(\"%d\\n\", best)",
                "printf(\"%d\\n\", best == 64 ? 0 : best)",
            )],
        ),
    );
    folder.write(
        "big.txt",
        format!("19\n{}", format!("{}\n", ["2"; 19].join(" ")).repeat(19)),
    );
    let object = folder
        .run("check 2048 a.cpp --input big.txt --json")
        .exits(1)
        .notes("big.txt: the program fails")
        .json();
    assert_eq!(
        (&object["cases"], &object["counterexample"]["input"]),
        (&1.into(), &"1\n64\n".into())
    );
}

#[test]
fn the_bare_input_is_saved_beside_the_case() {
    let folder = Folder::new();
    let script = format!(
        "input=$(cat); case \"$input\" in 20*) exit 3;; esac; echo \"$input\" | '{TWINCHECK}' solve 2048"
    );
    folder.write("a.sh", script);
    let ran = folder
        .run("check 2048 --seed 1 -- sh a.sh")
        .exits(1)
        .prints("a board of 20×20 with 1 tile.")
        .prints("exit status 3");
    assert!(ran.stdout.lines().count() < 60, "{}", ran.stdout);
    let file = ran
        .stdout
        .lines()
        .find_map(|line| line.strip_prefix("Saved as ")?.split_once(";"))
        .unwrap()
        .0;
    assert_eq!(folder.read(file).lines().count(), 21);
}

#[test]
fn blanks_around_the_answer_do_not_matter_but_debug_prints_do() {
    let run = |after: &str| {
        let folder = Folder::new();
        folder.write("a.sh", format!("'{TWINCHECK}' solve cards | {after}"));
        folder.run("check cards --seed 1 --cases 30 -- sh a.sh")
    };
    run("while read -r line; do printf '%s  \\r\\n\\n' $line; done").exits(0);
    run("cat; echo done")
        .exits(1)
        .prints("The right answer is among the output");
    run("sed 's/^/answer=/'")
        .exits(1)
        .prints("The right answer is among the output");
    run("tr '\\n' ' '").exits(1).prints("a line of its own");
    assert!(!run("sed 's/$/0/'").exits(1).stdout.contains("among"));
}

#[test]
fn a_cp949_program_that_opens_a_file_works_with_a_note() {
    require("python3");
    let folder = Folder::new();
    let source = program(
        "cards.py",
        &[(
            "for _ in",
            "import sys  # 입력\nsys.stdin = open('input.txt')\nfor _ in",
        )],
    );
    folder.write("풀이.py", encoding_rs::EUC_KR.encode(&source).0);
    folder
        .run("check cards 풀이.py --cases 5")
        .exits(0)
        .notes("input.txt")
        .prints("were not all reached");
}

#[test]
fn what_cannot_be_built_or_started_exits_2() {
    let folder = Folder::new();
    folder.write("a.rs", "fn main() { oops }");
    folder
        .run("check 2048 a.rs")
        .exits(2)
        .notes("cannot find value `oops`");
    folder
        .run("check 2048 b.rs")
        .exits(2)
        .notes("cannot read b.rs");
    folder
        .run("check 2048 -- ./nothing")
        .exits(2)
        .notes("cannot start");
    let without_tools = folder
        .command("check 2048 a.rs")
        .env("PATH", "")
        .output()
        .unwrap();
    folder
        .ended(without_tools)
        .exits(2)
        .notes("cannot find rustc on PATH");
}

#[test]
fn a_right_program_is_not_blamed_for_a_wrong_expected_answer() {
    let problem = Judged::<Easy>::answered_by(|_| 3.into());
    let input = &problem.test(0).unwrap();
    let answer = problem.answer(input).unwrap();
    let confirmed = problem.doubts(input, &answer, Verdict::WrongAnswer);
    assert!(
        confirmed
            .unwrap_err()
            .to_string()
            .contains("your program is not blamed")
    );
}

#[cfg(not(unix))]
left_out!("needs Unix, for its shell": a_suggested_command_works_for_any_file_name);

#[cfg(unix)]
#[test]
fn a_suggested_command_works_for_any_file_name() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    require("python3");
    require("bash");
    for name in [
        &b"-a b.py"[..],
        b"it's\t$x\n.py",
        b"\xc7\xae\xc0\xcc\x1b.py",
    ] {
        let (folder, name) = (Folder::new(), OsStr::from_bytes(name));
        let path = std::path::Path::new(".").join(name);
        std::fs::write(folder.path("").join(&path), "print(0)").unwrap();
        let first = folder.command("check cards").arg(&path).output().unwrap();
        let again = folder.ended(first).exits(1).command_after("Run it again:");
        let mut shell = folder.shell(&format!("\"$0\" {again}"));
        folder
            .ended(shell.output().unwrap())
            .exits(1)
            .notes("still fails");
    }
}

#[test]
fn another_language_gets_a_command_line_to_copy() {
    let folder = Folder::new();
    folder.write("a.rb", "puts 1");
    folder
        .run("check 2048 a.rb")
        .exits(2)
        .notes("twincheck check 2048 -- ruby a.rb");
}
