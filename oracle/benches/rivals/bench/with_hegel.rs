//! The test, written with hegeltest.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use hegel::{Database, HealthCheck, Hegel, Settings, TestCase, Verbosity, generators};

use crate::STEPS;
use crate::sets::{LAST, Model, Sets};

thread_local! {
    /// The length of the shortest failing case so far.
    static SHORTEST: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The macro takes no generic type, so the bug is chosen by an enum.
enum System {
    Sound(Sets<false>),
    Planted(Sets<true>),
}

macro_rules! on_sets {
    ($system:expr, $sets:ident => $call:expr) => {
        match &mut $system {
            System::Sound($sets) => $call,
            System::Planted($sets) => $call,
        }
    };
}

struct Machine {
    model: Model,
    system: System,
    checkpoints: Vec<(Model, usize)>,
    steps: usize,
}

fn element(case: &TestCase) -> usize {
    case.draw(generators::integers::<usize>().max_value(LAST))
}

impl Machine {
    fn compare(&mut self, expected: bool, actual: bool) {
        self.steps += 1;
        if expected != actual {
            SHORTEST.set(Some(SHORTEST.get().unwrap_or(usize::MAX).min(self.steps)));
            panic!("the results differ");
        }
    }
}

#[hegel::state_machine]
impl Machine {
    #[rule]
    fn union(&mut self, case: TestCase) {
        let (a, b) = (element(&case), element(&case));
        let (expected, actual) = (
            self.model.union(a, b),
            on_sets!(self.system, sets => sets.union(a, b)),
        );
        self.compare(expected, actual);
    }

    #[rule]
    fn connected(&mut self, case: TestCase) {
        let (a, b) = (element(&case), element(&case));
        let actual = on_sets!(self.system, sets => sets.connected(a, b));
        self.compare(self.model.connected(a, b), actual);
    }

    #[rule]
    fn checkpoint(&mut self, _: TestCase) {
        let token = on_sets!(self.system, sets => sets.checkpoint());
        self.checkpoints.push((self.model.clone(), token));
        self.steps += 1;
    }

    #[rule]
    fn rollback(&mut self, case: TestCase) {
        case.assume(!self.checkpoints.is_empty());
        let (model, token) = self.checkpoints.pop().unwrap();
        self.model = model;
        on_sets!(self.system, sets => sets.rollback(token));
        self.steps += 1;
    }
}

pub fn run<const BUG: bool>(seed: u64, cases: u32) -> Option<usize> {
    let test = |case: TestCase| {
        let machine = Machine {
            model: Model::new(),
            system: if BUG {
                System::Planted(Sets::new())
            } else {
                System::Sound(Sets::new())
            },
            checkpoints: Vec::new(),
            steps: 0,
        };
        hegel::stateful::machine(machine)
            .steps(STEPS as i64)
            .run(case);
    };
    let settings = Settings::new()
        .test_cases(cases.into())
        .seed(Some(seed))
        .database(Database::Disabled)
        .verbosity(Verbosity::Quiet)
        .suppress_health_check(HealthCheck::all())
        // Otherwise it goes on looking for other bugs, which the other two do not.
        .report_multiple_failures(false);
    let ended = panic::catch_unwind(AssertUnwindSafe(|| {
        Hegel::new(test).settings(settings).run()
    }));
    ended.err().map(|_| SHORTEST.take().expect("a difference"))
}
