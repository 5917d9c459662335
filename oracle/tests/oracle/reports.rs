//! The text of divergences and counterexamples.

use twincheck_oracle::{Comparison, Kind};

use crate::toys::{after_ab, case, script, shrunk, sound};

fn drawn(kind: Kind) -> String {
    after_ab(kind)
        .compare(&case(0, script("ab-")))
        .unwrap()
        .to_string()
}

fn answers(expected: &str, actual: &str) -> String {
    let (expected, actual) = (expected.to_owned(), actual.to_owned());
    let twins = sound().answers(move |_| expected.clone(), move |_| actual.clone());
    twins
        .compare(&case(0, Comparison::Answers))
        .unwrap()
        .to_string()
}

#[test]
fn each_kind_is_drawn_under_its_own_titles() {
    let apply = "\
steps: apply a, apply b

one step earlier    reference     engine
line [a]            line [ab]*    line [ab?]*";
    assert_eq!(drawn(Kind::Apply), apply);
    let moves = "\
steps: apply a, apply b

state        reference        engine
line [ab]    moves: 2         moves: 2
             only here: b*    only here: z*";
    assert_eq!(drawn(Kind::Moves), moves);
    let derived = "\
steps: apply a, apply b, undo

state       before the move    after its undo
line [a]    1*                 2*";
    assert_eq!(drawn(Kind::Derived), derived);
    assert!(drawn(Kind::Panic).starts_with("steps: apply a, apply b\n\nthe engine panicked at "));
}

#[test]
fn only_the_words_that_differ_are_marked() {
    let expected = "\
reference    engine
 1  2* 3      1 16* 3
4 5*         4
             6*";
    assert_eq!(answers(" 1  2  3\n4 5", " 1 16  3\n4\n6"), expected);
}

#[test]
fn equal_lines_get_no_mark_whatever_their_spacing() {
    for line in ["a\tb c", "a\u{a0}b c", "  a   b", "a\u{3000}b"] {
        let report = answers(&format!("{line}\n1"), &format!("{line}\n2"));
        assert_eq!(report.matches('*').count(), 2, "{report}");
    }
}

#[test]
fn panels_too_wide_for_the_page_go_below_each_other() {
    let lines = |width| answers(&"x".repeat(width), &"y".repeat(45)).lines().count();
    assert_eq!((lines(45), lines(46)), (2, 5));
}

#[test]
fn each_kind_has_a_fixed_name() {
    use Kind::{Answer, Apply, Derived, Moves, Panic, Start, Undo};
    let names = [Start, Moves, Apply, Undo, Derived, Answer, Panic].map(Kind::name);
    assert_eq!(
        names.join(" "),
        "start moves apply undo derived answer panic"
    );
}

#[test]
fn a_counterexample_shows_its_kind_its_input_and_its_divergence() {
    let found = shrunk(&after_ab(Kind::Apply), 7, script("ab"));
    let head = format!(
        "the states differ after a move (shrinking finished after {} tries)",
        found.tries
    );
    assert_eq!(
        found.to_string(),
        format!("{head}\n\ninput:\n7\n\n{}", found.divergence)
    );
}
