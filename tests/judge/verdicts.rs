//! Every way of going wrong gets its verdict.

use std::hint::black_box;

use twincheck_judge::{End, Feed, Program, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

/// Misbehaves in the way that its input names.
const MISFIT: &str = r#"
#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <vector>
#include <sys/wait.h>
#include <unistd.h>
char word[32], block[1 << 16], untouched[1 << 30];
volatile int zero;
char *volatile kept;
bool is(const char *name) { return !strcmp(word, name); }
void spin() { for (;;) zero = 0; }
void hold(size_t bytes) { kept = (char *)malloc(bytes); memset(kept, 1, bytes); }
int down(int n) { volatile char frame[200]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
int plod() { volatile char frame[200]; for (int n = 0; n < 999; n++) frame[0] = 1; return zero ? 0 : plod() + frame[0]; }
__attribute__((noinline)) void wide() { char table[8 << 20]; memset(kept = table, 1, sizeof table); spin(); }
int main() {
    scanf("%31s", word);
    untouched[zero] = 1;
    if (is("null")) *kept = 1;
    if (is("status")) return 3;
    if (is("assert")) assert(zero);
    if (is("throw")) return std::vector<int>().at(1);
    if (is("spin")) spin();
    if (is("child-spins")) { if (!fork()) spin(); wait(0); }
    if (is("orphan-spins")) { if (!fork()) { setsid(); if (!fork()) spin(); _exit(0); } pause(); }
    if (is("work")) while (clock() < CLOCKS_PER_SEC / 8) {}
    if (is("sleep")) pause();
    if (is("doze")) for (;;) usleep(20000);
    if (is("stopped")) raise(SIGSTOP);
    if (is("nap")) usleep(200000);
    if (is("deep")) printf("%d", down(300000 + zero));
    if (is("bottomless")) down(-1 + zero);
    if (is("plodding")) plod();
    if (is("wide")) wide();
    if (is("long")) for (int n = 0; n < 70 << 4; n++) fwrite(block, 1, sizeof block, stdout);
    if (is("leak")) for (;;) hold(1 << 20);
    if (is("hold")) hold(40 << 20);
    if (is("bad-alloc")) kept = new char[(1ULL << 60) + zero];
    if (is("stdout")) for (;;) fwrite(block, 1, sizeof block, stdout);
    if (is("flush")) for (;;) { puts("still going"); fflush(stdout); }
    if (is("stderr")) for (;;) fwrite(block, 1, sizeof block, stderr);
    if (is("files")) for (int n = 0;; n++) {
        sprintf(word, "%d", n);
        FILE *file = fopen(word, "w"); fwrite(block, 1, sizeof block, file); fclose(file);
    }
    if (is("chatty")) for (int n = 0; n <= 100000; n++) fprintf(stderr, "step %d\n", n);
}
"#;

fn misfit() -> Program {
    build("misfit.cpp", MISFIT)
}

#[test]
fn crashes_are_named() {
    require("g++");
    let program = misfit();
    for (input, reason) in [
        ("null", "signal SIGSEGV (invalid memory access)"),
        ("status", "exit status 3"),
        ("assert", "signal SIGABRT (assertion failed)"),
        ("throw", "signal SIGABRT (std::out_of_range)"),
    ] {
        let run = run(&program, input, ROOMY);
        assert_eq!(run.end, crashed(reason));
        assert!(!printable(&run.stderr).contains("twincheck-"));
    }
}

#[test]
fn cpu_time_counts_children_and_orphans() {
    require("g++");
    let program = misfit();
    let orphans = cfg!(target_os = "linux").then_some("orphan-spins");
    for input in ["spin", "child-spins"].into_iter().chain(orphans) {
        let run = run(&program, input, millis(100));
        assert_eq!(run.end, End::TimeLimit { asleep: false }, "{input}");
        assert!(run.cpu >= millis(100).cpu, "{input}");
    }
}

#[test]
fn sleeping_is_ended_but_a_nap_is_forgiven() {
    require("g++");
    let program = &misfit();
    std::thread::scope(|scope| {
        for input in ["sleep", "doze", "stopped"] {
            scope.spawn(move || {
                assert_eq!(
                    run(program, input, millis(500)).end,
                    End::TimeLimit { asleep: true }
                )
            });
        }
        assert_eq!(run(program, "nap", millis(100)).end, End::Finished);
    });
}

#[test]
fn waiting_for_a_core_is_not_blamed() {
    require("g++");
    let program = &misfit();
    // Enough rivals that each takes longer than a sleeper would be allowed.
    let rivals = 12 * std::thread::available_parallelism().unwrap().get().min(8);
    std::thread::scope(|scope| {
        for _ in 0..rivals {
            scope.spawn(move || assert_eq!(run(program, "work", millis(500)).end, End::Finished));
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_tiny_memory_limit_counts_nothing_from_before_the_program() {
    require("gcc");
    let source = r#"#include <stdio.h>
        volatile char block[4 << 20];
        int main(void) { int n; scanf("%d", &n); while (n) block[--n] = 1; }"#;
    let program = build("a.c", source);
    for start in [Start::Fresh, Start::Warm].repeat(20) {
        let end = |input| {
            program
                .run(Feed::stdin(input), mebibytes(2), start, &NEVER)
                .unwrap()
                .end
        };
        assert_eq!(
            (end("0"), end("3000000")),
            (End::Finished, End::MemoryLimit)
        );
    }
    assert!(run(&program, "0", ROOMY).peak_memory.unwrap() < 2 * MIB);
}

#[test]
fn memory_is_the_programs_own_resident_peak() {
    require("g++");
    let ballast = black_box(vec![1_u8; 128 * MIB as usize]);
    let program = misfit();
    let peak = |input| run(&program, input, ROOMY).peak_memory.unwrap() / MIB;
    assert!(peak("nothing") < 16);
    assert!((40..56).contains(&peak("hold")));
    drop(ballast);
    for input in ["hold", "leak", "bad-alloc", "bottomless"] {
        assert_eq!(
            run(&program, input, mebibytes(32)).end,
            End::MemoryLimit,
            "{input}"
        );
    }
    assert_eq!(answer(&program, "deep"), "300000");
}

#[test]
fn endless_output_is_cut_off() {
    require("g++");
    let program = misfit();
    for (input, limits) in [
        ("stdout", ROOMY),
        ("stderr", ROOMY),
        ("files", ROOMY),
        ("flush", millis(300)),
    ] {
        let run = run(&program, input, limits);
        assert_eq!(run.end, End::OutputLimit, "{input}");
        assert!(run.stdout.len() as u64 <= 64 * MIB && run.stderr.len() <= 8192);
    }
    let chatty = run(&program, "chatty", ROOMY);
    assert_eq!(chatty.end, End::Finished);
    assert!(chatty.stdout.is_empty() && chatty.stderr.ends_with(b"step 100000\n"));
    let shown = printable(&chatty.stderr);
    assert!(shown.starts_with("step 0\n") && shown.matches("left out").count() == 1);
}

#[test]
fn a_long_right_output_is_no_flood() {
    require("g++");
    let program = misfit();
    for expected_output in [None, Some(100 << 20)] {
        let feed = Feed {
            expected_output,
            ..Feed::stdin("long")
        };
        let run = program.run(feed, ROOMY, Start::Fresh, &NEVER).unwrap();
        assert_eq!((run.end, run.stdout.len()), (End::Finished, 70 << 20));
        let feed = Feed {
            expected_output,
            ..Feed::stdin("flush")
        };
        let run = program.run(feed, millis(50), Start::Fresh, &NEVER).unwrap();
        assert_eq!(run.end, End::TimeLimit { asleep: false });
    }
}

#[test]
#[cfg(target_os = "linux")]
fn endless_recursion_is_named_at_either_limit_and_a_large_array_is_not() {
    require("g++");
    let program = misfit();
    for (input, limits, found) in [
        (
            "bottomless",
            mebibytes(32),
            Some("memory ran out deep in recursion"),
        ),
        (
            "plodding",
            millis(100),
            Some("time ran out deep in recursion"),
        ),
        ("wide", millis(100), None),
        ("leak", mebibytes(32), None),
    ] {
        let flaw = program.exception(&run(&program, input, limits));
        assert_eq!(flaw.map(|flaw| flaw.message).as_deref(), found, "{input}");
    }
}
