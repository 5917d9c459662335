//! The input and the answer beside a case follow it, and other people's files stay as they are.

use std::fs;

use tempfile::TempDir;
use twincheck_store::{files_under, relocate, remove, saved_answer};

const CASE: &str = "twincheck-case 2\nproblem: sum\ninput 4\n1 2\n\nend\n";

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("old.case", CASE)].iter().chain(files) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn names(folder: &TempDir) -> String {
    let entries = fs::read_dir(folder).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.collect();
    names.sort();
    names.join(" ")
}

#[test]
fn the_input_and_the_answer_follow_their_case_and_are_no_cases_themselves() {
    let folder = folder_with(&[("old.in", "1 2\n"), ("old.out", "3\n")]);
    let path = |name: &str| folder.path().join(name);
    relocate(&path("old.case"), &path("new.case")).unwrap();
    assert_eq!(names(&folder), "new.case new.in new.out");
    assert_eq!(saved_answer(&path("new.case")).unwrap(), b"3\n");
    for name in ["", "new.in", "new.out"] {
        assert_eq!(files_under(&path(name)).unwrap(), [path("new.case")]);
    }
    remove(&path("new.case")).unwrap();
    assert_eq!(names(&folder), "");
}

#[test]
fn an_edited_input_and_its_answer_are_left_alone() {
    let folder = folder_with(&[("old.in", "4 5\n"), ("old.out", "9\n")]);
    let case = folder.path().join("old.case");
    assert_eq!(saved_answer(&case), None);
    remove(&case).unwrap();
    assert_eq!(names(&folder), "old.in old.out");
}

#[test]
fn any_file_in_the_way_stops_the_whole_move() {
    let own = [("old.in", "1 2\n"), ("old.out", "3\n")];
    for count in 0..=own.len() {
        for other in ["a.case", "a.in", "a.out"] {
            let folder = folder_with(&[&own[..count], &[(other, "other")]].concat());
            let (before, path) = (names(&folder), folder.path());
            let error = relocate(&path.join("old.case"), &path.join("a.case")).unwrap_err();
            assert!(error.to_string().contains(other), "{error}");
            assert_eq!(names(&folder), before);
        }
    }
}
