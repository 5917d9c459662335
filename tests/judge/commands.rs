//! Commands, and the properties of a run that hold for any program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use twincheck_judge::{End, Error, Feed, Limits, Program, Start, Termination};

use crate::fixture::*;

#[test]
fn relative_paths_work_as_in_the_users_shell() {
    if is_repeat() {
        for words in [
            &["./sum it"][..],
            &["sh", "sum it"],
            &["sh", "-c", "'./sum it'"],
            &["bin/../sum it"],
        ] {
            let program = command(words).unwrap();
            assert_eq!(
                (program.language(), answer(&program, "1 2\n").as_str()),
                (None, "3\n")
            );
        }
        assert!(
            command(&["sum it"])
                .unwrap_err()
                .to_string()
                .contains("write ./sum it")
        );
        return;
    }
    let folder = Folder::new();
    folder.script("sum it", "#!/bin/sh\nread a b; echo $((a + b))");
    folder.write("bin/unused", "");
    assert_passes(&mut folder.repeat_test());
}

#[test]
fn arguments_pass_through_no_shell() {
    let program = command(&["printf", "%s|", "$HOME; *", "", "'"]).unwrap();
    assert_eq!(answer(&program, ""), "$HOME; *||'|");
}

#[test]
fn a_command_that_cannot_start_says_why() {
    let folder = Folder::new();
    let message =
        |path: &std::path::Path| command(&[path.to_str().unwrap()]).unwrap_err().to_string();
    assert!(matches!(command(&[]), Err(Error::EmptyCommand)));
    assert!(message("no-such-program".as_ref()).contains("not on PATH"));
    assert!(message(&folder.path("missing")).contains("no such file"));
    assert!(message(&folder.write("plain", "")).contains("chmod +x"));

    let bare = folder.script("bare", "echo no first line");
    assert_eq!(
        answer(&Program::command(&[bare.into()]).unwrap(), ""),
        "no first line\n"
    );
    let script = folder.script("script", "#!/no/such/interpreter\n");
    let error = Program::command(&[script.into()])
        .unwrap()
        .run(Feed::stdin(""), ROOMY, Start::Fresh, &NEVER)
        .unwrap_err();
    assert!(error.to_string().contains("#! line"), "{error}");
}

#[test]
fn stdin_is_a_file_that_need_not_be_read() {
    let program = command(&["sh", "-c", "test -f /dev/stdin && ulimit -c"]).unwrap();
    assert_eq!(answer(&program, &"1 ".repeat(1 << 20)), "0\n");
}

#[test]
fn files_are_found_through_arguments_and_variables_and_come_back_after_a_kill() {
    let script = r#"cat "$0" "$PLAN" >> "$LOG"; echo $1; read spin && while :; do :; done; exit 2"#;
    let program = command(&["sh", "-c", script]).unwrap();
    for (stdin, plan, status) in [
        ("\n", "longer", Termination::Signal(9)),
        ("", "b", Termination::Code(2)),
    ] {
        let feed = Feed {
            args: &["answer".into(), "other".into()],
            vars: &[("PLAN", "plan"), ("LOG", "log")],
            files: &[("answer", b"a"), ("plan", plan.as_bytes())],
            collect: &["unused", "log"],
            ..Feed::stdin(stdin)
        };
        let run = program
            .run(feed, millis(100), Start::Fresh, &NEVER)
            .unwrap();
        assert_eq!((run.status, &run.stdout[..]), (status, &b"other\n"[..]));
        assert_eq!(run.collected, [vec![], format!("a{plan}").into_bytes()]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_tells_whether_stdin_was_read() {
    for (script, input, read) in [
        ("read a", "1\n", Some(true)),
        ("cat /dev/stdin", "1\n", Some(true)),
        ("test -s /dev/stdin", "1\n", Some(false)),
        ("cat", "", None),
    ] {
        let program = command(&["sh", "-c", script]).unwrap();
        assert_eq!(run(&program, input, ROOMY).read_stdin, read, "{script}");
    }
}

#[test]
fn runs_from_many_threads_get_their_own_answers() {
    let program = command(&["cat"]).unwrap();
    std::thread::scope(|scope| {
        for thread in 0..8 {
            let program = &program;
            scope.spawn(move || {
                for case in 0..40 {
                    let input = format!("{thread} {case}\n").repeat(case % 5);
                    assert_eq!(answer(program, &input), input);
                }
            });
        }
    });
}

#[test]
fn extreme_limits_are_no_trouble() {
    let program = command(&["cat"]).unwrap();
    assert_eq!(
        run(
            &program,
            "",
            Limits {
                cpu: Duration::MAX,
                memory: u64::MAX
            }
        )
        .end,
        End::Finished
    );
    assert_eq!(
        run(
            &program,
            "",
            Limits {
                cpu: Duration::ZERO,
                memory: 0
            }
        )
        .end,
        End::MemoryLimit
    );
}

#[test]
fn stop_interrupts_a_run_and_leaves_the_program_usable() {
    let folder = Folder::new();
    let started = folder.path("started");
    let script = "read forever; test -z \"$forever\" && exit; : > \"$0\"; while :; do :; done";
    let program = command(&["sh", "-c", script, started.to_str().unwrap()]).unwrap();
    let stop = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let running =
            scope.spawn(|| program.run(Feed::stdin("yes\n"), millis(600_000), Start::Fresh, &stop));
        eventually("the program starts", || started.exists());
        stop.store(true, Ordering::Relaxed);
        assert!(matches!(running.join().unwrap(), Err(Error::Interrupted)));
    });
    assert_eq!(answer(&program, "\n"), "");
}

#[test]
fn stop_interrupts_a_compiler() {
    if is_repeat() {
        let stop = AtomicBool::new(false);
        return std::thread::scope(|scope| {
            let building =
                scope.spawn(|| Program::build("a.c".as_ref(), &cached_in("cache"), &stop));
            eventually("the compiler starts", || {
                std::fs::exists("started").unwrap()
            });
            stop.store(true, Ordering::Relaxed);
            assert!(matches!(building.join().unwrap(), Err(Error::Interrupted)));
        });
    }
    let folder = Folder::new();
    folder.write("a.c", SUM_C);
    folder.script("bin/gcc", "#!/bin/sh\n: > started; while :; do :; done");
    assert_passes(folder.repeat_test().env("PATH", folder.path("bin")));
}
