//! A report as JSON.

use serde_json::{Value, json};
use twincheck_judge::{End, Speaker, Transcript};
use twincheck_text::printable;

use crate::check::Verdict;
use crate::check::diagnosis::Diagnosis;
use crate::check::excerpt::speaker_name;
use crate::check::problem::Judging;
use crate::check::report::{Finding, Report};
use crate::check::tests::Subtask;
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
            "most_memory_bytes": coverage.most_memory,
            "answers_compared": report.judging == Judging::Answer,
            "groups": groups(&report.subtasks),
            "skipped": coverage.skipped,
            "duplicates": coverage.duplicates,
            "flaw": flaw,
            "warnings": Vec::from_iter(warnings),
            "skips": Vec::from_iter(skips),
            "notes": report.notes,
        }),
    }
}

pub fn groups(subtasks: &[Subtask]) -> Value {
    let group = |Subtask { name, obstacle }: &Subtask| {
        let verdict = obstacle
            .as_ref()
            .map_or(Some(Verdict::Pass), |outcome| outcome.verdict);
        json!({
            "name": name,
            "verdict": verdict.map_or("skipped", Verdict::name),
            "test": obstacle.as_ref().map(|outcome| &outcome.test),
        })
    };
    subtasks.iter().map(group).collect()
}

fn transcript(transcript: &Transcript) -> Value {
    let line = |(speaker, line): &(Speaker, Vec<u8>)| json!({ "from": speaker_name(*speaker), "text": printable(line) });
    let mut lines = Vec::from_iter(transcript.lines.iter().map(line));
    if transcript.omitted > 0 {
        lines.insert(transcript.gap_at, json!({ "omitted": transcript.omitted }));
    }
    lines.into()
}

pub fn counterexample(finding: &Finding) -> CounterexampleFields<Value> {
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
            "test": finding.test,
            "transcript": trial.transcript.as_ref().map(transcript),
        }),
    }
}
