//! `check`, `solve` and `gen` on contest packages. Each asks for the largest of `n` numbers.

use std::io::Write;

use crate::folder::Folder;
use crate::interactive::GUESSER;
use crate::{GENERATOR, RIGHT, VALIDATOR, WRONG, require, run, with};

pub const LONG_TEST: &str = "12\n31 41 59 26 53 58 97 93 23 84 62 99\n";

/// A legacy package in the folder `p`. Its validator takes the least `n` as an argument.
pub fn kattis(files: &[(&str, &str)]) -> Folder {
    let validator = format!(
        "{VALIDATOR}sys.exit(42 if int(text.split()[0]) >= int((sys.argv + [1])[1]) else 43)\n"
    );
    let right = format!("{RIGHT}# not a copy\n");
    let usual = [
        ("p/problem.yaml", "name: Largest\n"),
        ("p/.timelimit", "2\n"),
        ("p/input_validators/valid.py", &validator),
        ("p/submissions/accepted/a.py", RIGHT),
        ("p/data/sample/1.in", "1\n5\n"),
        ("p/data/sample/1.ans", "5\n"),
        ("p/data/secret/g1/long.in", LONG_TEST),
        ("p/data/secret/g1/long.ans", "99\n"),
        ("right.py", &right),
        ("wrong.py", WRONG),
    ];
    with(&[&usual[..], files].concat())
}

fn listing(folder: &Folder, name: &str) -> Vec<std::path::PathBuf> {
    let walk = walkdir::WalkDir::new(folder.path(name)).sort_by_file_name();
    walk.into_iter()
        .map(|entry| entry.unwrap().into_path())
        .collect()
}

#[test]
fn a_jury_test_is_shrunk_under_its_groups_flags_and_nothing_is_written_into_the_package() {
    let folder = kattis(&[(
        "p/data/secret/g1/testdata.yaml",
        "input_validator_flags: 3\n",
    )]);
    let before = listing(&folder, "p");
    let found = &run(&folder, "check p wrong.py --json").exits(1).json()["counterexample"];
    assert_eq!(
        (&found["input"], &found["test"]),
        (&"3\n1 1 2\n".into(), &"secret/g1/long".into())
    );
    run(&folder, "check p right.py")
        .exits(0)
        .says("2 tests")
        .says("from edits of the tests");
    assert_eq!(folder.feed("solve p", "2\n3 4\n").exits(0).stdout, "4\n");
    assert!(run_gen(&folder, "p").lines().count() >= 2);

    let mut inside = folder.command("check . ../wrong.py --cases 5");
    assert_eq!(
        inside
            .current_dir(folder.path("p"))
            .output()
            .unwrap()
            .status
            .code(),
        Some(1)
    );
    assert_eq!(listing(&folder, "p"), before);
}

fn run_gen(folder: &Folder, package: &str) -> String {
    folder
        .run(&format!("gen {package} --seed 1 --count 3"))
        .exits(0)
        .stdout
}

#[test]
fn without_a_validator_that_runs_the_test_is_shown_whole() {
    let folder = kattis(&[("p/input_validators/valid.viva", "<n>")]);
    std::fs::remove_file(folder.path("p/input_validators/valid.py")).unwrap();
    run(&folder, "check p wrong.py")
        .exits(1)
        .says(LONG_TEST)
        .says("no validator can be run")
        .says("valid.viva");
}

#[test]
fn the_default_comparison_follows_its_flags() {
    for (flags, answer, printed, status) in [
        ("", "YES", "yes", 0),
        ("case_sensitive", "YES", "yes", 1),
        ("", "1 2", "1   2", 0),
        ("space_change_sensitive", "1 2", "1   2", 1),
        ("float_relative_tolerance 0.01", "1000", "1001", 0),
        ("float_absolute_tolerance 0.01", "1000", "1001", 1),
        ("float_tolerance 0.01", "NaN inf", "nan Inf", 0),
        ("unheard_of", "1", "1", 2),
    ] {
        let (settings, answer) = (format!("validator_flags: {flags}"), format!("{answer}\n"));
        let source = format!("print('{printed}')");
        let folder = with(&[
            ("p/problem.yaml", &settings),
            ("p/data/secret/1.in", "0\n"),
            ("p/data/secret/1.ans", &answer),
            ("sol.py", &source),
        ]);
        run(&folder, "check p sol.py").exits(status);
    }
}

