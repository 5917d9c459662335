//! A failure of the machine or a runtime is an error with a remedy, and never a verdict.

use std::process::Command;

use twincheck_judge::{Feed, Limits, Program, Start};
use twincheck_testing::{available, require};

use crate::fixture::*;

fn error_of(program: &Program, input: &str, limits: Limits) -> String {
    match program.run(Feed::stdin(input), limits, Start::Warm, &NEVER) {
        Ok(run) => panic!("{input}: blamed with {:?}", run.end),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
fn assert_not_blamed(program: &Program, input: &str, remedy: &str) {
    let message = error_of(program, input, ROOMY);
    assert!(message.contains(remedy), "{message}");
}

/// Repeats the calling test after some lines of shell.
fn repeat_after(folder: &Folder, lines: &str) -> Command {
    let test = folder.repeat_test();
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{lines}; exec \"$0\" \"$@\"")]);
    shell.arg(test.get_program()).args(test.get_args());
    shell.envs(test.get_envs().map(|(name, value)| (name, value.unwrap())));
    shell.current_dir(test.get_current_dir().unwrap());
    shell
}

#[test]
fn a_command_that_names_what_is_not_there_never_started() {
    let folder = Folder::new();
    let broken = folder.write("broken.py", "print(");
    let importer = folder.write("importer.py", "input()\nimport not_installed");
    for (words, remedy) in [
        (&["sh", "typo.sh"][..], "check the names"),
        (&["sh", "-c", "./typo"], "check the names"),
        (&["python3", "typo.py"], "check the names"),
        (&["python3", broken.to_str().unwrap()], "mend the error"),
        (&["python3", importer.to_str().unwrap()], "install it"),
        (&["java", "Nope"], "check the names"),
        (&["java", "-Xmx1k", "Nope"], "correct its options"),
        (&["node", "typo.js"], "check the name"),
    ] {
        if available(words[0]) {
            assert_not_blamed(&command(words).unwrap(), "1\n", remedy);
        }
    }
    // The same words from a program that got as far as its input are its own affair.
    let own = command(&[
        "sh",
        "-c",
        "read a; echo \"can't open file 'x'\" >&2; exit 2",
    ])
    .unwrap();
    assert_eq!(run(&own, "1\n", ROOMY).end, crashed("exit status 2"));
}

