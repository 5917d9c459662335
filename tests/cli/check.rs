//! `check` on right and wrong programs in each language.

use serde_json::Value;
use twincheck_testing::require;

use crate::folder::{Folder, program};

fn check(problem: &str, name: &str, edits: &[(&str, &str)], status: i32) -> Value {
    let folder = Folder::new();
    folder.write(name, program(name, edits));
    let cases = if status == 0 { 60 } else { 204 };
    folder
        .run(&format!(
            "check {problem} {name} --seed 1 --cases {cases} --json"
        ))
        .exits(status)
        .json()
}

fn passes(problem: &str, name: &str, edits: &[(&str, &str)]) {
    let object = check(problem, name, edits, 0);
    assert_eq!(
        (
            &object["verdict"],
            &object["cases"],
            &object["reached_limits"]
        ),
        (&"pass".into(), &60.into(), &true.into())
    );
    assert!(object["slowest"]["memory_bytes"].as_u64() > Some(0));
}

/// Returns the shrunk input.
fn fails(
    problem: &str,
    name: &str,
    edits: &[(&str, &str)],
    verdict: &str,
    cause: Option<&str>,
) -> String {
    let object = check(problem, name, edits, 1);
    assert_eq!(
        (
            object["verdict"].as_str(),
            object["likely_cause"]["fault"].as_str()
        ),
        (Some(verdict), cause),
        "{object}"
    );
    object["counterexample"]["input"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn tiles(board: &str) -> (usize, usize) {
    (
        board.lines().count() - 1,
        board
            .split_whitespace()
            .skip(1)
            .filter(|&tile| tile != "0")
            .count(),
    )
}

#[test]
fn cpp() {
    require("g++");
    passes("2048", "2048.cpp", &[]);
    let twice = [(
        "waiting = 0;\n                } else",
        "waiting *= 2;\n                } else",
    )];
    assert_eq!(
        tiles(&fails(
            "2048",
            "2048.cpp",
            &twice,
            "wrong-answer",
            Some("merges-twice")
        ))
        .0,
        3
    );
    let never_again = [(
        "Board next;",
        "if (wall == previous) continue;\nBoard next;",
    )];
    assert_eq!(
        tiles(&fails(
            "2048",
            "2048.cpp",
            &never_again,
            "wrong-answer",
            Some("never-repeats")
        ))
        .0,
        3
    );
    fails(
        "2048-hard",
        "2048.cpp",
        &[("MOVES = 5", "MOVES = 9")],
        "wrong-answer",
        Some("nine-moves"),
    );
}

#[test]
fn a_bug_that_is_like_no_planted_fault_gets_no_guess() {
    require("g++");
    let sixth_move_on_odd_boards = [("const int MOVES = 5;", "#define MOVES (5 + n % 2)")];
    fails(
        "2048",
        "2048.cpp",
        &sixth_move_on_odd_boards,
        "wrong-answer",
        None,
    );
    let never_down = [(
        "Board next;",
        "if (wall == 1 && played == 1) continue;\nBoard next;",
    )];
    fails("2048", "2048.cpp", &never_down, "wrong-answer", None);
}

#[test]
fn c() {
    require("gcc");
    passes("shark", "shark.c", &[]);
    let edge = [(
        "if (score > best)",
        "if (score > best && ahead(shark, heading, 3) < 0)",
    )];
    fails(
        "shark",
        "shark.c",
        &edge,
        "wrong-answer",
        Some("scores-only-at-edge"),
    );
}

#[test]
fn java() {
    require("javac");
    passes("2048", "Tiles.java", &[]);
    let board = fails(
        "2048",
        "Tiles.java",
        &[("MOVES = 5", "MOVES = 4")],
        "wrong-answer",
        Some("four-moves"),
    );
    assert_eq!(tiles(&board).0, 3);
    let board = fails(
        "2048",
        "Tiles.java",
        &[("board = new int[n][n]", "board = new int[n % 20][n]")],
        "runtime-error",
        None,
    );
    assert_eq!(tiles(&board), (20, 1));
}

#[test]
fn python() {
    require("python3");
    passes("cards", "cards.py", &[]);
    let odd_or_even = [(
        "(sum(row) + lead(row)) // 2",
        "(sum(row) + abs(lead(row))) // 2",
    )];
    assert_eq!(
        check("cards", "cards.py", &odd_or_even, 1)["counterexample"]["input"],
        "1\n3\n1 3 1\n"
    );
}

#[test]
fn rust() {
    require("rustc");
    passes("cards", "cards.rs", &[]);
    let row = fails(
        "cards",
        "cards.rs",
        &[("[0; 1001]", "[0; 1000]")],
        "runtime-error",
        Some("memo-too-small"),
    );
    assert_eq!(row, format!("1\n1000\n{}\n", ["1"; 1000].join(" ")));
}
