//! Programs that read their input from a file.

use std::fs;

use twincheck_judge::{Feed, Start};
use twincheck_testing::require;

use crate::fixture::*;

#[test]
fn cpp_finds_the_input_under_every_name_it_opens() {
    require("g++");
    let folder = Folder::new();
    let own = ["src/input.txt", "input.txt", "absolute.txt", "result.txt"]
        .map(|name| folder.write(name, "999"));
    let source = r#"#include <cstdio>
        #include <fstream>
        const char quote = '"'; const int big = 1'000;
        int main() {
            int a, b, c, d, e;
            freopen("input.txt", "r", stdin); scanf("%d", &a);
            std::ifstream one("./data/in"); one >> b;
            std::ifstream two; two.open(R"(../../input.txt)"); two >> c;
            fscanf(fopen("C:\\Users\\나\\입력.txt", "r"), "%d", &d);
            fscanf(fopen("HOME/absolute.txt", "r"), "%d", &e);
            fputs("overwritten", fopen("HOME/result.txt", "w"));
            printf("%d", a + b + c + d + e);
        }"#;
    let program = folder.build(
        "src/a.cpp",
        source.replace("HOME/", folder.path("").to_str().unwrap()),
    );
    assert_eq!(answer(&program, "100\n"), "500");
    assert_eq!(answer(&program, "1"), "5");
    assert!(has_note(&program, "input.txt"));
    assert!(own.iter().all(|path| fs::read(path).unwrap() == b"999"));
}

#[test]
fn a_name_that_is_never_opened_gets_no_note() {
    require("gcc");
    let source = r#"#include <stdio.h>
        int main(void) {
            // freopen("old.txt", "r", stdin);
        #ifndef ONLINE_JUDGE
            freopen("input.txt", "r", stdin);
        #endif
            puts("see notes.txt");
        }"#;
    let program = build("a.c", source);
    assert_eq!(answer(&program, "1"), "see notes.txt\n");
    assert_eq!(program.notes(), [""; 0]);
}

#[test]
fn a_program_that_probes_for_a_file_finds_none_as_on_a_judge() {
    require("gcc");
    require("python3");
    require("node");
    let sources = [
        (
            "a.c",
            r#"#include <stdio.h>
            int main(void) {
                if (fopen("input.txt", "r")) { freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); }
                putchar(getchar());
            }"#,
        ),
        (
            "a.py",
            "import sys\ntry:\n sys.stdin = open('in.txt'); print('debugging')\nexcept OSError: pass\nprint(input(), end='')",
        ),
        (
            "a.js",
            r#"const fs = require('fs'), local = fs.existsSync(`input.txt`);
            const text = fs.readFileSync(local ? 'input.txt' : '/dev/stdin', 'utf8');
            if (local) fs.writeFileSync('output.txt', text); else process.stdout.write(text);"#,
        ),
    ];
    for (name, source) in sources {
        let program = build(name, source);
        assert_eq!(
            answer(&program, "1") + &answer(&program, "2"),
            "12",
            "{name}"
        );
        assert_eq!(program.notes(), [""; 0]);
    }
}

#[test]
fn an_answer_that_only_goes_to_a_file_is_pointed_out() {
    require("python3");
    let program = build(
        "a.py",
        "open('output.txt', 'w').write(open('input.txt').read())",
    );
    assert_eq!(answer(&program, "1"), "");
    assert!(has_note(&program, "reads input.txt") && has_note(&program, "write to output.txt"));
}

#[test]
fn python_finds_the_input_and_nothing_from_the_run_before() {
    require("python3");
    let source = r#"import os, sys
sys.stdin = open('../input.txt')  # it's not open("other.txt")
NAME = "sample_input.txt"
here = os.path.dirname(__file__)
print(input(), open(NAME).read(), open(here + "/beside.txt").read(), os.path.exists("le" + "ft"))
os.makedirs("le" + "ft/behind")
os.remove(NAME)
"#;
    let program = build("a.py", source);
    assert_eq!(answer(&program, "1"), "1 1 1 False\n");
    assert_eq!(answer(&program, "2"), "2 2 2 False\n");
    assert!(!has_note(&program, "other.txt"));
}

#[test]
fn java_finds_the_input_warm_and_fresh() {
    require("javac");
    let source = r#"import java.io.*; import java.util.*;
        class Main { public static void main(String[] args) throws IOException {
            System.setIn(new FileInputStream("res/입력.txt"));
            System.out.print(new Scanner(System.in).nextInt() + new Scanner(new File("../in")).nextInt());
        } }"#;
    let program = build("Main.java", source);
    for (input, start, expected) in [
        ("1", Start::Fresh, "2"),
        ("10", Start::Warm, "20"),
        ("2", Start::Warm, "4"),
        ("3", Start::Fresh, "6"),
    ] {
        let run = program
            .run(Feed::stdin(input), ROOMY, start, &NEVER)
            .unwrap();
        assert_eq!(
            (&run.stdout[..], run.peak_memory.is_none()),
            (expected.as_bytes(), start == Start::Warm)
        );
    }
}