#[test]
fn the_newer_version_has_constants_an_output_validator_and_groups() {
    let checker = "import sys\nif int(input()) == int(open(sys.argv[2]).read()) * {{one}}: sys.exit(42)\n\
        open(sys.argv[3] + 'judgemessage.txt', 'w').write('not the ' + sys.argv[4])\nsys.exit(43)\n";
    let folder = kattis(&[
        (
            "p/problem.yaml",
            "problem_format_version: 2025-09\ntype: scoring\nconstants: {one: 1}\n",
        ),
        ("p/output_validator/check.py", checker),
        (
            "p/data/test_group.yaml",
            "output_validator_args: [largest]\n",
        ),
        ("p/data/secret/g2/1.in", "2\n8 1\n"),
        ("p/data/secret/g2/1.ans", "8\n"),
    ]);
    run(&folder, "check p wrong.py")
        .exits(1)
        .says("not the largest")
        .says("g1 wrong answer on secret/g1/long")
        .says("g2 pass");
    folder.write("p/output_validator/check.py", "");
    run(&folder, "check p wrong.py")
        .exits(2)
        .says("the checker output_validator");
}

#[test]
fn tests_and_new_inputs_come_from_the_command_lines_in_generators_yaml() {
    let tree = "data:\n  secret:\n    data:\n      - one: {in: \"1\\n7\"}\n      - some: {generate: 'gen.py {seed}', count: 4..=6}\n";
    let seeded = format!("import random, sys\nrandom.seed(sys.argv[1])\n{GENERATOR}");
    let folder = kattis(&[
        ("p/generators/generators.yaml", tree),
        ("p/generators/gen.py", &seeded),
    ]);
    std::fs::remove_dir_all(folder.path("p/data/secret")).unwrap();
    run(&folder, "check p right.py")
        .exits(0)
        .says("5 tests")
        .says("gen.py");
    assert_eq!(run(&folder, "check p wrong.py --json").input(), "2\n1 2\n");
}

#[test]
fn an_interactive_package_is_judged_by_its_output_validator() {
    let interactor = "import sys\nsecret = int(open(sys.argv[1]).read())\nfor _ in range(7):\n    guess = int(input())\n    \
        print('=' if guess == secret else '<' if secret < guess else '>', flush=True)\n    if guess == secret: sys.exit(42)\nsys.exit(43)\n";
    let folder = with(&[
        ("p/problem.yaml", "validation: custom interactive\n"),
        ("p/output_validators/talk/talk.py", interactor),
        (
            "p/input_validators/valid.py",
            "exit(42 if 1 <= int(input()) <= 100 else 43)",
        ),
        ("p/submissions/accepted/a.py", GUESSER),
        ("p/data/secret/1.in", "93\n"),
        ("p/data/secret/1.ans", ""),
        ("wrong.py", &GUESSER.replace("1, 100", "1, 1")),
    ]);
    assert_eq!(run(&folder, "check p wrong.py --json").input(), "2\n");
}

#[test]
fn what_is_not_supported_or_is_malformed_is_refused_by_name() {
    for (file, text, said) in [
        ("p/problem.yaml", "type: [multi-pass]", "multi-pass"),
        ("p/problem.yaml", "type: submit-answer", "submit-answer"),
        (
            "p/problem.yaml",
            "problem_format_version: 1999",
            "version 1999",
        ),
        (
            "p/problem.yaml",
            "limits: {memory: lots}",
            "problem.yaml: memory must be",
        ),
        ("p/problem.yaml", "a: [", "line"),
        ("p/.timelimit", "soon", ".timelimit: the time limit"),
        (
            "p/generators/generators.yaml",
            "data: {secret: {data: {a: ../../x.py}}}",
            "leads outside",
        ),
    ] {
        run(&kattis(&[(file, text)]), "check p right.py")
            .exits(2)
            .says(said);
    }
}

const POLYGON: &str = r#"<problem><judging><testset name="tests">
<time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual"/><test method="generated" cmd="rising 50"/></tests></testset></judging>
<files><executables><executable><source path="files/rising.py" type="python.3"/></executable></executables></files>
<assets><validators><validator><source path="files/valid.py" type="python.3"/></validator></validators>
<solutions><solution tag="main"><source path="solutions/main.py" type="python.3"/></solution></solutions></assets></problem>"#;
const POLYGON_FILES: [(&str, &str); 5] = [
    ("p/problem.xml", POLYGON),
    ("p/tests/01", "1\r\n5\r\n"),
    (
        "p/files/rising.py",
        "import sys\nn = int(sys.argv[1])\nprint(n)\nprint(*range(1, n + 1))\n",
    ),
    ("p/files/valid.py", VALIDATOR),
    ("p/solutions/main.py", RIGHT),
];

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_polygon_package_generates_its_tests_as_a_folder_and_as_a_zip() {
    let folder = with(&[&POLYGON_FILES[..], &[("wrong.py", WRONG)]].concat());
    folder.write("packed.zip", zipped(&POLYGON_FILES));
    for package in ["p", "packed.zip"] {
        let found = &run(&folder, &format!("check {package} wrong.py --json"))
            .exits(1)
            .json()["counterexample"];
        assert_eq!(
            (&found["input"], &found["test"]),
            (&"2\n1 2\n".into(), &"tests/02".into())
        );
    }
}

