//! Shrinking of scripts, which needs no code from the user.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use twincheck_oracle::{Budget, Comparison, Kind, Rng, Twins};

use crate::toys::{STEP_KINDS, after_ab, case, downwards, endless, game, script, shrunk, sound};

/// So many moves that a brief search of trees ends before the last lines of two.
const ALPHABET: &str = "abcdefghijklmnopqrstuvwxy";

#[test]
fn a_case_that_passes_has_no_counterexample() {
    let mut budget = Budget::new(9);
    assert!(sound().shrink(case(0, script("ab")), &mut budget).is_none());
}

#[test]
fn walks_and_trees_shrink_to_the_shortest_script_of_their_kind() {
    for (seed, kind) in (0..).zip(STEP_KINDS) {
        let shortest = if matches!(kind, Kind::Undo | Kind::Derived) {
            "ab-"
        } else {
            "ab"
        };
        let mut rng = Rng::new(seed, 0);
        let walk = Comparison::Walk((0..60).map(|_| rng.bits() as u16).collect());
        for comparison in [walk, Comparison::Tree(5)] {
            let twins = after_ab(kind);
            let found = shrunk(&twins, 0, comparison);
            assert_eq!(found.case.comparison, script(shortest));
            assert_eq!((found.divergence.kind, found.finished), (kind, true));
            assert_eq!(twins.compare(&found.case), Some(found.divergence));
        }
    }
}

#[test]
fn shrinking_does_not_slip_to_another_kind() {
    let bug = |&n: &u32, line: &str, _: &str| match line {
        "b" => Some(Kind::Apply),
        "a" if n < 5 => Some(Kind::Panic),
        _ => line.ends_with("ab").then_some(Kind::Moves),
    };
    let found = shrunk(&endless(bug).shrinker(downwards()), 40, script("aaab"));
    assert_eq!(
        (found.case, found.divergence.kind),
        (case(5, script("ab")), Kind::Moves)
    );
}

#[test]
fn a_shorter_way_is_found_that_no_deletion_gives() {
    let twins = endless(|_, line, _| matches!(line, "aaaa" | "bab").then_some(Kind::Apply));
    assert_eq!(
        shrunk(&twins, 0, script("aaaa")).case.comparison,
        script("bab")
    );
}

#[test]
fn a_bug_of_another_kind_does_not_hide_the_shorter_way() {
    let twins = endless(|_, line, _| match line {
        "aaa" | "ab" => Some(Kind::Apply),
        _ => (line == "b").then_some(Kind::Moves),
    });
    assert_eq!(
        shrunk(&twins, 0, script("aaa")).case.comparison,
        script("ab")
    );
}

/// Shrinks by deletion alone: every tree ends at once, on a reference that panics.
fn deleted(from: &str, bug: fn(&str, &str) -> bool) -> (Comparison, u64) {
    let twins: Twins<u32> = game(
        |_, _| "!abcdefgh",
        move |_, line, undone| bug(line, undone).then_some(Kind::Apply),
    );
    let found = shrunk(&twins, 0, script(from));
    (found.case.comparison, found.tries)
}

#[test]
fn a_detour_goes_in_one_try() {
    let bug = |line: &str, _: &str| line == "ab";
    let (_, tries) = deleted("ab", bug);
    for from in ["c-ab", "acd-e--b", "acdefgh------b"] {
        assert_eq!(deleted(from, bug), (script("ab"), tries + 1));
    }
}

#[test]
fn a_long_run_of_idle_moves_goes_in_few_tries() {
    let (shortest, tries) = deleted(&format!("a{}b", "c".repeat(200)), |line, _| {
        line.starts_with('a') && line.ends_with('b')
    });
    assert_eq!(shortest, script("ab"));
    assert!(tries < 40, "{tries}");
}

#[test]
fn any_single_idle_move_goes() {
    for place in 0..7 {
        let mut from = "abcdefg".to_owned();
        from.insert(place, 'h');
        assert_eq!(
            deleted(&from, |line, _| line.replace('h', "") == "abcdefg").0,
            script("abcdefg")
        );
    }
}

