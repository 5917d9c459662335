//! Prints the result of `cross` on one problem, as text or as JSON.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use twincheck_oracle::{Counts, Step};
use twincheck_puzzles::cross::Mismatch;
use twincheck_puzzles::{Puzzle, SubjectKind};
use twincheck_text::layout::{BAD, GOOD, paint};
use twincheck_text::{Format, counted, grouped, join};

use super::Args;
use crate::cli::terminal;
use crate::cli::{Status, json};
use crate::shell::quoted;

pub struct CrossOutcome<'a, P: Puzzle> {
    pub args: &'a Args,
    pub seed: u64,
    pub seconds: f64,
    pub counts: Counts,
    pub finding: Option<Mismatch<P>>,
    /// The finding's saved case.
    pub file: Option<PathBuf>,
}

#[derive(Serialize)]
struct CrossFields {
    fault: Option<String>,
    compared: Option<BTreeMap<&'static str, u64>>,
}

#[derive(Serialize)]
struct DivergenceFields {
    kind: &'static str,
    steps: Vec<String>,
}

impl<P: Puzzle> CrossOutcome<'_, P> {
    pub fn print(&self) -> Result<Status> {
        match &self.finding {
            _ if self.args.effort.json => json::print(&self.json())?,
            Some(finding) => terminal::print(self.finding_text(finding))?,
            None => terminal::print(self.pass_text())?,
        };
        Ok(Status::of(self.finding.is_some()))
    }

    fn kinds(&self) -> [(&'static str, u64); 3] {
        let counts = &self.counts;
        [
            ("answers", counts.answers),
            ("scripts", counts.scripts),
            ("trees", counts.trees),
        ]
    }

    fn pass_text(&self) -> String {
        let (name, cases) = (P::FACTS.name, counted(self.counts.cases, "case"));
        let heading = format!(
            "{name}: {}, {cases} in {:.1} s (seed {})",
            paint(GOOD, "pass"),
            self.seconds,
            self.seed
        );
        let kinds = self
            .kinds()
            .map(|(kind, count)| format!("{} {kind}", grouped(count)));
        let subjects = match &self.args.fault {
            Some(fault) => format!("the fault {fault}, which was not caught"),
            None => join(P::engines().iter().map(|engine| engine.name), ", "),
        };
        format!(
            "{heading}\n  {}; reference against {subjects}",
            join(kinds, ", ")
        )
    }

    fn finding_text(&self, finding: &Mismatch<P>) -> String {
        let (name, case) = (P::FACTS.name, grouped(self.counts.cases));
        let mut lines: Vec<String> = vec![
            format!(
                "{name}: {} at case {case} (seed {})",
                paint(BAD, "diverged"),
                self.seed
            ),
            finding.report(),
            format!(
                "\nFind it again: {}",
                self.args.again::<P>(self.seed, self.counts.cases)
            ),
        ];
        if let Some(file) = self.file.as_ref().map(quoted) {
            lines.push(format!("See it again:  twincheck replay {file}"));
            let is_real = finding.subject.kind == SubjectKind::Real;
            lines.extend(is_real.then(|| format!("Keep it as a test: twincheck review {file}")));
        }
        join(lines, "\n")
    }

    fn json(&self) -> json::Summary<'_, CrossFields, DivergenceFields> {
        let counterexample = |finding: &Mismatch<P>| json::CounterexampleFields {
            input: finding.case.input.to_file(),
            expected: format!("{}\n", finding.divergence.expected),
            actual: format!("{}\n", finding.divergence.actual),
            file: self.file.as_ref().map(|file| file.display().to_string()),
            shrinking_finished: finding.shrinking.is_some_and(|(_, finished)| finished),
            details: DivergenceFields {
                kind: finding.divergence.kind.name(),
                steps: finding
                    .divergence
                    .path
                    .iter()
                    .map(Step::to_string)
                    .collect(),
            },
        };
        json::Summary {
            problem: P::FACTS.name,
            verdict: if self.finding.is_some() {
                "diverged"
            } else {
                "pass"
            },
            seed: self.seed,
            cases: self.counts.cases,
            seconds: self.seconds,
            counterexample: self.finding.as_ref().map(counterexample),
            more: CrossFields {
                fault: self.args.fault.clone(),
                compared: self.finding.is_none().then(|| self.kinds().into()),
            },
        }
    }
}
