//! Running `check` again and again while mending a program.

use twincheck_testing::require;

use crate::folder::{Folder, interrupt, program};

fn wrong(more: &str) -> String {
    program("cards.py", &[("+ lead(row)", "+ abs(lead(row))")]) + more
}

#[test]
fn the_case_stays_the_same_while_it_is_traced() {
    require("python3");
    let folder = Folder::new();
    folder.write("a.py", wrong(""));
    let case = |line: &str| folder.run(line).exits(1).json()["counterexample"].clone();
    let first = case("check cards a.py --seed 1 --json");
    assert_eq!(first["shrinking_finished"], true);
    assert_eq!(case("check cards ./a.py --seed 2 --json"), first);
    let again = folder
        .run("check cards a.py")
        .exits(1)
        .prints("the same as before");
    assert!(!again.stdout.contains("Shrinking"));

    folder.write(
        "a.py",
        wrong("import sys; print('row', row, file=sys.stderr)\n"),
    );
    let traced = case("check cards a.py --seed 3 --json");
    assert_eq!(
        (&traced["input"], &traced["file"]),
        (&first["input"], &first["file"])
    );
    folder
        .run("check cards a.py --last")
        .exits(1)
        .prints("Stderr: row [1, 3, 1]");

    // With --last, even a program that now fails everywhere keeps its case.
    folder.write("a.py", "print(0)");
    assert_eq!(
        case("check cards a.py --last --json")["input"],
        first["input"]
    );
    folder.write("a.py", "print(2)");
    let alone = folder
        .run("check cards a.py --last --json")
        .exits(0)
        .notes("is fixed");
    assert_eq!(alone.json()["cases"], 1);
}

#[test]
fn a_case_that_a_person_has_annotated_is_not_rewritten() {
    let folder = Folder::new();
    folder.write("a.sh", "echo 0");
    let object = folder.run("check cards --json -- sh a.sh").exits(1).json();
    let file = object["counterexample"]["file"].as_str().unwrap();
    let annotated = format!("# my note\n{}", folder.read(file));
    folder.write(file, &annotated);
    folder.write("a.sh", "echo -1");
    folder
        .run("check cards -- sh a.sh")
        .exits(1)
        .notes("still fails");
    assert_eq!(folder.read(file), annotated);
}

#[test]
fn no_input_is_run_twice_but_to_confirm_a_failure() {
    require("python3");
    let folder = Folder::new();
    let log = folder.path("inputs");
    let logging = format!(
        "open({:?} + 's', 'a').write(f'{{rows}}\\n')\n",
        folder.path("input")
    );
    let source = wrong(&logging)
        .replace("for _ in", "rows = []\nfor _ in")
        .replace("    print(", "    rows.append(row)\n    print(");
    folder.write("a.py", source);
    folder
        .run("check cards --seed 1 --jobs 1 -- python3 -S a.py")
        .exits(1);
    let log = std::fs::read_to_string(log).unwrap();
    let times = |line: &str| log.lines().filter(|other| *other == line).count();
    let again: std::collections::BTreeSet<&str> =
        log.lines().filter(|line| times(line) > 1).collect();
    assert!(log.lines().count() > 20 && again.len() <= 2, "{again:?}");
}

#[test]
fn watch_reruns_on_each_save_and_then_searches() {
    twincheck_testing::require_unix("its signals");
    require("python3");
    let folder = Folder::new();
    folder.write("a.py", wrong(""));
    let mut child = folder.background(folder.command("check cards a.py --watch --cases 8"));
    folder.logs("watching for the next save", 1);
    folder.write("a.py", "def (");
    folder.logs("does not compile", 1);
    folder.write("a.py", program("cards.py", &[]));
    folder.logs("pass, 8 cases", 1);
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let log = folder.read("log");
    assert!(
        log.contains("wrong answer") && log.contains("is fixed"),
        "{log}"
    );
}