#[test]
fn no_path_leads_out_of_a_package_and_a_huge_zip_is_refused() {
    let folder = with(&[
        ("p/problem.xml", &POLYGON.replace("tests/%02d<", "../%02d<")),
        ("wrong.py", WRONG),
    ]);
    run(&folder, "check p wrong.py")
        .exits(2)
        .says("leads outside the package");
    folder.write(
        "up.zip",
        zipped(&[("problem.xml", POLYGON), ("../escaped", "")]),
    );
    run(&folder, "check up.zip wrong.py")
        .exits(2)
        .says("../escaped leads outside");

    // The size that the zip's directory states is 24 bytes after the start of a file's record.
    let mut huge = zipped(&POLYGON_FILES);
    let record = huge
        .windows(4)
        .position(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    for (size, said) in [
        (3_u32 << 30, "more than 2 GiB"),
        (5, "not the one that the zip states"),
    ] {
        huge[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
        folder.write("huge.zip", &huge);
        run(&folder, "check huge.zip wrong.py").exits(2).says(said);
    }
}

#[test]
fn a_library_checker_problem_gets_its_parameters_and_common_headers() {
    require("g++");
    let program = |body: &str| {
        format!(
            "#include <cstdio>\n#include <cstdlib>\nint main(int, char** argv) {{ int a = 0, b = 0; {body} }}\n"
        )
    };
    let random = "struct Random { unsigned s; template <class T> T uniform(T lower, T upper) {\n\
        s = s * 1103515245 + 12345; return lower + (s >> 8) % (upper - lower + 1); } };\n";
    let generator =
        program("Random r{(unsigned)atoi(argv[1])}; printf(\"%lld\\n\", r.uniform(1LL, MOST));");
    let folder = with(&[
        ("common/random.h", random),
        (
            "math/p/info.toml",
            "timelimit = 2.0\n[[tests]]\nname = 'random.cpp'\nnumber = 2\n[params]\nMOST = 1_000_000\n",
        ),
        (
            "math/p/gen/random.cpp",
            &format!("#include \"random.h\"\n#include \"../params.h\"\n{generator}"),
        ),
        (
            "math/p/verifier.cpp",
            &format!(
                "#include \"params.h\"\n{}",
                program("scanf(\"%d\", &a); return a < 1 || a > MOST;")
            ),
        ),
        (
            "math/p/checker.cpp",
            &program(
                "fscanf(fopen(argv[2], \"r\"), \"%d\", &a); fscanf(fopen(argv[3], \"r\"), \"%d\", &b); return a != b;",
            ),
        ),
        (
            "math/p/sol/correct.cpp",
            &program("scanf(\"%d\", &a); printf(\"%d\\n\", a);"),
        ),
        ("wrong.py", "print(int(input()) % 1000000)"),
    ]);
    assert_eq!(
        folder
            .run("check math/p wrong.py --seed 1 --cases 300 --json")
            .input(),
        "1000000\n"
    );
    let uses_headers = program("scanf(\"%d\", &a); printf(\"%d\\n\", a);");
    folder.write(
        "right.cpp",
        format!("#include \"random.h\"\n{uses_headers}"),
    );
    folder.run("check math/p right.cpp --cases 1").exits(0);
    assert!(!folder.path("math/p/params.h").exists());
}

#[test]
fn a_long_test_that_resists_every_cut_gives_way_to_a_short_new_input() {
    let long = format!("60\n{}\n", ["77"; 60].join(" "));
    let folder = kattis(&[
        ("p/data/secret/g1/long.in", &long),
        ("p/data/secret/g1/long.ans", "77\n"),
        (
            "p/generators/generators.yaml",
            "data: {secret: {data: {a: 'gen.py {seed}'}}}",
        ),
        ("p/generators/gen.py", "print('3\\n31 41 59')"),
        (
            "rare.py",
            &WRONG.replace(
                "max(a[:-1] or a)",
                "max(a) + (a in ([77] * 60, [31, 41, 59]))",
            ),
        ),
    ]);
    assert_eq!(
        folder.run("check p rare.py --seed 1 --json").input(),
        "3\n31 41 59\n"
    );
}

#[test]
fn tests_that_are_not_stored_get_the_flags_in_generators_yaml() {
    let tree = "data:\n  secret:\n    test_group.yaml: {output_validator_args: [float_tolerance, 0.1]}\n    data:\n      \
        loose: {in: '1', ans: '1.05'}\n      strict: {in: '2', ans: '2.05', yaml: {output_validator_args: []}}\n";
    let folder = with(&[
        ("p/problem.yaml", "problem_format_version: 2025-09"),
        ("p/generators/generators.yaml", tree),
        ("sol.py", "print(input())"),
    ]);
    let ran = run(&folder, "check p sol.py --json").exits(1);
    assert_eq!(ran.json()["counterexample"]["test"], "secret/strict");
}
