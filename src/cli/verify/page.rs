//! The results as a page: the table, and a case for each counterexample.

use twincheck_judge::Transcript;

use super::text::{COLUMNS, cells, remarks, totals};
use crate::check::excerpt::speaker_name;
use crate::check::report::{Finding, Report};
use crate::cli::page::{Case, Page, TableCell, Tone};
use crate::verify::report::{Row, Standing, Verification};

pub fn render(done: &[Verification], broken: &[String], seed: u64) -> Page {
    let (mut table, mut cases): (Vec<Vec<TableCell>>, Vec<Case>) = Default::default();
    for verification in done {
        for row in &verification.rows {
            let link = row.counterexample().map(|(report, finding)| {
                cases.push(case(row, report, finding));
                cases.len() - 1
            });
            let cell = |(column, text): (&str, String)| match column {
                "Result" => TableCell::new(text, tone(row), None),
                "Shrunk to" => TableCell::new(text, Tone::Plain, link),
                _ => TableCell::new(text, Tone::Plain, None),
            };
            table.push(
                COLUMNS
                    .into_iter()
                    .zip(cells(verification, row))
                    .map(cell)
                    .collect(),
            );
        }
    }
    let broken = broken
        .iter()
        .map(|package| format!("{package} could not be run."));
    let notes = done
        .iter()
        .map(|verification| remarks(verification).join("\n"))
        .chain(broken);
    notes.fold(
        Page::new(totals(done, seed), cases).table(COLUMNS, table),
        Page::note,
    )
}

fn tone(row: &Row) -> Tone {
    match row.standing {
        Standing::AsExpected => Tone::Good,
        Standing::Surprise(_) => Tone::Bad,
        Standing::Doubt(_) | Standing::Skipped(_) => Tone::Doubt,
    }
}

fn case(row: &Row, report: &Report, finding: &Finding) -> Case {
    let (input, trial) = (&finding.failure.input, &finding.failure.trial);
    let mut case = Case::new(row.solution.rsplit('/').next().unwrap_or_default())
        .status(trial.verdict.words(), tone(row))
        .summary(format!("{}: {}", report.problem, finding.summary))
        .fact("Solution", &row.solution)
        .fact("Expected", row.expected.name())
        .fact("Found on", finding.test.as_deref().unwrap_or("a new input"))
        .text("Input", &input.bytes);
    if let Some(file) = &finding.file {
        case = case.file(file);
    }
    case = match &trial.transcript {
        Some(Transcript {
            lines,
            omitted,
            gap_at,
        }) => {
            let mut lines = Vec::from_iter(
                lines
                    .iter()
                    .map(|(speaker, line)| (speaker_name(*speaker), line.clone())),
            );
            if *omitted > 0 {
                lines.insert(
                    *gap_at,
                    ("", format!("… {omitted} lines left out …").into()),
                );
            }
            case.transcript(&lines)
        }
        // The first word that differs need not be wrong, so the remarks say what is.
        None => case
            .text("Expected", &trial.answer)
            .text("Actual", &trial.run.stdout),
    };
    let flaw = finding.exception.iter().map(ToString::to_string);
    let doubts = report
        .doubts
        .iter()
        .map(|doubt| format!("Warning: {}", doubt.text));
    trial
        .remarks
        .iter()
        .cloned()
        .chain(flaw)
        .chain(doubts)
        .fold(case, Case::note)
}
