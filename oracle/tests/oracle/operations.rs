//! A model and a system. Here both are lists, and each test plants a bug in the system.

use std::fs;

use tempfile::tempdir;
use twincheck_oracle::{Cause, Inputs, Kind, Operations, Rng, Side, Test, Twins};

type List = Vec<u32>;
type Lists = Operations<(), List, List>;

fn item(rng: &mut Rng, _: &List) -> u32 {
    rng.int(0..=1_000)
}

pub fn pushes() -> Lists {
    Operations::new(|()| List::new(), |()| List::new()).operation(
        "push",
        item,
        List::push,
        List::push,
    )
}

fn viewed(lists: Lists) -> Lists {
    lists.view(List::clone, |list| list.clone())
}

/// Every seed must shrink to these steps.
#[track_caller]
fn assert_shrinks(lists: Lists, kind: Kind, steps: &str) {
    let twins = lists.twins();
    for seed in 0..10 {
        let failure = Test::new(&twins)
            .seed(seed)
            .jobs(1)
            .check(Inputs::none())
            .unwrap_err();
        let expected = format!("operations:\n{}\n\n", steps.replace("; ", "\n"));
        assert!(failure.to_string().contains(&expected), "{failure}");
        assert_eq!(failure.counterexample.unwrap().divergence.kind, kind);
    }
}

fn bounded(list: &mut List, item: u32) -> Result<(), &'static str> {
    (item < 500).then(|| list.push(item)).ok_or("too large")
}

#[test]
fn a_sound_system_passes_with_every_kind_of_step_counted() {
    let twins = viewed(pushes())
        .fallible("offer", item, bounded, bounded)
        .query(
            "length",
            |_, _| (),
            |list, ()| list.len(),
            |list, ()| list.len(),
        )
        .undo(List::pop)
        .checkpoints(|list| list.len(), List::truncate)
        .derived(|list| list.len())
        .invariant("the lengths are equal", |model, system| {
            model.len() == system.len()
        })
        .twins();
    let run = |jobs| {
        Test::new(&twins)
            .cases(300)
            .jobs(jobs)
            .check(Inputs::none())
            .unwrap()
    };
    let counts = run(1);
    assert_eq!((counts.cases, counts.scripts, counts.trees), (300, 300, 0));
    assert!(
        counts.moves > counts.refusals && counts.refusals > 0 && counts.undos > 0,
        "{counts}"
    );
    assert_eq!(counts, run(3));
}

#[test]
fn arguments_shrink_and_equal_ones_fall_together() {
    let lists = pushes().query(
        "has",
        item,
        |list, item| list.contains(&item),
        |list, item| item < 37 && list.contains(&item),
    );
    assert_shrinks(lists, Kind::Return, "push(37); has(37)");
}

#[test]
fn shrunk_arguments_always_suit_the_model() {
    let remove = |list: &mut List, index| {
        assert!(index < list.len(), "the index was not drawn for this list");
        list.swap_remove(index)
    };
    let lists = viewed(pushes())
        .operation(
            "remove",
            |rng, list| rng.range(0..=list.len() - 1),
            List::remove,
            remove,
        )
        .only_if(|list| !list.is_empty());
    let twins = lists.twins();
    for seed in 0..10 {
        let failure = Test::new(&twins)
            .seed(seed)
            .check(Inputs::none())
            .unwrap_err();
        let path = failure.counterexample.unwrap().divergence.path;
        assert_eq!(
            (path.len(), path[3].to_string().as_str()),
            (4, "apply remove(0)"),
            "{path:?}"
        );
    }
}

#[test]
fn an_argument_that_is_a_list_shrinks_too() {
    let items =
        |rng: &mut Rng, list: &List| (0..rng.range(0..=9)).map(|_| item(rng, list)).collect();
    let extend = |list: &mut List, items: List| list.extend(items.into_iter().take(2));
    let lists = viewed(pushes()).operation("extend", items, List::extend, extend);
    assert_shrinks(lists, Kind::Apply, "extend([0, 0, 0])");
}

