//! Java files as people write them.

use twincheck::judge::{End, Error, Feed, Start, printable};

use crate::fixture::*;

fn main_printing(word: &str) -> String {
    format!("public static void main(String... args) {{ System.out.print(\"{word}\"); }}")
}

#[test]
fn the_main_class_is_found_whatever_it_and_its_file_are_called() {
    require!("javac");
    let (right, wrong) = (main_printing("답"), main_printing("wrong"));
    let decoys =
        r#"/* public class No { */ char c = '"', d = '}'; String s = "} public class No {\"";"#;
    let sources = [
        (
            "백준 풀이/-19236 상어.java",
            format!("package boj.골드;\r\n// 주석\r\npublic final class 상어 {{ {right} }}"),
        ),
        (
            "1.java",
            format!(
                "// public class No\nclass First {{ {decoys} public class Inner {{}} }} class Second {{ {right} }}"
            ),
        ),
        (
            "A.java",
            format!(
                "class A {{ {decoys} {wrong} }} public @SuppressWarnings({{\"x\"}}) class Main {{ {right} }}"
            ),
        ),
    ];
    for (name, source) in sources {
        let program = build(name, cp949(&source));
        assert_eq!(answer(&program, ""), "답");
        let warm = program
            .run(Feed::stdin(""), ROOMY, Start::Warm, &NEVER)
            .unwrap();
        assert_eq!(
            (printable(&warm.stdout).as_str(), warm.peak_memory),
            ("답", None)
        );
        assert_eq!(has_note(&program, "needs a class Main"), name != "A.java");
    }
}

#[test]
fn two_files_called_main_java_do_not_mix() {
    require!("javac");
    let folder = Folder::new();
    let programs = ["one", "two"].map(|word| {
        (
            word,
            folder.build(
                &format!("{word}/Main.java"),
                format!("public class Main {{ {} }}", main_printing(word)),
            ),
        )
    });
    for (word, program) in &programs {
        assert_eq!(answer(program, ""), *word);
    }
}

#[test]
fn a_main_in_a_comment_is_no_main() {
    require!("javac");
    let source = format!("public class Main {{ /* {} */ }}", main_printing(""));
    assert!(matches!(
        Folder::new().try_build("Main.java", source),
        Err(Error::NoMain { .. })
    ));
}

#[test]
fn an_exception_shows_above_a_long_trace() {
    require!("javac");
    let source = "class Main {
        static int down(int n) { return n == 0 ? (new int[0])[0] : 1 + down(n - 1); }
        public static void main(String[] args) { down(5000); } }";
    let program = build("Main.java", source);
    for start in [Start::Fresh, Start::Warm] {
        let run = program.run(Feed::stdin(""), ROOMY, start, &NEVER).unwrap();
        assert_eq!(
            run.end,
            End::Crashed("exit status 1 (java.lang.ArrayIndexOutOfBoundsException)".into())
        );
        let tail = printable(&run.stderr_tail);
        assert!(
            tail.starts_with("Exception in thread \"main\"") && tail.contains("Main.java:2"),
            "{tail}"
        );
        assert!(tail.lines().count() < 10, "{tail}");
    }
}
