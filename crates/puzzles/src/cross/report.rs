//! A finding as a person reads it: the report as data, and its text for a terminal.

use std::fmt::{self, Display};

use twincheck_oracle::Divergence;
use twincheck_text::layout::fits_on_screen;

use crate::trace::Trace;
use crate::{Picture, SubjectKind};

/// Said of a wrong answer that no state explains.
pub const STATES_AGREE: &str =
    "Apply and undo agree with the reference here, so look at the search.";

pub struct Report {
    pub kind: SubjectKind,
    /// The name and the description of the engine or fault.
    pub subject: String,
    /// What differs on which input, and how shrinking ended.
    pub headline: String,
    pub input: String,
    /// Present if the answers differ.
    pub answers: Option<Answers>,
    /// How the states differ, or how a side fails. Only a wrong answer can be without it.
    pub steps: Option<Steps>,
}

pub struct Answers {
    pub expected: String,
    pub actual: String,
    /// An input that is too large for a screen is not played.
    pub lines: Option<Lines>,
    /// Which other engines are wrong or right here. It is not asked for a planted fault.
    pub other_engines: Option<String>,
}

/// Both sides' lines of play.
pub struct Lines {
    pub reference: Picture,
    /// Absent if the engine gives no line, or the same one.
    pub engine: Option<Picture>,
    /// Where the lines part, or why there is only one.
    pub remark: String,
}

pub struct Steps {
    pub divergence: Divergence,
    /// Gives the states at every step. It runs the case again, and a terminal needs only the last.
    pub trace: Box<dyn Fn() -> Trace>,
}

impl Report {
    /// What the subject is.
    pub fn role(&self) -> &'static str {
        match self.kind {
            SubjectKind::Real => "Engine",
            _ => "Planted fault",
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = match fits_on_screen(&self.input) {
            true => &self.input,
            false => "(The input is too large to show; it is in the saved case.)",
        };
        let (role, subject, headline) = (self.role(), &self.subject, &self.headline);
        write!(f, "{role}: {subject}\n{headline}\n\n{input}\n\n")?;
        let divergence = self.steps.as_ref().map(|steps| &steps.divergence);
        match (&self.answers, divergence) {
            (Some(answers), Some(divergence)) => write!(
                f,
                "{answers}\n\nStep by step, {} (* marks what differs).\n{divergence}",
                divergence.kind
            ),
            (Some(answers), None) => write!(f, "{answers}\n\n{STATES_AGREE}"),
            (None, divergence) => divergence.map_or(Ok(()), |divergence| divergence.fmt(f)),
        }
    }
}

impl Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, actual] = [&self.expected, &self.actual].map(|text| text.replace('\n', " "));
        write!(f, "reference: {expected}\nengine:    {actual}")?;
        if let Some(lines) = &self.lines {
            write!(f, "\n\nThe reference's line:\n\n{}", lines.reference)?;
            if let Some(engine) = &lines.engine {
                write!(
                    f,
                    "\n\nThe engine's line, played by the reference:\n\n{engine}"
                )?;
            }
            write!(f, "\n\n{}", lines.remark)?;
        }
        self.other_engines
            .iter()
            .try_for_each(|others| write!(f, "\n\n{others}"))
    }
}
