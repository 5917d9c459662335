//! Plain values as the text of saved cases.

use std::fmt::Debug;
use std::fs;

use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Saved, Text, Twins};

/// Saves the value as a failing input, checks that it comes back the same, and returns its text.
fn saved<T: Text<S> + Clone + Debug + PartialEq + Send + Sync + 'static, S>(value: T) -> String {
    let (folder, twins) = (tempdir().unwrap(), Twins::functions(|_: &T| 0, |_| 1));
    let test = || {
        twins
            .test(folder.path())
            .jobs(1)
            .check(Inputs::each([value.clone()]))
            .unwrap_err()
    };
    let text = fs::read_to_string(test().file.unwrap()).unwrap();
    assert_eq!(test().counterexample.unwrap().case.input, value);
    text.parse::<Saved>().unwrap().input().to_owned()
}

#[test]
fn containers_are_written_as_in_rust() {
    let nested = (vec![vec![], vec![-1, 2]], [Some(0.5), None], (true,), ());
    assert_eq!(
        saved(nested),
        "([[], [-1, 2]], [Some(0.5), None], (true), ())"
    );
}

#[test]
fn any_string_comes_back() {
    let words = [
        "",
        "None",
        "a, b",
        "])",
        "\"'\\",
        "\r\n\t\0",
        "é\u{301}\u{1b}\u{a0}",
        "# | ",
    ];
    let words = words.map(|word| Some(word.to_owned())).to_vec();
    assert_eq!(saved(words.clone()), format!("{words:?}"));
}

#[test]
fn edited_text_is_read_loosely_and_mistakes_are_named() {
    type Input = (Vec<u8>, Option<String>);
    let twins = Twins::<Input>::functions(|_: &Input| 0, |_| 1);
    let read = |input: &str| {
        let folder = tempdir().unwrap();
        let text = format!("twincheck-case 1\ninput\n| {input}\nanswers\nend\n");
        fs::write(folder.path().join("edited.case"), text).unwrap();
        twins
            .test(folder.path())
            .check(Inputs::each([]))
            .unwrap_err()
    };
    let loose = read("( [1,2, ],\n| Some( word ) , )")
        .counterexample
        .unwrap();
    assert_eq!(loose.case.input, (vec![1, 2], Some("word".to_owned())));
    for (input, cause) in [
        (
            "([1 2], None)",
            "expected \",\" or \"]\", found \"2], None)\"",
        ),
        ("([256], None)", "\"256\": number too large"),
        ("([1,", "expected a value, found the end"),
        ("([], None) x", "expected nothing more"),
        ("([], Some(\"a))", "expected a string"),
        ("([], Some(\"\\u{d800}\"))", "expected a string"),
    ] {
        let failure = read(input);
        assert_eq!(failure.cause, Cause::Setup);
        let report = failure.to_string();
        assert!(
            report.contains("edited.case: line 3") && report.contains(cause),
            "{report}"
        );
    }
}
