//! A report as JSON.

use serde_json::{Value, json};
use twincheck_judge::End;
use twincheck_text::printable;

use crate::check::diagnosis::Diagnosis;
use crate::check::report::{Finding, Report};
use crate::cli::json::{CounterexampleFields, Summary};

/// No more of the program's output is shown.
const OUTPUT_BYTES: usize = 64 << 10;

pub fn render(report: &Report) -> Summary<'_, Value, Value> {
    let (coverage, finding) = (&report.coverage, report.finding.as_ref());
    let likely_cause = finding.and_then(|finding| match finding.diagnosis {
        Diagnosis::BehavesLike {
            fault, description, ..
        } => Some(json!({ "fault": fault, "description": description })),
        _ => None,
    });
    let slowest = coverage.slowest.as_ref().filter(|_| finding.is_none()).map(|slowest| {
        json!({ "cpu_seconds": slowest.cpu.as_secs_f64(), "memory_bytes": slowest.memory })
    });
    let flagged = report.sanitized.as_ref();
    let sanitized = flagged.map(|flagged| &flagged.flaw);
    let flaw = sanitized
        .or_else(|| finding?.exception.as_ref())
        .map(|flaw| {
            json!({
                "text": flaw.to_string(),
                "line": flaw.place.as_ref().map(|place| place.line),
                "code": flaw.place.as_ref().map(|place| &place.code),
                "input": flagged.map(|flagged| String::from_utf8_lossy(&flagged.input.bytes)),
            })
        });
    let warnings = report.doubts.iter().map(|doubt| &doubt.text);
    let skips = coverage
        .skips
        .iter()
        .map(|(skip, count)| json!({ "reason": skip.to_string(), "count": count }));
    Summary {
        problem: &report.problem,
        verdict: report.verdict().name(),
        seed: report.seed,
        cases: coverage.cases,
        seconds: report.seconds,
        counterexample: finding.map(counterexample),
        more: json!({
            "likely_cause": likely_cause,
            "reached_limits": coverage.knows_limits && coverage.is_complete,
            "slowest": slowest,
            "skipped": coverage.skipped,
            "duplicates": coverage.duplicates,
            "flaw": flaw,
            "warnings": Vec::from_iter(warnings),
            "skips": Vec::from_iter(skips),
            "notes": report.notes,
        }),
    }
}

fn counterexample(finding: &Finding) -> CounterexampleFields<Value> {
    let Finding { failure, file, .. } = finding;
    let (trial, run) = (&failure.trial, &failure.trial.run);
    let crash = match &run.end {
        End::Crashed(how) => Some(how),
        _ => None,
    };
    CounterexampleFields {
        input: String::from_utf8_lossy(&failure.input.bytes).into_owned(),
        expected: String::from_utf8_lossy(&trial.answer).into_owned(),
        actual: printable(&run.stdout[..run.stdout.len().min(OUTPUT_BYTES)]),
        file: file.as_ref().map(|file| file.display().to_string()),
        shrinking_finished: failure.reduction.is_finished(),
        details: json!({
            "origin": finding.trust.name(),
            "unusual": finding.unusual,
            "repeats": failure.repeats,
            "crash": crash,
            "stderr": printable(&run.stderr),
            "remarks": trial.remarks,
        }),
    }
}
