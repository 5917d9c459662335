//! `check` against a shell loop, on right programs for 2048. Needs g++, a JDK and Python.

use std::path::Path;
use std::process::Command;

use twincheck::text::grouped;

use crate::timing::{race, table};

const LOOP_CASES: u32 = 40;
const CHECK_CASES: u32 = 3_000;

pub fn all() {
    let (root, folder) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().expect("a temporary folder"),
    );
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(&folder)
            .output();
        let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
        assert!(output.status.success(), "{program} failed: {output:?}");
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    };
    let [cpp, java, script] = [
        "tests/programs/2048.cpp",
        "tests/programs/Tiles.java",
        "benches/speed/loop.sh",
    ]
    .map(|file| root.join(file).display().to_string());
    // The loop gets every fair help: programs built beforehand, and Python without a shim or site packages.
    run("g++", &["-O2", "-o", "right", &cpp]);
    run("javac", &["-d", ".", &java]);
    let python = run("python3", &["-c", "import sys; print(sys.executable)"]);

    table(&[
        "Right program",
        "Shell loop, cases a second",
        "`check`",
        "Ratio",
    ]);
    for (language, source, command) in [
        ("C++", &cpp, &["./right"][..]),
        ("Java", &java, &["java", "Tiles"]),
    ] {
        let by_hand = || {
            drop(run(
                "sh",
                &[
                    &[&script, &python, "./right", &LOOP_CASES.to_string()],
                    command,
                ]
                .concat(),
            ))
        };
        let ours = || {
            drop(run(
                env!("CARGO_BIN_EXE_twincheck"),
                &[
                    "check",
                    "2048",
                    source,
                    "--seed",
                    "1",
                    "--cases",
                    &CHECK_CASES.to_string(),
                ],
            ))
        };
        let [slow, fast] = race(3, [&by_hand, &ours]);
        let (slow, fast) = (f64::from(LOOP_CASES) / slow, f64::from(CHECK_CASES) / fast);
        println!(
            "| {language} | {slow:.0} | {} | {:.1}× |",
            grouped(fast as u64),
            fast / slow
        );
    }
}