#[test]
fn a_runtime_that_cannot_do_nothing_is_broken_whatever_it_says() {
    let folder = Folder::new();
    let python = folder.script("python3", "#!/bin/sh\necho unheard of >&2; exit 9");
    let program = command(&[python.to_str().unwrap(), "a.py"]).unwrap();
    assert_not_blamed(&program, "1\n", "fails even with nothing to run");
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_shared_library_is_named() {
    require("gcc");
    let folder = Folder::new();
    folder.write("a.c", "int main(void) { return 0; }");
    let link =
        "gcc -c a.c && gcc -shared a.o -o libgone.so && gcc a.o -L. -Wl,--no-as-needed -lgone";
    let mut shell = Command::new("sh");
    assert!(
        shell
            .args(["-c", link])
            .current_dir(folder.path(""))
            .status()
            .unwrap()
            .success()
    );
    let program = command(&[folder.path("a.out").to_str().unwrap()]).unwrap();
    assert_not_blamed(&program, "1\n", "install the library");
}

#[test]
fn a_signal_that_does_not_repeat_came_from_outside() {
    let folder = Folder::new();
    for signal in ["KILL", "TERM"] {
        let once = format!("test -e \"$0\" && exit; : > \"$0\"; kill -{signal} $$");
        let program = command(&["sh", "-c", &once, folder.path(signal).to_str().unwrap()]).unwrap();
        assert_not_blamed(&program, "", &format!("ended from outside by SIG{signal}"));
    }
    let always = command(&["sh", "-c", "kill -KILL $$"]).unwrap();
    assert_eq!(
        run(&always, "", ROOMY).end,
        crashed("signal SIGKILL (killed)")
    );
    let keeper = command(&["sh", "-c", "kill -KILL $PPID"]).unwrap();
    assert_not_blamed(&keeper, "", "killed from outside");
}

const GREEDY: &str = r#"#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile kept;
int down(int n) { volatile char frame[200]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
__attribute__((noinline)) void wide(void) { volatile char table[16 << 20]; table[0] = 1; }
int main(void) {
    int trap = getchar();
    if (trap == 'd') down(100000 + trap);
    if (trap == 'w') wide();
    if (trap == 'n') *kept = 1;
    if (trap == 'h') *(kept = malloc(450 << 20)) = 1;
    if (trap == 'p') for (int n = 0; n < 3 << 20; n++) puts("1234567");
}"#;

#[test]
fn a_low_hard_stack_limit_excuses_only_what_it_caused() {
    require("gcc");
    if !is_repeat() {
        return assert_passes(&mut repeat_after(&Folder::new(), "ulimit -s 8192"));
    }
    let program = build("a.c", GREEDY);
    assert_eq!(
        (answer(&program, "fine"), program.notes()),
        (String::new(), vec![])
    );
    assert_not_blamed(&program, "deep", "ulimit -Hs");
    if cfg!(target_os = "linux") {
        assert_not_blamed(&program, "wide", "ulimit -Hs");
    }
    assert_eq!(
        run(&program, "null", ROOMY).end,
        crashed("signal SIGSEGV (invalid memory access)")
    );
    assert!(has_note(&program, "ulimit -Hs"));
}

#[test]
#[cfg(target_os = "linux")]
fn other_hard_limits_are_named() {
    require("gcc");
    if !is_repeat() {
        let limits = "ulimit -v 400000; ulimit -f 8192; ulimit -n 64";
        return assert_passes(&mut repeat_after(&Folder::new(), limits));
    }
    let program = build("a.c", GREEDY);
    assert_not_blamed(&program, "heap", "ulimit -v");
    assert_not_blamed(&program, "print", "ulimit -f");
    assert_not_blamed(&program, &" ".repeat(9 << 20), "ulimit -f");
    for runtime in [["java", "-version"], ["node", "-p0"]] {
        if which::which(runtime[0]).is_ok() {
            assert_not_blamed(&command(&runtime).unwrap(), "", "ulimit -v");
        }
    }
    let mut files: Vec<_> = std::iter::from_fn(|| std::fs::File::open("/").ok()).collect();
    files.pop();
    assert_not_blamed(&command(&["true"]).unwrap(), "", "ulimit -n");
}

#[test]
fn soft_limits_give_way() {
    require("gcc");
    if !is_repeat() {
        let limits = "ulimit -Sv 400000; ulimit -Sf 8192; ulimit -Sn 20; ulimit -Ss 1024";
        return assert_passes(&mut repeat_after(&Folder::new(), limits));
    }
    let program = build("a.c", GREEDY);
    for trap in ["deep", "wide", "heap", "print"] {
        answer(&program, trap);
    }
}

#[test]
fn a_refused_thread_is_excused_even_with_status_zero() {
    let said =
        r#"Exception in thread "a" java.lang.OutOfMemoryError: unable to create native thread"#;
    let program = command(&["sh", "-c", "echo \"$0\" >&2", said]).unwrap();
    assert_not_blamed(&program, "", "ulimit -u");
}

#[test]
fn a_temporary_folder_that_fails_in_the_midst_of_a_run_is_named() {
    // A folder in the place of our own file stands for a disk that takes no more.
    let silent = command(&["sh", "-c", "cd \"$TMPDIR\"; : > notes; mkdir ../probe"]).unwrap();
    assert_not_blamed(&silent, "", "TMPDIR");
    let loud = command(&["sh", "-c", "echo 'write: Disk quota exceeded' >&2; exit 1"]).unwrap();
    assert_not_blamed(&loud, "", "quota");
}

#[test]
fn the_users_settings_do_not_reach_a_program() {
    let struck = "FORCE_COLOR NODE_OPTIONS JAVA_TOOL_OPTIONS _JAVA_OPTIONS PYTHONOPTIMIZE LC_NUMERIC \
                  MALLOC_PERTURB_ GOGC RUST_LIB_BACKTRACE";
    if !is_repeat() {
        let folder = Folder::new();
        let mut test = repeat_after(&folder, "trap '' INT PIPE USR1");
        test.envs(
            struck
                .split(' ')
                .chain(["TZ", "PYTHONPATH", "OWN"])
                .map(|name| (name, "77")),
        );
        return assert_passes(&mut test);
    }
    let seen = answer(&command(&["env"]).unwrap(), "");
    let mut kept: Vec<_> = seen
        .lines()
        .filter_map(|line| line.strip_suffix("=77"))
        .collect();
    kept.sort();
    assert_eq!(kept, ["OWN", "PYTHONPATH"]);
    if cfg!(target_os = "linux") {
        let state = [
            "grep",
            "-hE",
            "Sig(Blk|Ign)|core",
            "/proc/self/status",
            "/proc/self/limits",
        ];
        let state = answer(&command(&state).unwrap(), "");
        let words: Vec<_> = state.split_whitespace().collect();
        // The C library keeps two signals above 31 to itself.
        assert!(
            words[1].ends_with("0000000") && words[3].ends_with("0000000"),
            "{state}"
        );
        assert!(words[8] == "1" || words[9] == "0", "{state}");
    }
}
