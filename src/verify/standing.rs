//! From what a solution did to whether its setter should be surprised.

use std::time::Duration;

use super::report::{Row, Standing};
use crate::check::Verdict;
use crate::check::report::Report;
use crate::check::tests::Outcome;
use crate::external::description::Expectation;
use crate::input::Trust;

/// The judge's processor may be this many times as fast as this one, or as slow.
pub const TIME_MARGIN: u32 = 2;

/// Whether no longer test needs to be run after this verdict. Those would all be too slow as well.
pub fn is_decisive(expected: &Expectation, verdict: Verdict) -> bool {
    let permits_all = Verdict::FAILURES
        .iter()
        .all(|&failure| expected.permits(failure));
    let is_enough = expected.required.contains(&verdict)
        || expected.required.is_empty() && verdict != Verdict::Pass;
    !expected.permits(verdict) || is_enough && (permits_all || verdict == Verdict::TimeLimit)
}

/// Fills in the row, and returns the failure that decided it.
pub fn by_tests(row: &mut Row, outcomes: &[Outcome], limit: Duration) -> Option<Outcome> {
    let expected = &row.expected;
    let first = |fits: &dyn Fn(Verdict) -> bool| {
        outcomes
            .iter()
            .find(|outcome| outcome.verdict.is_some_and(fits))
    };
    let forbidden = first(&|verdict| !expected.permits(verdict));
    let required = first(&|verdict| expected.required.contains(&verdict));
    let telling = forbidden
        .or(required)
        .or(first(&|verdict| verdict != Verdict::Pass));
    let verdict = telling
        .and_then(|outcome| outcome.verdict)
        .unwrap_or(Verdict::Pass);
    let slowest = outcomes
        .iter()
        .map(|outcome| outcome.cpu)
        .max()
        .unwrap_or_default();
    let timed = format!(
        "its slowest run took {:.2} s of the {:.2} s allowed",
        slowest.as_secs_f64(),
        limit.as_secs_f64()
    );
    let unanswered = outcomes.iter().find(|outcome| outcome.verdict.is_none());

    row.standing = match (
        forbidden,
        required.is_some() || expected.required.is_empty(),
    ) {
        (Some(outcome), _) => {
            Standing::Surprise(format!("{} on the test {}", verdict.words(), outcome.test))
        }
        (None, _) if slowest > limit && !expected.permits(Verdict::TimeLimit) => {
            Standing::Doubt(format!("{timed}, and the judge may be faster"))
        }
        (None, false)
            if slowest > limit / TIME_MARGIN && expected.required.contains(&Verdict::TimeLimit) =>
        {
            Standing::Doubt(format!("{timed}, and the judge may be slower"))
        }
        (None, _) if let Some(Outcome { test, .. }) = unanswered.filter(|_| telling.is_none()) => {
            Standing::Doubt(format!(
                "the test {test} has no answer, so it was not judged"
            ))
        }
        (None, true) => Standing::AsExpected,
        (None, false) if verdict == Verdict::Pass => {
            Standing::Surprise("it passes every test".to_owned())
        }
        (None, false) => Standing::Surprise(format!("no test gives {}", expected.name())),
    };
    (row.verdict, row.slowest) = (Some(verdict), slowest);
    row.test = telling.map(|outcome| outcome.test.clone());
    telling.cloned()
}

/// Adds what a search beyond the tests has found. Unless those are a judge's `official` ones, they
/// are only samples, and it is the search that is meant to catch a wrong solution.
pub fn by_hunt(row: &mut Row, report: Report, official: bool) {
    let (verdict, must_fail) = (report.verdict(), !row.expected.required.is_empty());
    let Some(finding) = &report.finding else {
        if must_fail && !official {
            row.standing = Standing::Surprise(format!(
                "it passes every test, and {} new inputs",
                row.new_inputs
            ));
        }
        return;
    };
    let found = format!("{} on an input that is no test", verdict.words());
    let doubt = match finding.trust {
        _ if report.doubts.iter().any(|doubt| doubt.is_contradiction) => {
            Some("the other solutions disagree there too")
        }
        Trust::Steered => Some("no validator vouches for it"),
        _ if verdict.is_limit() => Some("the judge's machine is not this one"),
        _ => None,
    };
    match (row.expected.permits(verdict), doubt) {
        (true, _) if !must_fail => return,
        (true, _) if official => {
            row.standing = Standing::Surprise(format!("it passes every test, but gives {found}"))
        }
        (true, _) => (row.verdict, row.standing) = (Some(verdict), Standing::AsExpected),
        (false, _) if must_fail => return,
        (false, Some(doubt)) => row.standing = Standing::Doubt(format!("{found}, but {doubt}")),
        (false, None) => {
            let rival = finding
                .lone_source_of_answer
                .iter()
                .filter(|_| verdict == Verdict::WrongAnswer);
            let rival =
                String::from_iter(rival.map(|name| format!(", or else {name} is wrong there")));
            let why =
                format!("{found}{rival}. If the statement forbids that input, mend the validator");
            (row.verdict, row.standing) = (Some(verdict), Standing::Surprise(why));
        }
    }
    row.report = Some(report);
}
