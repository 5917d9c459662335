//! `solve` and `explain`.

use crate::folder::Folder;

const BOARD: &str = "3\n2 2 2\n4 4 4\n8 8 8\n";

#[test]
fn all_engines_answer_from_a_file_or_stdin_by_name_or_number() {
    let folder = Folder::new();
    folder.write("한글 입력.txt", BOARD);
    for line in [
        "solve 2048",
        "solve 12100 -",
        "solve 2048-hard '한글 입력.txt'",
        "solve 2048 --engine reference",
        "solve 2048 --engine in-place",
    ] {
        let ran = folder.feed(line, BOARD).exits(0);
        assert_eq!((ran.stdout.as_str(), ran.stderr.as_str()), ("16\n", ""));
    }
    assert_eq!(
        folder.feed("solve cards", "2\n4\n1 2 5 2\n1\n9").stdout,
        "6\n9\n"
    );
}

#[test]
fn a_saved_case_is_known_by_the_rule_of_its_reader() {
    let case = "twincheck-case 1\nproblem: 2048\ninput\n| 1\n| 8\nanswers\nend\n";
    let verbatim = "twincheck-case 2\nproblem: x\ninput 4\n1\n8\n\nend\n";
    for start in ["", "# mine\n", "\u{feff}\n  # one\r\n\n# two\n"] {
        for case in [case, verbatim] {
            let (folder, text) = (Folder::new(), format!("{start}{case}"));
            assert_eq!(folder.feed("solve 2048", &text).exits(0).stdout, "8\n");
            folder.feed("explain 2048", &text).exits(0);
        }
    }
}

#[test]
fn notes_go_to_stderr() {
    let ran = Folder::new()
        .feed("solve 2048", format!("예제 입력 1\n{BOARD}=> 32"))
        .exits(0);
    assert_eq!(
        ran.notes("caption on line 1")
            .notes("answer on line 6")
            .stdout,
        "16\n"
    );
}

#[test]
fn bad_input_exits_2_with_its_place() {
    let folder = Folder::new();
    folder.write("bad.txt", "2\n2 2\n2 10\n");
    for command in [
        "solve 2048 bad.txt",
        "explain 2048 bad.txt",
        "check 2048 --input bad.txt -- true",
    ] {
        assert_eq!(
            folder
                .run(command)
                .exits(2)
                .notes("bad.txt: line 3, column 3: a tile is 10")
                .stdout,
            ""
        );
    }
    folder
        .run("solve 2048 missing.txt")
        .exits(2)
        .notes("missing.txt");
    folder.run("solve 2048 tmp").exits(2).notes("tmp");
}

#[test]
fn input_over_16_mib_is_refused() {
    let padded = |length: usize| format!("{BOARD}{}", " ".repeat(length - BOARD.len()));
    Folder::new().feed("solve 2048", padded(16 << 20)).exits(0);
    Folder::new()
        .feed("solve 2048", padded((16 << 20) + 1))
        .exits(2)
        .notes("16 MiB");
}

#[test]
fn explain_is_plain_unless_colour_is_forced() {
    let folder = Folder::new();
    folder.write("board", BOARD);
    assert!(
        !folder
            .run("explain 2048 board")
            .exits(0)
            .prints("[16]")
            .stdout
            .contains('\x1b')
    );
    let coloured = |variables: &[&str]| {
        let mut command = folder.command("explain 2048 board");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert!(coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}
