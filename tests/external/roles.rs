//! Which file `stress` takes for which role.

use super::*;

#[test]
fn the_example_shrinks_to_its_minimum() {
    let folder = with(&[]);
    let solution = format!(
        "{}/examples/problem/solution.py",
        env!("CARGO_MANIFEST_DIR")
    );
    let ran = folder.run(&format!(
        "stress {} --seed 1 --json",
        shlex::try_quote(&solution).unwrap()
    ));
    let ran = ran
        .says("brute.py as the trusted solution")
        .says("gen.py as the generator");
    assert_eq!(ran.input(), "4\n2 1 1 2\n");
}

#[test]
fn a_missing_or_ambiguous_role_is_refused() {
    let folder = with(&[("brute.py", RIGHT)]);
    run(&folder, "stress brute.py")
        .exits(2)
        .says("no trusted solution");
    folder.write("sol.py", WRONG);
    run(&folder, "stress sol.py").exits(2).says("no generator");
    folder.write("gen.py", GENERATOR);
    folder.write("gen.cpp", "");
    run(&folder, "stress sol.py")
        .exits(2)
        .says("gen.cpp and gen.py")
        .says("--gen");
    folder.write("notes.txt", "");
    run(&folder, "stress sol.py --gen gen.py --brute notes.txt")
        .exits(2)
        .says("neither a source");
    run(&folder, "stress sol.py --gen gen.py --brute typo.py")
        .exits(2)
        .says("typo.py");
}

#[test]
fn files_named_after_the_solution_come_first() {
    let files = [
        ("round/a.py", RIGHT),
        ("round/a_naive.py", RIGHT),
        ("round/brute.py", WRONG),
        ("round/checker.py", "raise SystemExit(3)"),
        ("round/gen.txt", ""),
    ];
    let folder = problem(&files);
    let ran = run(&folder, "stress round/a.py").exits(0);
    ran.says("took round/a_naive.py")
        .says("took gen.py")
        .says("round/checker.py is not used");
}

#[test]
fn every_role_may_be_an_executable() {
    let files = [
        ("brute", "#!/bin/sh\nread n\necho $((n * 2))\n"),
        ("gen.sh", "#!/bin/sh\necho $(($1 % 5 + 3))\n"),
        (
            "valid",
            "#!/bin/sh\nread n\n[ \"$n\" -ge 2 ] && [ \"$n\" -le 7 ]\n",
        ),
        (
            "same",
            "#!/bin/sh\nread a <\"$2\"\nread b <\"$3\"\n[ \"$a\" = \"$b\" ]\n",
        ),
        ("square.py", "print(int(input()) ** 2)"),
    ];
    let folder = with(&files);
    assert_eq!(
        run(
            &folder,
            "stress square.py --validator valid --checker same --json"
        )
        .input(),
        "3\n"
    );
}

#[test]
fn a_loop_of_the_users_is_not_suggested_as_the_checker() {
    let folder = problem(&[(
        "checker.sh",
        "#!/bin/sh\nwhile python3 gen.py > in; do :; done\n",
    )]);
    run(&folder, "stress right.py").exits(0).omits("--checker");
}

#[test]
fn a_time_that_the_user_gives_is_not_prolonged() {
    let folder = problem(&[(
        "brute.py",
        &format!("import time\ntime.sleep(0.2)\n{RIGHT}"),
    )]);
    let ran = folder.run("stress right.py --time 0.5 --jobs 1").exits(0);
    ran.says("The search ended before the largest inputs were all tried");
}
