//! Java files as people write them.

use twincheck_judge::{End, Error, Feed, Start};
use twincheck_testing::require;
use twincheck_text::printable;

use crate::fixture::*;

fn main_printing(word: &str) -> String {
    format!("public static void main(String... args) {{ System.out.print(\"{word}\"); }}")
}

#[test]
fn the_main_class_is_found_whatever_it_and_its_file_are_called() {
    require("javac");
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
fn two_files_called_main_java_do_not_mix_and_a_main_may_be_inherited_or_need_a_preview() {
    require("javac");
    let inherits = format!(
        "class Base {{ {} }} class A {{ {} }} public class Main extends Base {{ private void main() {{}} }}",
        main_printing("one"),
        main_printing("wrong")
    );
    // A preview in Java 17 to 20, and plain Java since.
    let matches = r#"public class Main { public static void main(String[] args) {
        Object word = "two";
        switch (word) { case String text -> System.out.print(text); default -> {} } } }"#;
    let folder = Folder::new();
    let one = folder.build("one/Main.java", inherits);
    let two = folder.build("two/Main.java", matches);
    assert_eq!(answer(&one, "") + &answer(&two, ""), "onetwo");
}

#[test]
fn a_main_that_is_private_or_in_a_comment_is_no_main() {
    require("javac");
    let source = format!(
        "public class Main {{ private static void main(String[] args) {{}} /* {} */ }}",
        main_printing("")
    );
    assert!(matches!(
        Folder::new().try_build("Main.java", source),
        Err(Error::NoMain { .. })
    ));
}

#[test]
fn one_array_may_fill_most_of_the_memory_and_garbage_does_not_count() {
    require("javac");
    let source = "class Main { static byte[] kept, garbage;
        public static void main(String[] args) {
            kept = new byte[new java.util.Scanner(System.in).nextInt() << 20];
            for (int i = 0; i < 4000; i++) garbage = new byte[100_000];
        } }";
    let program = build("Main.java", source);
    assert_eq!(run(&program, "190", mebibytes(272)).end, End::Finished);
    assert_eq!(run(&program, "300", mebibytes(272)).end, End::MemoryLimit);
}

#[test]
fn classes_run_on_the_jdk_that_a_version_manager_compiled_them_with() {
    require("javac");
    if is_repeat() {
        let source = format!("class Main {{ {} }}", main_printing("same"));
        return assert_eq!(answer(&build("Main.java", source), ""), "same");
    }
    let folder = Folder::new();
    folder.script(
        "shims/javac",
        "#!/bin/sh\nPATH=\"${PATH#*:}\" exec javac \"$@\"",
    );
    folder.script("shims/java", "#!/bin/sh\necho another JDK");
    let path = format!(
        "{}:{}",
        folder.path("shims").display(),
        std::env::var("PATH").unwrap()
    );
    assert_passes(folder.repeat_test().env("PATH", path));
}

#[test]
fn an_exception_shows_above_a_long_trace() {
    require("javac");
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
        let tail = printable(&run.stderr);
        assert!(
            tail.starts_with("Exception in thread \"main\"") && tail.contains("Main.java:2"),
            "{tail}"
        );
        assert!(tail.lines().count() < 10, "{tail}");
    }
}
