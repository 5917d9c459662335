//! C and C++ programs that fork themselves for each case.

use std::collections::HashSet;
use std::ffi::OsString;

use twincheck_judge::{End, Feed, Limits, Program, Run, Start};
use twincheck_testing::require;

use crate::fixture::*;

fn warm(program: &Program, feed: Feed, limits: Limits) -> Run {
    program.run(feed, limits, Start::Warm, &NEVER).unwrap()
}

#[test]
fn a_forked_case_finds_what_a_fresh_process_does() {
    require("g++");
    let source = r#"#include <cstdio>
        #include <cstdlib>
        int runs, fork[9], read[9], first = getchar();
        const char *early = getenv("WORD");
        struct Last { ~Last() { printf(" end"); } } last;
        int main(int argc, char **argv) {
            printf("%d %d %c %s %ld", runs++, rand(), first, early ? early : "unset", ftell(stdout));
            for (int i = 1; i < argc; i++) printf(" [%s]", argv[i]);
            fprintf(stderr, "%d", argc + !argv[argc] + fork[1]++ + read[1]++);
            return argc - 1;
        }"#;
    let program = build("a.cpp", source);
    let many = vec![OsString::from("x"); 63];
    let feeds = [
        (
            &["1".into(), "".into(), "a b".into()][..],
            &[("WORD", "a=b")][..],
        ),
        (&[], &[]),
        (&["".into()], &[("OTHER", "1"), ("WORD", "")]),
        (&many, &[("WORD", "full")]),
    ];
    for ((args, vars), input) in feeds.into_iter().zip(["abc", "d", "ef", "g"]) {
        let feed = Feed {
            args,
            vars,
            ..Feed::stdin(input)
        };
        let forked = warm(&program, feed, ROOMY);
        let fresh = program.run(feed, ROOMY, Start::Fresh, &NEVER).unwrap();
        assert!(forked.warm && !fresh.warm);
        let seen = |run: Run| (run.end, run.stdout, run.stderr, run.read_stdin);
        assert_eq!(seen(forked), seen(fresh));
    }
}

#[test]
fn each_case_has_its_own_clock_and_entropy() {
    require("g++");
    let source = r#"#include <chrono>
        #include <cstdio>
        #include <random>
        #include <unistd.h>
        long long now = std::chrono::steady_clock::now().time_since_epoch().count();
        std::random_device device;
        unsigned drawn[] = {device(), device()};
        int main() { printf("%lld %u-%u %d", now, drawn[0], drawn[1], getpid()); }"#;
    let program = build("a.cpp", source);
    let runs = [(); 3].map(|()| warm(&program, Feed::default(), ROOMY));
    assert!(runs.iter().all(|run| run.warm));
    let words = runs
        .iter()
        .flat_map(|run| run.stdout.split(|&byte| byte == b' '));
    assert_eq!(words.collect::<HashSet<_>>().len(), 9);
}

#[test]
fn a_program_that_seeds_with_an_address_is_never_forked() {
    require("g++");
    for seed in ["(unsigned long long) new char", "(long)&argc"] {
        let source = format!("int main(int argc, char **) {{ return {seed} == 1; }}");
        assert!(!warm(&build("a.cpp", source), Feed::default(), ROOMY).warm);
    }
}

#[test]
fn a_forked_case_ends_as_a_fresh_one_does_and_leaves_the_next_alone() {
    require("gcc");
    let source = r#"#include <assert.h>
        #include <stdio.h>
        #include <string.h>
        #include <unistd.h>
        char large[200 << 20];
        int down(int n) { volatile char frame[100]; frame[0] = n; return n ? down(n - 1) + frame[0] : 0; }
        int main(void) {
            switch (getchar()) {
            case 'a': assert(0);
            case 'n': *(volatile int *)0 = 1;
            case 'l': for (;;);
            case 'm': memset(large, 1, sizeof large); break;
            case 'd': down(200000); break;
            case 'o': if (!fork()) pause(); break;
            case 'f': if (access("left", F_OK) == 0) return 1; fclose(fopen("left", "w")); break;
            }
            printf("%d", large[getpid() % 9]);
        }"#;
    let program = build("a.c", source);
    let limits = Limits {
        memory: 100 * MIB,
        ..millis(1000)
    };
    for input in ["a", "n", "l", "m", "d", "o", "f", "f"] {
        let (forked, fresh) = (
            warm(&program, Feed::stdin(input), limits),
            run(&program, input, limits),
        );
        assert_eq!(forked.end, fresh.end, "{input}");
        // Too much memory, or a process that is left behind, takes a fresh run.
        assert_eq!(forked.warm, !matches!(input, "m" | "o"), "{input}");
        let next = warm(&program, Feed::stdin("x"), limits);
        assert_eq!(
            (next.end, next.stdout, next.warm),
            (End::Finished, b"0".into(), true)
        );
    }
}
