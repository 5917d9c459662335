//! The text form of cases, and their files.

use std::num::ParseIntError;
use std::str::FromStr;
use std::{fmt, fs};

use twincheck_oracle::{Case, Comparison, Inputs, Operations, Saved, SavedError, Twins};

use crate::toys::{case, game, script, sound};

/// Files like this one are in users' repositories: it must open for good.
const VERSION_1: &str = "\
twincheck-case 1
found-by: a test
input
| 42
script
apply a
apply b
undo
end
";

fn load(text: &str) -> Result<Case<u32>, SavedError> {
    sound().load(&text.parse()?)
}

fn error(text: &str) -> String {
    load(text).unwrap_err().to_string()
}

fn with_line(number: usize, line: &str) -> String {
    let mut lines: Vec<&str> = VERSION_1.lines().collect();
    lines[number - 1] = line;
    lines.join("\n")
}

#[test]
fn a_version_1_file_opens_and_is_written_the_same() {
    assert_eq!(load(VERSION_1), Ok(case(42, script("ab-"))));
    let saved = Saved::new(&case(42, script("ab-"))).with_label("found-by", "a test");
    assert_eq!(saved.to_string(), VERSION_1);
}

#[test]
fn every_input_and_comparison_round_trips() {
    let twins: Twins<String> = game(|_, _| "ab", |_, _, _| None);
    let comparisons = [
        Comparison::Answers,
        Comparison::Tree(3),
        Comparison::Walk(vec![]),
        Comparison::Walk(vec![0, 65_535]),
        script(""),
        script("a-b"),
    ];
    for input in [
        "",
        "\n",
        "1 2\n\n 3 4 \n",
        "# no comment",
        "end\n| x",
        "\t상어",
    ] {
        for comparison in &comparisons {
            let case = case(input.to_owned(), comparison.clone());
            let saved = Saved::new(&case).to_string().parse().unwrap();
            assert_eq!(twins.load(&saved), Ok(case));
        }
    }
}

#[test]
fn what_editors_do_to_a_file_does_not_matter() {
    let edits = [
        VERSION_1.replace('\n', "\r\n"),
        format!("\u{feff}{VERSION_1}"),
        VERSION_1.replace('\n', "\n\n  # a note\n\t"),
        VERSION_1.replace("| ", "|").replace("undo", "undo  "),
        VERSION_1.trim_end().to_owned(),
    ];
    for text in edits {
        assert_eq!(load(&text), load(VERSION_1), "{text:?}");
    }
}

#[test]
fn labels_keep_to_one_line_and_the_first_of_a_key_wins() {
    let saved = Saved::new(&case(0, Comparison::Answers))
        .with_label("a", " x:\ny ")
        .with_label("a", 2)
        .with_label("input", "");
    let saved: Saved = saved.to_string().parse().unwrap();
    assert_eq!(
        ["a", "input", "b"].map(|key| saved.label(key)),
        [Some("x: y"), Some(""), None]
    );
}

#[test]
#[should_panic(expected = "cannot be the key")]
fn a_key_that_could_not_be_read_back_is_refused() {
    let _ = Saved::new(&case(0, Comparison::Answers)).with_label("two words", 1);
}

#[test]
fn every_truncation_is_an_error_on_its_last_line() {
    for length in 0..VERSION_1.trim_end().len() {
        let text = &VERSION_1[..length];
        let (error, line) = (error(text), text.lines().count().max(1));
        assert!(
            error.starts_with(&format!("line {line}: ")),
            "{text:?}: {error}"
        );
    }
}

#[test]
fn every_bad_line_is_an_error_on_that_line() {
    let bad = [
        "what",
        ": x",
        "Key: x",
        "tree",
        "tree -1",
        "walk 65536",
        "undo 2",
        "end now",
        "applyb",
        "\0",
    ];
    for number in 1..=VERSION_1.lines().count() {
        for line in bad {
            let error = error(&with_line(number, line));
            assert!(
                error.starts_with(&format!("line {number}: expected ")),
                "{line:?}: {error}"
            );
        }
    }
}

#[test]
fn an_error_names_its_cause() {
    let errors = [
        (
            with_line(1, "twincheck-case 2"),
            "line 1: this release reads format version 1, not \"2\"",
        ),
        (
            with_line(4, "| x"),
            "line 4: the input that starts here is not valid: invalid digit found in string",
        ),
        (
            with_line(7, "\napply x"),
            "line 8: \"apply x\" is not legal at this point",
        ),
        (
            with_line(7, "undo"),
            "line 8: \"undo\" is not legal at this point",
        ),
        (
            with_line(9, "end\nend"),
            "line 10: expected nothing after \"end\", found \"end\"",
        ),
        (
            with_line(9, ""),
            "line 8: expected \"end\", found the end of the file",
        ),
    ];
    for (text, expected) in errors {
        assert_eq!(error(&text), expected);
    }
    assert!(error(&"é".repeat(9_999)).len() < 200);
}

#[test]
fn a_case_on_which_the_reference_panics_still_loads() {
    let saved = Saved::new(&case(0, script("!")));
    assert_eq!(
        game(|_, _| "!", |_, _, _| None).load(&saved),
        Ok(case(0_u32, script("!")))
    );
}

#[test]
fn a_folder_holds_each_case_once_and_nothing_else() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("not/yet");
    assert!(Saved::files_in(&folder).unwrap().is_empty());
    let write = |input| {
        Saved::new(&case(input, Comparison::Answers))
            .write_in(&folder)
            .unwrap()
    };
    let mut files: Vec<_> = [1, 2, 3, 4, 1].map(write).into();
    files.sort();
    files.dedup();
    assert_eq!(
        (files.len(), fs::read_dir(&folder).unwrap().count()),
        (4, 4)
    );
    fs::write(folder.join("notes.txt"), "").unwrap();
    assert_eq!(Saved::files_in(&folder).unwrap(), files);
    assert!(Saved::files_in(&files[0]).is_err());
}

/// Its text keeps only the tens.
#[derive(Clone)]
struct Rounded(u8);

impl fmt::Display for Rounded {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 / 10 * 10)
    }
}

impl FromStr for Rounded {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, ParseIntError> {
        text.parse().map(Rounded)
    }
}

#[test]
fn operations_that_fail_only_as_drawn_are_not_saved() {
    let twins = Operations::new(|_: &u8| (), |_| ())
        .query(
            "units",
            |rng, ()| Rounded(rng.int(..)),
            |(), _| 0,
            |(), number| number.0 % 10,
        )
        .twins();
    let folder = tempfile::tempdir().unwrap();
    let failure = twins
        .test(folder.path())
        .check(Inputs::one_of([0]))
        .unwrap_err();
    assert!(
        failure.to_string().contains("not shrunk or saved"),
        "{failure}"
    );
    assert_eq!(failure.file, None);

    // A user may still write the case out. It opens for these operations, but not for other twins.
    let case = failure.counterexample.unwrap().case;
    let saved: Saved = Saved::new(&case).to_string().parse().unwrap();
    assert_eq!(twins.load(&saved).unwrap(), case);
    let refusal = Twins::<u8>::functions(|_: &u8| (), |_| ())
        .load(&saved)
        .unwrap_err();
    assert!(refusal.to_string().contains("only for a model"));
}
