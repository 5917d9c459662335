//! The report of a pass.

use twincheck_text::{counted, grouped, join};

use super::pieces::{flaw, megabytes, seconds};
use crate::check::excerpt::indented;
use crate::check::problem::Judging;
use crate::check::report::{Coverage, Flagged, Report};
use crate::shell::quoted_path;

/// What the search covered. `is_counted` says whether `--cases` bounded it.
pub fn coverage(report: &Report, is_counted: bool) -> String {
    let coverage = &report.coverage;
    let Coverage {
        cases,
        skipped,
        duplicates,
        ref first,
        ref slowest,
        ..
    } = *coverage;
    let numbered = coverage.numbered_and_skipped();
    let mut lines: Vec<String> = vec![match first.as_slice() {
        _ if coverage.knows_limits && !coverage.is_complete => format!(
            "With only {}, the limits of the input were not all reached.",
            counted(cases, "case")
        ),
        [] => format!("Covered: {numbered}."),
        _ if numbered.is_empty() => format!("Covered: {}, and no other input.", join(first, ", ")),
        _ => format!("Covered: {}, and {numbered}.", join(first, ", ")),
    }];
    lines.extend(match report.judging {
        Judging::Checker => {
            Some("No answer was compared: only the checker has seen the outputs.".to_owned())
        }
        Judging::Nothing => {
            Some("No answer was compared, so a wrong one would have passed.".to_owned())
        }
        Judging::Answer | Judging::Interactor => None,
    });
    if !coverage.knows_limits && !coverage.is_complete {
        lines.push("The search ended before the largest inputs were all tried.".to_owned());
    }
    if skipped > 0 || duplicates * 10 > cases {
        lines.push(format!(
            "{}: {}. Skipped: {}. The same input again: {}.",
            if report.judging == Judging::Answer {
                "Compared"
            } else {
                "Judged"
            },
            grouped(coverage.judged()),
            grouped(skipped),
            grouped(duplicates)
        ));
    }
    let memory = |peak: u64| {
        format!(
            " and {} (limit {})",
            megabytes(peak),
            megabytes(report.limits.memory)
        )
    };
    lines.extend(slowest.as_ref().map(|slowest| {
        format!(
            "Slowest case: {} (limit {}){}, on {}.",
            seconds(slowest.cpu),
            seconds(report.limits.cpu),
            slowest.memory.map(memory).unwrap_or_default(),
            slowest.summary
        )
    }));
    let of_slowest = slowest.as_ref().and_then(|slowest| slowest.memory);
    let most = coverage.most_memory.filter(|&most| {
        report.judging != Judging::Answer
            || Some(megabytes(most)) != of_slowest.map(megabytes) && most > report.limits.memory / 4
    });
    lines.extend(most.map(|most| {
        format!(
            "Most memory: {} (limit {}).",
            megabytes(most),
            megabytes(report.limits.memory)
        )
    }));
    let longer = if is_counted {
        "raise --cases"
    } else {
        "use --time 60"
    };
    lines.push(format!(
        "This is evidence, not a proof. For a longer search, {longer}."
    ));
    join(lines, "\n")
}

pub fn undefined_behaviour(flagged: &Flagged) -> String {
    let saved = flagged
        .file
        .as_ref()
        .map(|file| format!(", saved as {}", quoted_path(file)));
    format!(
        "{}\nA sanitized build found this on the {} input below{}.\n\
         The answers were right here, but may not be on a judge.\n{}",
        flaw("Warning", &flagged.flaw),
        flagged.trust.name(),
        saved.unwrap_or_default(),
        indented(&flagged.input.bytes)
    )
}
