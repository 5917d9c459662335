//! Undefined behaviour, told in one line.

use std::path::Path;

use twincheck_judge::{Error, Feed, Sanitized};
use twincheck_testing::require;

use crate::fixture::*;

const START: &str = "/* A comment
   of two lines. */
#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <vector>
const int MOST = 999; long long wide[MOST + 1];
int a[1000], grid[5][7], n, sink; int *pointer; std::vector<int> v(3), none;
";

/// A statement that goes wrong when `n` is 1000, and the words for it.
#[rustfmt::skip]
const FLAWS: [(&str, &str); 24] = [
    ("sink = grid[0][0] + a[n];", "index 1000 is past the end of a[1000]"),
    ("a[a[1] + 999 - n] = 1;", "index -1 is before the start of a[1000]"),
    ("sink = grid[sink][n - 993];", "index 7 is past the end of grid[sink][7]"),
    ("sink = grid[n][0];", "index 1000 is past the end of grid[5][7]"),
    ("sscanf(\"1\", \"%d\", a + n);", "index 1000 is past the end of a[1000]"),
    ("std::istringstream in(\"1\"); in >> a[n];", "index 1000 is past the end of a[1000]"),
    ("std::istringstream in(\"1 2\"); in >> sink >> wide[n * sink];", "index 1000 is past the end of wide[1000]"),
    ("int local[4] = {}; pointer = local; sink = pointer[n - 996];", "index 4 is past the end of local[4]"),
    ("memset(grid, 0, n);", "a write past the end of grid, which has 140 bytes"),
    ("pointer = new int[n]; pointer[n] = 1;", "a write past the end of an allocated block of 4000 bytes"),
    ("pointer = &v[0]; v.resize(n); sink = *pointer;", "a read of memory that was freed, or that a growing container has left"),
    ("sink = *pointer;", "a null pointer is used"),
    ("sink = n * 3000000;", "signed overflow: 1000 * 3000000 does not fit in int"),
    ("sink = 1 / (n - 1000);", "division by zero"),
    ("sink = 1 << (n - 960);", "a shift by 40 bits, but int has only 32"),
    ("sink = none.back();", "back() of an empty vector"),
    ("sink = v[n];", "an index is outside its vector"),
    ("sink = v.at(n);", "uncaught std::out_of_range: position 1000, but the size is 3"),
    ("throw n;", "uncaught exception of type int"),
    ("assert(n < 5);", "assert(n < 5) fails"),
    ("abort();", "the program aborts"),
    ("sink = [](int x) -> int { if (x < 5) return 1; }(n);", "this function ends without returning a value"),
    ("struct R { static int f(int x) { return x ? f(x + 1) ^ f(x) : 0; } }; sink = R::f(n);", "stack overflow: the recursion is endless, or too deep"),
    ("fputs(\"a.cpp:1:1: runtime error: mine\\n\\n\", stderr); sink = 1 % (n - 1000);", "division by zero"),
];

/// What right programs do: it leaks, shifts into the sign, recurses deeply and fails by choice.
const HARMLESS: &str = "struct R { static int f(int x) { return x ? f(x - 1) ^ x : 0; } }; \
    int empty[n - 1000]; memcpy(empty, pointer, n - 1000); delete new int[n]; pointer = new int; \
    pointer = a + n; sink = (n - 999) << 31 ^ -n << 1 ^ R::f(300000); \
    fputs(\"a.cpp:1:1: runtime error: mine\\n\", stderr); exit(1);";

fn finds_each_flaw_on_its_line() {
    let statements = FLAWS.iter().map(|(code, _)| *code).chain([HARMLESS]);
    let (mut source, mut calls) = (START.to_owned(), String::new());
    for (number, code) in statements.enumerate() {
        source += &format!("  void f{number}() {{ {code} }}\n");
        calls += &format!("f{number},");
    }
    source += &format!("void (*all[])() = {{{calls}}};\n");
    source += "int main() { int which; scanf(\"%d %d\", &which, &n); all[which](); }";
    let folder = Folder::new();
    let path = folder.write("내 답.cpp", source);
    let program = Sanitized::build(&path, &folder.recipe(), &NEVER)
        .unwrap()
        .unwrap();
    let flaw = |number: usize| {
        let input = format!("{number} 1000");
        program
            .flaw(Feed::stdin(&input), mebibytes(32), &NEVER)
            .unwrap()
    };
    let mut wrong = Vec::new();
    for (number, (code, words)) in FLAWS.into_iter().enumerate() {
        let found = flaw(number).unwrap_or_else(|| panic!("nothing is found in {code}"));
        let line = START.lines().count() + 1 + number;
        if found.to_string() != format!("{}:{line}: {words}", path.display())
            || found.stack_overflow != words.starts_with("stack")
            || !found
                .place
                .as_ref()
                .is_some_and(|place| place.code.contains(code))
        {
            wrong.push(format!("{code}\n  {found}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert_eq!(flaw(FLAWS.len()), None);
}

#[test]
fn gcc_finds_each_flaw_on_its_line() {
    require("g++");
    finds_each_flaw_on_its_line();
}

#[test]
fn clang_finds_each_flaw_on_its_line() {
    require("clang++");
    if is_repeat() {
        return finds_each_flaw_on_its_line();
    }
    assert_passes(Folder::new().repeat_test().env("CXX", "clang++"));
}

#[test]
fn c_is_checked_with_its_input_file_and_other_languages_are_not_checked() {
    require("gcc");
    let folder = Folder::new();
    let build =
        |name, source| Sanitized::build(&folder.write(name, source), &folder.recipe(), &NEVER);
    assert!(build("a.py", "").unwrap().is_none());
    let source = "#include <stdio.h>\nint main(void) {\n char word[4];\n\
        freopen(\"input.txt\", \"r\", stdin); scanf(\"%s\", word); }";
    let program = build("a.c", source).unwrap().unwrap();
    let flaw = |input| program.flaw(Feed::stdin(input), ROOMY, &NEVER).unwrap();
    assert_eq!(flaw("abc"), None);
    let found = flaw("abcd").unwrap().to_string();
    assert!(
        found.ends_with("a.c:4: a write past the end of word, which has 4 bytes"),
        "{found}"
    );
}

#[test]
fn a_missing_runtime_is_told_apart() {
    require("gcc");
    if is_repeat() {
        let recipe = Folder::new().recipe();
        let error = Sanitized::build(Path::new("a.c"), &recipe, &NEVER).unwrap_err();
        assert!(matches!(error, Error::NoSanitizer { .. }));
        return assert!(error.to_string().contains("install libasan"));
    }
    let folder = Folder::new();
    folder.write("a.c", SUM_C);
    let wrapper = r#"#!/bin/sh
        case "$*" in *-fsanitize*) echo 'ld: cannot find -lasan' >&2; exit 1;; esac
        exec gcc "$@""#;
    assert_passes(folder.repeat_test().env("CC", folder.script("cc", wrapper)));
}
