//! Collects the tests of a target and runs them.

use std::cell::Cell;
use std::panic::resume_unwind;
use std::process::ExitCode;
use std::thread;

use libtest_mimic::{Arguments, Completion, Failed, Trial};

/// A function marked `#[test]`.
pub struct Test {
    /// Its full path, which begins with the name of the test target.
    pub path: &'static str,
    /// The function itself.
    pub function: fn(),
}

inventory::collect!(Test);

/// What `#[test]` adds after a function.
#[macro_export]
macro_rules! register {
    ($function:ident) => {
        $crate::submit!($crate::Test {
            path: concat!(module_path!(), "::", stringify!($function)),
            function: $function,
        });
    };
}

/// Shows tests or whole modules as ignored, where they do not even compile.
#[macro_export]
macro_rules! left_out {
    ($reason:literal: $($name:ident),+ $(,)?) => {
        $($crate::submit!($crate::Test {
            path: concat!(module_path!(), "::", stringify!($name)),
            function: || $crate::ignore($reason),
        });)+
    };
}

type Outcome = Result<Completion, Failed>;

thread_local! {
    /// Why this thread's test has left out a part of its work, if it has.
    pub(crate) static LEFT_OUT: Cell<Option<String>> = const { Cell::new(None) };
}

/// Ends the calling test, which is shown as ignored for this reason.
pub fn ignore(reason: &str) -> ! {
    end(Ok(Completion::ignored_with(reason)))
}

/// Fails the calling test with this report. A panic would add its place and a backtrace.
pub fn fail(report: &str) -> ! {
    end(Err(report.into()))
}

fn end(outcome: Outcome) -> ! {
    resume_unwind(Box::new(outcome))
}

/// Runs the tests that the command line selects, in the order of their names.
pub fn main() -> ExitCode {
    let mut trials: Vec<Trial> = inventory::iter::<Test>().map(trial).collect();
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// As with the standard harness, each test gets a thread that is named after it.
fn trial(test: &'static Test) -> Trial {
    let (_target, name) = test.path.split_once("::").expect("a path has two parts");
    Trial::ignorable_test(name, || {
        let running = thread::Builder::new().name(name.to_owned()).spawn(|| {
            (test.function)();
            LEFT_OUT.take()
        });
        match running?.join() {
            Ok(None) => Ok(Completion::Completed),
            Ok(Some(reason)) => Ok(Completion::ignored_with(reason)),
            Err(payload) => *payload
                .downcast::<Outcome>()
                .unwrap_or_else(|panic| resume_unwind(panic)),
        }
    })
}
