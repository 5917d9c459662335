//! The conventions of a problem folder.

use std::os::unix::fs::symlink;

use twincheck_testing::require;

use super::*;

#[test]
fn a_number_is_found_in_a_checkout() {
    let files = [
        ("ac/testcase/boj/7/generator_1.py", GENERATOR),
        ("ac/testcase/boj/7/sample_1.in", "2\n3 1\n"),
    ];
    let folder = problem(&files);
    symlink(
        folder.path("brute.py"),
        folder.path("ac/testcase/boj/7/correct_link.py"),
    )
    .unwrap();
    symlink("7", folder.path("ac/testcase/boj/8")).unwrap();
    for problems in ["ac", "ac/testcase", "ac/testcase/boj"] {
        folder
            .feed(&format!("solve 8 --problems {problems}"), "2\n5 9\n")
            .exits(0)
            .prints("9");
    }
    assert_eq!(
        run(&folder, "check 7 wrong.py --problems ac --json").input(),
        "2\n1 2\n"
    );
    run(&folder, "check 9 wrong.py --problems ac")
        .exits(2)
        .says("no problem 9 in ac")
        .says("git clone");
    run(&folder, "check 9 wrong.py")
        .exits(2)
        .says("git clone")
        .says("TWINCHECK_PROBLEMS");
}

#[test]
fn fixed_answers_need_no_solution() {
    let files = [
        ("p/testcase_1.in.txt", "2\n3 4\n"),
        ("p/testcase_1.out.txt", "4\n"),
    ];
    let folder = problem(&files);
    run(&folder, "check p right.py").exits(0);
    assert_eq!(run(&folder, "check p wrong.py --json").input(), "2\n3 4\n");
}

#[test]
fn an_invalid_fixed_test_is_left_out() {
    let files = [
        ("p/correct.py", RIGHT),
        ("p/validator.py", VALIDATOR),
        ("p/a.in", "3\n3 4\n"),
        ("p/b.in", "2\r\n4 3"),
    ];
    let folder = problem(&files);
    run(&folder, "check p wrong.py")
        .exits(0)
        .says("left out a.in")
        .omits("left out b.in");
}

#[test]
fn a_solution_is_compared_with_itself_only_if_it_must_be() {
    let folder = with(&[("p/correct_a.py", WRONG), ("p/1.in", "2\n3 4\n")]);
    run(&folder, "check p p/correct_a.py")
        .exits(0)
        .says("compared with itself");
    folder.write("p/correct_b.py", "print(((");
    folder.write("p/correct_c.py", RIGHT);
    run(&folder, "check p p/correct_a.py")
        .exits(1)
        .says("passed over p/correct_b.py")
        .omits("with itself");
}

#[test]
fn metadata_sets_the_terms() {
    let files = [
        ("p/correct.py", "print('hi')"),
        ("hi.py", "print('hi' )"),
        ("ho.py", "print('ho')"),
    ];
    let folder = with(&files);
    run(&folder, "check p hi.py").exits(2).says("no inputs");
    folder.write(
        "p/metadata.yaml",
        "outputOnly: true\nmemoryLimitMb: 16\ncodes:\n  correct.py: pypy3\n",
    );
    run(&folder, "check p hi.py").exits(0);
    run(&folder, "check p ho.py").exits(1);
    folder.write("big.py", "held = b'x' * (120 << 20)\nprint('hi')");
    run(&folder, "check p big.py").exits(1).says("memory limit");

    folder.write(
        "p/metadata.yaml",
        "outputOnly: true\nisSpecialJudge: true\n",
    );
    run(&folder, "check p hi.py").exits(0);
    run(&folder, "check p ho.py")
        .exits(2)
        .says("has no checker");
}

