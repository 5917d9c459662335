//! From a counterexample to the line in the user's code.

use twincheck_testing::require;

use crate::folder::{Folder, program};

#[test]
fn undefined_behaviour_is_a_warning_on_a_pass_and_the_cause_of_a_failure() {
    require("gcc");
    let folder = Folder::new();
    let source = "#include <stdio.h>\n\
        struct { int cards[1000], spare, leads[1002]; } s;\n\
        int main(void) {\n\
        int games, n;\n\
        for (scanf(\"%d\", &games); games--;) {\n\
        int sum = 0, card, *row = (int *)&s, *d = s.leads;\n\
        scanf(\"%d\", &n);\n\
        for (int i = 1; i <= n; i++) scanf(\"%d\", &card), sum += d[i] = row[i] = card;\n\
        volatile int last = s.cards[n];\n\
        for (int k = 1; k < n; k++) for (int i = 1; i + k <= n; i++)\n\
        d[i] = row[i] - d[i + 1] > row[i + k] - d[i] ? row[i] - d[i + 1] : row[i + k] - d[i];\n\
        printf(\"%d\\n\", (sum + d[1]) / 2);\n}\n}\n";
    folder.write("a.c", source);
    folder
        .run("check cards a.c --seed 1 --cases 45")
        .exits(0)
        .prints("Warning: a.c:9: index 1000 is past the end")
        .prints("9 | volatile int last = s.cards[n];");
    folder.write(
        "a.c",
        source
            .replace("(sum + d[1]) / 2", "(sum + d[1]) * million / (2 * million)")
            .replace(
                "int games, n;",
                "int games, n; volatile int million = 1000000;",
            ),
    );
    let object = folder
        .run("check cards a.c --seed 1 --json")
        .exits(1)
        .json();
    assert_eq!(object["flaw"]["line"], 12, "{object}");
}

#[test]
fn an_exception_in_any_thread_is_shown_with_its_line() {
    require("python3");
    let folder = Folder::new();
    let source =
        "import threading\ndef main():\n    print([][1])\nthreading.Thread(target=main).start()\n";
    folder.write("a.py", source);
    let ran = folder.run("check cards a.py --seed 1").exits(1);
    let ran = ran.prints("a.py:3: IndexError").prints("3 | print([][1])");
    assert!(!ran.stdout.contains("flushed"), "{}", ran.stdout);
}

#[test]
fn long_texts_are_cut_in_the_middle_and_the_file_is_named() {
    require("python3");
    let folder = Folder::new();
    let chatty = "    import sys\n    for n in range(len(row)): print('card', n, file=sys.stderr)\n    print(";
    let edits = [
        ("    print(", chatty),
        ("// 2)", "// 2 + len(row) // 1000)"),
    ];
    folder.write("a.py", program("cards-linear.py", &edits));
    let ran = folder.run("check cards a.py --seed 1").exits(1);
    let ran = ran
        .prints("card 0\n")
        .prints("card 999\n")
        .prints("left out");
    let ran = ran.prints("The whole input is saved as .twincheck/cards/");
    assert!(ran.stdout.lines().count() < 50, "{}", ran.stdout);
    assert!(
        ran.stdout.lines().all(|line| line.len() < 200),
        "{}",
        ran.stdout
    );
}
