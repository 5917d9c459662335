//! An exception is traced to the user's own line, from any thread and in any language.

use twincheck_judge::{End, Limits, Program};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

/// The exception as it is shown, followed by the line that it quotes and a `!` for a stack overflow.
fn traced(program: &Program, input: &str, limits: Limits) -> (End, String) {
    let run = run(program, input, limits);
    let shown = program.exception(&run).map(|mut flaw| {
        let code = flaw.place.as_mut().map_or(String::new(), |place| {
            place.file = place.file.rsplit('/').next().unwrap().to_owned();
            format!(" | {}", place.code)
        });
        format!("{flaw}{code}{}", if flaw.stack_overflow { "!" } else { "" })
    });
    (
        run.end,
        shown.unwrap_or_else(|| format!("none in {}", printable(&run.stderr))),
    )
}

/// Each row is an input, the words of its crash if it has one, and the start and end of its trace.
fn check(program: &Program, rows: &[(&str, &str, &str, &str)]) {
    for &(input, crash, start, end) in rows {
        let (ended, shown) = traced(program, input, ROOMY);
        assert_eq!(
            ended,
            if crash.is_empty() {
                End::Finished
            } else {
                crashed(crash)
            },
            "{input}"
        );
        assert!(
            shown.starts_with(start) && shown.ends_with(end),
            "{input}: {shown}"
        );
    }
}

const PYTHON: &str = "import heapq, random, sys, threading
def pick(): return random.choice([])
def down(): down()
trap = input()
if trap == 'library': pick()
if trap == 'thread':
    worker = threading.Thread(target=pick); worker.start(); worker.join()
    print('debug\\n' * 9999, file=sys.stderr)
if trap == 'endless': sys.setrecursionlimit(10**9); down()
if trap == 'overflow': down()
if trap == 'lines': raise ValueError('two\\nlines')
if trap == 'hoard': hoard = [[0] * 999 for _ in range(10**9)]
if trap == 'exit': exit(2)
";

#[test]
fn python_exceptions_are_traced() {
    require("python3");
    let folder = Folder::new();
    let program = folder.build("내 답.py", PYTHON);
    let pick = "| def pick(): return random.choice([])";
    let rows = [
        (
            "library",
            "exit status 1 (IndexError)",
            "내 답.py:2: IndexError: ",
            pick,
        ),
        ("thread", "", "내 답.py:2: IndexError: ", pick),
        (
            "overflow",
            "exit status 1 (RecursionError)",
            "내 답.py:3: RecursionError",
            "down()!",
        ),
        (
            "lines",
            "exit status 1 (ValueError)",
            "내 답.py:11: ValueError: two |",
            ")",
        ),
        ("exit", "exit status 2", "none in ", " "),
    ];
    check(&program, &rows);
    check(
        &command(&["python3", folder.path("내 답.py").to_str().unwrap()]).unwrap(),
        &rows[..1],
    );
    assert!(!printable(&run(&program, "library", ROOMY).stderr).contains("twincheck-"));

    let (end, shown) = traced(&program, "endless", mebibytes(48));
    assert!(
        end == End::MemoryLimit && shown.starts_with("내 답.py:3: memory ran out"),
        "{shown}"
    );
    assert_eq!(
        traced(&program, "hoard", mebibytes(48)),
        (End::MemoryLimit, "none in ".into())
    );
}

#[test]
fn java_exceptions_are_traced() {
    require("javac");
    let source = r#"public class Main {
    static void parse() { Integer.parseInt("x"); }
    static class Broken { static int value = 1 / "".length(); }
    static int down() { return down() + 1; }
    public static void main(String[] args) throws Exception {
        int trap = System.in.read();
        if (trap == 't') new Thread(Main::parse).start();
        if (trap == 'c') try { parse(); } catch (Exception e) { e.printStackTrace(); }
        if (trap == 'i') trap = Broken.value;
        if (trap == 'o') new Thread(null, Main::down, "deep", 1 << 20).start();
        if (trap == 'e') down();
    }
}"#;
    let program = build("mine.java", source);
    let parse = "mine.java:2: java.lang.NumberFormatException: For input string";
    let wrapped = "exit status 1 (java.lang.ExceptionInInitializerError)";
    check(
        &program,
        &[
            ("thread", "", parse, r#"Integer.parseInt("x"); }"#),
            ("caught", "", parse, "}"),
            (
                "initializer",
                wrapped,
                "mine.java:3: java.lang.ArithmeticException: / by zero",
                "}",
            ),
            (
                "overflow",
                "",
                "mine.java:4: java.lang.StackOverflowError",
                "!",
            ),
        ],
    );
    if cfg!(target_os = "linux") {
        let expected = (End::MemoryLimit, "memory ran out deep in recursion!".into());
        assert_eq!(traced(&program, "endless", mebibytes(96)), expected);
    }
}

