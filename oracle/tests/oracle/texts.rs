//! Plain values as the text of saved cases.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::fs;
use std::net::Ipv6Addr;
use std::ops::Bound;

use serde::{Deserialize, Serialize};
use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Saved, Serde, Text, Twins};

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
fn maps_sets_and_ranges_are_written_as_in_rust() {
    let ordered = (
        BTreeMap::from([((1, 2), BTreeSet::from([-1, 5])), ((3, 4), BTreeSet::new())]),
        BTreeMap::from([
            (Ipv6Addr::LOCALHOST, -1.5..2.5),
            (Ipv6Addr::UNSPECIFIED, 0.5..0.5),
        ]),
        VecDeque::from([
            Bound::Included(1..=2),
            Bound::Excluded(3..=4),
            Bound::Unbounded,
        ]),
    );
    assert_eq!(saved(ordered.clone()), format!("{ordered:?}"));
    let map = HashMap::from([
        ("b: }".to_owned(), HashSet::from([3, 1, 2])),
        (String::new(), HashSet::new()),
    ]);
    assert_eq!(saved(map), r#"{"": {}, "b: }": {1, 2, 3}}"#);
}

#[test]
fn types_with_serde_come_back_alone_and_among_others() {
    #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    enum Key {
        Plain,
        Letter(char),
    }
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Record {
        name: String,
        limit: f64,
        counts: BTreeMap<(Key, bool), Option<u128>>,
    }
    let record = Record {
        name: "\"a\"\n".to_owned(),
        limit: f64::NEG_INFINITY,
        counts: BTreeMap::from([((Key::Letter('\n'), true), Some(u128::MAX))]),
    };
    let text = saved(Serde(record.clone()));
    assert!(
        text.starts_with(r#"Record(name: "\"a\"\n", limit: -inf, counts: {("#),
        "{text}"
    );
    let keys = [Key::Plain, Key::Letter(':')].map(|key| (Serde(key), Serde(record.clone())));
    assert_eq!(
        saved(BTreeMap::from(keys)),
        format!("{{Plain: {text}, Letter(':'): {text}}}")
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