#[test]
fn an_unusable_folder_is_refused_with_the_reason() {
    let folder = problem(&[("p/1.in", "1\n1\n")]);
    run(&folder, "check p right.py")
        .exits(2)
        .says("no correct solution");
    folder.write("p/correct.py", RIGHT);
    let broken = [
        ("timeLimitMs: soon", "timeLimitMs must be a number"),
        ("timeLimitMs: -1", "timeLimitMs must be a number"),
        ("outputOnly: 3", "true or false"),
        ("codes: [1]", "codes must be"),
        ("title: \"open", "line 1"),
        ("interactive: true", "interactive"),
        (
            &format!("x:\n{}1", "- ".repeat(100_000)),
            "nested more than",
        ),
        (
            &format!("a: &a [{}]\nb: [{}]", "1,".repeat(2000), "*a,".repeat(2000)),
            "aliases",
        ),
    ];
    for (metadata, reason) in broken {
        folder.write("p/metadata.yaml", metadata);
        run(&folder, "check p right.py")
            .exits(2)
            .says("p/metadata.yaml")
            .says(reason);
    }
    folder.write("p/metadata.yaml", "");
    symlink("gone.py", folder.path("p/checker.py")).unwrap();
    run(&folder, "check p right.py")
        .exits(2)
        .says("p/checker.py");
    folder.write("p/interactor.cpp", "");
    run(&folder, "check p right.py")
        .exits(2)
        .says("interactive");
}

#[test]
fn testlib_is_found_above_or_asked_for() {
    let checker = "#include \"testlib.h\"\nint main() { return VERDICT; }\n";
    let files = [
        ("ac/boj/p/correct.py", RIGHT),
        ("ac/boj/p/1.in", "2\n3 4\n"),
        ("ac/boj/p/checker.cpp", checker),
    ];
    require("g++");
    let folder = problem(&files);
    run(&folder, "check ac/boj/p wrong.py")
        .exits(2)
        .says("checker.cpp needs testlib.h");
    folder.write("ac/third_party/testlib/testlib.h", "#define VERDICT 0\n");
    run(&folder, "check ac/boj/p right.py").exits(0);
}

#[test]
fn a_fixed_test_keeps_its_answer_under_any_name() {
    for (input, answer) in [
        ("01.increasing.in", "01.increasing.out"),
        ("a.in.txt", "a.ans.txt"),
        ("b.out.in", "b.out.out"),
    ] {
        let folder = problem(&[
            (&format!("p/{input}"), "2\n3 4\n"),
            (&format!("p/{answer}"), "4\n"),
        ]);
        run(&folder, "check p wrong.py")
            .exits(1)
            .says(&format!("Origin: given: it is {input}"));
    }
}

#[test]
fn a_fixed_test_reads_the_same_however_it_was_saved() {
    let saved: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replace('\n', "\r").into(),
        |text| {
            format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
    ];
    for save in saved {
        let folder = problem(&[]);
        folder.write("p/1.in", save("2\n3 4\n"));
        folder.write("p/1.out", save("4\n"));
        run(&folder, "check p right.py").exits(0);
        assert_eq!(run(&folder, "check p wrong.py --json").input(), "2\n3 4\n");
    }
}

#[test]
fn limits_are_those_of_the_collections_judge() {
    for (judge, metadata, limits) in [
        (
            "boj",
            "timeLimitMs: 0\nmemoryLimitMb: 4",
            ["limit 8.00 s", "limit 64 MB"],
        ),
        (
            "koi",
            "timeLimitMs: 1000\nmemoryLimitMb: 0",
            ["limit 1.00 s", "limit 256 MB"],
        ),
    ] {
        let file = |name| format!("testcase/{judge}/7/{name}");
        let folder = problem(&[
            (&file("correct.py"), RIGHT),
            (&file("1.in"), "1\n5\n"),
            (&file("metadata.yaml"), metadata),
        ]);
        run(&folder, &format!("check {} right.py", file("")))
            .exits(0)
            .says(limits[0])
            .says(limits[1]);
    }
}