#[test]
fn a_full_python_dump_means_recursion_with_or_without_its_last_line() {
    let printer = command(&["sh", "-c", "cat >&2"]).unwrap();
    for (calls, ending, is_recursion) in [
        (100, "  ...\n", true),
        (100, "", true),
        (
            100,
            "\nCurrent thread's C stack trace (most recent call first):\n",
            true,
        ),
        (99, "", false),
    ] {
        let dump = format!(
            "Fatal Python error: Aborted\n\nCurrent thread 0x01 (most recent call first):\n{}{ending}",
            "  File \"a.py\", line 4 in down\n".repeat(calls)
        );
        let flaw = printer.exception(&run(&printer, &dump, ROOMY)).unwrap();
        assert_eq!(flaw.stack_overflow, is_recursion, "{calls} {ending}");
    }
}

#[test]
fn rust_panics_are_traced() {
    require("rustc");
    let source = "fn pick(at: usize) -> u8 { vec![1][at] }
fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    std::thread::spawn(move || pick(line.len())).join().unwrap();
}";
    let start = "a.rs:1: panic: index out of bounds: the len is 1 but the index is 2";
    check(
        &build("a.rs", source),
        &[("ab", "exit status 101 (panic)", start, "vec![1][at] }")],
    );
}

#[test]
fn javascript_exceptions_are_traced() {
    require("node");
    let source = "const fs = require('fs'), trap = fs.readFileSync(0, 'utf8');
function pick(list) { return list[1].length; }
function down() { return down() + 1; }
if (trap == 'later') setTimeout(() => [[]].map(pick));
if (trap == 'library') fs.readFileSync('.');
if (trap == 'value') throw 'no';
if (trap == 'overflow') down();";
    let program = build("a.js", source);
    check(
        &program,
        &[
            (
                "later",
                "exit status 1 (TypeError)",
                "a.js:2: TypeError: Cannot read",
                "length; }",
            ),
            (
                "library",
                "exit status 1 (Error)",
                "a.js:5: Error: EISDIR",
                ";",
            ),
            ("value", "exit status 1", "a.js:6: uncaught no", ";"),
        ],
    );
    let (_, shown) = traced(&program, "overflow", mebibytes(128));
    assert!(
        shown.starts_with("a.js:3: RangeError") && shown.ends_with('!'),
        "{shown}"
    );
}

#[test]
fn go_panics_are_traced() {
    require("go");
    let source = r#"package main
import "os"
func pick(list []int) int { return list[len(os.Args)] }
func down(n int) int { return down(n+1) + 1 }
func main() {
    trap, done := []byte{0}, make(chan int)
    os.Stdin.Read(trap)
    if trap[0] == 't' { go func() { done <- pick(nil) }() }
    if trap[0] == 'e' { down(0) }
    <-done
}"#;
    let program = build("a.go", source);
    let deadlock = "exit status 2 (all goroutines are asleep - deadlock!)";
    check(
        &program,
        &[
            (
                "thread",
                "exit status 2 (panic)",
                "a.go:3: panic: runtime error: index out of range",
                "}",
            ),
            (
                "deadlock",
                deadlock,
                "a.go:10: fatal error: all goroutines",
                "<-done",
            ),
        ],
    );
    if cfg!(target_os = "linux") {
        // Go cannot list the calls of a goroutine that is on another thread at that instant.
        let is_named = |_| {
            let (end, shown) = traced(&program, "endless", mebibytes(64));
            assert_eq!(end, End::MemoryLimit);
            shown.contains("deep in recursion")
        };
        assert!((0..10).any(is_named));
    }
}
