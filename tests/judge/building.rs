//! Languages, encodings, paths and the errors of a build.

use std::path::Path;

use twincheck_judge::{End, Error, Language, Program};
use twincheck_testing::{available, require};
use twincheck_text::printable;

use crate::fixture::*;

const AWKWARD: &str = "백준 풀이/it's \"$(x)\"; a=b/-o 청소년 상어";

#[test]
fn c_builds_with_the_judges_flags_from_an_awkward_path() {
    require("gcc");
    let source = r#"#include <math.h>
        #include <stdio.h>
        int main(void) { double class; scanf("%lf", &class); printf("%g", cbrt(class) + ONLINE_JUDGE + BOJ); }"#;
    let program = build(&format!("{AWKWARD}.c"), source);
    assert_eq!(program.language(), Some(Language::C));
    assert_eq!(answer(&program, "27"), "5");
    assert!(program.notes().is_empty());
}

#[test]
fn a_capital_c_means_cpp17() {
    require("g++");
    let program = build(
        "@sol.C",
        "#include <cstdio>\nint main() { std::printf(\"%ld\", __cplusplus); }",
    );
    assert_eq!(program.language(), Some(Language::Cpp));
    assert_eq!(answer(&program, ""), "201703");
}

#[test]
fn rust_builds_and_reports_its_panics() {
    require("rustc");
    let source = r#"fn first<'a>(text: &'a str) -> &'a str { text.trim() } /* /* " */ "not.txt" */
        fn main() {
            let n: usize = first(&std::fs::read_to_string(r"in put").unwrap()).parse().unwrap();
            println!("{}", vec![1u8; n.max(3)][n % 4]);
        }"#;
    let program = build(&format!("{AWKWARD}.rs"), source);
    assert_eq!(answer(&program, "2\n"), "1\n");
    assert!(has_note(&program, "reads in put;"), "{:?}", program.notes());
    let panicked = run(&program, "3", ROOMY);
    assert_eq!(panicked.end, crashed("exit status 101 (panic)"));
    assert!(!printable(&panicked.stderr).contains("twincheck-"));
    assert_eq!(
        run(&program, "1000000000000000000", ROOMY).end,
        End::MemoryLimit
    );
}

#[test]
fn sources_are_read_in_any_common_encoding() {
    require("python3");
    let text = "# -*- coding: cp949 -*-\r\nprint('답', len('답'))\r\n";
    let utf16 = |bom: &str, order: fn(u16) -> [u8; 2]| {
        format!("{bom}{text}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let encodings: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{text}").into(),
        cp949(text),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
        utf16("", u16::to_le_bytes),
    ];
    for source in encodings {
        assert_eq!(
            answer(&build(&format!("{AWKWARD}.py"), source), ""),
            "답 1\n"
        );
    }
}

#[test]
fn a_script_may_be_named_after_a_module_that_it_imports() {
    require("python3");
    let program = build("queue.py", "import queue\nprint(queue.Queue().qsize())");
    assert_eq!(answer(&program, ""), "0\n");
}

#[test]
fn compile_errors_name_the_users_file_and_are_safe_and_short() {
    for (tool, name, source, place) in [
        (
            "gcc",
            "내 답.c",
            "\n#error \x1b[2J\n".repeat(500),
            "내 답.c:2",
        ),
        (
            "g++",
            "내 답.cpp",
            "\nint main() { return x; }".to_owned(),
            "내 답.cpp:2",
        ),
        (
            "javac",
            "내 답.java",
            "public class A {\nint x = ; // \x1b[2J\n}".to_owned(),
            "내 답.java:2",
        ),
        (
            "python3",
            "내 답.py",
            "\nprint(1 +) # \x1b[2J".to_owned(),
            "내 답.py\", line 2",
        ),
        (
            "node",
            "내 답.js",
            "\nlet = = 1 // \x1b[2J".to_owned(),
            "내 답.js:2",
        ),
        (
            "go",
            "내 답.go",
            "package main\nfunc main() { x }".to_owned(),
            "내 답.go:2",
        ),
        (
            "rustc",
            "내 답.rs",
            "\nfn main() { x }".to_owned(),
            "내 답.rs:2",
        ),
    ] {
        if !available(tool) {
            continue;
        }
        let Err(Error::Compile { message, .. }) = Folder::new().try_build(name, source) else {
            panic!("{name} has to be a compile error");
        };
        assert!(message.contains(place), "{message}");
        assert!(
            !message.contains('\x1b') && !message.contains("twincheck-"),
            "{message}"
        );
        assert!(message.lines().count() <= 31, "{message}");
    }
}

