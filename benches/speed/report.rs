//! The whole of `check` on wrong programs, from its start to its report, with the build cached.
//!
//! If `TWINCHECK_BASELINE` is the path of another release's binary, the two take turns.

use std::cell::RefCell;

use serde_json::Value;

use crate::bench::{Bench, TWINCHECK};
use crate::timing::{race, shown, table};

const GREEDY: (&str, &str) = (
    "    kept: list = []\n",
    "    return sum(sign * cards.pop(-(cards[-1] > cards[0])) for sign, _ in zip([1, -1] * 500, cards[:]))\n",
);
const SIX_MOVES: (&str, &str) = ("MOVES = 5", "MOVES = 6");
const FOUR_MOVES: (&str, &str) = ("MOVES = 5", "MOVES = 4");

/// The problem, the right program, the mistake's name, and the edit that makes it.
const WRONG: [(&str, &str, &str, (&str, &str)); 8] = [
    ("cards", "cards-linear.py", "greedy", GREEDY),
    ("2048", "2048.cpp", "six moves", SIX_MOVES),
    ("2048", "Tiles.java", "four moves", FOUR_MOVES),
    ("2048", "2048.py", "four moves", FOUR_MOVES),
    (
        "2048",
        "2048.cpp",
        "like no planted fault",
        (
            "Board next;",
            "if (wall == 1 && played == 1) continue;\nBoard next;",
        ),
    ),
    (
        "2048",
        "Tiles.java",
        "like no planted fault",
        ("turn < 4 &&", "turn < (played == 1 ? 3 : 4) &&"),
    ),
    (
        "2048",
        "2048.py",
        "like no planted fault",
        ("range(4 if", "range(4 - (played == 1) if"),
    ),
    (
        "2048-hard",
        "2048.cpp",
        "too slow for 1 s",
        ("MOVES = 5", "MOVES = 10"),
    ),
];

pub fn all() {
    let (bench, baseline) = (Bench::new(), std::env::var("TWINCHECK_BASELINE").ok());
    table(&[
        "Wrong program",
        "Time",
        "Python starts",
        "Numbers not 0",
        "Cause",
        "Baseline",
        "Its numbers",
        "Ratio",
    ]);
    for (row, (problem, right, mistake, edit)) in WRONG.into_iter().enumerate() {
        let wrong = format!("{row}-{right}");
        bench.spoil(right, &wrong, edit);
        let check = |binary: &str, object: &RefCell<Value>| {
            bench.forget(&format!(".twincheck/{problem}"));
            let printed = bench.run(
                binary,
                &format!("check {problem} {wrong} --seed 1 --json"),
                1,
            );
            object.replace(serde_json::from_str(&printed).expect("JSON"));
        };
        let [new, old]: [RefCell<Value>; 2] = Default::default();
        let ours = || check(TWINCHECK, &new);
        let theirs = || baseline.iter().for_each(|binary| check(binary, &old));
        let starts = || (0..20).for_each(|_| drop(bench.run(&bench.python, "-c pass", 0)));
        // The median leaves out the first round, which fills the caches.
        let [ours, theirs, starts] = race(3, [&ours, &theirs, &starts]);
        let size = |object: &RefCell<Value>| {
            let object = object.borrow();
            let input = object["counterexample"]["input"]
                .as_str()
                .unwrap_or_default();
            input.split_whitespace().filter(|&word| word != "0").count()
        };
        let rival = match baseline {
            Some(_) => format!("{} | {} | {:.1}×", shown(theirs), size(&old), theirs / ours),
            None => "– | – | –".to_owned(),
        };
        println!(
            "| {right}, {mistake} | {} | {:.0} | {} | {} | {rival} |",
            shown(ours),
            20.0 * ours / starts,
            size(&new),
            new.borrow()["likely_cause"]["fault"]
                .as_str()
                .unwrap_or("–")
        );
    }
}
