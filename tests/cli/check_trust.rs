//! A wrong output is never a pass, a right program is never blamed, and no result is lost.

use twincheck_testing::require;

use crate::folder::{Folder, TWINCHECK, eventually, interrupt, program};

/// A right program that is wrong on its `run`-th run only.
fn unsteady(folder: &Folder, run: u32) -> String {
    let tally = folder.path("tally");
    let count = format!(
        "import os\nfile = os.open(''.join({:?}), os.O_WRONLY | os.O_APPEND | os.O_CREAT)\n\
         os.write(file, b'.')\nslip = os.fstat(file).st_size == {run}\nfor _ in",
        tally.to_str().unwrap().chars().collect::<Vec<_>>()
    );
    program(
        "cards.py",
        &[("for _ in", &count), ("// 2)", "// 2 + slip)")],
    )
}

#[test]
fn a_wrong_answer_by_chance_stands_until_the_source_changes() {
    require("python3");
    // The first run is a fresh process, and the fifth a warm one.
    for run in [1, 5] {
        let (folder, line) = (
            Folder::new(),
            "check cards a.py --seed 1 --jobs 1 --cases 8",
        );
        folder.write("a.py", unsteady(&folder, run));
        folder.run(line).exits(1).prints("does not repeat");
        let again = folder.run(line).exits(1).prints("from an earlier run");
        assert!(!again.stderr.contains("is fixed"), "{}", again.stderr);
        folder.write("a.py", program("cards.py", &[]));
        folder.run(line).exits(0).notes("may not be gone");
    }
}

#[test]
fn a_limit_on_a_borrowed_input_blames_nobody() {
    let folder = Folder::new();
    let case = "twincheck-case 1\nproblem: cards\nprogram: other.py\nverdict: time-limit\n\
                input\n| 1\n| 1\n| 4321\nanswers\nend\n";
    folder.write(".twincheck/cards/slow.case", case);
    folder.write(
        "a.sh",
        format!(
            "input=$(cat); while [ \"$(echo $input)\" = '1 1 4321' ]; do :; done\n\
             echo \"$input\" | '{TWINCHECK}' solve cards"
        ),
    );
    let line = "check cards --seed 1 --cases 3 --time-limit 0.3";
    folder
        .run(&format!("{line} -- sh a.sh"))
        .exits(0)
        .prints("Skipped: 1");
}

#[test]
fn an_interrupt_prints_the_failure_that_is_known() {
    // It comes during the rerun, the shrinking, and the search for a cause.
    for wait in [
        "[ $runs -eq 2 ]",
        "[ $runs -eq 6 ]",
        "[ -d .twincheck/cards ]",
    ] {
        let folder = Folder::new();
        folder.write(
            "a.sh",
            format!(
                "echo >> runs; runs=$(wc -l < runs)\nif {wait}; then touch waiting; while :; do :; done; fi\n\
                 read games; for game in $(seq $games); do read count; read row\n\
                 [ $count = 1 ] && echo 0 || echo 1 $count $row | '{TWINCHECK}' solve cards; done"
            ),
        );
        folder.write("input", "3\n2\n5 6\n1\n700\n2\n8 9\n");
        let line = "check cards --jobs 1 --time-limit 100 --input input -- sh a.sh";
        let child = folder.command(line).spawn().unwrap();
        eventually("it waits", || folder.path("waiting").exists());
        interrupt(&child);
        let ran = folder.ended(child.wait_with_output().unwrap());
        ran.exits(130).prints("wrong answer").prints("Saved as");
    }
}

#[cfg(not(unix))]
left_out!("needs Unix, for its signals": a_hangup_ends_a_run_unless_it_is_ignored);

#[cfg(unix)]
#[test]
fn a_hangup_ends_a_run_unless_it_is_ignored() {
    require("bash");
    for (trap, status) in [("", 130), ("trap '' HUP;", 0)] {
        let folder = Folder::new();
        let script =
            format!("touch started; until [ -e go ]; do :; done; '{TWINCHECK}' solve cards");
        folder.write("a.sh", script);
        let line = format!("{trap} exec \"$0\" check cards --cases 2 --time-limit 100 -- sh a.sh");
        let mut child = folder.background(folder.shell(&line));
        eventually("it starts", || folder.path("started").exists());
        crate::folder::signal(&child, nix::sys::signal::Signal::SIGHUP);
        if status == 0 {
            folder.write("go", "");
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}

#[test]
fn a_crash_is_named_only_after_its_evidence() {
    require("python3");
    let crashes = [
        (
            "(lambda f: f(f))(lambda f: f(f))",
            998,
            Some("recursion-limit"),
        ),
        ("[][0]", 998, None),
        ("1 / 0", 1000, None),
    ];
    for (crash, from, cause) in crashes {
        let folder = Folder::new();
        let guarded = format!("    if len(row) >= {from}: {crash}\n    print(");
        // The linear method keeps a thousand cards cheap.
        let source = program("cards-linear.py", &[("    print(", &guarded)]);
        folder.write("a.py", source);
        let object = folder
            .run("check cards a.py --seed 1 --json")
            .exits(1)
            .json();
        assert_eq!(object["likely_cause"]["fault"].as_str(), cause, "{crash}");
    }
}

#[test]
fn only_a_command_that_ignores_stdin_is_told_so() {
    for (script, is_told) in [("echo 0", true), ("read games; echo 0", false)] {
        let folder = Folder::new();
        folder.write("a.sh", script);
        let ran = folder.run("check cards --seed 1 -- sh a.sh").exits(1);
        assert_eq!(
            ran.stdout.contains("never read its standard input"),
            is_told
        );
    }
}
