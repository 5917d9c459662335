//! The languages beyond the first five, and the dialects beyond the judge's.

use twincheck_judge::{End, Feed, Language, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

#[test]
fn javascript_of_either_kind_reads_its_input_and_recurses_deeply() {
    require("node");
    let depth = "const depth = n => n ? 1 + depth(n - 1) : 0;\n";
    for (name, start) in [
        (
            "a.js",
            "const text = require('fs').readFileSync('/dev/stdin', 'utf8');",
        ),
        (
            "a.js",
            "import fs from 'fs'; const text = await fs.readFileSync(0, 'utf8');",
        ),
        (
            "a.mjs",
            "const text = (await import('fs')).readFileSync('in', 'utf8');",
        ),
    ] {
        let program = build(name, format!("{depth}{start} console.log(depth(+text));"));
        assert_eq!(program.language(), Some(Language::JavaScript));
        assert_eq!(answer(&program, "300000"), "300000\n");
    }
    let endless = run(
        &build("a.js", format!("{depth}depth(-1)")),
        "",
        mebibytes(128),
    );
    let stderr = printable(&endless.stderr);
    assert!(
        stderr.contains("RangeError") && stderr.contains("a.js:1"),
        "{stderr}"
    );
}

#[test]
fn go_builds_whatever_its_file_is_called() {
    require("go");
    let source = "package main\nimport \"os\"\n\
        func main() { text, _ := os.ReadFile(`in put`); os.Stdout.Write(text[1:]) }";
    let program = build("_a_windows_test.go", source);
    assert_eq!(program.language(), Some(Language::Go));
    assert_eq!(answer(&program, "123"), "23");
    assert!(matches!(run(&program, "", ROOMY).end, End::Crashed(_)));
}

#[test]
fn kotlin_runs_fresh_and_warm_and_its_exception_has_a_line() {
    require("kotlinc");
    require("javac");
    let source = "package boj\nfun main() {\n\
        print(\"답 \" + readLine()!!.split(' ').map { it.toInt() }.sum()) }";
    let program = build("1 답.kt", source);
    assert_eq!(program.language(), Some(Language::Kotlin));
    assert_eq!(answer(&program, "1 2\n"), "답 3");
    for (input, expected) in [("3 4\nunread\n", "답 7"), ("5\n", "답 5")] {
        let run = program.run(Feed::stdin(input), ROOMY, Start::Warm, &NEVER);
        let run = run.unwrap();
        assert_eq!((&*printable(&run.stdout), run.warm), (expected, true));
    }
    let thrown = program.exception(&run(&program, "x\n", ROOMY)).unwrap();
    assert_eq!(thrown.place.unwrap().line, 3);
}

#[test]
fn pypy_runs_a_source_that_asks_for_it() {
    require("pypy3");
    let body = "import sys\nprint(sys.implementation.name, open('/dev/stdin').read())";
    for (name, start) in [
        ("a.py", "#!/usr/bin/env pypy3"),
        ("a.py", "import pypyjit"),
        ("a.pypy", ""),
    ] {
        let program = build(name, format!("{start}\n{body}"));
        assert_eq!(program.language(), Some(Language::PyPy));
        assert_eq!(answer(&program, "답"), "pypy 답\n");
    }
}

#[test]
fn a_source_gets_the_dialect_that_it_needs_and_a_note() {
    require("gcc");
    require("g++");
    require("rustc");
    let print = "extern \"C\" int putchar(int);";
    for (name, source, note) in [
        (
            "a.cpp",
            format!("{print} consteval int f() {{ return 55; }} int main() {{ putchar(f()); }}"),
            "as C++23",
        ),
        (
            "a.cpp",
            format!("{print} int main() throw(int) {{ putchar(55); }}"),
            "as C++14",
        ),
        (
            "a.c",
            "#include <cstdio>\nint main() { std::putchar(55); }".to_owned(),
            "end its name in .cpp",
        ),
        (
            "a.c",
            "int putchar(int); int main(void) { putchar(5'5); }".to_owned(),
            "as C23",
        ),
        (
            "a.rs",
            "fn main() { if let Some(n) = Some(7) && n > 0 { print!(\"{n}\") } }".to_owned(),
            "Rust 2024",
        ),
    ] {
        // The second build comes from the cache.
        for _ in 0..2 {
            let program = build(name, &source);
            assert_eq!(answer(&program, ""), "7");
            assert!(has_note(&program, note), "{:?}", program.notes());
        }
    }
}

#[test]
fn the_errors_shown_are_those_of_the_dialect_that_was_meant() {
    require("gcc");
    require("g++");
    for (name, source) in [
        (
            "a.cpp",
            "consteval int f() { return 1; }\nint main() { return typo; }",
        ),
        ("a.c", "#include <cstdio>\nint main() { return typo; }"),
    ] {
        let message = Folder::new()
            .try_build(name, source)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains("typo") && message.matches("error").count() == 1,
            "{message}"
        );
    }
}

#[test]
fn old_c_is_accepted_by_a_compiler_that_would_refuse_it() {
    require("clang");
    if is_repeat() {
        let source = "#include <stdlib.h>\ncmp(int *a, int *b) { return *a - *b; }\n\
            main() { int a[] = {56, 55}; qsort(a, 2, sizeof *a, cmp); putchar(*a); }";
        return assert_eq!(answer(&build("a.c", source), ""), "7");
    }
    // The defaults since Clang 16 and GCC 14.
    let strict = "clang -Werror=implicit-int -Werror=implicit-function-declaration \
        -Werror=incompatible-pointer-types";
    assert_passes(Folder::new().repeat_test().env("CC", strict));
}

#[test]
fn an_invisible_character_in_copied_code_gets_a_hint() {
    require("gcc");
    require("python3");
    let message = |name, source| {
        Folder::new()
            .try_build(name, source)
            .unwrap_err()
            .to_string()
    };
    assert!(
        message("a.c", "/*\n*/int\u{a0}main(void) {}").contains("a.c:2 holds a non-breaking space")
    );
    assert!(message("a.py", "\n\nprint(\u{200b}1)").contains("a.py:3 holds a zero-width"));
    assert!(!message("a.py", "print('\u{a0}' +) # \u{200b}").contains("hint"));
}

#[test]
fn old_cpp_is_built_in_the_standard_that_it_was_written_for() {
    require("g++");
    for (body, standard) in [
        ("char s[9]; gets(s); auto t = s; puts(t);", "C++11"),
        ("int decltype = 7; printf(\"%d\\n\", decltype);", "C++98"),
    ] {
        let program = build(
            "a.cpp",
            format!("#include <cstdio>\nint main() {{ {body} }}"),
        );
        assert_eq!(answer(&program, "7\n"), "7\n");
        assert!(has_note(&program, standard), "{:?}", program.notes());
    }
}

#[test]
fn python_2_runs_as_itself_or_is_refused_as_a_missing_toolchain() {
    for (name, first_line) in [("a.py2", ""), ("a.py", "#!/usr/bin/env python2\n")] {
        match Folder::new().try_build(name, format!("{first_line}print input() / 2 # é")) {
            Ok(program) => assert_eq!(answer(&program, "7"), "3\n"),
            Err(error) => assert!(error.is_missing_toolchain(), "{error}"),
        }
    }
}

#[test]
fn an_unknown_language_is_told_from_a_source_that_does_not_compile() {
    require("gcc");
    for (name, is_missing) in [("a.hs", true), ("a.c", false)] {
        let error = Folder::new().try_build(name, "?").unwrap_err();
        assert_eq!(error.is_missing_toolchain(), is_missing);
    }
}
