//! The back end for Windows: job objects, exit codes, the stack, and the tools as they are found there.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{env, fs, thread};

use twincheck_judge::{End, Error, Feed, Party, Program, Start, interact};
use twincheck_testing::{ignore, require};

use crate::fixture::*;

/// Misbehaves in the way that its input names.
const MISFIT: &str = r#"
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>
char word[32], path[999], untouched[400 << 20];
volatile int zero, one = 1;
char *volatile kept;
int is(const char *name) { return !strcmp(word, name); }
void spin(void) { for (;;) zero = 0; }
void hold(size_t bytes) { kept = malloc(bytes); memset(kept, 1, bytes); }
int down(int n) { volatile char frame[200]; frame[0] = 1; return n ? down(n - 1) + frame[0] : 0; }
DWORD WINAPI bottomless(void *unused) { return down(-1 + zero); }
/* Nobody else can open the file for as long as this process lives. */
void lock(const char *name) { CreateFileA(name, GENERIC_WRITE, 0, 0, CREATE_ALWAYS, 0, 0); Sleep(INFINITE); }
int main(int count, char **args) {
    if (count > 1 && !strcmp(args[1], "spin")) spin();
    if (count > 1) lock(getenv("LOCK"));
    scanf("%31s", word);
    untouched[zero] = 1;
    if (is("null")) *kept = 1;
    if (is("divide")) return one / zero;
    if (is("status")) return -1;
    if (is("overflow")) WaitForSingleObject(CreateThread(0, 1 << 20, bottomless, 0, 0x10000, 0), INFINITE);
    if (is("spin")) spin();
    if (is("child-spins")) _spawnl(_P_WAIT, args[0], "child", "spin", NULL);
    if (is("sleep")) Sleep(INFINITE);
    if (is("deep")) printf("%d\n", down(500000 + zero));
    if (is("leak")) for (;;) hold(1 << 20), Sleep(1);
    if (is("hold")) hold(40 << 20);
    if (is("flood")) for (;;) fwrite(untouched, 1, 1 << 16, stdout);
    if (is("wide")) printf("%lld %.1Lf\n", 1LL << 40, 0.5L);
    if (is("leave") || is("stay")) {
        _spawnl(_P_NOWAIT, args[0], "child", "lock", NULL);
        while (GetFileAttributesA(getenv("LOCK")) == INVALID_FILE_ATTRIBUTES) Sleep(10);
        if (is("stay")) spin();
    }
    return 0;
}
"#;

fn require_windows_itself(what_wine_does: &str) {
    if env::var_os("WINEPREFIX").is_some() {
        ignore(&format!("Wine {what_wine_does}"));
    }
}

fn misfit() -> Program {
    require("gcc");
    build("misfit.c", MISFIT)
}

#[test]
fn crashes_are_put_in_words() {
    let program = misfit();
    for (input, reason) in [
        ("null", "exception 0xC0000005 (access violation)"),
        ("divide", "exception 0xC0000094 (division by zero)"),
        ("status", "exit status -1"),
    ] {
        assert_eq!(run(&program, input, ROOMY).end, crashed(reason));
    }
}

#[test]
fn a_stack_overflow_is_named() {
    require_windows_itself("ends only the thread");
    let end = run(&misfit(), "overflow", ROOMY).end;
    assert_eq!(end, crashed("exception 0xC00000FD (stack overflow)"));
}

#[test]
fn a_program_has_the_stack_the_printf_and_the_line_ends_of_a_judge() {
    let program = misfit();
    assert_eq!(answer(&program, "deep"), "500000\n");
    assert_eq!(answer(&program, "wide"), "1099511627776 0.5\n");
}

#[test]
fn each_limit_ends_a_run() {
    let program = misfit();
    for (input, limits, end) in [
        ("spin", millis(2000), End::TimeLimit { asleep: false }),
        (
            "child-spins",
            millis(2000),
            End::TimeLimit { asleep: false },
        ),
        ("sleep", millis(3000), End::TimeLimit { asleep: true }),
        ("leak", mebibytes(64), End::MemoryLimit),
        ("flood", ROOMY, End::OutputLimit),
        ("nothing", mebibytes(64), End::Finished),
    ] {
        assert_eq!(run(&program, input, limits).end, end, "{input}");
    }
}

#[test]
fn a_short_peak_of_memory_is_measured() {
    require_windows_itself("forgets the memory of a process that has ended");
    let peak = run(&misfit(), "hold", ROOMY).peak_memory.unwrap() / MIB;
    assert!((40..56).contains(&peak), "{peak}");
}

/// Has the misfit start a child that locks the file `lock`.
fn lock(program: &Program, input: &str, lock: &Path) -> End {
    let feed = Feed {
        vars: &[("LOCK", lock.to_str().unwrap())],
        ..Feed::stdin(input)
    };
    program.run(feed, ROOMY, Start::Fresh, &NEVER).unwrap().end
}

