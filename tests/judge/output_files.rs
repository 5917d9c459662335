//! Programs that write their output to a file.

use std::fs;

use twincheck_judge::{End, Error, Feed, Start};
use twincheck_testing::require;

use crate::fixture::*;

#[test]
fn every_language_may_answer_in_a_file() {
    #[rustfmt::skip]
    let sources = [
        ("gcc", "a.c", r#"#include <stdio.h>
            #define TASK "milk"
            int main(void) { freopen(TASK ".in", "r", stdin); freopen(TASK ".out", "w", stdout); putchar(getchar()); }"#),
        ("g++", "a.cpp", r#"#include <fstream>
            int main() { std::string task = "milk"; std::fstream in(task + ".in"); std::ofstream(task + ".out") << in.rdbuf(); }"#),
        ("python3", "a.py", "import sys\nsys.stdout = open('milk.out', 'a')\nprint(open('milk.in').read(), end='')"),
        ("node", "a.js", "const fs = require('fs'); fs.writeFileSync('milk.out', fs.readFileSync('milk.in')); console.log('done')"),
        ("javac", "Main.java", r#"import java.io.*; class Main { public static void main(String[] a) throws IOException {
                try (PrintWriter out = new PrintWriter(new FileWriter("milk.out"))) { out.write(new FileReader("milk.in").read()); } } }"#),
        ("go", "a.go", r#"package main; import ("io"; "os")
            func main() { in, _ := os.Open("milk.in"); out, _ := os.Create("milk.out"); io.Copy(out, in) }"#),
        ("rustc", "a.rs", r#"use std::fs::File;
            fn main() { std::io::copy(&mut File::open("milk.in").unwrap(), &mut File::create("milk.out").unwrap()).unwrap(); }"#),
    ];
    let folder = Folder::new();
    let own = ["milk.in", "milk.out"].map(|name| folder.write(name, "old"));
    for (tool, name, source) in sources {
        require(tool);
        let program = folder.build(name, source);
        for (input, start) in [("1", Start::Warm), ("2", Start::Warm), ("3", Start::Fresh)] {
            let run = program
                .run(Feed::stdin(input), ROOMY, start, &NEVER)
                .unwrap();
            assert_eq!(run.read_stdin, Some(true), "{name}");
            assert_eq!(
                (run.end, run.stdout),
                (End::Finished, input.into()),
                "{name}"
            );
        }
        assert!(
            has_note(&program, "reads milk.in and writes milk.out"),
            "{name}"
        );
    }
    assert!(own.iter().all(|path| fs::read(path).unwrap() == b"old"));
}

/// What is taken as the output of a script that can `save` a file's own name in it.
fn output_of(lines: &str, input: &str) -> Result<String, Error> {
    let source = format!("def save(name): open(name, 'w').write(name)\n{lines}");
    let run = build("a.py", source).run(Feed::stdin(input), ROOMY, Start::Fresh, &NEVER)?;
    assert_eq!(run.end, End::Finished, "{lines}");
    Ok(String::from_utf8(run.stdout).unwrap())
}

#[test]
fn the_answer_is_told_from_a_log() {
    require("python3");
    for (lines, expected) in [
        ("save('b.txt')", "b.txt"),
        ("save('b.txt'); save('debug.txt')", "b.txt"),
        ("save('b.txt'); save('output.txt')", "output.txt"),
        ("save('/no/such/folder/b.txt')", "/no/such/folder/b.txt"),
        (
            "import os; save('b.tmp'); os.rename('b.tmp', 'b.out')",
            "b.tmp",
        ),
        ("open('log.in'); save('log.out')", "log.out"),
        ("save('debug.out')", ""),
        ("save('run.log')", ""),
        ("log = save('steps.txt')", ""),
        ("save('steps.txt')\nif input() == 'never': print(1)", ""),
        ("save('out.txt'); print(input())", "1\n"),
    ] {
        assert_eq!(output_of(lines, "1").unwrap(), expected, "{lines}");
    }
}

#[test]
fn a_silent_program_with_a_file_of_unknown_use_is_neither_passed_nor_blamed() {
    require("python3");
    let source = "open('b.txt', 'w').write(input())\nif False: print()";
    let feed = Feed {
        expected_output: Some(2),
        ..Feed::stdin("1")
    };
    let error = build("a.py", source).run(feed, ROOMY, Start::Fresh, &NEVER);
    assert!(error.unwrap_err().to_string().contains("writes b.txt"));
}

#[test]
fn a_generator_may_write_its_input_to_a_file() {
    require("python3");
    for lines in ["", "save('data.out')", "print('done')"] {
        let output = output_of(&format!("save('data.in')\n{lines}"), "");
        assert_eq!(output.unwrap(), "data.in", "{lines}");
    }
}

#[test]
fn a_compiled_generator_may_write_a_file_in_many_jobs_at_once() {
    require("gcc");
    let folder = Folder::new();
    let own = folder.write("data.in", "old");
    let source = r#"#include <stdio.h>
        int main(int argc, char **argv) { freopen("data.in", "w", stdout); printf("%s", argv[1]); }"#;
    let program = &folder.build("gen.c", source);
    std::thread::scope(|scope| {
        for job in 0..4 {
            scope.spawn(move || {
                for seed in (0..10).map(|case| format!("{job}-{case}")) {
                    let args = &[seed.clone().into()];
                    let feed = Feed {
                        args,
                        ..Feed::default()
                    };
                    let run = program.run(feed, ROOMY, Start::Warm, &NEVER).unwrap();
                    assert_eq!(run.stdout, seed.as_bytes());
                }
            });
        }
    });
    assert_eq!(fs::read(own).unwrap(), b"old");
    assert_eq!(
        program.notes(),
        ["the program writes data.in, which is taken as its output"]
    );
}

#[test]
fn an_output_that_may_be_in_two_places_is_an_error() {
    require("python3");
    for (lines, input, named) in [
        ("save('a.txt'); save('b.txt')", "1", "a.txt and b.txt"),
        ("save('1.in'); save('2.in')", "", "1.in and 2.in"),
        (
            "open('input.txt'); save('output.txt'); print(1)",
            "1",
            "output.txt",
        ),
    ] {
        let error = output_of(lines, input).unwrap_err();
        assert!(matches!(error, Error::UnclearFiles { .. }), "{error}");
        assert!(error.to_string().contains(named), "{error}");
    }
}
