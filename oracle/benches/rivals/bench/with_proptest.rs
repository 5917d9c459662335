//! The test, written with proptest-state-machine.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use proptest_state_machine::{ReferenceStateMachine, StateMachineTest};

use crate::STEPS;
use crate::sets::{LAST, Model, Sets};

#[derive(Clone, Debug)]
enum Operation {
    Union(usize, usize),
    Connected(usize, usize),
    Checkpoint,
    Rollback,
}

#[derive(Clone, Debug)]
struct State {
    model: Model,
    checkpoints: Vec<Model>,
    returned: bool,
}

thread_local! {
    /// Built once: making a strategy for each step would only slow this side down.
    static OPERATIONS: [BoxedStrategy<Operation>; 2] = {
        let union = (0..=LAST, 0..=LAST).prop_map(|(a, b)| Operation::Union(a, b));
        let connected = (0..=LAST, 0..=LAST).prop_map(|(a, b)| Operation::Connected(a, b));
        let (checkpoint, rollback) = (Just(Operation::Checkpoint), Just(Operation::Rollback));
        [
            prop_oneof![union.clone(), connected.clone(), checkpoint.clone()].boxed(),
            prop_oneof![union, connected, checkpoint, rollback].boxed(),
        ]
    };
}

impl ReferenceStateMachine for State {
    type State = State;
    type Transition = Operation;

    fn init_state() -> BoxedStrategy<State> {
        Just(State {
            model: Model::new(),
            checkpoints: Vec::new(),
            returned: false,
        })
        .boxed()
    }

    fn transitions(state: &State) -> BoxedStrategy<Operation> {
        OPERATIONS.with(|both| both[usize::from(!state.checkpoints.is_empty())].clone())
    }

    fn preconditions(state: &State, operation: &Operation) -> bool {
        !matches!(operation, Operation::Rollback) || !state.checkpoints.is_empty()
    }

    fn apply(mut state: State, operation: &Operation) -> State {
        match *operation {
            Operation::Union(a, b) => state.returned = state.model.union(a, b),
            Operation::Connected(a, b) => state.returned = state.model.connected(a, b),
            Operation::Checkpoint => state.checkpoints.push(state.model.clone()),
            Operation::Rollback => state.model = state.checkpoints.pop().unwrap(),
        }
        state
    }
}

struct System<const BUG: bool>(Sets<BUG>, Vec<usize>);

impl<const BUG: bool> StateMachineTest for System<BUG> {
    type SystemUnderTest = Self;
    type Reference = State;

    fn init_test(_: &State) -> Self {
        System(Sets::new(), Vec::new())
    }

    fn apply(System(mut sets, mut checkpoints): Self, state: &State, operation: Operation) -> Self {
        match operation {
            Operation::Union(a, b) => assert_eq!(sets.union(a, b), state.returned),
            Operation::Connected(a, b) => assert_eq!(sets.connected(a, b), state.returned),
            Operation::Checkpoint => checkpoints.push(sets.checkpoint()),
            Operation::Rollback => sets.rollback(checkpoints.pop().unwrap()),
        }
        System(sets, checkpoints)
    }
}

pub fn run<const BUG: bool>(seed: u64, cases: u32) -> Option<usize> {
    let config = Config {
        cases,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(seed),
        ..Config::default()
    };
    let strategy = State::sequential_strategy(STEPS..=STEPS);
    let result = TestRunner::new(config.clone()).run(&strategy, |(state, operations, seen)| {
        System::<BUG>::test_sequential(config.clone(), state, operations, seen);
        Ok(())
    });
    match result.err()? {
        TestError::Fail(_, (_, operations, _)) => Some(operations.len()),
        TestError::Abort(reason) => panic!("proptest gave up: {reason}"),
    }
}