#[test]
fn warnings_neither_hide_an_error_nor_excuse_one() {
    require("g++");
    let source =
        "#warning noise\n".repeat(50) + "int main() { char narrow[] = {300}; auto modern = 1; }";
    let message = Folder::new()
        .try_build("a.cpp", source)
        .unwrap_err()
        .to_string();
    assert!(
        message.contains("a.cpp:51") && !message.contains("noise"),
        "{message}"
    );
}

#[test]
fn broken_text_is_a_compile_error_and_never_a_panic() {
    require("gcc");
    let sources: [&[u8]; 7] = [
        b"",
        b"\"\\",
        b"/*",
        b"R\"(",
        b"'",
        b"\xff\xfe\x00",
        b"\x7fELF\x02\xc3\x28#\"\xe1",
    ];
    for source in sources {
        assert!(matches!(
            Folder::new().try_build("a.c", source),
            Err(Error::Compile { .. })
        ));
    }
}

#[test]
fn a_path_that_is_no_source_says_why() {
    let folder = Folder::new();
    folder.write("folder.cpp/inside", "");
    folder.write("my sol.rb", "");
    folder.write("notes.txt", "");
    for (name, words) in [
        ("missing.cpp", "No such file"),
        ("folder.cpp", "not a file"),
        ("notes.txt", "language"),
        ("my sol.rb", "\n  -- ruby '/"),
    ] {
        let message = Program::build(&folder.path(name), &folder.recipe(), &NEVER)
            .unwrap_err()
            .to_string();
        assert!(
            message.contains(name) && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn a_missing_or_broken_toolchain_is_named() {
    if is_repeat() {
        let message = |name| Folder::new().try_build(name, "").unwrap_err().to_string();
        assert!(message("a.cpp").contains("cannot find g++ on PATH: install"));
        assert!(message("a.java").contains("cannot find javac on PATH: install"));
        assert!(message("a.c").contains("CC is set to `no-such-cc -O1`, which names no program"));
        assert!(message("a.go").contains("TMPDIR chooses another place"));
        assert!(message("a.rs").contains("no default toolchain"));
        return;
    }
    let folder = Folder::new();
    folder.script(
        "bin/go",
        "#!/bin/sh\n[ $1 = version ] || { echo No space left on device; exit 1; }",
    );
    folder.script(
        "bin/rustc",
        "#!/bin/sh\necho no default toolchain >&2; exit 1",
    );
    assert_passes(
        folder
            .repeat_test()
            .env("PATH", folder.path("bin"))
            .env("CC", "no-such-cc -O1"),
    );
}

#[test]
fn linking_falls_back_when_it_cannot_be_static() {
    require("gcc");
    if is_repeat() {
        let program = Program::build(Path::new("-sum.c"), &cached_in("cache"), &NEVER).unwrap();
        assert_eq!(answer(&program, "1 2"), "3\n");
        return;
    }
    let folder = Folder::new();
    folder.write("-sum.c", SUM_C);
    let wrapper = r#"#!/bin/sh
        case "$*" in *-static*) echo 'ld: cannot find -lc' >&2; : > refused; exit 1;; esac
        PATH="${PATH#*:}" exec gcc "$@""#;
    folder.script("bin/gcc", wrapper);
    let path = format!(
        "{}:{}",
        folder.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    assert_passes(folder.repeat_test().env("PATH", path));
    assert!(folder.path("refused").exists());
}

#[test]
fn a_python_shim_is_passed_only_once() {
    require("python3");
    if is_repeat() {
        let built = Program::build(Path::new("sol.py"), &cached_in("cache"), &NEVER).unwrap();
        for program in [built, command(&["python3", "sol.py"]).unwrap()] {
            let before = std::fs::read("calls").unwrap();
            assert_eq!(answer(&program, ""), "7\n");
            assert_eq!(std::fs::read("calls").unwrap(), before);
        }
        // pyenv is not even asked again, until its choice may have changed.
        let calls_after_a_build = || {
            Program::build(Path::new("sol.py"), &cached_in("cache"), &NEVER).unwrap();
            std::fs::read("calls").unwrap().len()
        };
        let before = std::fs::read("calls").unwrap().len();
        assert_eq!(calls_after_a_build(), before);
        std::fs::write(".python-version", "system").unwrap();
        assert_eq!(calls_after_a_build(), before + 1);
        return;
    }
    let folder = Folder::new();
    folder.write("sol.py", "print(7)");
    folder.write("versions/one", "");
    folder.script(
        "shims/python3",
        "#!/bin/sh\n# PYENV_ROOT\necho >> calls; rm -f .python-version; PATH=\"${PATH#*:}\" exec python3 \"$@\"",
    );
    let path = format!(
        "{}:{}",
        folder.path("shims").display(),
        std::env::var("PATH").unwrap()
    );
    assert_passes(folder.repeat_test().env("PATH", path));
}
