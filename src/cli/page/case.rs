//! One case of a page.

use std::fmt::Display;
use std::path::Path;

use serde::Serialize;
use twincheck_text::shorten;

use super::listing::{Listing, first_difference};
use super::track::Track;
use super::transcript::{self, Line};
use super::visible;

/// A longer title, summary or fact is cut.
const LINE_COLUMNS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Bad,
    Doubt,
    Plain,
}

#[derive(Serialize)]
struct Label {
    text: String,
    tone: Tone,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Section {
    Note(String),
    /// These stand side by side.
    Listings(Vec<Listing>),
    Transcript(Vec<Line>),
}

/// The heading and the facts come first, then the tracks, then the rest in the order of adding.
#[derive(Default, Serialize)]
pub struct Case {
    title: String,
    status: Option<Label>,
    summary: String,
    file: Option<String>,
    facts: Vec<(String, String)>,
    tracks: Vec<Track>,
    sections: Vec<Section>,
}

fn line(text: impl Display) -> String {
    shorten(&visible(text), LINE_COLUMNS).into_owned()
}

impl Case {
    pub fn new(title: impl Display) -> Self {
        Case {
            title: line(title),
            ..Case::default()
        }
    }

    pub fn status(mut self, text: impl Display, tone: Tone) -> Self {
        let text = visible(text);
        self.status = Some(Label { text, tone });
        self
    }

    /// A line below the title, which the list of cases shows too.
    pub fn summary(mut self, text: impl Display) -> Self {
        self.summary = line(text);
        self
    }

    /// Where the case is saved.
    pub fn file(mut self, file: &Path) -> Self {
        self.file = Some(visible(file.display()));
        self
    }

    pub fn fact(mut self, name: &str, value: impl Display) -> Self {
        self.facts.push((visible(name), line(value)));
        self
    }

    /// A paragraph, whose line breaks are kept.
    pub fn note(self, text: impl Display) -> Self {
        self.section(Section::Note(visible(text)))
    }

    /// A text such as the input, with line numbers. Of a long one, the start is shown.
    pub fn text(self, title: &str, bytes: &[u8]) -> Self {
        self.listing(Listing::new(title, bytes, None))
    }

    /// Both outputs, at the first word in which they differ.
    pub fn outputs(self, expected: &[u8], actual: &[u8]) -> Self {
        self.compared([("Expected", expected), ("Actual", actual)])
    }

    /// Lines, each with who wrote it. Of a long transcript, both ends are shown.
    pub fn transcript(self, lines: &[(impl Display, impl AsRef<[u8]>)]) -> Self {
        self.section(Section::Transcript(transcript::ends(lines)))
    }

    /// Two titled texts, at the first word in which they differ.
    pub(super) fn compared(self, texts: [(&str, &[u8]); 2]) -> Self {
        let marks = first_difference(texts[0].1, texts[1].1);
        let listing = |side: usize| {
            let mark = marks.as_ref().map(|marks| marks[side].clone());
            Listing::new(texts[side].0, texts[side].1, mark)
        };
        self.section(Section::Listings(vec![listing(0), listing(1)]))
    }

    pub(super) fn listing(self, listing: Listing) -> Self {
        self.section(Section::Listings(vec![listing]))
    }

    pub(super) fn track(mut self, track: Track) -> Self {
        self.tracks.push(track);
        self
    }

    pub(super) fn has_track(&self) -> bool {
        !self.tracks.is_empty()
    }

    fn section(mut self, section: Section) -> Self {
        self.sections.push(section);
        self
    }
}
