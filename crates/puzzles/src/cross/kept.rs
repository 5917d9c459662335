//! Saved cases: which puzzle and subject they are about, and whether they still fail.

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use twincheck_oracle::{Case, Comparison, Kind, Saved};
use twincheck_store::KEPT;
use twincheck_text::join;
use twincheck_text::layout::plain;

use super::Mismatch;
use super::report::Report;
use crate::each_puzzle;
use crate::trace::Trace;
use crate::{Builtin, Puzzle, Subject, SubjectKind};

/// Other names by which a saved case may call an engine, each with the name that it stands for.
const RENAMED: [(&str, &str); 1] = [("search", "in-place")];
const DEEPEST_TREE: u32 = 10;
const LONGEST_WALK: usize = 10_000;

/// A case, and what the reference is compared with on it.
type Against<I> = (Subject<I>, Case<I>);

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
    let key = if subject.kind == SubjectKind::Real {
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
        (None, Some(name)) => {
            let renamed = RENAMED.iter().find(|(old, _)| *old == name);
            named(P::engines(), "engine", renamed.map_or(name, |(_, new)| new))?
        }
        (None, None) => P::engines().swap_remove(0),
    };
    let case = (subject.states)().load(saved)?;
    let deepest = P::MIX.diagnosis_depth.max(DEEPEST_TREE);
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

/// The result of running a saved case again.
pub struct Rechecked {
    pub subject: &'static str,
    pub kind: SubjectKind,
    pub summary: String,
    pub size: [usize; 2],
    /// None if both sides agree.
    pub difference: Option<Difference>,
    /// Gives the states at each step of the case's script. It is only for sides that agree.
    pub agreed_states: Box<dyn Fn() -> Trace>,
}

pub struct Difference {
    pub kind: Kind,
    pub steps: usize,
    pub report: Report,
}

/// `#[inline]` leaves this to the caller to compile, which has the oracle's shrinking already.
#[inline]
pub fn recheck(saved: &Saved) -> Result<Rechecked> {
    fn recheck<P: Puzzle>(saved: &Saved) -> Result<Rechecked> {
        let (subject, case) = load::<P>(saved)?;
        let difference = |finding: Mismatch<P>| Difference {
            kind: finding.divergence.kind,
            steps: finding.divergence.path.len(),
            report: finding.examine(),
        };
        let (trace, traced) = (subject.trace.clone(), case.clone());
        Ok(Rechecked {
            agreed_states: Box::new(move || trace(&traced, None)),
            subject: subject.name,
            kind: subject.kind,
            summary: P::summary(&case.input),
            size: P::size(&case.input),
            difference: Mismatch::replay(subject, case).map(difference),
        })
    }
    problem(saved)?.of(each_puzzle!(recheck))(saved)
}

/// A finding of any puzzle, ready to be kept.
pub struct CaseToKeep {
    /// Without styles, since it may end in a panic's message.
    pub report: String,
    pub saved: Saved,
}

impl<P: Puzzle> From<Mismatch<P>> for CaseToKeep {
    fn from(finding: Mismatch<P>) -> Self {
        CaseToKeep {
            report: plain(&format!(
                "{}: diverged\n{}",
                P::FACTS.name,
                finding.report()
            )),
            saved: finding.saved(),
        }
    }
}

impl CaseToKeep {
    /// Saves the case in the source tree. Returns the report, with what to do next.
    pub fn keep(&self) -> String {
        let CaseToKeep { report, saved } = self;
        match saved.write_in(Path::new(KEPT)) {
            Ok(file) => format!(
                "{report}\n\nSaved as {}, which every `cargo test` now runs first. \
                 Commit it with the fix.\n{}",
                file.display(),
                how_to_recheck(&file)
            ),
            Err(error) => format!("{report}\n\nCannot save the case in {KEPT}: {error}\n{saved}"),
        }
    }
}

/// This builds the command alone, which is quicker than building the tests.
pub fn how_to_recheck(file: &Path) -> String {
    let word = twincheck_text::shell::quoted(file);
    format!("Recheck it: cargo run -q -- replay {word}")
}
