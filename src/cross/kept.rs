//! Saved cases: which puzzle and subject they are about, and what they do today.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use twincheck_oracle::{Case, Comparison, Kind, Saved};

use super::{Against, Finding, budget};
use crate::each_puzzle;
use crate::puzzles::{Builtin, Puzzle, Role, Subject};
use crate::text::{decode, join, read_bounded};

/// In the source tree, the cases that every `cargo test` replays first.
pub const FOLDER: &str = "snapshots/cases";
const DEEPEST_TREE: u32 = 10;
const LONGEST_WALK: usize = 10_000;

pub fn parse(bytes: &[u8]) -> Result<Saved> {
    Ok(decode(bytes)?.parse()?)
}

pub fn read(file: &Path) -> Result<Saved> {
    parse(&read_bounded(File::open(file)?)?)
}

pub fn problem(saved: &Saved) -> Result<Builtin> {
    let name = saved
        .label("problem")
        .context("the line \"problem: NAME\" is missing before \"input\"")?;
    name.parse().map_err(|error: String| anyhow!(error))
}

/// The subject with this name, or an error that suggests the nearest.
pub fn named<I>(mut subjects: Vec<Subject<I>>, what: &str, name: &str) -> Result<Subject<I>> {
    if let Some(index) = subjects.iter().position(|subject| subject.name == name) {
        return Ok(subjects.swap_remove(index));
    }
    subjects.sort_by_key(|subject| strsim::damerau_levenshtein(subject.name, name));
    let nearest = join(subjects.iter().take(3).map(|subject| subject.name), ", ");
    Err(anyhow!(
        "there is no {what} {name:?}; the nearest names are {nearest} (`twincheck list` shows all)"
    ))
}

/// A case's text, with the labels that `load` reads.
pub fn saved<P: Puzzle>(subject: &Subject<P::Input>, case: &Case<P::Input>) -> Saved {
    let key = if subject.role == Role::Real {
        "engine"
    } else {
        "fault"
    };
    Saved::new(case)
        .with_label("problem", P::FACTS.name)
        .with_label(key, subject.name)
}

/// The case, and the fault or engine that it names, or else the first engine.
pub fn load<P: Puzzle>(saved: &Saved) -> Result<Against<P::Input>> {
    let subject = match (saved.label("fault"), saved.label("engine")) {
        (Some(name), _) => named(P::faults(), "fault", name)?,
        (None, Some(name)) => named(P::engines(), "engine", name)?,
        (None, None) => P::engines().swap_remove(0),
    };
    let case = (subject.states)().load(saved)?;
    let deepest = P::MIX.parting_depth.max(DEEPEST_TREE);
    match &case.comparison {
        Comparison::Tree(depth) => ensure!(
            *depth <= deepest,
            "\"tree {depth}\" would not end; the most is {deepest}"
        ),
        Comparison::Walk(choices) => ensure!(
            choices.len() <= LONGEST_WALK,
            "a walk has at most {LONGEST_WALK} numbers"
        ),
        _ => {}
    }
    Ok((subject, case))
}

/// What a saved case does today.
pub struct Rechecked {
    pub subject: &'static str,
    pub role: Role,
    pub summary: String,
    pub size: [usize; 2],
    /// None if both sides agree.
    pub difference: Option<Difference>,
}

pub struct Difference {
    pub kind: Kind,
    pub steps: usize,
    pub report: String,
}

pub fn recheck(saved: &Saved) -> Result<Rechecked> {
    fn recheck<P: Puzzle>(saved: &Saved) -> Result<Rechecked> {
        let (subject, case) = load::<P>(saved)?;
        let difference = |finding: Finding<P>| Difference {
            kind: finding.divergence.kind,
            steps: finding.divergence.path.len(),
            report: finding.report(),
        };
        Ok(Rechecked {
            subject: subject.name,
            role: subject.role,
            summary: P::summary(&case.input),
            size: P::size(&case.input),
            difference: Finding::replay(subject, case).map(difference),
        })
    }
    problem(saved)?.of(each_puzzle!(recheck))(saved)
}

/// Runs a case, and returns the report if the sides differ.
pub fn replay(saved: &Saved) -> Result<Option<String>> {
    Ok(recheck(saved)?.difference.map(|found| found.report))
}

/// Shrinks a case on which a real engine fails, and keeps it in the source tree's `FOLDER`.
/// Returns the report with what to do next, or None if the sides agree.
pub fn keep<P: Puzzle>(subject: Subject<P::Input>, case: Case<P::Input>) -> Result<Option<String>> {
    let Some(finding) = Finding::<P>::shrink(subject, case, &mut budget()) else {
        return Ok(None);
    };
    let report = finding.report();
    let file = finding
        .saved()
        .write_in(Path::new(FOLDER))
        .with_context(|| format!("{report}\n\ncannot write in {FOLDER}"))?;
    Ok(Some(format!(
        "{report}\n\nSaved as {0}, which every `cargo test` now replays first.\n\
         Fix the engine, check it with `cargo run -- replay {0}`, and commit both.",
        file.display()
    )))
}
