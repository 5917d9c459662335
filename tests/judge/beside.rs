//! Programs that use the files and modules beside their source.

use std::fs;

use twincheck_judge::{End, Feed, Program, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

/// What it prints, which has to be the same warm and fresh.
fn printed(program: &Program, feed: Feed) -> String {
    let outputs = [Start::Warm, Start::Warm, Start::Fresh].map(|start| {
        let run = program.run(feed, ROOMY, start, &NEVER).unwrap();
        assert_eq!(run.end, End::Finished, "{}", printable(&run.stderr));
        printable(&run.stdout).trim().to_owned()
    });
    assert!(outputs.iter().all(|it| *it == outputs[0]), "{outputs:?}");
    outputs[0].clone()
}

#[test]
fn every_language_reads_a_file_whose_name_it_computes() {
    #[rustfmt::skip]
    let sources = [
        ("python3", "a.py", "import pathlib\nprint((pathlib.Path(__file__).resolve().parent / f'../data/{input()}.txt').read_text())"),
        ("python3", "b.py", "import glob\nprint(open(glob.glob('../*/' + input() + '.*')[0]).read())"),
        ("node", "a.js", "const fs = require('fs'); console.log(fs.readFileSync(`${__dirname}/../data/${fs.readFileSync(0)}.txt`, 'utf8'))"),
        ("g++", "a.cpp", r#"#include <fstream>
            #include <iostream>
            int main(int, char **argv) { std::string own = argv[0], name; std::cin >> name;
                std::cout << std::ifstream(own.substr(0, own.rfind('/')) + "/../data/" + name + ".txt").rdbuf(); }"#),
        ("javac", "Main.java", r#"import java.util.Scanner; class Main { public static void main(String[] a) throws Exception {
                System.out.println(new Scanner(new java.io.File("../data", new Scanner(System.in).next() + ".txt")).next()); } }"#),
        ("go", "a.go", r#"package main; import ("fmt"; "os")
            func main() { var name string; fmt.Scan(&name); text, _ := os.ReadFile("../data/" + name + ".txt"); fmt.Print(string(text)) }"#),
        ("rustc", "a.rs", r#"fn main() { let name = std::io::read_to_string(std::io::stdin()).unwrap();
                print!("{}", std::fs::read_to_string(format!("../data/{name}.txt")).unwrap()); }"#),
    ];
    let folder = Folder::new();
    folder.write("data/1.txt", "one");
    folder.write("data/2.txt", "two");
    for (tool, name, source) in sources {
        require(tool);
        let program = folder.build(&format!("src/{name}"), source);
        let words = ["1", "2"].map(|input| printed(&program, Feed::stdin(input)));
        assert_eq!(words, ["one", "two"], "{name}");
        assert!(!has_note(&program, ".txt"), "{name}");
    }
}

#[test]
fn data_stays_data_beside_an_input_in_any_place() {
    require("python3");
    let folder = Folder::new();
    for name in ["words.txt", "table.in", "input.txt"] {
        folder.write(name, name);
    }
    let checker = Feed {
        files: &[("answer", b"")],
        ..Feed::stdin("case")
    };
    for (words, feed, expected) in [
        (
            "read('input.txt'), read('table.in')",
            Feed::default(),
            "input.txt table.in",
        ),
        (
            "read('words.txt'), read('input.txt')",
            Feed::stdin("case"),
            "words.txt case",
        ),
        (
            "read('words.txt'), input()",
            Feed::stdin("case"),
            "words.txt case",
        ),
        (
            "input(), read('table.in')",
            Feed::stdin("case"),
            "case table.in",
        ),
        ("read('words.txt')", checker, "words.txt"),
        ("read('table.in')", checker, "table.in"),
    ] {
        let source = format!("read = lambda name: open(name).read()\nprint({words})");
        assert_eq!(printed(&folder.build("a.py", source), feed), expected);
    }
}

#[test]
fn nothing_that_a_run_does_reaches_the_user_or_another_run() {
    require("python3");
    let folder = Folder::new();
    let names = [
        "grows", "replaced", "updated", "removed", "moved", "sub/deep", "far",
    ];
    let own = names.map(|name| folder.write(name, "own"));
    let source = format!(
        "import os, shutil
case = input()
open('grows', 'a').write(case)
open('replaced', 'w').write(case)
open('updated', 'r+').write(case)
open({:?}, 'w').write(case)
os.remove('removed'); os.rename('moved', 'new'); shutil.rmtree('sub'); os.mkdir('made')
print(*[open(name).read() for name in ['grows', 'replaced', 'updated', 'far', 'new']], os.path.exists('removed'))",
        own[6]
    );
    let program = &folder.build("a.py", source);
    std::thread::scope(|scope| {
        for case in ["1", "2", "3"] {
            let expected = format!("own{case} {case} {case}wn {case} own False");
            scope.spawn(move || assert_eq!(printed(program, Feed::stdin(case)), expected));
        }
    });
    assert!(own.iter().all(|path| fs::read(path).unwrap() == b"own"));
    assert_eq!(folder.entries("").len(), names.len() + 1);
}

#[test]
fn a_large_folder_counts_against_no_limit() {
    require("python3");
    let folder = Folder::new();
    for number in 0..5000 {
        folder.write(&format!("many/{number}"), number.to_string());
    }
    let source = "import os\nprint(len(os.listdir('many')), open('many/' + input()).read())";
    let program = folder.build("a.py", source);
    assert_eq!(printed(&program, Feed::stdin("4999")), "5000 4999");
}

#[test]
fn a_source_uses_the_modules_beside_it() {
    #[rustfmt::skip]
    let sources = [
        ("python3", "a.py", "import heapq, part\nprint(part.word)", "part.py", "word = open('word.txt').read()"),
        ("node", "a.js", "console.log(require('./part'))", "part.js", "module.exports = require('fs').readFileSync('word.txt', 'utf8')"),
        ("gcc", "a.c", "#include \"part.h\"\nint main(void) { show(); }", "part.h",
         "#include <stdio.h>\nvoid show(void) { char word[9]; puts(fgets(word, 9, fopen(\"word.txt\", \"r\"))); }"),
        ("rustc", "a.rs", "mod part; fn main() { print!(\"{}\", part::WORD); }", "part.rs", "pub const WORD: &str = include_str!(\"word.txt\");"),
        ("javac", "Main.java", "class Main { public static void main(String[] a) throws Exception { Part.show(); } }", "Part.java",
         "class Part { static void show() throws Exception { System.out.println(new java.util.Scanner(new java.io.File(\"word.txt\")).next()); } }"),
    ];
    let folder = Folder::new();
    folder.write("word.txt", "beside");
    folder.write(
        "heapq.py",
        "raise SystemExit('a standard module is hidden')",
    );
    for (tool, name, source, part, part_source) in sources {
        require(tool);
        folder.write(part, part_source);
        let program = folder.build(name, source);
        assert_eq!(printed(&program, Feed::default()), "beside", "{name}");
    }
}
