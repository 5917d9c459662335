//! Programs that read their input from a file.

use std::fs;

use twincheck_judge::{Feed, Start};
use twincheck_testing::require;

use crate::fixture::*;

#[test]
fn cpp_finds_the_input_under_every_name_it_opens() {
    require("g++");
    let folder = Folder::new();
    let own = ["src/input.txt", "input.txt", "far/input.txt", "notes.txt"]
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
            fscanf(fopen("HOME/far/input.txt", "r"), "%d", &e);
            fputs("overwritten", fopen("HOME/notes.txt", "w"));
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
fn a_file_in_a_conditional_block_is_provided_whenever_the_block_is_compiled() {
    require("gcc");
    for start in [
        "#define LOCAL\n#ifdef LOCAL",
        "#undef ONLINE_JUDGE\n#ifndef ONLINE_JUDGE",
        "#ifdef LOCAL\n#else",
    ] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{\n{start}\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nputchar(getchar()); }}"
        );
        assert_eq!(answer(&build("a.c", source), "1"), "1", "{start}");
    }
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
fn a_literal_that_looks_like_a_path_keeps_its_value() {
    let names = r#""/a.txt", "/data/b.in", "/c.out""#;
    for (tool, name, source) in [
        (
            "python3",
            "a.py",
            "names = [NAMES]\nprint(*names, sep='', end='')",
        ),
        (
            "node",
            "a.js",
            "const Path = x => x; process.stdout.write([NAMES].map(Path).join(''))",
        ),
        (
            "gcc",
            "a.c",
            r#"int printf(const char *, ...); int main(void) { printf("%s%s%s", NAMES); }"#,
        ),
        (
            "rustc",
            "a.rs",
            r#"fn main() { print!("{}", [NAMES].concat()); }"#,
        ),
    ] {
        require(tool);
        let program = build(name, source.replace("NAMES", names));
        assert_eq!(answer(&program, "1"), "/a.txt/data/b.in/c.out", "{name}");
        assert_eq!(program.notes(), [""; 0]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_old_input_is_never_read_whatever_its_name() {
    require("python3");
    for name in [
        "input.txt",
        "milk.in",
        "sub/a.inp",
        "mine.txt",
        "../test.dat",
    ] {
        let folder = Folder::new();
        let old = folder.write(&format!("src/{name}"), "old");
        let backwards: String = name.chars().rev().collect();
        let source = format!("print(open({backwards:?}[::-1]).read(), end='')");
        let program = folder.build("src/a.py", source);
        assert_eq!(
            answer(&program, "1") + &answer(&program, "2"),
            "12",
            "{name}"
        );
        assert_eq!(answer(&program, ""), "", "{name}");
        assert_eq!(fs::read(old).unwrap(), b"old");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_input_that_cannot_be_told_from_data_is_an_error() {
    require("python3");
    let folder = Folder::new();
    folder.write("a.txt", "1");
    folder.write("b.txt", "2");
    let program = folder.build("a.py", "print(open('a.txt').read(), open('b.txt').read())");
    let error = program.run(Feed::stdin("3"), ROOMY, Start::Fresh, &NEVER);
    assert!(error.unwrap_err().to_string().contains("a.txt and b.txt"));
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
