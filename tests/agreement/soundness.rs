//! One broken engine gives one report.
//!
//! Before any test touches an engine, the kept cases run, and then the first generated ones. The
//! first test to find a difference fails with the report. The others are shown as ignored, so
//! that the run ends at once with that report as its last word.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use twincheck_oracle::{Case, Counts, Failure, Inputs, Test, Text, Twins};
use twincheck_puzzles::Puzzle;
use twincheck_puzzles::cross::kept::CaseToKeep;
use twincheck_puzzles::cross::{Cross, SHRINKING_TRIES, guarded};
use twincheck_puzzles::each_puzzle;
use twincheck_testing::ignore;

use crate::common::{cases, seed};
use crate::kept_cases::replay_kept;

/// The first look at a puzzle takes one in this many of the cases that `cross` runs, or fewer in a
/// short run.
const FIRST_LOOK: u64 = 10;
const SHRINKING_TIME: Duration = Duration::from_secs(5);

/// The puzzle that was found broken.
static BROKEN: OnceLock<String> = OnceLock::new();

/// The one failing test unwinds with its report in this.
struct Reported(String);

/// Runs `test` unless an engine is broken. Once one is, a failure of any other test is only a
/// consequence of that, so it is not reported.
pub fn with_sound_engines(test: fn()) {
    let ended = catch_unwind(|| {
        first_look();
        stop_if_broken();
        test();
    });
    if let Err(payload) = ended {
        match payload.downcast::<Reported>() {
            Ok(reported) => twincheck_testing::fail(&reported.0),
            Err(payload) => {
                stop_if_broken();
                resume_unwind(payload)
            }
        }
    }
}

fn first_look() {
    fn look<P: Puzzle>() {
        let count = (P::MIX.cases / FIRST_LOOK).min(cases());
        agree::<P>(count, Cross::<P>::engines(1).cases());
    }
    static LOOKED: Mutex<bool> = Mutex::new(false);
    let mut looked = LOOKED.lock().unwrap_or_else(PoisonError::into_inner);
    if !std::mem::replace(&mut *looked, true) {
        replay_kept();
        each_puzzle!(look).iter().for_each(|look| look());
    }
}

pub fn stop_if_broken() {
    if let Some(problem) = BROKEN.get() {
        ignore(&format!("an engine of {problem} is broken"));
    }
}

/// Ends the test. Only the first to get here makes its report, and so only one case is saved.
pub fn fail(problem: &str, report: impl FnOnce() -> String) -> ! {
    if BROKEN.set(problem.to_owned()).is_err() {
        stop_if_broken();
    }
    // If making the report panics, that panic has been printed, and the test must still fail.
    let report = catch_unwind(AssertUnwindSafe(report)).unwrap_or_default();
    resume_unwind(Box::new(Reported(report)))
}

pub fn keep(found: CaseToKeep) -> ! {
    fail(found.saved.label("problem").unwrap(), || found.keep())
}

/// The suite's settings. The test ends early once another has failed.
pub fn prepared<I>(test: Test<'_, I>, cases: u64) -> Test<'_, I> {
    let test = test
        .seed(seed())
        .cases(cases)
        .shrinking(SHRINKING_TRIES, SHRINKING_TIME);
    test.progress(|_| BROKEN.get().is_none())
}

/// The counts of a test of `cross` that passed. The case of one that did not is kept.
pub fn agreed<P: Puzzle>(
    cross: &Cross<P>,
    checked: Result<Counts, Box<Failure<P::Input>>>,
) -> Counts {
    stop_if_broken();
    checked.unwrap_or_else(|failure| match cross.finding(&failure) {
        Ok(finding) => keep(finding.into()),
        Err(error) => fail(P::FACTS.name, || error.to_string()),
    })
}

/// Every engine agrees with the reference on so many of these cases.
pub fn agree<P: Puzzle>(cases: u64, inputs: Inputs<P::Input>) -> Counts {
    let cross = Cross::<P>::engines(1);
    agreed(&cross, prepared(cross.test(), cases).check(inputs))
}

pub fn agree_on<P: Puzzle>(cases: Vec<Case<P::Input>>) {
    agree::<P>(cases.len() as u64, listed(cases));
}

pub fn listed<I: Clone + Send + Sync + 'static>(cases: Vec<Case<I>>) -> Inputs<I> {
    Inputs::cases(move |index, _| cases[index as usize].clone())
}

/// Twins that differ where `law` is false or panics.
pub fn law<I: 'static>(law: impl Fn(&I) -> bool + Send + Sync + 'static) -> Twins<I> {
    Twins::functions(|_: &I| true, law)
}

/// For twins other than those of `cross`. If they differ, and an engine is wrong on one of the
/// cases that `suspects` makes of that input, then that case is the one to report and keep.
pub fn holds<P: Puzzle, I: Text<Shape> + Clone + Send + 'static, Shape>(
    twins: Twins<I>,
    cases: u64,
    inputs: Inputs<I>,
    suspects: impl Fn(I) -> Vec<Case<P::Input>>,
) {
    let twins = guarded::<P, I>(twins, 1);
    let checked = prepared(Test::new(&twins), cases).check(inputs);
    stop_if_broken();
    let Err(mut failure) = checked else {
        return;
    };
    let mut report = failure.to_string();
    for case in failure
        .counterexample
        .take()
        .map_or(Vec::new(), |found| suspects(found.case.input))
    {
        report = format!(
            "The input, as the puzzle has it:\n{}\n\n{failure}",
            case.input
        );
        agree_on::<P>(vec![case]);
    }
    fail(P::FACTS.name, || report)
}

/// Makes each function a test that needs sound engines. One marked `<P>` runs for every puzzle.
macro_rules! test_engines {
    (@run $test:ident) => { super::$test() };
    (@run $test:ident $puzzle:ident) => {{
        use super::$test as generic;
        twincheck_puzzles::each_puzzle!(generic).iter().for_each(|test| test());
    }};
    ($($test:ident $(<$puzzle:ident>)?),+ $(,)?) => {
        mod on_engines {$(
            #[test]
            fn $test() {
                use $crate::soundness::{test_engines, with_sound_engines};
                with_sound_engines(|| test_engines!(@run $test $($puzzle)?));
            }
        )+}
    };
}
pub(crate) use test_engines;
