//! `review`, and `replay` of several files.

#[cfg(target_os = "linux")]
use twincheck_testing::require;

use crate::folder::Folder;

fn case(labels: &str, input: &str) -> String {
    let input: String = input.lines().map(|line| format!("| {line}\n")).collect();
    format!("twincheck-case 1\n{labels}\ninput\n{input}answers\nend\n")
}

/// Each file's name starts with its place in the table.
fn cases() -> Folder {
    let (folder, greedy) = (Folder::new(), "problem: cards\nfault: greedy");
    let files = [
        (".twincheck/cards/1.case", case(greedy, "1\n4\n1 1 3 2")),
        ("snapshots/cases/2.case", case(greedy, "1\n8\n1 1 9 2 1 1 9 2")),
        (".twincheck/cards/3.case", case("problem: cards\nfault: short-sums", "1\n7\n10000 10000 10000 10000 10000 10000 10000")),
        (".twincheck/cards/4.case", case("problem: cards\nprogram: touch ran\nverdict: wrong-answer", "1\n1\n5")),
        (".twincheck/sum/5.case", "twincheck-case 2\nproblem: sum\nprogram: touch ran\nverdict: time-limit\ninput 4\n1 \r\n\nend\n".into()),
        (".twincheck/cards/6.case", "twincheck-case 1\nproblem: ca".into()),
        (".twincheck/sum/7.case", "twincheck-case 2\nproblem: sum\ninput 9\n1\n\nend\n".into()),
        ("snapshots/cases/8.case", case("problem: 2048\nengine: optimized", "1\n2")),
    ];
    files
        .iter()
        .for_each(|(name, text)| folder.write(name, text));
    folder
}

#[test]
fn cases_are_listed_failing_and_small_first_and_nothing_is_run() {
    let folder = cases();
    let objects = folder.run("review --json").exits(1).objects();
    let rows = objects.iter().map(|object| {
        let file = object["file"].as_str().unwrap().rsplit('/').next().unwrap();
        format!(
            "{file} {} {} {}",
            object["status"], object["problem"], object["group"]
        )
    });
    assert_eq!(
        rows.collect::<Vec<_>>().join("\n").replace('"', ""),
        "1.case fails cards 1\n2.case fails cards 1\n3.case fails cards 2\n\
         4.case unchecked cards 3\n5.case unchecked sum 4\n\
         6.case unreadable null 5\n7.case unreadable null 6\n8.case fixed 2048 7"
    );
    let table = folder.feed("review", "dddddddd").exits(1);
    table
        .prints("└ fails")
        .prints("6.case: line 2")
        .prints("7.case: line 3");
    assert_eq!(folder.run("review --json").objects(), objects);
    assert!(!folder.path("ran").exists());
    folder.run("review snapshots/cases/8.case").exits(0);
    Folder::new().run("review").exits(0).prints("no saved case");
}

#[test]
fn replay_goes_through_files_and_folders() {
    let folder = cases();
    let ran = folder
        .run("replay snapshots .twincheck/cards/1.case")
        .exits(1);
    assert_eq!(
        ran.prints("8.case: 2048: pass")
            .stdout
            .matches("diverged")
            .count(),
        2
    );
    let ran = folder.run("replay .twincheck snapshots").exits(2);
    ran.notes("6.case: line 2").prints("8.case: 2048: pass");
    folder
        .run("replay .twincheck/sum/5.case")
        .exits(2)
        .notes("runs no program");
    assert!(!folder.path("ran").exists());
}

#[cfg(not(target_os = "linux"))]
left_out!("needs Linux": on_a_terminal_each_case_is_kept_named_dropped_or_skipped);

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_each_case_is_kept_named_dropped_or_skipped() {
    use std::io::Write;

    require("python3");
    let folder = cases();
    folder.write(".twincheck/cards/4.in", "1\n1\n5\n");
    folder.write(".twincheck/cards/4.out", "5\n");
    let terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    let words = ["-c", terminal, crate::folder::TWINCHECK, "review"];
    let mut child = folder.background(folder.start("python3", words.map(String::from).into()));
    let mut keyboard = child.stdin.take().unwrap();
    let mut prompts = 0;
    // The first case cannot take the name of another. The second is kept already.
    for keys in ["n", "3\n", "n", "greedy four\n", "k", "k", "s", "d", "q"] {
        if keys.len() == 1 {
            prompts += 1;
            folder.logs("[k]eep", prompts);
        } else {
            crate::folder::eventually("it asks", || folder.read("log").ends_with("Name: "));
        }
        keyboard.write_all(keys.as_bytes()).unwrap();
    }
    child.wait().unwrap();
    assert!(folder.read("log").contains("3.case exists already"));
    let exists = |name: &str| folder.path(name).exists();
    assert!(exists("snapshots/cases/greedy four.case") && exists("snapshots/cases/2.case"));
    assert!(exists(".twincheck/cards/3.case") && exists(".twincheck/sum/5.case"));
    for gone in ["1.case", "greedy four.case", "4.case", "4.in", "4.out"] {
        assert!(!exists(&format!(".twincheck/cards/{gone}")), "{gone}");
    }
}
