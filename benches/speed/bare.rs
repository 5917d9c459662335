//! The calls that a script or a tree makes into the implementations, and nothing else: no
//! views, no comparing, no record of the steps.

use std::hint::black_box;

use twincheck_oracle::{Comparison, Engine, Reference};

pub fn run<R: Reference>(reference: R, mut engine: impl Engine<R>, comparison: &Comparison) {
    match comparison {
        Comparison::Walk(choices) => walk(&reference, &mut engine, &mut choices.iter(), true),
        Comparison::Tree(depth) => tree(&reference, &mut engine, *depth),
        _ => unreachable!("cross makes only walks and trees of states"),
    }
}

fn step<R: Reference, E: Engine<R>>(
    state: &R,
    engine: &mut E,
    mv: &R::Move,
    then: impl FnOnce(&R, &mut E),
) {
    let undo = engine.apply(mv);
    black_box((engine.moves(), engine.check_invariants().is_ok()));
    then(black_box(&state.next(mv)), engine);
    engine.undo(undo);
    black_box((engine.moves(), engine.check_invariants().is_ok()));
}

fn walk<R: Reference>(
    state: &R,
    engine: &mut impl Engine<R>,
    choices: &mut std::slice::Iter<u16>,
    is_root: bool,
) {
    let moves = state.moves();
    while let Some(choice) = choices
        .next()
        .filter(|&choice| !moves.is_empty() && (is_root || choice % 4 != 0))
    {
        let mv = &moves[usize::from(choice / 4) % moves.len()];
        step(state, engine, mv, |next, engine| {
            walk(next, engine, choices, false)
        });
    }
}

fn tree<R: Reference>(state: &R, engine: &mut impl Engine<R>, depth: u32) {
    for mv in state.moves().iter().filter(|_| depth > 0) {
        step(state, engine, mv, |next, engine| {
            tree(next, engine, depth - 1)
        });
    }
}
