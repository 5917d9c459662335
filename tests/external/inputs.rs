//! Inputs from the user and from earlier runs, and what may be done to them.

use super::*;

#[test]
fn a_large_pasted_test_is_tidied_and_shrunk() {
    let numbers: String = (0..20_000).map(|at| format!("{} ", at % 90 + 1)).collect();
    let pasted = format!("\u{feff}20001 \r\n{numbers}99");
    let files = [
        ("brute.py", RIGHT),
        ("wrong.py", WRONG),
        ("valid.py", VALIDATOR),
        ("big.txt", &pasted),
    ];
    let folder = with(&files);
    let ran = run(
        &folder,
        "stress wrong.py --validator valid.py --input big.txt --json",
    );
    assert_eq!(ran.says("tidied").input(), "2\n1 2\n");

    folder.write("bad.txt", "3\n1 2\n");
    run(
        &folder,
        "stress wrong.py --validator valid.py --input bad.txt",
    )
    .exits(2)
    .says("wrong count");
}

#[test]
fn without_a_validator_no_text_is_edited() {
    let files = [(
        "gen.py",
        "import random\nprint(3)\nprint(53, 59, random.choice([61, 67, 71]))",
    )];
    let folder = problem(&files);
    assert_eq!(
        run(&folder, "stress wrong.py --json").input(),
        "3\n53 59 61\n"
    );

    let pasted = "2 \r\n50 60";
    let folder = with(&[
        ("brute.py", RIGHT),
        ("wrong.py", WRONG),
        ("test.txt", pasted),
    ]);
    assert_eq!(
        run(&folder, "stress wrong.py --input test.txt --json").input(),
        pasted
    );
}

#[test]
fn an_earlier_failure_counts_only_while_it_is_known_to_be_valid() {
    let folder = problem(&[("gen.py", "print(2)\nprint(3, 4)"), ("valid.py", VALIDATOR)]);
    run(&folder, "stress wrong.py").exits(1);
    run(&folder, "stress wrong.py --last").exits(1);
    folder.write("gen.py", "print(1)\nprint(3)");
    run(&folder, "stress wrong.py")
        .exits(0)
        .says("the generator has changed");
    run(&folder, "stress wrong.py --validator valid.py").exits(1);
}
