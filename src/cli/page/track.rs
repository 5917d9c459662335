//! A series of steps, each of which shows the state of one side or of both.

use serde::Serialize;
use twincheck_puzzles::Picture;
use twincheck_puzzles::picture::{Cell, Diagram, Differences, Frame};
use twincheck_puzzles::trace::Trace;
use twincheck_text::layout::plain;
use twincheck_text::{counted, printable};

const BOTH_SIDES: [&str; 2] = ["Reference", "Engine"];

#[derive(Serialize)]
pub struct Track {
    title: &'static str,
    /// The heading of each panel.
    sides: Vec<&'static str>,
    /// There is at least one.
    steps: Vec<Step>,
    /// The number of the first step, which is 0 unless some were left out.
    first_number: usize,
    /// The index of the step at which the track opens.
    first_difference: Option<usize>,
    notes: Vec<String>,
}

#[derive(Serialize)]
struct Step {
    label: String,
    panels: Vec<Panel>,
    differences: Differences,
}

#[derive(Serialize)]
struct Panel {
    caption: String,
    diagram: Option<Diagram>,
    remark: Option<String>,
}

impl Panel {
    fn of(frame: &Frame) -> Self {
        Panel {
            caption: frame.title.clone(),
            diagram: Some(frame.diagram.clone()),
            remark: frame.outcome.as_deref().map(plain),
        }
    }
}

impl Step {
    fn new(label: &str, panels: Vec<Panel>) -> Self {
        let diagram = |side: usize| panels.get(side)?.diagram.as_ref();
        let both = diagram(0).zip(diagram(1));
        Step {
            label: label.to_owned(),
            differences: both
                .map(|(one, other)| one.differences(other))
                .unwrap_or_default(),
            panels,
        }
    }
}

impl Track {
    /// One line of play.
    pub fn of_line(title: &'static str, side: &'static str, line: &Picture) -> Self {
        let step = |frame: &Frame| Step::new(&frame.title, vec![Panel::of(frame)]);
        Track {
            title,
            sides: vec![side],
            steps: line.frames.iter().map(step).collect(),
            first_number: 0,
            first_difference: None,
            notes: notes(&[line]),
        }
    }

    /// The lines of the reference and the engine. The shorter one waits in its last state.
    pub fn of_lines(title: &'static str, lines: [&Picture; 2]) -> Self {
        let frames = |index: usize| lines.map(|line| line.frames.get(index));
        let length = lines[0].frames.len().max(lines[1].frames.len());
        let step = |index: usize| {
            let panel = |line: &Picture| match line.frames.get(index) {
                Some(frame) => Panel::of(frame),
                None => Panel {
                    caption: "has stopped".to_owned(),
                    ..Panel::of(&line.frames[line.frames.len() - 1])
                },
            };
            let mut titles: Vec<&str> = frames(index)
                .map(|frame| frame.map_or("stops", |frame| &frame.title))
                .into();
            titles.dedup();
            Step::new(&titles.join(" / "), lines.map(panel).into())
        };
        let differs = |&index: &usize| {
            let [one, other] = frames(index).map(|frame| frame.map(|frame| &frame.title));
            one != other
        };
        Track {
            title,
            sides: BOTH_SIDES.into(),
            steps: (0..length).map(step).collect(),
            first_number: 0,
            first_difference: (0..length).find(differs),
            notes: notes(&lines),
        }
    }

    /// Each apply and undo of a case. `None` if there is no state to show.
    pub fn of_trace(trace: Trace, diverges: bool) -> Option<Self> {
        let (last, agreed) = trace.frames.split_last()?;
        let step = |frame: &Frame, diagram: Option<Diagram>| {
            let engine = Panel {
                diagram,
                ..Panel::of(frame)
            };
            Step::new(&frame.title, vec![Panel::of(frame), engine])
        };
        let steps = agreed
            .iter()
            .map(|frame| step(frame, Some(frame.diagram.clone())));
        Some(Track {
            title: "Apply and undo",
            sides: BOTH_SIDES.into(),
            steps: steps.chain([step(last, trace.engine)]).collect(),
            first_number: trace.skipped,
            first_difference: diverges.then_some(agreed.len()),
            notes: Vec::new(),
        })
    }

    /// Adds a paragraph below the panels.
    pub fn note(mut self, text: &str) -> Self {
        self.notes.push(printable(text.as_bytes()));
        self
    }
}

/// What a reader must know of these lines beyond their frames.
fn notes(lines: &[&Picture]) -> Vec<String> {
    let mut notes: Vec<String> = lines
        .iter()
        .filter_map(|line| line.objection.clone())
        .collect();
    if let Some(cut) = lines.iter().find(|line| line.is_cut) {
        notes.push(format!(
            "Only the first {} are shown.",
            counted(cut.frames.len(), "step")
        ));
    }
    let has_merge = |Frame { diagram, .. }: &Frame| {
        diagram
            .marked
            .iter()
            .any(|&index| matches!(diagram.cells[index], Cell::Tile(_)))
    };
    if lines.iter().flat_map(|line| &line.frames).any(has_merge) {
        notes.push("A ring inside a tile marks a merge.".to_owned());
    }
    notes
}
