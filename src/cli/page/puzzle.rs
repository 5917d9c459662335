//! Puts a puzzle's reports and drawings into a case.

use twincheck_oracle::{Divergence, Kind};
use twincheck_puzzles::Picture;
use twincheck_puzzles::cross::report::{Lines, Report, STATES_AGREE};

use super::Case;
use super::track::Track;

const LINES_OF_PLAY: &str = "Lines of play";

/// Adds one line of play, by `side`.
pub fn with_best_play(case: Case, side: &'static str, line: &Picture) -> Case {
    case.track(Track::of_line("Best play", side, line))
}

/// Adds how the reference and an engine differ.
pub fn with_report(case: Case, report: &Report) -> Case {
    let mut case = case
        .summary(&report.headline)
        .fact(report.role(), &report.subject);
    if let Some(steps) = &report.steps {
        let divergence = &steps.divergence;
        if let Some(track) = Track::of_trace((steps.trace)(), true) {
            let step = divergence.path.len();
            case = case.track(track.note(&format!("At step {step}, {}.", divergence.kind)));
        }
        case = with_details(case, divergence);
    }
    if let Some(answers) = &report.answers {
        if let Some(lines) = &answers.lines {
            case = case.track(lines_of_play(lines));
        }
        if report.steps.is_none() {
            case = case.note(STATES_AGREE);
        }
        case = case.compared([
            ("The reference's answer", answers.expected.as_bytes()),
            ("The engine's answer", answers.actual.as_bytes()),
        ]);
        case = answers.other_engines.iter().fold(case, Case::note);
    }
    case.text("Input", report.input.as_bytes())
}

fn lines_of_play(lines: &Lines) -> Track {
    let track = match &lines.engine {
        Some(engine) => Track::of_lines(LINES_OF_PLAY, [&lines.reference, engine])
            .note("Both lines are played by the reference's rules."),
        None => Track::of_line(LINES_OF_PLAY, "Reference", &lines.reference),
    };
    track.note(&lines.remark)
}

/// Adds what the boards cannot show of a divergence.
fn with_details(case: Case, divergence: &Divergence) -> Case {
    let (expected, actual) = (divergence.expected.as_bytes(), divergence.actual.as_bytes());
    match divergence.kind {
        Kind::Start | Kind::Apply | Kind::Undo => case,
        Kind::Moves => case.compared([
            ("The reference's moves", expected),
            ("The engine's moves", actual),
        ]),
        Kind::Derived => case.compared([("Before the move", expected), ("After its undo", actual)]),
        Kind::Invariant => case.text("The invariant that does not hold", actual),
        _ => case.text("What happened", divergence.to_string().as_bytes()),
    }
}
