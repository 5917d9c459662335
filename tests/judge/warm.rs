//! A warm JVM gives the verdict and the output of a fresh one.

use std::sync::atomic::{AtomicBool, Ordering};

use twincheck_judge::{End, Error, Feed, Limits, Program, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

/// Falls into the trap that the first line of its input names.
const TRAPS: &str = r#"
import java.io.*;
import java.util.*;
public class Main {
    static int runs;
    static class Broken { static int value = 1 / (runs - runs); }
    static int down(int n) { return n == 0 ? 0 : 1 + down(n - 1); }
    static void nap(long millis) { try { Thread.sleep(millis); } catch (InterruptedException e) {} }
    static void leak() { for (List<int[]> all = new ArrayList<>();;) all.add(new int[1 << 18]); }
    public static void main(String[] args) throws Exception {
        InputStream raw = new FileInputStream(FileDescriptor.in);
        String trap = "";
        for (int c; (c = raw.read()) > ' ';) trap += (char) c;
        PrintStream out = System.out;
        out.print(++runs);
        switch (trap) {
            case "stdin": out.print(new Scanner(System.in).nextInt()); System.in.close(); break;
            case "args": out.print(Arrays.toString(args)); break;
            case "exit": try { System.exit(0); } catch (Throwable t) { out.print("caught"); } finally { out.print("finally"); } break;
            case "exit-3": java.util.function.IntConsumer exit = System::exit; exit.accept(256 + 3); break;
            case "exit-in-thread": new Thread(() -> System.exit(4)).start(); nap(60000); break;
            case "unjoined": new Thread(() -> { nap(20); new Thread(() -> { nap(20); out.print("late"); }).start(); }).start(); break;
            case "daemon": Thread daemon = new Thread(() -> { nap(60000); out.print("never"); }); daemon.setDaemon(true); daemon.start(); break;
            case "thread-throws": new Thread(() -> { throw new IllegalStateException(); }).start(); break;
            case "throws": throw new IOException("no");
            case "initializer": out.print(Broken.value); break;
            case "closed": out.close(); out.print("lost"); break;
            case "replaced": System.setOut(new PrintStream(new ByteArrayOutputStream())); System.out.print("lost"); break;
            case "unflushed": new PrintWriter(out).print("lost"); break;
            case "unflushed-byte": out.write('x'); break;
            case "raw-out": try (OutputStream o = new FileOutputStream(FileDescriptor.out)) { o.write("exit0".getBytes()); } break;
            case "deep": out.print(down(100000)); break;
            case "deeper": out.print(down(1500000)); break;
            case "spin": for (;;) {}
            case "sleep": nap(60000); break;
            case "leak": leak(); break;
            case "thread-leaks": new Thread(Main::leak).start(); break;
            case "large": out.print(new byte[80 << 20].length); break;
            case "flood": for (String line = new String(new char[9999]);;) out.println(line);
        }
    }
}
"#;

const LIMITS: Limits = Limits {
    memory: 256 * MIB,
    ..ROOMY
};

/// Checks both kinds of run against the expectation, and says whether the warm one stayed warm.
fn agree(program: &Program, input: &str, limits: Limits, end: &End, stdout: Option<&str>) -> bool {
    let [warm, _] = [Start::Warm, Start::Fresh].map(|start| {
        let run = program
            .run(Feed::stdin(input), limits, start, &NEVER)
            .unwrap();
        assert_eq!(
            &run.end,
            end,
            "{input}, {start:?}: {}",
            printable(&run.stderr)
        );
        if let Some(stdout) = stdout {
            assert_eq!(printable(&run.stdout), stdout, "{input}, {start:?}");
        }
        run
    });
    warm.warm
}

#[test]
fn modelled_traps_stay_warm_and_leave_nothing_for_the_next_case() {
    require("javac");
    let program = build("Main.java", TRAPS);
    for (input, end, stdout) in [
        ("statics", End::Finished, "1"),
        ("stdin\n42 43", End::Finished, "142"),
        ("stdin\n7", End::Finished, "17"),
        ("exit", End::Finished, "1"),
        ("exit-3", crashed("exit status 3"), "1"),
        ("unjoined", End::Finished, "1late"),
        ("thread-throws", End::Finished, "1"),
        (
            "throws",
            crashed("exit status 1 (java.io.IOException)"),
            "1",
        ),
        (
            "initializer",
            crashed("exit status 1 (java.lang.ExceptionInInitializerError)"),
            "1",
        ),
        ("closed", End::Finished, "1"),
        ("replaced", End::Finished, "1"),
        ("unflushed", End::Finished, "1"),
        ("raw-out", End::Finished, "1exit0"),
        ("deep", End::Finished, "1100000"),
        ("statics", End::Finished, "1"),
    ] {
        assert!(
            agree(&program, input, LIMITS, &end, Some(stdout)),
            "{input} ran fresh"
        );
    }
    let feed = Feed {
        args: &["7".into(), "두 말".into(), "".into()],
        ..Feed::stdin("args")
    };
    let run = program.run(feed, LIMITS, Start::Warm, &NEVER).unwrap();
    assert_eq!(
        (printable(&run.stdout).as_str(), run.warm),
        ("1[7, 두 말, ]", true)
    );
    assert_eq!(program.notes(), [""; 0]);

    program.distrust_warm();
    assert!(!agree(
        &program,
        "statics",
        LIMITS,
        &End::Finished,
        Some("1")
    ));
    assert!(has_note(&program, "disagreed"));
}

#[test]
fn other_traps_are_settled_by_a_fresh_run() {
    require("javac");
    let program = build("Main.java", TRAPS);
    for (input, limits, end, stdout) in [
        (
            "exit-in-thread",
            LIMITS,
            crashed("exit status 4"),
            Some("1"),
        ),
        ("daemon", LIMITS, End::Finished, Some("1")),
        ("unflushed-byte", LIMITS, End::Finished, Some("1")),
        ("deeper", LIMITS, End::Finished, Some("11500000")),
        ("large", LIMITS, End::Finished, Some("183886080")),
        ("spin", millis(700), End::TimeLimit { asleep: false }, None),
        ("sleep", millis(1000), End::TimeLimit { asleep: true }, None),
        ("leak", mebibytes(128), End::MemoryLimit, None),
        ("thread-leaks", mebibytes(128), End::MemoryLimit, None),
        ("flood", LIMITS, End::OutputLimit, None),
    ] {
        agree(&program, input, limits, &end, stdout);
        let next = program
            .run(Feed::stdin("statics"), LIMITS, Start::Warm, &NEVER)
            .unwrap();
        assert_eq!(
            (&next.stdout[..], next.peak_memory),
            (&b"1"[..], None),
            "after {input}"
        );
    }
    // Limits that a JVM breaks just by starting.
    agree(
        &program,
        "statics",
        millis(1),
        &End::TimeLimit { asleep: false },
        None,
    );
    agree(&program, "statics", mebibytes(8), &End::MemoryLimit, None);
}

#[test]
fn a_program_that_touches_the_jvms_own_state_runs_fresh() {
    require("javac");
    let folder = Folder::new();
    for (body, reason, stdout) in [
        (
            r#"System.out.print(System.setProperty("seen", "yes"));"#,
            "System.setProperty",
            "null",
        ),
        (
            r#"Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print(1)));"#,
            "addShutdownHook",
            "1",
        ),
        (
            r#"System.out.print(new java.io.FileInputStream("/dev/stdin").read());"#,
            "/dev",
            "65",
        ),
    ] {
        let source = format!(
            "class Main {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
        );
        let program = folder.build("Main.java", source);
        assert!(!agree(&program, "A", ROOMY, &End::Finished, Some(stdout)));
        assert!(has_note(&program, reason), "{:?}", program.notes());
    }
}

#[test]
fn warm_runs_work_from_many_threads_and_can_be_interrupted() {
    require("javac");
    let program = &build("Main.java", TRAPS);
    let stop = AtomicBool::new(false);
    std::thread::scope(|scope| {
        let spinner =
            scope.spawn(|| program.run(Feed::stdin("spin"), millis(600_000), Start::Warm, &stop));
        let workers = [0, 1000].map(|first| {
            scope.spawn(move || {
                for number in first..first + 50 {
                    let run = program
                        .run(
                            Feed::stdin(&format!("stdin {number}")),
                            LIMITS,
                            Start::Warm,
                            &NEVER,
                        )
                        .unwrap();
                    assert_eq!(
                        (printable(&run.stdout), run.peak_memory),
                        (format!("1{number}"), None)
                    );
                }
            })
        });
        let finished = workers.map(|worker| worker.join().is_ok());
        stop.store(true, Ordering::Relaxed);
        assert!(matches!(spinner.join().unwrap(), Err(Error::Interrupted)));
        assert_eq!(finished, [true; 2]);
    });
}
