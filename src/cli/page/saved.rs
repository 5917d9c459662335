//! A saved case as a page shows it.

use std::path::Path;

use twincheck_oracle::Side;
use twincheck_puzzles::cross::kept::{self, Rechecked};
use twincheck_puzzles::{Implementation, Picture, Puzzle, each_puzzle};
use twincheck_store::{self as store, Stored};
use twincheck_support::case_file::{self, after};
use twincheck_text::{counted, join};

use super::listing::Listing;
use super::track::Track;
use super::{Case, puzzle};

/// The labels that mean something to a reader, with their headings.
const LABELS: [(&str, &str); 4] = [
    ("origin", "Origin"),
    ("shrunk-from", "Shrunk from"),
    ("group", "Group"),
    ("unusual", "Unusual"),
];

/// A page may hold hundreds of long games of cards, so each best play is cut. Any other game fits.
const BEST_PLAY_FRAMES: usize = 40;

fn file_name(file: &Path) -> String {
    file.file_name()
        .unwrap_or(file.as_os_str())
        .display()
        .to_string()
}

pub fn unreadable(file: &Path, reason: &str) -> Case {
    Case::new(file_name(file)).summary(reason).file(file)
}

/// `rechecked` is the result of comparing the two sides of a puzzle on it, if that was done.
pub fn case(file: &Path, stored: &Stored, rechecked: Option<&Rechecked>) -> Case {
    // That the engines agree says nothing about a program that failed.
    let rechecked =
        rechecked.filter(|result| result.difference.is_some() || stored.label("program").is_none());
    let subject = rechecked
        .map(|result| result.subject)
        .or(stored.label("program"))
        .or(stored.label("test"));
    let subject = subject.map_or_else(|| file_name(file), str::to_owned);
    let title = join(stored.label("problem").into_iter().chain([&*subject]), ": ");
    let case = Case::new(title).file(file);
    let Some(rechecked) = rechecked else {
        return as_saved(case, file, stored);
    };
    let case = match &rechecked.difference {
        Some(difference) => puzzle::with_report(case, &difference.report),
        None => Track::of_trace((rechecked.agreed_states)(), false)
            .into_iter()
            .fold(case, Case::track)
            .summary(format!("On {}, both sides agree.", rechecked.summary))
            .text("Input", stored.input()),
    };
    // Without steps to show, the reference's line is the next best, unless the reference failed.
    let steps = rechecked
        .difference
        .as_ref()
        .and_then(|found| found.report.steps.as_ref());
    if case.has_track() || steps.is_some_and(|steps| steps.divergence.side != Some(Side::Engine)) {
        return case;
    }
    match best_play(stored, Implementation::Reference) {
        Some(best) => puzzle::with_best_play(case, "Reference", &best),
        None => case,
    }
}

/// The failure of a program or of a library test, of which only the saved facts are known.
fn as_saved(case: Case, file: &Path, stored: &Stored) -> Case {
    let labels = LABELS
        .iter()
        .filter_map(|(key, name)| Some((name, stored.label(key)?)));
    let verdict = stored.verdict().unwrap_or("a failure");
    let size = counted(stored.input().len(), "byte");
    let mut case = labels
        .fold(case, |case, (name, value)| case.fact(name, value))
        .summary(format!(
            "Saved as {verdict}, on {size}. It was not run again."
        ))
        .text("Input", stored.input());
    if let Stored::Text(saved) = stored {
        case = with_operations(case, saved.to_string().as_bytes());
    }
    let mut expected = store::saved_answer(file);
    if let Some(best) = best_play(stored, Implementation::Optimized) {
        case = puzzle::with_best_play(case, "Expected", &best);
        expected = Some(best.reached.to_string().into_bytes());
    }
    let printed = stored.label("printed");
    match (
        expected,
        printed.and_then(|text| serde_json::from_str::<String>(text).ok()),
    ) {
        (Some(expected), Some(actual)) => case.outputs(&expected, actual.as_bytes()),
        (Some(expected), None) => case.text("Expected", &expected),
        (None, Some(actual)) => case.text("Actual", actual.as_bytes()),
        (None, None) => case,
    }
}

/// The line that `finder` finds, if the case is of a built-in problem.
fn best_play(stored: &Stored, finder: Implementation) -> Option<Picture> {
    fn best_play<P: Puzzle>(input: &[u8], finder: Implementation) -> Option<Picture> {
        let input = crate::builtin::read::<P>(input, &mut Vec::new()).ok()?;
        let mut picture = finder.play::<P>(&input).picture::<P>(&input);
        picture.is_cut |= picture.frames.len() > BEST_PLAY_FRAMES;
        picture.frames.truncate(BEST_PLAY_FRAMES);
        Some(picture)
    }
    let Stored::Text(saved) = stored else {
        return None;
    };
    kept::problem(saved).ok()?.of(each_puzzle!(best_play))(stored.input(), finder)
}

/// Adds the script of a case in format 1, if it has one, with its last step marked.
fn with_operations(case: Case, file: &[u8]) -> Case {
    let Ok(mut file) = case_file::read(file, 1) else {
        return case;
    };
    file.rest.take(|line| case_file::alone(line, "script"));
    let step = |line: &str| {
        after(line, "apply")
            .filter(|name| !name.is_empty())
            .or((line == "undo").then_some(line))
            .map(str::to_owned)
    };
    let steps: Vec<String> = std::iter::from_fn(|| file.rest.take(step)).collect();
    let Some(last) = steps.last() else {
        return case;
    };
    let script = steps.join("\n");
    let mark = script.len() - last.len()..script.len();
    case.listing(Listing::new("Operations", script.as_bytes(), Some(mark)))
        .note("A saved script ends at the operation after which the sides first differed.")
}
