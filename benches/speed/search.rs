//! `check` and `stress` against a shell loop, on right programs for 2048.

use twincheck_text::grouped;

use crate::bench::{Bench, TWINCHECK};
use crate::timing::{race, table};

pub fn all() {
    // The loop gets every fair help: programs built beforehand, and Python without a shim.
    let bench = Bench::new();
    bench.run("g++", "-O2 -o right 2048.cpp", 0);
    bench.run("g++", "-O2 -o gen gen.cpp", 0);
    bench.run("javac", "-d . Tiles.java", 0);
    bench.spoil("2048.cpp", "brute.cpp", ("MOVES", "DEPTH"));
    let python = format!("{} gen.py", bench.python);
    let rows = [
        ("check 2048 2048.cpp", &*python, "./right", 60),
        ("check 2048 Tiles.java", &python, "java Tiles", 30),
        (
            "stress 2048.cpp --gen gen.py --jobs 1",
            &python,
            "./right",
            60,
        ),
        (
            "stress 2048.cpp --gen gen.cpp --jobs 1",
            "./gen",
            "./right",
            300,
        ),
    ];
    table(&[
        "Command",
        "Shell loop, cases a second",
        "twincheck",
        "Ratio",
    ]);
    for (command, generator, program, cases) in rows {
        let ours = || {
            let line = format!("{command} --seed 1 --cases 3000 --json");
            let object = bench.run(TWINCHECK, &line, 0);
            let object: serde_json::Value = serde_json::from_str(&object).expect("JSON");
            let count = |field: &str| object[field].as_f64().expect("a count");
            count("cases") - count("skipped") - count("duplicates")
        };
        // The first run fills the cache. Only inputs that the programs ran on count as cases.
        let compared = ours();
        let line = format!("loop.sh {cases} '{generator}' ./right '{program}'");
        let [slow, fast] = race(3, [&|| drop(bench.run("sh", &line, 0)), &|| _ = ours()]);
        let (slow, fast) = (f64::from(cases) / slow, compared / fast);
        println!(
            "| `{command}` | {slow:.0} | {} | {:.1}× |",
            grouped(fast as u64),
            fast / slow
        );
    }
}
