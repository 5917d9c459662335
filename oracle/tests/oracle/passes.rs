//! A pass never misleads, and a run keeps to its settings.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

use tempfile::tempdir;
use twincheck_oracle::{
    Budget, Cause, Comparison, Engine, Inputs, Kind, Progress, Reference, Saved, Test, Twins,
};

use crate::child;
use crate::toys::{after_ab, case, endless, game, script, sound};

fn numbers() -> Inputs<u32> {
    Inputs::from_fn(|rng| rng.int(0..=9_999))
}

#[test]
fn a_wrong_answer_and_a_wrong_move_each_fail_the_first_case() {
    let wrong_move = endless(|_, line, _| (!line.is_empty()).then_some(Kind::Apply));
    for twins in [
        sound().answers(|_| 0, |_| 1),
        wrong_move.answers(|_| 0, |_| 0),
    ] {
        let failure = Test::new(&twins).cases(1).check(numbers()).unwrap_err();
        assert_eq!((failure.cause, failure.index), (Cause::Difference, Some(0)));
    }
}

#[test]
fn counts_say_what_was_compared() {
    let twins = sound().debug_answers(|&n| vec![n], |&n| vec![n]);
    let test = || Test::new(&twins).cases(16).steps(1);
    // A script is one move and its undo; a tree has 2 + 4 of each.
    let counts = test().check(numbers()).unwrap().to_string();
    assert_eq!(
        counts,
        "16 cases: 2 answers, 14 scripts, 2 trees, 26 moves, 26 undos"
    );
    assert_eq!(
        test().answers_every(1).check(numbers()).unwrap().answers,
        16
    );
    let listed = test().check(Inputs::each([1, 2, 3])).unwrap().to_string();
    assert_eq!(
        listed,
        "3 cases: 3 answers, 3 scripts, 3 trees, 21 moves, 21 undos"
    );
}

#[test]
fn shards_divide_the_cases_and_their_classes() {
    let twins = sound();
    let shard = |shard| {
        let test = Test::new(&twins).cases(11).shard(shard, 2);
        let test = test.classify(|index, _, count| count(["even", "odd"][index as usize % 2]));
        Vec::from_iter(test.check(numbers()).unwrap().classes)
    };
    assert_eq!(
        [shard(0), shard(1)],
        [[("even".to_owned(), 6)], [("odd".to_owned(), 5)]]
    );
}

#[test]
fn a_run_that_plays_no_move_fails() {
    let twins = game(|_, _| "", |_, _, _| None);
    let failure = Test::new(&twins).cases(50).check(numbers()).unwrap_err();
    assert_eq!((failure.cause, failure.counts.cases), (Cause::Untested, 50));
    assert!(
        Test::new(&twins)
            .try_run(numbers())
            .unwrap_err()
            .starts_with("no move was played")
    );
}

#[test]
fn a_saved_case_does_not_stand_in_for_generated_moves() {
    let (twins, folder) = (
        game(|&n: &u32, _| if n == 1 { "a" } else { "" }, |_, _, _| None),
        tempdir().unwrap(),
    );
    Saved::new(&case(1, script("a")))
        .write_in(folder.path())
        .unwrap();
    let run = |cases| {
        twins
            .test(folder.path())
            .cases(cases)
            .check(Inputs::one_of([0]))
    };
    assert_eq!(run(9).unwrap_err().cause, Cause::Untested);
    assert_eq!(run(0).unwrap().saved, 1);
}