#[test]
fn a_child_ends_with_its_run() {
    let folder = Folder::new();
    assert_eq!(
        lock(&misfit(), "leave", &folder.path("lock")),
        End::Finished
    );
    eventually("the child is gone", || {
        fs::read(folder.path("lock")).is_ok()
    });
}

#[test]
fn a_child_ends_when_we_are_killed() {
    let program = misfit();
    if is_repeat() {
        lock(&program, "stay", &env::current_dir().unwrap().join("lock"));
        return;
    }
    let folder = Folder::new();
    let mut test = folder.repeat_test();
    test.env("TMP", folder.path("")).stdout(Stdio::null());
    let mut test = test.spawn().unwrap();
    eventually("the child starts", || {
        folder.entries("").contains(&folder.path("lock"))
    });
    thread::sleep(Duration::from_millis(100));
    assert!(fs::read(folder.path("lock")).is_err());
    test.kill().unwrap();
    test.wait().unwrap();
    eventually("the child is gone", || {
        fs::read(folder.path("lock")).is_ok()
    });
}

#[test]
fn files_are_private_copies_and_the_users_own_stay() {
    require("python3");
    let folder = Folder::new();
    folder.write("내 풀이/words.txt", "one");
    folder.write("내 풀이/output.txt", "old");
    let reader = "print(open('words.txt').read(), input())";
    assert_eq!(
        answer(&folder.build("내 풀이/a.py", reader), "둘\n"),
        "one 둘\n"
    );
    let writer = "open('output.txt', 'w').write(open('input.txt').read())";
    assert_eq!(
        answer(&folder.build("내 풀이/b.py", writer), "two\n"),
        "two\n"
    );
    assert_eq!(folder.entries("내 풀이").len(), 4);
    assert_eq!(fs::read(folder.path("내 풀이/output.txt")).unwrap(), b"old");
}

#[test]
fn a_header_is_found_in_a_folder_with_any_letters() {
    require("gcc");
    let folder = Folder::new();
    let source = "#include <stdio.h>\n#include \"own.h\"\nint main(void) { long n = N; printf(\"%ld\", n); }";
    for value in ["1", "2"] {
        folder.write("내 풀이/own.h", format!("#define N {value}"));
        let program = folder.build("내 풀이/풀이.c", source);
        assert_eq!(answer(&program, ""), value);
        assert!(has_note(&program, "`long` has 32 bits"));
    }
    let error = folder.try_build("내 풀이/풀이.c", "int main(void) { oops; }");
    assert!(error.unwrap_err().to_string().contains("풀이.c:1:"));
}

#[test]
fn python_is_found_as_py_and_never_as_the_stores_stub() {
    if is_repeat() {
        let built = Folder::new().try_build("a.py", "print(6 * 7)");
        match which::which("py") {
            Ok(_) => assert_eq!(answer(&built.unwrap(), ""), "42\n"),
            Err(_) => assert!(matches!(built, Err(Error::MissingTool { .. }))),
        }
        return;
    }
    require("python3");
    let real = answer(&build("a.py", "import sys; print(sys.executable)"), "");
    let folder = Folder::new();
    folder.write("WindowsApps/python.bat", "@exit /b 9009\r\n");
    folder.write("launcher/py.bat", format!("@\"{}\" %*\r\n", real.trim()));
    let folders = ["WindowsApps", "launcher"].map(|name| folder.path(name));
    for path in [&folders[..1], &folders] {
        assert_passes(
            folder
                .repeat_test()
                .env("PATH", env::join_paths(path).unwrap()),
        );
    }
}

#[test]
fn a_runtime_that_overflows_its_own_small_stack_gets_no_verdict() {
    require("python3");
    let program = build("a.py", "import os\nos._exit(0xC00000FD - 2**32)");
    let error = program.run(Feed::default(), ROOMY, Start::Fresh, &NEVER);
    assert!(matches!(error, Err(Error::Machine { .. })), "{error:?}");
}

#[test]
fn two_programs_talk_through_more_than_a_pipe_holds() {
    require("python3");
    let echo = build(
        "a.py",
        "import sys\nfor line in sys.stdin: print(len(line), flush=True)",
    );
    let asker = "for n in [1, 300000, 2]:\n    print('x' * n, flush=True)\n    assert int(input()) == n + 1";
    let asker = build("b.py", asker);
    let party = |program| Party {
        program,
        feed: Feed::default(),
        limits: ROOMY,
    };
    let exchange = interact(
        party(&echo),
        party(&asker),
        &|_| false,
        Start::Fresh,
        &NEVER,
    )
    .unwrap();
    assert_eq!(exchange.interactor.end, End::Finished);
    assert_eq!(exchange.solution.end, End::Finished);
    assert_eq!(exchange.solution.stdout, b"2\n300001\n3\n");
    assert!(exchange.solution_saw_end && !exchange.is_deadlocked);
}