#[test]
fn a_broken_undo_or_rollback_is_found() {
    let undo = |list: &mut List| list.pop_if(|item| *item < 9);
    assert_shrinks(viewed(pushes()).undo(undo), Kind::Undo, "push(9); undo");
    let rollback = |list: &mut List, length| list.len() > length && list.pop().is_some();
    let lists = viewed(pushes()).checkpoints(|list| list.len(), rollback);
    assert_shrinks(lists, Kind::Undo, "checkpoint; push(0); push(0); rollback");
    let lists = pushes().undo(List::pop).derived(|list| list.capacity());
    assert_shrinks(lists, Kind::Derived, "push(0); undo");
}

#[test]
fn a_refusal_must_change_nothing_even_if_the_model_shares_the_mistake() {
    let careless = |list: &mut List, item| bounded(list, item).inspect_err(|_| list.push(0));
    let lists = viewed(pushes()).fallible("offer", item, careless, careless);
    assert_shrinks(lists, Kind::Refusal, "offer(500)");
    let lists = pushes()
        .derived(|list| list.len())
        .fallible("offer", item, bounded, careless);
    assert_shrinks(lists, Kind::Refusal, "offer(500)");
}

#[test]
fn an_invariant_is_checked_after_each_step() {
    let lists = pushes().invariant("it is sorted", |_, list| list.is_sorted());
    assert_shrinks(lists, Kind::Invariant, "push(1); push(0)");
}

#[test]
fn a_bug_that_needs_many_of_one_operation_is_found() {
    let clear = |list: &mut List, ()| list.clear();
    let lists = pushes()
        .operation("clear", |_, _| (), clear, clear)
        .invariant("it is short", |_, list| list.len() < 30);
    assert_shrinks(lists, Kind::Invariant, &["push(0)"; 30].join("; "));
}

#[test]
fn the_report_says_whether_the_model_or_the_system_panicked() {
    let (sound, frail) = (|_: &mut List, _| (), |_: &mut List, item| assert!(item < 5));
    for (lists, side, words) in [
        (
            pushes().operation("use", item, frail, sound),
            Side::Reference,
            "use(5)\n\nthe model panicked at",
        ),
        (
            pushes().operation("use", item, sound, frail),
            Side::Engine,
            "use(5)\n\nthe system panicked at",
        ),
    ] {
        let failure = Test::new(&lists.twins()).check(Inputs::none()).unwrap_err();
        assert!(failure.to_string().contains(words), "{failure}");
        assert_eq!(failure.counterexample.unwrap().divergence.side, Some(side));
    }
}

/// Lists that start from the input, and a system that cannot read its fourth item.
fn from_input() -> Twins<List> {
    Operations::new(List::clone, List::clone)
        .query(
            "get",
            |rng, list| rng.range(0..=list.len()),
            |list, index| list.get(index).copied(),
            |list, index| list.get(index).copied().filter(|_| index != 3),
        )
        .twins()
}

#[test]
fn the_input_shrinks_with_the_operations_and_both_are_replayed() {
    let lists = || Inputs::from_fn(|rng| (0..rng.range(0..=20)).map(|_| rng.int(0..=99)).collect());
    let folder = tempdir().unwrap();
    let run = || from_input().test(folder.path()).check(lists()).unwrap_err();
    let file = run().file.unwrap();
    let text = fs::read_to_string(&file).unwrap();
    assert!(
        text.ends_with("| [0, 0, 0, 0]\nscript\napply get(3)\nend\n"),
        "{text}"
    );
    assert_eq!(run().cause, Cause::SavedCase);
    for stale in ["apply fetch(3)", "apply get(x)", "apply get", "undo"] {
        fs::write(&file, text.replace("apply get(3)", stale)).unwrap();
        assert!(
            run().to_string().contains("is not legal at this point"),
            "{stale}"
        );
    }
}

#[test]
fn operations_that_are_never_allowed_do_not_pass() {
    let none = Lists::new(|()| List::new(), |()| List::new());
    for lists in [none, pushes().only_if(|_| false)] {
        let failure = Test::new(&lists.twins())
            .cases(9)
            .check(Inputs::none())
            .unwrap_err();
        assert_eq!(failure.cause, Cause::Untested);
    }
}

#[test]
#[should_panic(expected = "two operations called \"push\"")]
fn a_name_is_used_once() {
    let _ = pushes().operation("push", item, List::push, List::push);
}
