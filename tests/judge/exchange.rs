//! Two programs with crossed pipes.

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use twincheck_judge::Speaker::{Interactor, Solution};
use twincheck_judge::{End, Error, Exchange, Feed, Limits, Party, Program, Start, interact};
use twincheck_testing::require;

use crate::fixture::*;

const ASLEEP: End = End::TimeLimit { asleep: true };

fn shell(script: &str) -> Program {
    command(&["sh", "-c", script]).unwrap()
}

fn party(program: &Program, limits: Limits) -> Party<'_> {
    let feed = Feed::default();
    Party {
        program,
        feed,
        limits,
    }
}

fn talk_within(limits: Limits, solution: &Program, interactor: &Program) -> Exchange {
    let (solution, interactor) = (party(solution, limits), party(interactor, ROOMY));
    interact(solution, interactor, &|_| false, Start::Fresh, &NEVER).unwrap()
}

fn talk(solution: &Program, interactor: &Program) -> Exchange {
    talk_within(ROOMY, solution, interactor)
}

fn saw_end(exchange: &Exchange) -> (bool, bool) {
    (exchange.solution_saw_end, exchange.interactor_saw_end)
}

#[test]
fn each_reads_what_the_other_writes_and_the_interactor_has_its_files() {
    let solution = shell(r"read n; printf '%s\r\n' $((n + 1)); read n; printf bye");
    let script = r#"cat "$0"; read n; echo $n > "$1"; echo why > "$2"message; echo ok; exit 42"#;
    let interactor = shell(script);
    let feed = Feed {
        args: &["INPUT", "TOUT", "feedback/"].map(OsString::from),
        files: &[("INPUT", b"4\n")],
        folders: &["feedback/"],
        collect: &["TOUT", "feedback/message", "feedback/score"],
        ..Feed::default()
    };
    let interactor = Party {
        feed,
        ..party(&interactor, ROOMY)
    };
    for _ in 0..2 {
        let exchange = interact(
            party(&solution, ROOMY),
            interactor,
            &|_| false,
            Start::Warm,
            &NEVER,
        )
        .unwrap();
        let lines = [
            (Interactor, "4"),
            (Solution, "5"),
            (Interactor, "ok"),
            (Solution, "bye"),
        ];
        let lines = lines.map(|(speaker, line)| (speaker, line.into()));
        assert_eq!(exchange.transcript.lines, lines);
        assert_eq!(exchange.solution.end, End::Finished);
        assert_eq!(exchange.solution.stdout, b"5\r\nbye");
        assert_eq!(exchange.interactor.end, crashed("exit status 42"));
        assert_eq!(
            exchange.interactor.collected,
            [&b"5\r\n"[..], b"why\n", b""]
        );
        assert_eq!(saw_end(&exchange), (false, false));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_side_sees_the_end_only_if_it_asks_for_more_whichever_ends_first() {
    for pause in ["", "sleep 0.1;"] {
        let quits = shell("echo 1; exit 3");
        for (rest, asks) in [("", false), ("read m;", true)] {
            let other = shell(&format!("{pause} read n; {pause} {rest} echo late; exit 4"));
            let exchange = talk(&quits, &other);
            assert_eq!(saw_end(&exchange), (false, asks));
            assert_eq!(exchange.interactor.end, crashed("exit status 4"));
            assert_eq!(exchange.transcript.lines[1], (Interactor, "late".into()));
            assert_eq!(saw_end(&talk(&other, &quits)), (asks, false));
        }
    }
}

#[test]
fn much_output_reaches_a_late_reader_and_does_not_hurt_a_writer_without_one() {
    let writer = shell("head -c 3000000 /dev/zero");
    let exchange = talk(&writer, &shell("sleep 0.1; wc -c"));
    assert_eq!(exchange.interactor.stdout.trim_ascii(), b"3000000");
    assert_eq!(exchange.transcript.lines[0].1.len(), 1003);
    assert_eq!(talk(&writer, &shell(":")).solution.end, End::Finished);
}

/// Programs that read a line and print nothing.
const READERS: [(&str, &str, &str); 5] = [
    ("gcc", "a.c", SUM_C),
    ("python3", "a.py", "import sys\nsys.stdin.readline()"),
    (
        "javac",
        "Main.java",
        "class Main { public static void main(String[] a) throws Exception { System.in.read(); } }",
    ),
    ("node", "a.js", "process.stdin.on('data', () => {});"),
    (
        "go",
        "a.go",
        "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n) }",
    ),
];

#[test]
fn a_deadlock_is_noticed_and_the_end_of_input_arrives_in_every_runtime() {
    READERS.iter().for_each(|(tool, ..)| require(tool));
    for (_, name, source) in READERS {
        let reader = build(name, source);
        let exchange = talk(&reader, &shell("read n"));
        assert!(exchange.is_deadlocked, "{name}");
        assert_eq!(saw_end(&exchange), (false, false));
        assert_eq!(exchange.solution.end, ASLEEP);
        let exchange = talk(&reader, &shell(":"));
        assert_eq!(saw_end(&exchange), (true, false), "{name}");
        assert_eq!(exchange.solution.end, End::Finished);
    }
}

#[test]
fn a_program_that_will_wake_by_itself_is_not_deadlocked() {
    require("python3");
    let timer =
        "import threading\nthreading.Timer(0.4, lambda: print(1, flush=True)).start()\ninput()";
    for solution in [shell("sleep 0.4; echo 1; read n"), build("a.py", timer)] {
        let exchange = talk(&solution, &shell("read n; echo 2"));
        assert!(!exchange.is_deadlocked);
        assert_eq!(exchange.solution.end, End::Finished);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn sleep_is_charged_to_the_side_that_holds_the_exchange_up() {
    let exchange = talk_within(millis(500), &shell("read n"), &shell("sleep 1.3; echo 1"));
    assert_eq!(exchange.solution.end, End::Finished);
    let exchange = talk_within(millis(500), &shell("sleep 100"), &shell("read n"));
    assert_eq!(exchange.solution.end, ASLEEP);
    assert!(!exchange.is_deadlocked && exchange.interactor_saw_end);
}

#[test]
fn an_endless_exchange_ends_at_the_solutions_limit_with_its_head_and_tail() {
    let counter = shell("n=0; while :; do echo $n; read n; done");
    let exchange = talk_within(
        millis(100),
        &counter,
        &shell("while read n; do echo $((n + 1)); done"),
    );
    assert_eq!(exchange.solution.end, End::TimeLimit { asleep: false });
    assert_eq!(exchange.interactor.end, End::Finished);
    assert!(exchange.transcript.lines.len() <= 200);

    let transcript = talk(&shell("seq 100000"), &shell(":")).transcript;
    assert_eq!(transcript.lines.len() + transcript.omitted, 100_000);
    for (index, (_, line)) in transcript.lines.iter().enumerate() {
        let skipped = transcript.omitted * usize::from(index >= transcript.gap_at);
        assert_eq!(*line, (index + 1 + skipped).to_string().as_bytes());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_endless_exchange_of_short_naps_ends_asleep() {
    require("python3");
    let naps = "import time\nwhile True: print(1, flush=True); input(); time.sleep(0.004)";
    let exchange = talk_within(millis(1000), &build("a.py", naps), &shell("cat"));
    assert_eq!(exchange.solution.end, ASLEEP);
    assert!(!exchange.is_deadlocked);
}

/// Interrupts an exchange between two scripts once the file `sign` exists. It has to end.
fn interrupt(scripts: [String; 2], sign: &std::path::Path) {
    let stop = &*Box::leak(Box::new(AtomicBool::new(false)));
    // A scoped thread would have to be waited for, even if it hangs.
    let exchange = thread::spawn(move || {
        let programs = scripts.map(|script| shell(&script));
        let [solution, interactor] = programs.each_ref().map(|it| party(it, ROOMY));
        interact(solution, interactor, &|_| false, Start::Fresh, stop)
    });
    eventually("the sign appears", || sign.exists());
    stop.store(true, Ordering::Relaxed);
    eventually("the exchange ends", || exchange.is_finished());
    assert!(matches!(exchange.join().unwrap(), Err(Error::Interrupted)));
}

#[test]
fn an_exchange_can_be_interrupted_whatever_its_programs_do() {
    for rest in ["while :; do :; done", "yes", "read n"] {
        let started = Folder::new();
        let started = started.path("started");
        let solution = format!(": > {}; {rest}", started.display());
        interrupt([solution, "sleep 100".into()], &started);
    }
}

#[test]
fn an_exchange_can_be_interrupted_before_its_programs_have_started() {
    if let Some(keeper) = std::env::var_os("SLOW_KEEPER") {
        twincheck_judge::use_keeper(keeper);
        return interrupt(["cat".into(), "cat".into()], "late".as_ref());
    }
    let folder = Folder::new();
    let twincheck = env!("CARGO_BIN_EXE_twincheck");
    let script = format!("#!/bin/sh\nsleep 0.3; : > late; sleep 0.5; exec '{twincheck}'");
    let keeper = folder.script("keeper", &script);
    assert_passes(folder.repeat_test().env("SLOW_KEEPER", keeper));
}