#[test]
fn a_list_that_is_stopped_early_fails() {
    let twins = sound();
    let test = Test::new(&twins).jobs(1).progress(|_| false);
    assert_eq!(
        test.check(Inputs::each(0..99)).unwrap_err().cause,
        Cause::Untested
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_said_so_and_not_saved() {
    // Wrong once, and wrong long enough to be shrunk.
    for wrong_calls in [1, 3] {
        for (jobs, advice) in [(0, "TWINCHECK_ORACLE_JOBS=1"), (1, "one at a time, so")] {
            let calls = AtomicU64::new(0);
            let twins = Twins::functions(
                |_: &u32| false,
                move |_| calls.fetch_add(1, Relaxed) < wrong_calls,
            );
            let folder = tempdir().unwrap();
            let failure = twins
                .test(folder.path())
                .jobs(jobs)
                .check(numbers())
                .unwrap_err();
            assert_eq!(failure.cause, Cause::Unrepeatable);
            assert!(failure.to_string().contains(advice), "{failure}");
            assert!(Saved::files_in(folder.path()).unwrap().is_empty());
        }
    }
}

#[test]
fn a_case_that_its_text_does_not_keep_is_not_saved() {
    #[derive(Clone)]
    struct Lossy(u32);
    impl Display for Lossy {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{}", self.0 / 10)
        }
    }
    impl FromStr for Lossy {
        type Err = std::num::ParseIntError;
        fn from_str(text: &str) -> Result<Self, Self::Err> {
            text.parse().map(Lossy)
        }
    }
    let twins = Twins::functions(|input: &Lossy| input.0 == 70, |_| false);
    let failure = twins
        .test(tempdir().unwrap().path())
        .check(Inputs::each([Lossy(70)]))
        .unwrap_err();
    assert_eq!((failure.cause, &failure.file), (Cause::Difference, &None));
    assert!(
        failure
            .to_string()
            .contains("does not fail when it is read back")
    );
}

#[test]
fn two_tests_share_a_folder() {
    let folder = tempdir().unwrap();
    let as_test = |name: &str, twins: Twins<u32>| {
        let path = folder.path().to_owned();
        let test = move || twins.test(path).cases(9).check(numbers());
        thread::Builder::new()
            .name(name.to_owned())
            .spawn(test)
            .unwrap()
            .join()
            .unwrap()
    };
    assert_eq!(
        as_test("first", after_ab(Kind::Apply)).unwrap_err().cause,
        Cause::Difference
    );
    // The script of the first is not legal here.
    let counts = as_test("second", game(|_, _| "x", |_, _, _| None)).unwrap();
    assert_eq!((counts.saved, counts.foreign), (0, 1));
    assert_eq!(
        as_test("first", after_ab(Kind::Apply)).unwrap_err().cause,
        Cause::SavedCase
    );
    let relabelled = sound()
        .test(folder.path())
        .label("test", "first")
        .cases(9)
        .check(numbers());
    assert_eq!(relabelled.unwrap().saved, 1);
}

/// These trees would take for ever, so the tests end only if time holds inside them.
#[test]
fn time_ends_a_tree_in_the_search_and_in_shrinking() {
    let (twins, time) = (sound(), Duration::from_millis(20));
    let trees = Inputs::cases(|_, _| case(0_u32, Comparison::Tree(60)));
    let failure = Test::new(&twins).time(time).check(trees).unwrap_err();
    assert_eq!((failure.cause, failure.counts.trees), (Cause::Untested, 0));

    // No deletion shortens this script, so shrinking goes on to search trees.
    static STATES: AtomicU64 = AtomicU64::new(0);
    let twins = endless(|_, line, _| {
        STATES.fetch_add(1, Relaxed);
        (line == "b".repeat(20)).then_some(Kind::Apply)
    });
    let mut budget = Budget::new(u64::MAX).until(|| STATES.load(Relaxed) > 30_000);
    let found = twins
        .shrink(case(0, script(&"b".repeat(20))), &mut budget)
        .unwrap();
    assert!(
        !found.finished && STATES.load(Relaxed) < 31_000,
        "{STATES:?}"
    );
}

#[test]
fn progress_can_stop_the_search_or_the_shrinking() {
    let twins = sound();
    let early = |progress| matches!(progress, Progress::Comparing { cases } if cases < 50);
    let counts = Test::new(&twins)
        .cases(u64::MAX)
        .progress(early)
        .check(numbers())
        .unwrap();
    assert!(counts.cases >= 50);
    let twins = after_ab(Kind::Apply);
    let test = Test::new(&twins).progress(|progress| progress != Progress::Shrinking);
    let found = test.check(numbers()).unwrap_err().counterexample.unwrap();
    assert_eq!((found.tries, found.finished), (0, false));
}

#[test]
fn long_shrinking_says_so() {
    if child::is_child() {
        let calls = AtomicU64::new(0);
        let twins = Twins::functions(
            |_: &u32| 0,
            move |_| {
                // The third call is the first of shrinking.
                if calls.fetch_add(1, Relaxed) == 2 {
                    thread::sleep(Duration::from_millis(2_050));
                }
                1
            },
        );
        let numbers = Inputs::from_fn(|rng| rng.bits() as u32);
        twins
            .test(tempdir().unwrap().path())
            .jobs(1)
            .check(numbers)
            .unwrap_err();
        return;
    }
    let errors = child::rerun(&[]);
    assert!(
        errors.starts_with("case 1 of seed 0: the answers differ; still shrinking after "),
        "{errors}"
    );
}

/// Counts down from the input. The engine lists its moves by trying them.
struct Counter(u32, u32);

impl Reference for Counter {
    type Move = u32;
    type View = u32;

    fn moves(&self) -> Vec<u32> {
        (1..=self.0.min(2)).collect()
    }
    fn next(&self, by: &u32) -> Self {
        Counter(self.0 - by, 0)
    }
    fn view(&self) -> u32 {
        self.0
    }
}

impl Engine<Counter> for Counter {
    type Undo = u32;
    type Derived = ();

    fn moves_mut(&mut self) -> Vec<u32> {
        self.1 += 1;
        Reference::moves(self)
    }
    fn apply(&mut self, by: &u32) -> u32 {
        self.0 -= by;
        *by
    }
    fn undo(&mut self, by: u32) {
        self.0 += by;
    }
    fn view(&self) -> u32 {
        self.0
    }
    fn derived(&self) {}
    fn check_invariants(&self) -> Result<(), String> {
        if self.0 == 100 && self.1 > 0 {
            Err("it came to 100".to_owned())
        } else {
            Ok(())
        }
    }
}

#[test]
fn an_engine_may_list_moves_mutably_check_itself_and_start_from_a_tuple() {
    let start = |&(a, b): &(u32, u32)| Counter(a + b, 0);
    let twins = Twins::new(start, start);
    assert_eq!(
        Test::new(&twins)
            .check(Inputs::each([(1, 2), (30, 4)]))
            .unwrap()
            .cases,
        2
    );
    let report = Test::new(&twins)
        .check(Inputs::each([(100, 2)]))
        .unwrap_err()
        .to_string();
    assert!(
        report.contains("(100, 2)\n\nsteps: apply 2\n\nit came to 100\n\nstate:\n100"),
        "{report}"
    );
}
