//! One solution's result as JSON. Its fields are promised: add, but never change or remove.

use serde_json::{Value, json};

use crate::cli::check::json::{counterexample, groups};
use crate::verify::report::{Row, Standing, Verification};

pub fn render(verification: &Verification, row: &Row, seed: u64) -> Value {
    let doubts = row
        .counterexample()
        .into_iter()
        .flat_map(|(report, _)| &report.doubts);
    json!({
        "problem": verification.problem,
        "solution": row.solution,
        "expected": row.expected.name(),
        "verdict": row.verdict_name(),
        "as_expected": match row.standing {
            Standing::AsExpected | Standing::Doubt(_) => Some(true),
            Standing::Surprise(_) => Some(false),
            Standing::Skipped(_) => None,
        },
        "doubt": matches!(row.standing, Standing::Doubt(_)),
        "reason": row.standing.reason(),
        "test": row.test,
        "slowest_seconds": row.slowest.as_secs_f64(),
        "time_limit_seconds": verification.limits.cpu.as_secs_f64(),
        "groups": groups(&row.subtasks),
        "new_inputs": row.new_inputs,
        "seed": seed,
        "counterexample": row.counterexample().map(|(_, finding)| counterexample(finding)),
        "warnings": Vec::from_iter(doubts.map(|doubt| &doubt.text)),
        "test_faults": verification.faults,
    })
}
