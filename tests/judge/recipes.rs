//! What a recipe and the user's variables add to a build.

use std::path::Path;

use twincheck_judge::{Error, Feed, Language, Program, Recipe, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

#[test]
fn headers_are_found_in_the_recipes_order_and_every_part_of_it_counts() {
    require("gcc");
    let folder = Folder::new();
    for (place, names) in [("first", "ab"), ("src", "abc"), ("last", "abcde")] {
        for name in names.chars() {
            folder.write(&format!("{place}/{name}.h"), format!("\"{place} \""));
        }
    }
    folder.write("last/stdio.h", "#error the system's comes first");
    let source = "#include <stdio.h>\nint main(void) { printf(\n#include <a.h>\n#include \"b.h\"\n\
        #include \"c.h\"\n#include \"d.h\"\n#include <e.h>\nPRELUDE FLAG \"%d %ld\", __LINE__, __STDC_VERSION__); }";
    let mut recipe = Recipe {
        text: Some(source.to_owned()),
        language: Some(Language::C),
        dialect: Some("gnu99".to_owned()),
        headers: vec![("a.h".to_owned(), "\"made \"".to_owned())],
        include_first: vec![folder.path("first")],
        include_last: vec![folder.path("last")],
        prelude: Some("#define PRELUDE \"p\"\n\n".to_owned()),
        flags: vec!["-DFLAG=\"f\"".to_owned()],
        ..folder.recipe()
    };
    let printed = |recipe: &Recipe| {
        let program = Program::build(&folder.path("src/nowhere"), recipe, &NEVER);
        answer(&program.unwrap(), "")
    };
    assert_eq!(printed(&recipe), "made first src last last pf8 199901");
    recipe.headers[0].1 = "\"remade \"".to_owned();
    assert!(printed(&recipe).starts_with("remade"));
    recipe.prelude = Some("#define PRELUDE \"q\"".to_owned());
    assert!(printed(&recipe).contains("qf8"));
    recipe.flags = vec!["-DFLAG=\"g\"".to_owned()];
    assert!(printed(&recipe).contains("qg8"));
    recipe.dialect = None;
    assert!(printed(&recipe).ends_with("201112"));
}

#[test]
fn a_missing_header_is_named() {
    require("g++");
    let built = Folder::new().try_build("a.cpp", "#include \"testlib.h\"");
    assert!(matches!(built, Err(Error::MissingHeader { header, .. }) if header == "testlib.h"));
}

#[test]
fn a_python_prelude_runs_before_each_case_and_a_helper_finds_its_siblings() {
    require("python3");
    let folder = Folder::new();
    folder.write("src/tools.py", "WORD = 'beside'");
    folder.write(
        "src/random.py",
        "raise SystemExit('a standard module is hidden')",
    );
    let source = "import os, random, sys, tools\n\
        print(random.random(), tools.WORD, __name__, 'secret' in globals(), sys.argv[1:], os.path.isfile(__file__))\n\
        1 / int(input())";
    let recipe = Recipe {
        prelude: Some(
            "import random, sys\nsecret = sys.argv[1]\nrandom.random = lambda: secret".into(),
        ),
        ..folder.recipe()
    };
    let program = Program::build(&folder.write("src/gen.py", source), &recipe, &NEVER).unwrap();
    for (word, start) in [("a", Start::Fresh), ("b", Start::Warm), ("c", Start::Warm)] {
        let feed = Feed {
            args: &[word.into()],
            ..Feed::stdin("0")
        };
        let run = program.run(feed, ROOMY, start, &NEVER).unwrap();
        let expected = format!("{word} beside __main__ False ['{word}'] True\n");
        assert_eq!(printable(&run.stdout), expected);
        assert!(printable(&run.stderr).contains("gen.py\", line 3"));
    }
}

#[test]
fn the_users_variables_choose_the_tools_and_their_flags() {
    require("gcc");
    require("g++");
    require("pypy3");
    if is_repeat() {
        let c = build(
            "a.c",
            "int putchar(int); int main(void) { putchar(FROM_CC); }",
        );
        assert_eq!(answer(&c, ""), "C");
        // This library, like Apple's, has no <bits/stdc++.h>.
        let source =
            "#include <bits/stdc++.h>\nint main() { printf(\"%s %ld\", WORDS, __cplusplus); }";
        let cpp = Program::build(
            &Folder::new().write("a.cpp", source),
            &cached_in("cache"),
            &NEVER,
        );
        assert_eq!(answer(&cpp.unwrap(), ""), "a b 201402");
        assert!(Path::new("used").exists());
        return assert_eq!(build("a.py", "").language(), Some(Language::PyPy));
    }
    let folder = Folder::new();
    folder.write("library/cstdio", "#include <stdio.h>");
    let compiler = folder.script("my compiler", "#!/bin/sh\n: > used; exec g++ \"$@\"");
    let flags = r#"-nostdinc++ -isystem library -std=c++14 '-DWORDS="a b"'"#;
    let mut test = folder.repeat_test();
    test.env("CC", "gcc -DFROM_CC=67").env("CXX", compiler);
    assert_passes(test.env("CXXFLAGS", flags).env("PYTHON", "pypy3"));
}

#[test]
fn a_program_of_several_files_is_rebuilt_when_any_of_them_changes() {
    let programs = [
        (
            "g++",
            "cpp",
            "#include <cstdio>\nint part();\nint main() { printf(\"%d\", part()); }",
            "int part() { return N; }",
        ),
        (
            "javac",
            "java",
            "class A { public static void main(String[] a) { System.out.print(Other.N_); } }",
            "class Other { static int N_ = N; }",
        ),
        (
            "go",
            "go",
            "package main\nimport \"fmt\"\nfunc main() { fmt.Print(part) }",
            "package main\nvar part = N;",
        ),
    ];
    programs.iter().for_each(|(tool, ..)| require(tool));
    for (_, extension, main, part) in programs {
        let folder = Folder::new();
        let main = folder.write(&format!("a.{extension}"), main);
        for number in ["1", "2"] {
            let part = part.replace("N;", &format!("{number};"));
            let part = folder.write(&format!("lib/part.{extension}"), part);
            let recipe = Recipe {
                more_sources: vec![main.clone(), part, folder.write("notes.txt", "?")],
                ..folder.recipe()
            };
            let program = Program::build(&main, &recipe, &NEVER).unwrap();
            assert_eq!(answer(&program, ""), number, "{extension}");
        }
    }
}

#[test]
fn a_folder_to_write_in_is_empty_for_each_run_warm_or_fresh() {
    require("python3");
    let source = "import sys\nif input() == 'y': open(sys.argv[1] + 'said', 'a').write('no')";
    let program = build("a.py", source);
    for start in [Start::Fresh, Start::Warm] {
        for (input, said) in [("y", "no"), ("y", "no"), ("n", "")] {
            let feed = Feed {
                args: &["feedback/".into()],
                folders: &["feedback/"],
                collect: &["feedback/said"],
                ..Feed::stdin(input)
            };
            let run = program.run(feed, ROOMY, start, &NEVER).unwrap();
            assert_eq!(run.collected, [said.as_bytes()]);
        }
    }
}
