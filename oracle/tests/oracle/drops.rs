//! A panic in a `Drop` is blamed on the side that made the value, and shrunk.

use twincheck_oracle::{Engine, Inputs, Operations, Reference, Side, Test, Twins};

/// A count that panics when it is dropped at or above its limit.
#[derive(Clone, Debug)]
struct Frail {
    count: u32,
    limit: u32,
}

impl Drop for Frail {
    fn drop(&mut self) {
        assert!(self.count < self.limit, "dropped when full");
    }
}

impl PartialEq for Frail {
    fn eq(&self, other: &Frail) -> bool {
        self.count == other.count
    }
}

/// The value for `side`, which has this `limit` only if that side is the `frail` one.
fn start(side: Side, frail: Side, limit: u32) -> Frail {
    let limit = if side == frail { limit } else { u32::MAX };
    Frail { count: 0, limit }
}

fn counters(frail: Side, limit: u32) -> Operations<(), Frail, Frail> {
    let add = |state: &mut Frail, ()| state.count += 1;
    Operations::new(
        move |()| start(Side::Reference, frail, limit),
        move |()| start(Side::Engine, frail, limit),
    )
    .operation("add", |_, _| (), add, add)
    .query(
        "get",
        |_, _| (),
        |model, ()| model.count,
        |system, ()| system.count,
    )
}

/// The side that is blamed, the number of steps, and the report.
fn blamed(twins: &Twins<()>) -> (Side, usize, String) {
    let failure = Test::new(twins).check(Inputs::none()).unwrap_err();
    let report = failure.to_string();
    let found = failure.counterexample.unwrap().divergence;
    (found.side.unwrap(), found.path.len(), report)
}

#[test]
fn a_model_or_a_system_is_blamed_with_the_fewest_operations() {
    for frail in [Side::Reference, Side::Engine] {
        for limit in [0, 1, 3] {
            let (side, steps, report) = blamed(&counters(frail, limit).twins());
            assert_eq!((side, steps), (frail, limit as usize), "{report}");
            assert!(report.contains("in a `Drop`"), "{report}");
        }
    }
}

#[test]
fn the_copies_that_an_undo_needs_belong_to_the_model() {
    let twins = counters(Side::Reference, 2).undo(|system| system.count -= 1);
    let (side, steps, report) = blamed(&twins.twins());
    assert_eq!((side, steps), (Side::Reference, 2), "{report}");
}

#[test]
fn a_second_panic_in_a_drop_does_not_hide_the_first() {
    let wreck = |system: &mut Frail, ()| {
        system.limit = 0;
        panic!("wrecked")
    };
    let twins = counters(Side::Engine, u32::MAX).operation("wreck", |_, _| (), |_, ()| (), wreck);
    let (side, steps, report) = blamed(&twins.twins());
    assert_eq!((side, steps), (Side::Engine, 1));
    assert!(report.contains("wrecked"), "{report}");
}

#[rustfmt::skip]
impl Reference for Frail {
    type Move = char;
    type View = u32;

    fn moves(&self) -> Vec<char> { vec!['a'] }
    fn next(&self, _: &char) -> Frail { Frail { count: self.count + 1, limit: self.limit } }
    fn view(&self) -> u32 { self.count }
}

#[rustfmt::skip]
impl Engine<Frail> for Frail {
    type Undo = ();
    type Derived = ();

    fn moves(&self) -> Vec<char> { vec!['a'] }
    fn apply(&mut self, _: &char) { self.count += 1 }
    fn undo(&mut self, (): ()) { self.count -= 1 }
    fn view(&self) -> u32 { self.count }
    fn derived(&self) {}
}

#[test]
fn engines_and_the_results_of_functions_are_blamed_in_the_same_way() {
    for frail in [Side::Reference, Side::Engine] {
        let first = move |(): &()| start(Side::Reference, frail, 0);
        let second = move |(): &()| start(Side::Engine, frail, 0);
        for twins in [Twins::new(first, second), Twins::functions(first, second)] {
            let (side, steps, report) = blamed(&twins);
            assert_eq!((side, steps), (frail, 0), "{report}");
        }
    }
}
