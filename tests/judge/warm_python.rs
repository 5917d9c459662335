//! Warm Python gives the verdict, the output and the traceback of a fresh one.

use std::ffi::OsString;

use twincheck_judge::{End, Feed, Limits, Program, Recipe, Run, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

/// Uses only what lets one process serve every case, and falls into the trap that its input names.
const TIDY: &str = r#"
import sys, os, io, random, math
from collections import Counter
def depth(n):
    try: return depth(n + 1)
    except RecursionError: return n
def down(): down()
trap = sys.stdin.buffer.raw.read(12).decode().strip()
print(__name__, sys.argv[1:], os.getenv("SAID"), math.pi, hasattr(Counter, "seen"), sys.getrecursionlimit())
if trap == "names": print(dir(), sys.stdin, sys.stdout, os.path.exists(__file__))
if trap == "patch": math.pi = Counter.seen = os.environ["SAID"] = "3"; sys.setrecursionlimit(5000); print(depth(0))
if trap == "depth": print(depth(0))
if trap == "raw": print(open(0).read()); os.write(1, b"first")
if trap == "device": print(open("/dev/stdin").read())
if trap == "replaced": sys.stdout = io.StringIO(); print("lost")
if trap == "closed": sys.stdout.close()
if trap == "exit": exit(256 + 3)
if trap == "message": sys.exit("no")
if trap == "throws": print("한글", file=sys.stderr); [][0]
if trap == "overflow": down()
if trap == "seeded": random.seed(1); print(random.random())
if trap == "grows": kept = "x" * (40 << 20)
if trap == "unseeded": print(random.random())
"#;

const UNTIDY: &str = r#"
import atexit, os, sys, threading, time
class Last:
    def __del__(self): print("deleted")
print(os.listdir("."))
exec(input())
"#;

fn both(program: &Program, feed: Feed, limits: Limits) -> [Run; 2] {
    [Start::Warm, Start::Fresh].map(|start| program.run(feed, limits, start, &NEVER).unwrap())
}

/// Checks that both kinds of run show the same, and says whether the warm one stayed warm.
fn agree(program: &Program, feed: Feed) -> bool {
    let runs = both(program, feed, ROOMY);
    let [warm, fresh] = runs.each_ref().map(|run| {
        let printed = [&run.stdout, &run.stderr].map(|bytes| printable(bytes));
        (
            &run.end,
            run.status,
            printed,
            run.read_stdin,
            program.exception(run),
        )
    });
    assert_eq!(warm, fresh, "{}", printable(feed.stdin));
    runs[0].warm
}

#[test]
fn a_reused_process_keeps_nothing_from_one_case_for_the_next() {
    require("python3");
    let program = build("a.py", TIDY);
    let args = ["7", "", "두 말"].map(OsString::from);
    let traps =
        "names patch depth raw device replaced closed exit message throws overflow seeded grows";
    for (number, trap) in traps.split(' ').enumerate() {
        let input = format!("{trap:12}rest\r\n");
        let feed = Feed {
            args: &args[..number % 4],
            vars: &[("SAID", "so")][..number % 2],
            ..Feed::stdin(&input)
        };
        assert!(agree(&program, feed), "{trap} ran fresh");
    }
    let unseeded = |trap| {
        program
            .run(Feed::stdin(trap), ROOMY, Start::Warm, &NEVER)
            .unwrap()
            .stdout
    };
    let outputs = ["seeded", "unseeded", "seeded", "unseeded"].map(unseeded);
    assert!(outputs[0] == outputs[2] && outputs[1] != outputs[3]);
    assert_eq!(program.notes(), [""; 0]);
}

#[test]
fn a_forked_process_ends_as_any_other() {
    require("python3");
    let program = build("a.py", UNTIDY);
    for trap in [
        "atexit.register(print, 'at exit'); last = Last()",
        "threading.Thread(target=lambda: (time.sleep(0.01), print('late'))).start()",
        "threading.Thread(target=time.sleep, args=[60], daemon=True).start()",
        "threading.Thread(target=lambda: 1 // 0).start()",
        "out = open(1, 'w'); out.write('unflushed'); open('left', 'w')",
        "sys.stdout = open(sys.stdout.detach().fileno(), 'w'); print(1)",
        "os._exit(5)",
        "os.close(1)",
    ] {
        assert!(agree(&program, Feed::stdin(trap)), "{trap} ran fresh");
    }
}

#[test]
fn a_prelude_patches_the_library_anew_for_each_case() {
    require("python3");
    let prelude = "import atexit, os, random
plain = random.Random.randint
random.Random.randint = lambda *args: plain(*args) + 1
atexit.register(lambda: open(os.environ['LOG'], 'w').write('done'))";
    let folder = Folder::new();
    let recipe = Recipe {
        prelude: Some(prelude.into()),
        ..folder.recipe()
    };
    for more in ["", "eval('0')"] {
        let path = folder.write(
            "a.py",
            format!("import random\nprint(random.Random().randint(1, 1))\n{more}"),
        );
        let program = Program::build(&path, &recipe, &NEVER).unwrap();
        let feed = Feed {
            vars: &[("LOG", "log")],
            collect: &["log"],
            ..Feed::default()
        };
        for start in [Start::Warm, Start::Warm, Start::Fresh] {
            let run = program.run(feed, ROOMY, start, &NEVER).unwrap();
            assert_eq!(
                (&run.stdout[..], &run.collected[0][..]),
                (&b"2\n"[..], &b"done"[..])
            );
            assert_eq!(run.warm, start == Start::Warm);
        }
    }
}

#[test]
fn what_is_in_doubt_is_settled_by_a_fresh_run() {
    require("python3");
    let program = build("a.py", UNTIDY);
    for (trap, limits, end, stays_warm) in [
        (
            "os.abort()",
            ROOMY,
            crashed("signal SIGABRT (aborted)"),
            false,
        ),
        ("[0] * 10**17", ROOMY, End::MemoryLimit, false),
        (
            "x = 'x' * (70 << 20)",
            mebibytes(64),
            End::MemoryLimit,
            false,
        ),
        (
            "while True: pass",
            millis(300),
            End::TimeLimit { asleep: false },
            true,
        ),
        ("pass", mebibytes(1), End::MemoryLimit, false),
        ("pass", ROOMY, End::Finished, true),
    ] {
        let run = program
            .run(Feed::stdin(trap), limits, Start::Warm, &NEVER)
            .unwrap();
        assert_eq!((run.end, run.warm), (end, stays_warm), "{trap}");
    }
    let program = build("a.py", "import os\nos.system('echo 1')");
    assert!(!agree(&program, Feed::default()));
    assert!(has_note(
        &program,
        "fresh interpreter, which is slower, because it uses system"
    ));
}
