//! What each comparison finds, and what it lets pass.

use twincheck_oracle::{Comparison, Engine, Kind, Reference, Saved, Step, Twins};

use crate::toys::{STEP_KINDS, after_ab, case, endless, game, script, sound, steps};

/// Each of these plays `a`, then `b`, and takes it back.
fn ways_to_ab() -> [Comparison; 3] {
    [
        script("ab--"),
        Comparison::Walk(vec![1, 5]),
        Comparison::Tree(2),
    ]
}

#[test]
fn sound_twins_agree_whatever_the_order_of_their_moves() {
    for comparison in ways_to_ab().into_iter().chain([Comparison::Answers]) {
        assert_eq!(sound().compare(&case(0, comparison)), None);
    }
}

#[test]
fn scripts_walks_and_trees_find_each_kind_at_its_step() {
    for kind in STEP_KINDS {
        let path = if matches!(kind, Kind::Undo | Kind::Derived) {
            "ab-"
        } else {
            "ab"
        };
        for comparison in ways_to_ab() {
            let found = after_ab(kind).compare(&case(0, comparison)).unwrap();
            assert_eq!((found.kind, found.path), (kind, steps(path)));
        }
    }
}

#[test]
fn every_comparison_checks_the_start() {
    for kind in [Kind::Start, Kind::Moves] {
        for comparison in ways_to_ab().into_iter().chain([Comparison::Answers]) {
            let found = endless(move |_, _, _| Some(kind))
                .compare(&case(0, comparison))
                .unwrap();
            assert_eq!((found.kind, found.path), (kind, vec![]));
        }
    }
}

#[test]
fn answers_are_compared_only_when_asked_for() {
    let twins = sound().answers(|&n| n, |&n| n.min(9));
    assert_eq!(twins.compare(&case(9, Comparison::Answers)), None);
    assert_eq!(twins.compare(&case(10, script("a-"))), None);
    let found = twins.compare(&case(10, Comparison::Answers)).unwrap();
    assert_eq!(
        (found.kind, &*found.expected, &*found.actual),
        (Kind::Answer, "10", "9")
    );
}

#[test]
fn a_tree_goes_exactly_as_deep_as_asked() {
    let twins = endless(|_, line, _| (line == "bbb").then_some(Kind::Apply));
    assert_eq!(twins.compare(&case(0, Comparison::Tree(2))), None);
    assert_eq!(
        twins.compare(&case(0, Comparison::Tree(3))).unwrap().path,
        steps("bbb")
    );
}

#[test]
fn a_script_skips_illegal_steps() {
    let found = after_ab(Kind::Apply).compare(&case(0, script("-xaxb")));
    assert_eq!(found.unwrap().path, steps("ab"));
}

#[test]
fn a_walk_undoes_on_multiples_of_four_and_at_dead_ends() {
    let twins: Twins<u32> = game(
        |_, line| if line.len() < 2 { "abc" } else { "" },
        |_, line, _| (line == "cc").then_some(Kind::Apply),
    );
    let walk = Comparison::Walk(vec![4, 8, 9, 13, 1, 21]);
    assert_eq!(twins.compare(&case(0, walk)).unwrap().path, steps("b-ca-c"));
}

#[test]
fn a_game_without_moves_passes() {
    for comparison in ways_to_ab() {
        assert_eq!(
            game(|_, _| "", |_, _, _| None).compare(&case(0_u32, comparison)),
            None
        );
    }
}

#[test]
fn state_that_no_view_shows_is_found_by_its_effect() {
    let twins = endless(|_, line, undone| (line == "b" && undone == "a").then_some(Kind::Apply));
    assert_eq!(twins.compare(&case(0, script("b"))), None);
    for comparison in [
        script("a-b"),
        Comparison::Walk(vec![1, 0, 5]),
        Comparison::Tree(1),
    ] {
        assert_eq!(
            twins.compare(&case(0, comparison)).unwrap().kind,
            Kind::Apply
        );
    }
}

/// Always lists the same moves, and counts those played.
struct Fixed(&'static [&'static str], u32);

impl Reference for Fixed {
    type Move = &'static str;
    type View = u32;

    fn moves(&self) -> Vec<&'static str> {
        self.0.to_vec()
    }
    fn next(&self, _: &&'static str) -> Self {
        Fixed(self.0, self.1 + 1)
    }
    fn view(&self) -> u32 {
        self.1
    }
}

/// As an engine it never moves.
impl Engine<Fixed> for Fixed {
    type Undo = ();
    type Derived = ();

    fn moves(&self) -> Vec<&'static str> {
        self.0.to_vec()
    }
    fn apply(&mut self, _: &&'static str) {}
    fn undo(&mut self, (): ()) {}
    fn view(&self) -> u32 {
        self.1
    }
    fn derived(&self) {}
}

fn listing(reference: &'static [&'static str], engine: &'static [&'static str]) -> Twins<u32> {
    Twins::new(move |_| Fixed(reference, 0), move |_| Fixed(engine, 0))
}

#[test]
fn missing_extra_and_repeated_moves_are_named() {
    let lists: [(&[&str], &str, &str); 4] = [
        (&["a"], "moves: 2\nonly here: b", "moves: 1"),
        (&["c", "b", "a"], "moves: 2", "moves: 3\nonly here: c"),
        (&["a", "b", "a"], "moves: 2", "moves: 3\nonly here: a"),
        (
            &["a", "a"],
            "moves: 2\nonly here: b",
            "moves: 2\nonly here: a",
        ),
    ];
    for (engine, expected, actual) in lists {
        let found = listing(&["a", "b"], engine)
            .compare(&case(0, script("")))
            .unwrap();
        assert_eq!(
            (found.kind, &*found.expected, &*found.actual),
            (Kind::Moves, expected, actual)
        );
    }
}

#[test]
fn a_move_with_any_one_line_name_survives_saving() {
    for name in &[" 7", "7 ", "\t7", "", "a  b", "undo", "end", "# 1", "수"] {
        let twins = listing(std::slice::from_ref(name), std::slice::from_ref(name));
        let script = Comparison::Script(vec![Step::Apply(name.to_string())]);
        let saved = Saved::new(&case(0, script)).to_string().parse().unwrap();
        assert!(
            twins.compare(&twins.load(&saved).unwrap()).is_some(),
            "{name:?}"
        );
    }
}
