//! The results as text: each counterexample as its package is done, and one table at the end.

use twincheck_store::{answer_beside, input_beside};
use twincheck_text::layout::{BAD, GOOD, MARKED, STRONG, paint};
use twincheck_text::{counted, grouped, join, printable};

use crate::check::report::Finding;
use crate::cli::check::text::pieces::{megabytes, seconds};
use crate::cli::check::text::{failure, warning};
use crate::cli::terminal::aligned;
use crate::shell::quoted_path;
use crate::verify::report::{Row, Standing, Verification};

pub const COLUMNS: [&str; 8] = [
    "Problem",
    "Solution",
    "Expected",
    "Verdict",
    "Test",
    "Slowest",
    "Shrunk to",
    "Result",
];

/// A paragraph for each solution that has a counterexample.
pub fn details(verification: &Verification) -> impl Iterator<Item = String> {
    verification.rows.iter().filter_map(|row| {
        let (report, finding) = row.counterexample()?;
        let title = paint(
            STRONG,
            format!("{} {}:", verification.problem, row.solution),
        );
        let place = finding
            .test
            .as_ref()
            .map_or("a new input".to_owned(), |test| format!("the test {test}"));
        let headline = format!("{title} {} on {place}", report.verdict().words());
        let warnings = report.doubts.iter().map(warning);
        let parts = [headline, failure::counterexample(report, finding)].into_iter();
        Some(join(parts.chain(warnings).chain(saved(row, finding)), "\n"))
    })
}

fn saved(row: &Row, finding: &Finding) -> Option<String> {
    let file = finding.file.as_deref()?;
    let (input, answer) = (quoted_path(input_beside(file)), answer_beside(file));
    Some(match row.test {
        None if answer.is_file() => format!(
            "To add it to the tests, copy {input} and its answer {}",
            quoted_path(answer)
        ),
        _ => format!("Saved as {input}"),
    })
}

/// One cell for each of the [`COLUMNS`].
pub fn cells(verification: &Verification, row: &Row) -> [String; 8] {
    let passed = row
        .subtasks
        .iter()
        .filter(|subtask| subtask.obstacle.is_none());
    let passed = join(passed.map(|subtask| &subtask.name), ", ");
    let size = row
        .counterexample()
        .map(|(_, finding)| counted(finding.failure.input.bytes.len(), "byte"));
    [
        verification.problem.clone(),
        row.solution.trim_start_matches("submissions/").to_owned(),
        row.expected.name(),
        row.verdict_name().to_owned(),
        row.test.clone().unwrap_or_default(),
        row.verdict
            .map(|_| seconds(row.slowest))
            .unwrap_or_default(),
        size.unwrap_or_default(),
        match &*passed {
            "" => row.standing.name().to_owned(),
            _ => format!("{}; passes {passed}", row.standing.name()),
        },
    ]
}

/// What each problem was judged by, and each thing that its setter should look at.
pub fn remarks(verification: &Verification) -> Vec<String> {
    let Verification {
        problem,
        limits,
        rows,
        ..
    } = verification;
    let inferred = if verification.is_time_inferred {
        " by the accepted solutions here"
    } else {
        ""
    };
    let new_inputs: u64 = rows.iter().map(|row| row.new_inputs).sum();
    let basis = format!(
        "{problem}: {}, {} runs on new inputs; limits of {} and {}{inferred}",
        counted(verification.tests, "test"),
        grouped(new_inputs),
        megabytes(limits.memory),
        seconds(limits.cpu),
    );
    let faults = verification
        .faults
        .iter()
        .map(|fault| format!("  fault: {fault}"));
    let reasons = rows.iter().filter_map(|row| {
        Some(format!(
            "  {}: {}: {}",
            row.standing.name(),
            row.solution,
            row.standing.reason()?
        ))
    });
    let lines = [basis].into_iter().chain(faults).chain(reasons);
    lines.map(|line| printable(line.as_bytes())).collect()
}

pub fn totals(done: &[Verification], seed: u64) -> String {
    let rows = || done.iter().flat_map(|verification| &verification.rows);
    let count = |name: &str| rows().filter(|row| row.standing.name() == name).count();
    let faults: usize = done
        .iter()
        .map(|verification| verification.faults.len())
        .sum();
    format!(
        "{} of {}: {} as expected, {} unexpected, {} in doubt, {} skipped; {} in the tests (seed {seed})",
        counted(rows().count(), "solution"),
        counted(done.len(), "problem"),
        count("as expected"),
        count("unexpected"),
        count("doubt"),
        count("skipped"),
        counted(faults, "fault"),
    )
}

pub fn summary(done: &[Verification], seed: u64) -> String {
    let mut table = vec![COLUMNS.map(|title| paint(STRONG, title))];
    for verification in done {
        table.extend(verification.rows.iter().map(|row| {
            let mut cells = cells(verification, row);
            let [.., result] = &mut cells;
            *result = match row.standing {
                Standing::AsExpected => paint(GOOD, &result),
                Standing::Surprise(_) => paint(BAD, &result),
                Standing::Doubt(_) | Standing::Skipped(_) => paint(MARKED, &result),
            };
            cells
        }));
    }
    let remarks = join(done.iter().flat_map(remarks), "\n");
    format!("{}\n\n{remarks}\n\n{}", aligned(&table), totals(done, seed))
}