#[test]
fn moves_that_can_only_go_together_do() {
    let apart = |line: &str, _: &str| matches!(line, "ahbchd" | "abcd");
    assert_eq!(deleted("ahbchd", apart).0, script("abcd"));
    // Too long for all pairs, and placed so that no run holds just these two.
    let long = "abc".repeat(9);
    let adjacent = |line: &str, _: &str| line.replace("hh", "") == "abc".repeat(9);
    assert_eq!(
        deleted(&format!("ahh{}", &long[1..]), adjacent).0,
        script(&long)
    );
}

#[test]
fn the_tries_on_a_long_script_grow_with_its_length_only() {
    let (_, tries) = deleted(&"a".repeat(64), |line, _| line.len() == 64);
    assert!(tries < 4 * 64, "{tries}");
}

#[test]
fn a_failure_that_needs_earlier_lines_keeps_them_in_its_script() {
    let twins =
        endless(|_, line, undone| (line == "b" && undone.contains('a')).then_some(Kind::Apply));
    for comparison in [
        Comparison::Tree(1),
        Comparison::Tree(4),
        script("ab--aa--b"),
    ] {
        let found = shrunk(&twins, 0, comparison);
        assert_eq!(found.case.comparison, script("a-b"));
        assert_eq!(twins.compare(&found.case), Some(found.divergence));
    }
}

#[test]
fn a_failure_that_needs_thousands_of_lines_stays_a_tree_and_says_so() {
    let twins = endless(|_, _, undone| (undone.len() > 4_050).then_some(Kind::Derived));
    let found = shrunk(&twins, 0, Comparison::Tree(11));
    assert_eq!(found.case.comparison, Comparison::Tree(11));
    assert!(
        found
            .to_string()
            .ends_with("earlier lines of a tree of depth 11.")
    );
}

#[test]
fn a_smaller_input_gets_a_new_script_when_the_old_one_is_illegal() {
    let twins = game(
        |&n: &u32, _| if n < 10 { "b" } else { "a" },
        |&n, line, _| (n >= 3 && line.len() == 2).then_some(Kind::Apply),
    );
    assert_eq!(
        shrunk(&twins.shrinker(downwards()), 40, script("aa")).case,
        case(3, script("bb"))
    );
}

#[test]
fn script_and_input_shrink_in_turn_until_neither_can() {
    // 2 fails by "yy" too, and 1 only by that; from a candidate, the search cannot reach it.
    let bug = |&n: &u32, line: &str, _: &str| {
        matches!((n, line), (2 | 3, "abc") | (1 | 2, "yy")).then_some(Kind::Apply)
    };
    let twins = game(|_, _| ALPHABET, bug).shrinker(downwards());
    assert_eq!(shrunk(&twins, 3, script("abc")).case, case(1, script("yy")));
}

#[test]
fn a_candidate_that_passes_is_not_set_up_once_for_each_step() {
    static LOOKS_AT_START: AtomicUsize = AtomicUsize::new(0);
    let bug = |&n: &u32, line: &str, undone: &str| {
        let at_start = n == 0 && line.is_empty() && undone.is_empty();
        LOOKS_AT_START.fetch_add(usize::from(at_start), Relaxed);
        (n == 1 && line.len() == 40).then_some(Kind::Apply)
    };
    let twins = game(|&n, _| if n == 0 { "ab" } else { "!a" }, bug).shrinker(downwards());
    assert_eq!(shrunk(&twins, 1, script(&"a".repeat(40))).case.input, 1);
    assert!((1..40).contains(&LOOKS_AT_START.load(Relaxed)));
}

#[test]
fn answers_shrink_by_their_input() {
    let twins = sound()
        .answers(|&n| n, |&n| n.min(36))
        .shrinker(downwards());
    assert_eq!(
        shrunk(&twins, 5_000, Comparison::Answers).case,
        case(37, Comparison::Answers)
    );
}
