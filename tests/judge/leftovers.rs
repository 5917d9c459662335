//! No process and no temporary file outlives its run, its program, or us.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use twincheck_judge::{End, Feed, Start};
use twincheck_testing::require;

use crate::fixture::*;

/// Leaves one child in its group and one in a session of its own, and prints their ids.
/// Given a path, it then creates that file and never ends.
const DESERTER: &str = r#"#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int main(void) {
    int told[2], id;
    pipe(told);
    for (int escapes = 0; escapes < 2; escapes++) {
        if (!fork()) {
            if (escapes) { setsid(); if (fork()) _exit(0); }
            id = getpid();
            write(told[1], &id, sizeof id);
            sleep(120);
            _exit(0);
        }
        read(told[0], &id, sizeof id);
        printf("%d\n", id);
    }
    char signal[4096];
    if (scanf("%4095[^\n]", signal) == 1) { creat(signal, 0600); for (;;) {} }
}
"#;

/// How many live processes were started, directly or not, with `folder` or below as their TMPDIR.
fn processes_using(folder: &Path) -> usize {
    let setting = format!("TMPDIR={}", folder.display());
    let environments = fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter(|entry| !entry.file_name().to_string_lossy().ends_with("self"))
        .flat_map(|entry| fs::read(entry.path().join("environ")));
    environments
        .filter(|bytes| String::from_utf8_lossy(bytes).contains(&setting))
        .count()
}

#[test]
fn children_end_with_the_run() {
    require("gcc");
    let program = build("a.c", DESERTER);
    let ids = answer(&program, "");
    assert_eq!(ids.lines().count(), 2);
    assert!(ids.lines().all(|id| !Path::new("/proc").join(id).exists()));
}

#[test]
fn dropping_a_program_removes_its_jvms_and_files() {
    require("javac");
    if is_repeat() {
        let program = build(
            "Main.java",
            "class Main { public static void main(String[] args) {} }",
        );
        for start in [Start::Warm, Start::Fresh] {
            assert_eq!(
                program
                    .run(Feed::stdin(""), ROOMY, start, &NEVER)
                    .unwrap()
                    .end,
                End::Finished
            );
        }
        let temporary = std::env::temp_dir();
        assert!(processes_using(&temporary) > 1);
        drop(program);
        assert_eq!(
            (
                processes_using(&temporary),
                fs::read_dir(&temporary).unwrap().count()
            ),
            (1, 0)
        );
        return;
    }
    let folder = Folder::new();
    fs::create_dir(folder.path("임시 폴더")).unwrap();
    assert_passes(folder.repeat_test().env("TMPDIR", folder.path("임시 폴더")));
}

#[test]
fn nothing_outlives_us_when_we_are_killed() {
    require("gcc");
    if is_repeat() {
        let program = build("a.c", DESERTER);
        let started = std::path::absolute("started").unwrap();
        run(&program, started.to_str().unwrap(), millis(120_000));
        return;
    }
    let folder = Folder::new();
    let temporary = folder.path("tmp");
    fs::create_dir(&temporary).unwrap();
    let mut victim = folder
        .repeat_test()
        .env("TMPDIR", &temporary)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually("the program runs", || folder.path("started").exists());
    let before = processes_using(&temporary);
    victim.kill().unwrap();
    victim.wait().unwrap();
    assert!(before >= 5);
    eventually("every process is gone", || processes_using(&temporary) == 0);
    assert!(folder.entries("tmp").is_empty());
}
