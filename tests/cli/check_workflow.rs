//! What a person does with `check`, from the first failure to the fix.
#![cfg(unix)]

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use twincheck::check::{Checker, Search};
use twincheck::judge::{Limits, Program};
use twincheck::puzzles::game2048::Easy;

use crate::folder::{Folder, program};
use crate::toolchain::available;

const TWINCHECK: &str = env!("CARGO_BIN_EXE_twincheck");

#[test]
fn a_failure_is_saved_tried_first_and_then_reported_fixed() {
    if !available("g++") {
        return;
    }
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
        .prints("earlier failure, 1 sample, and sharp inputs up to every limit")
        .prints("Slowest case")
        .prints("not a proof");
}

#[test]
fn a_given_input_is_shrunk() {
    if !available("g++") {
        return;
    }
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
fn a_large_input_is_summarised_and_saved() {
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
    assert!(ran.stdout.lines().count() < 20, "{}", ran.stdout);
    let file = ran
        .stdout
        .lines()
        .find_map(|line| line.split_once("is saved as "))
        .unwrap()
        .1;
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
    if available("python3") {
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
    let (folder, stop) = (Folder::new(), AtomicBool::new(false));
    folder.write(
        "a.sh",
        format!("'{TWINCHECK}' solve 2048 --engine reference"),
    );
    let program = Program::command(&["sh".into(), folder.path("a.sh").into()]).unwrap();
    let mut checker = Checker::<Easy>::new(
        &program,
        Limits {
            cpu: Duration::from_secs(5),
            memory: 1 << 30,
        },
        1,
        &stop,
    );
    checker.expected = |_| 3.into();
    let search = Search {
        given: Vec::new(),
        seed: 0,
        cases: 1,
        time: Duration::MAX,
    };
    let (input, trial) = checker.search(&search, |_, _| {}).unwrap().failure.unwrap();
    assert!(
        checker
            .examine(input, trial)
            .err()
            .unwrap()
            .to_string()
            .contains("your program is not blamed")
    );
}
