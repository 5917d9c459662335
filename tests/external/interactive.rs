//! Interactive problems: the program has to guess a number from 1 to 100 in seven tries.

use crate::folder::Folder;
use crate::{run, with};

const INTERACTOR: &str = "import sys
secret = int(open(sys.argv[1]).read())
for _ in range(7):
    guess = int(input())
    print('=' if guess == secret else '<' if secret < guess else '>', flush=True)
    if guess == secret: sys.exit(0)
sys.exit('too many guesses')
";
pub const GUESSER: &str = "low, high = 1, 100
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == '=': break
    if reply == '<': high = guess - 1
    else: low = guess + 1
";

fn guessing(solution: &str, interactor: &str) -> Folder {
    let generator = "import random\nprint(random.randint(1, 100))\n";
    with(&[
        ("gen.py", generator),
        ("interactor.py", interactor),
        ("sol.py", solution),
    ])
}

#[test]
fn a_failure_is_shrunk_and_shows_who_wrote_each_line() {
    guessing(GUESSER, INTERACTOR)
        .run("stress sol.py --seed 1 --cases 12")
        .exits(0)
        .says("took interactor.py");
    let folder = guessing(&GUESSER.replace("1, 100", "1, 1"), INTERACTOR);
    let line = "stress sol.py --interactor interactor.py";
    run(&folder, line)
        .exits(1)
        .says("Exchange:")
        .says("too many guesses");
    let found = &run(&folder, &format!("{line} --json")).json()["counterexample"];
    assert_eq!(found["input"], "2\n");
    assert_eq!(found["transcript"][0]["text"], "1");
    assert_eq!(found["transcript"][1]["from"], "interactor");
}

#[test]
fn a_missing_flush_is_named_and_blamed_on_its_side() {
    let silent = GUESSER
        .replace(", flush=True", "")
        .replace("input()", "open(0, closefd=False).readline()");
    run(&guessing(&silent, INTERACTOR), "stress sol.py")
        .exits(1)
        .says("both wait")
        .says("flush");
    let mute = INTERACTOR
        .replace(", flush=True", "")
        .replace("input()", "sys.stdin.readline()");
    run(&guessing(GUESSER, &mute), "stress sol.py")
        .exits(2)
        .says("interactor.py did not flush");
}

#[test]
fn a_broken_interactor_is_never_the_programs_fault() {
    for broken in [
        "raise KeyError",
        "import sys\ninput()\nsys.exit(3)",
        "input()\n1 / 0",
    ] {
        run(&guessing(GUESSER, broken), "stress sol.py")
            .exits(2)
            .says("the interactor interactor.py");
    }
}

#[test]
fn the_verdict_is_that_of_the_side_that_went_wrong_first() {
    for (solution, verdict) in [
        (
            "print(50, flush=True)\ninput()\nraise KeyError",
            "runtime-error",
        ),
        (
            "while True:\n    print(0, flush=True)\n    input()",
            "wrong-answer",
        ),
        ("while True: print(0)", "wrong-answer"),
        ("pass", "wrong-answer"),
    ] {
        let json = run(&guessing(solution, INTERACTOR), "stress sol.py --json")
            .exits(1)
            .json();
        assert_eq!(json["verdict"], verdict, "{solution}");
    }
}

#[test]
fn an_endless_exchange_is_stopped_and_cut() {
    let folder = guessing(
        "while True: print(input(), flush=True)",
        "while True:\n    print(1, flush=True)\n    input()",
    );
    let ran = run(&folder, "stress sol.py --time-limit 0.1 --json").exits(1);
    assert_eq!(ran.json()["verdict"], "time-limit");
    assert!(ran.stdout.len() < 200_000);
}

#[test]
fn an_interactor_that_only_prints_its_verdict_gives_no_pass() {
    let interactor = "import sys\nprint('=', flush=True)\nprint('WA' if input() != '7' else 'OK', file=sys.stderr)\n";
    let folder = with(&[("interactor.py", interactor), ("sol.py", "print(8)")]);
    run(&folder, "stress sol.py")
        .exits(2)
        .says("on an empty input")
        .says("accepts even an output of nonsense");
}
